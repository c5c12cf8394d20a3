/** Changes to a map: making one in a world, and wording one for the author of a game file. */
import type { MapEdit } from '../world/finding.js';
import type { Exit, World } from '../world/world.js';

/** The world with one change made to its map. The original is left as it is. */
export function applyEdit(world: World, edit: MapEdit): World {
  if (edit.kind === 'add-exit') {
    const { direction, to, door } = edit;
    return withExits(world, edit.room, (exits) => [...exits, { direction, to, ...(door && { door }) }]);
  }
  const change = edit.kind === 'redirect-exit' ? { to: edit.to } : { direction: edit.newDirection };
  return changeExit(world, edit.room, edit.direction, change);
}

/** The world with some fields of one exit replaced. */
export function changeExit(world: World, room: string, direction: string, change: Partial<Exit>): World {
  return withExits(world, room, (exits) =>
    exits.map((exit) => (exit.direction === direction ? { ...exit, ...change } : exit)),
  );
}

/** What to type into a game file to make the change. */
export function describeEdit(edit: MapEdit): string {
  const exits = `the exits of ${edit.room}`;
  switch (edit.kind) {
    case 'add-exit':
      return `add "${edit.direction}: ${edit.door ? `{ to: ${edit.to}, door: ${edit.door} }` : edit.to}" to ${exits}`;
    case 'redirect-exit':
      return `make "${edit.direction}" lead to "${edit.to}" in ${exits}`;
    case 'turn-exit':
      return `change "${edit.direction}" to "${edit.newDirection}" in ${exits}`;
  }
}

function withExits(world: World, id: string, change: (exits: readonly Exit[]) => Exit[]): World {
  return {
    ...world,
    rooms: world.rooms.map((room) => (room.id === id ? { ...room, exits: change(room.exits) } : room)),
  };
}
