/** Changes that mend a game: making one in a world, and wording one for the author of a game file. */

import { allOf, type Condition, conjunctsOf } from '../world/condition.js';
import type { Guard, MapEdit } from '../world/finding.js';
import type { Rule } from '../world/rule.js';
import { lineName } from '../world/source.js';
import type { Exit, World } from '../world/world.js';
import { quote } from './words.js';

/** More tests for an exit of a room, or for the rule of a command or a reply, which keep the player from acting too soon. */
export type GuardEdit = { readonly kind: 'guard'; readonly tests: readonly Condition[] } & (
  | { readonly room: string; readonly target: Exit }
  | { readonly command: string; readonly target: Rule }
);

/** A change that may mend a hole. */
export type Edit = MapEdit | GuardEdit;

/** The world with one change made. The original is left as it is. */
export function applyEdit(world: World, edit: Edit): World {
  if (edit.kind === 'guard') return guarded(world, edit);
  return withExits(world, edit.room, (exits) => editedExits(exits, edit));
}

/** A room's exits, in a game or in a draft, with one change made. */
export function editedExits<Each extends { direction: string }>(
  exits: readonly Each[],
  edit: MapEdit,
): (Each | Exit)[] {
  const { direction } = edit;
  if (edit.kind === 'add-exit') return [...exits, { direction, to: edit.to, ...(edit.door && { door: edit.door }) }];
  const change = edit.kind === 'redirect-exit' ? { to: edit.to } : { direction: edit.newDirection };
  return exits.map((exit) => (exit.direction === direction ? { ...exit, ...change } : exit));
}

/** What to type into a game file to make the change. */
export function describeEdit(edit: Edit): string {
  if (edit.kind === 'guard') return describeGuard(edit);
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

/** A guard as plain data. A rule is known by its place in the file, so one that has none cannot be told of. */
export function guardData(guard: GuardEdit): Guard | undefined {
  const { at } = guard.target;
  const added = { kind: 'add-condition', condition: conditionAdded(guard) } as const;
  if ('room' in guard) return { ...added, room: guard.room, direction: guard.target.direction };
  return at && { ...added, line: at.line, column: at.column, ...(at.file && { file: at.file }) };
}

function conditionAdded({ tests }: GuardEdit): string {
  return tests.flatMap(conjunctsOf).join(' and ');
}

function describeGuard(guard: GuardEdit): string {
  const { condition, at } = guard.target;
  const added = conditionAdded(guard);
  const name =
    'room' in guard
      ? `the ${guard.target.direction} exit of ${guard.room}`
      : `the rule for ${quote(guard.command)}${at ? ` on line ${lineName(at)}` : ''}`;
  if (!condition) return `add "if: ${added}" to ${name}`;
  return `add "and ${added}" to the condition of ${name}${condition.kind === 'or' ? ', with brackets round the rest' : ''}`;
}

function guarded(world: World, guard: GuardEdit): World {
  const { condition: old } = guard.target;
  const condition = allOf([...(old?.kind === 'and' ? old.operands : [old]), ...guard.tests]);
  const apply = <Each extends object>(each: Each): Each => (each === guard.target ? { ...each, condition } : each);
  if ('room' in guard) return withExits(world, guard.room, (exits) => exits.map(apply));
  const menus = world.menus.map((menu) => ({ ...menu, choices: menu.choices.map(apply) }));
  return { ...world, rules: world.rules.map(apply), menus };
}

function withExits(world: World, id: string, change: (exits: readonly Exit[]) => Exit[]): World {
  return {
    ...world,
    rooms: world.rooms.map((room) => (room.id === id ? { ...room, exits: change(room.exits) } : room)),
  };
}
