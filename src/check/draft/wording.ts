/**
 * Words a hole for the author of a draft, who has never seen a game file: in the terms of its exits,
 * its locks and its villain, with the fix in the student's own notation and a sentence that teaches why.
 */
import { exitsOf, goalOf, itemsOf } from '../../read/draft/goal.js';
import { opposite } from '../../world/directions.js';
import type { Draft, DraftItem, DraftRoom } from '../../world/draft.js';
import type { Finding, MapEdit } from '../../world/finding.js';
import { groupBy } from '../../world/lists.js';
import { nearest } from '../../world/nearest.js';
import { countOf, listOf, theName } from '../../world/text.js';
import type { World } from '../../world/world.js';
import type { GradedHole, Hole } from '../holes/hole.js';
import { checkedNote, findingOf, ONE_WAY, withoutBlanks } from '../holes/wording.js';
import { theRoom } from '../words.js';
import { inDoubt } from './doubts.js';

/** What a draft's finding says in place of a game file's. */
type DraftWording = Partial<Pick<Finding, 'message' | 'label' | 'line' | 'column' | 'length' | 'fix' | 'why'>>;

/** What is in the way, how to clear it, and what there is to learn from it. */
type Obstacle = { readonly statement: string; readonly fix: string; readonly why: string };

/** A draft that has been proved, indexed so that wording one hole takes no walk over its map. */
export interface ProvedDraft {
  readonly draft: Draft;
  /** The student's name for the room with this id. */
  readonly nameOf: (id: string) => string;
  /** Every hole of the proof, consequences included. */
  readonly all: readonly Hole[];
  readonly rooms: ReadonlySet<string>;
  /** The names that exits lead to. */
  readonly destinations: ReadonlySet<string | undefined>;
  /** By the name of an item: the first room that holds it, and its items of that name. */
  readonly holders: ReadonlyMap<string, { room: DraftRoom; items: readonly DraftItem[] }>;
  /** The rooms in reach with every lock open: going no further than the villain, and going on. */
  readonly reach: { readonly near: ReadonlySet<string>; readonly far: ReadonlySet<string> };
}

export const SPELLING = 'A name must be spelt the same way everywhere, down to its capitals and spaces.';
const VILLAIN_ENDS_IT = 'Entering the villain’s room ends the game, so nothing in it or beyond it can be used.';

/** Indexes a draft, the world that it was proved as, and the holes that were found. */
export function provedDraft(draft: Draft, world: World, all: readonly Hole[]): ProvedDraft {
  const names = new Map(world.rooms.map(({ id, name }) => [id, name]));
  const held = draft.rooms.flatMap((room) =>
    groupBy(room.items, ({ name }) => name).map((items) => [items[0].name, { room, items }] as const),
  );
  return {
    draft,
    nameOf: (id) => names.get(id) ?? id,
    all,
    rooms: new Set(draft.rooms.map(({ name }) => name)),
    destinations: new Set(exitsOf(draft).map(({ to }) => to)),
    holders: new Map(groupBy(held, ([name]) => name).map(([first]) => first)),
    reach: { near: roomsInReach(draft, draft.villain?.value), far: roomsInReach(draft) },
  };
}

/** One hole as a finding, without its consequences. */
export function draftFindingOf(hole: GradedHole, proved: ProvedDraft): Finding {
  const { draft, nameOf } = proved;
  const { checked, doubts = [] } = hole.certainty ?? {};
  const edit = hole.edit?.kind === 'guard' ? undefined : hole.edit;
  const wording = wordingOf(hole, proved);
  const fix = edit ? draft.describeEdit(renamed(edit, nameOf)) : wording.fix;
  // The note has a line of its own, so that it is not taken for a part of the fix.
  // A fix to Python is checked by running the edited program, and never on its map.
  const isChecked = draft.notation !== 'python' && edit && checked && doubts.every((doubt) => doubt === 'repeats');
  const remedy = isChecked ? { fix: `${fix}\n${checkedNote(checked)}` } : { fix, checked: undefined };
  const shared = findingOf({ ...hole, consequences: [] });
  return inDoubt(withoutBlanks({ ...shared, reasons: undefined, ...wording, ...remedy }), doubts);
}

/** Where items are never dropped, the only pickup that can lose the win is one too many. */
export function isOneTooMany({ code, subject }: Hole): boolean {
  return code === 'soft-lock' && !subject.passage && subject.item !== undefined;
}

function renamed(edit: MapEdit, nameOf: (id: string) => string): MapEdit {
  return { ...edit, room: nameOf(edit.room), ...('to' in edit && { to: nameOf(edit.to) }) };
}

function wordingOf(hole: Hole, proved: ProvedDraft): DraftWording {
  const { draft, nameOf } = proved;
  const { item } = hole.subject;
  switch (hole.code) {
    case 'undefined-room': {
      const { room, exit } = hole.subject.passage;
      const direction = opposite(exit.direction) ?? 'back';
      const why =
        'Each room that an exit leads to needs an entry of its own, or the game has no way to go on from there.';
      const fix = draft.describeEdit({ kind: 'add-exit', room: nameOf(exit.to), direction, to: room.name });
      return { fix, why: hole.edit ? SPELLING : why };
    }
    case 'one-way-exit':
      return { fix: `check that this exit leads to the right room; if so, give ${theRoom(hole.target)} an exit back` };
    case 'wrong-return-direction':
      return { fix: 'join the two rooms by a pair of opposite directions' };
    case 'no-way-out':
      return {
        fix: `give ${theRoom(hole.subject.room)} an exit, or end the game there`,
        why: 'In a room with no way out and no ending, the player can only close the program.',
      };
    case 'soft-lock': {
      if (isOneTooMany(hole)) return oneTooMany(draft);
      const label = `from here, ${item ? `nothing leads back to ${theName(item.name)}` : 'no way leads to the win'}`;
      return { label, fix: 'add an exit that leads back', why: ONE_WAY };
    }
    case 'unreachable-room':
      return labelled(obstacleToRoom(proved, hole.subject.room.name));
    case 'unreachable-item':
    case 'count-mismatch':
      return item ? labelled(obstacleToItem(proved, item.name)) : tooFewItems(draft);
    default:
      return unwinnable(hole, proved);
  }
}

function labelled({ statement, fix, why }: Obstacle): DraftWording {
  return { label: statement, fix, why };
}

function oneTooMany(draft: Draft): DraftWording {
  const count = goalOf(draft)?.count ?? 0;
  return {
    ...draft.needed?.at,
    message: `a player who collects more than ${countOf(count, 'item')} can never win`,
    label: `there are ${itemsOf(draft).length} items, and the win asks for exactly ${count}`,
    fix: `ask for at least ${count} (>=), or for all ${itemsOf(draft).length}`,
    why: 'A test for an exact number fails for too many, just as it does for too few.',
  };
}

function tooFewItems(draft: Draft): DraftWording {
  const total = itemsOf(draft).length;
  const short = (goalOf(draft)?.count ?? 0) - total;
  const why = 'The number that the win asks for cannot be more than the player is able to collect.';
  if (short <= 0)
    return { label: 'no one route passes that many', fix: 'add exits, so that one route passes every item', why };
  return {
    label: `the rooms hold ${countOf(total, 'item')}${draft.villainAsItem ? ', not counting the villain' : ''}`,
    fix: `make the win ask for ${countOf(total, 'item')}, or put ${short} more in the rooms`,
    why,
  };
}

function unwinnable({ subject: { room, item } }: Hole, proved: ProvedDraft): DraftWording {
  const { all } = proved;
  const message = 'the game cannot be won';
  const blame = ({ statement, fix, why }: Obstacle): DraftWording => ({
    message: `${message}, as ${statement}`,
    fix,
    why,
  });
  if (item && all.some(({ code, subject }) => code === 'unreachable-item' && subject.item === item))
    return blame(obstacleToItem(proved, item.name));
  if (room && all.some(({ code, subject }) => code === 'unreachable-room' && subject.room === room))
    return blame(obstacleToRoom(proved, room.name));
  if (item && room) {
    const statement = `${theName(item.name)} lies in ${theRoom(room)}, and nothing leads back from there`;
    return blame({ statement, fix: `add a way back from ${theRoom(room)}`, why: ONE_WAY });
  }
  const fix = 'add exits, so that one route passes all that the win needs';
  return { message, fix, why: 'A game can be won only if a single play can meet every demand of the win.' };
}

/** What keeps the player out of a room that the proof never entered. */
function obstacleToRoom({ draft, rooms, destinations, reach }: ProvedDraft, name: string): Obstacle {
  const room = theRoom({ name });
  const villain = draft.villain?.value;
  if (reach.near.has(name)) {
    return {
      statement: `${room} is behind a lock that never opens`,
      fix: 'put what the lock asks for in a room that the player can reach before it',
      why: 'A key is of no use on the far side of its own door.',
    };
  }
  if (villain !== undefined && reach.far.has(name)) {
    return {
      statement: `the only way to ${room} is through ${theRoom({ name: villain })}, where the game ends`,
      fix: `join ${room} to another room, with an exit each way`,
      why: VILLAIN_ENDS_IT,
    };
  }
  const meant = rooms.has(name) ? undefined : nearest(name, rooms);
  const isNamed = destinations.has(name);
  return {
    statement: `no exit leads to ${room}${isNamed ? ' from a room that the player can reach' : ''}`,
    fix: meant ? `if you meant "${meant}", spell it that way here` : `give another room an exit that leads to ${room}`,
    why: 'A room is part of the game only once an exit of another room leads to it.',
  };
}

/** What keeps the player from an item that the proof never got. */
function obstacleToItem(proved: ProvedDraft, name: string): Obstacle {
  const { draft, holders, reach } = proved;
  const item = theName(name);
  const { room, items = [] } = holders.get(name) ?? {};
  if (!room) {
    const meant = nearest(name, holders.keys());
    return {
      statement: `${item} is asked for, but no room holds it`,
      fix: meant ? `if you meant "${meant}", spell it that way here` : `put ${item} in a room`,
      why: 'An item can be collected only under the very name that its room gives it.',
    };
  }
  if (items.some(({ unobtainable }) => unobtainable)) {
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
  const { needs = [] } = items[0] ?? {};
  if (needs.length > 0 && reach.near.has(room.name)) {
    return {
      statement: `the player is never in ${theRoom(room)} with ${listOf(needs.map(theName))}, which it takes to get ${item}`,
      fix: `make sure that ${listOf(needs.map(theName))} can be collected first`,
      why: 'An item that depends on others can be collected only after all of them.',
    };
  }
  const obstacle = obstacleToRoom(proved, room.name);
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
