/** Says what keeps the player from a room or an item, in the terms of a draft: its exits, its locks and its villain. */
import { exitsOf, itemsOf } from '../../read/draft/goal.js';
import type { Draft } from '../../world/draft.js';
import { nearest } from '../../world/nearest.js';
import { listOf, theName } from '../../world/text.js';
import { theRoom } from '../words.js';

/** What is in the way, how to clear it, and what there is to learn from it. */
export interface Obstacle {
  readonly statement: string;
  readonly fix: string;
  readonly why: string;
}

const VILLAIN_ENDS_IT = 'Entering the villain’s room ends the game, so nothing in it or beyond it can be used.';

/** What keeps the player out of a room that the proof never entered. */
export function obstacleToRoom(draft: Draft, name: string): Obstacle {
  const room = theRoom({ name });
  const villain = draft.villain?.value;
  if (roomsInReach(draft, villain).has(name)) {
    return {
      statement: `${room} is behind a lock that never opens`,
      fix: 'put what the lock asks for in a room that the player can reach before it',
      why: 'A key is of no use on the far side of its own door.',
    };
  }
  if (villain !== undefined && roomsInReach(draft).has(name)) {
    return {
      statement: `the only way to ${room} is through ${theRoom({ name: villain })}, where the game ends`,
      fix: `join ${room} to another room, with an exit each way`,
      why: VILLAIN_ENDS_IT,
    };
  }
  const names = draft.rooms.map((each) => each.name);
  const meant = names.includes(name) ? undefined : nearest(name, names);
  const isNamed = exitsOf(draft).some((exit) => exit.to === name);
  return {
    statement: `no exit leads to ${room}${isNamed ? ' from a room that the player can reach' : ''}`,
    fix: meant ? `if you meant "${meant}", spell it that way here` : `give another room an exit that leads to ${room}`,
    why: 'A room is part of the game only once an exit of another room leads to it.',
  };
}

/** What keeps the player from an item that the proof never got. */
export function obstacleToItem(draft: Draft, name: string): Obstacle {
  const item = theName(name);
  const room = draft.rooms.find(({ items }) => items.some((each) => each.name === name));
  if (!room) {
    const meant = nearest(
      name,
      itemsOf(draft).map((each) => each.name),
    );
    return {
      statement: `${item} is asked for, but no room holds it`,
      fix: meant ? `if you meant "${meant}", spell it that way here` : `put ${item} in a room`,
      why: 'An item can be collected only under the very name that its room gives it.',
    };
  }
  if (room.items.some((each) => each.name === name && each.unobtainable)) {
    return {
      statement: `no command picks up ${item}`,
      fix: `check the lines that compare what the player typed with "${name}"`,
      why: 'An item is collected only when the input matches its name exactly.',
    };
  }
  if (room.name === draft.villain?.value) {
    const statement = `${item} lies in ${theRoom(room)}, where the game ends`;
    return { statement, fix: `move ${item} to another room`, why: VILLAIN_ENDS_IT };
  }
  const { needs = [] } = room.items.find((each) => each.name === name) ?? {};
  if (needs.length > 0 && roomsInReach(draft, draft.villain?.value).has(room.name)) {
    return {
      statement: `the player is never in ${theRoom(room)} with ${listOf(needs.map(theName))}, which it takes to get ${item}`,
      fix: `make sure that ${listOf(needs.map(theName))} can be collected first`,
      why: 'An item that depends on others can be collected only after all of them.',
    };
  }
  const obstacle = obstacleToRoom(draft, room.name);
  return { ...obstacle, statement: `${item} lies in ${theRoom(room)}, and ${obstacle.statement}` };
}

/** The rooms that exits lead to from the start, taking every lock to be open and going no further than `last`. */
function roomsInReach({ rooms, start }: Draft, last?: string): Set<string> {
  const byName = new Map(rooms.map((room) => [room.name, room]));
  const first = byName.get(start?.value ?? '') ?? rooms[0];
  const reached = new Set(first ? [first.name] : []);
  for (const name of reached) {
    if (name === last) continue;
    for (const { to } of byName.get(name)?.exits ?? []) if (to !== undefined) reached.add(to);
  }
  return reached;
}
