/** The faults that reading finds in a draft, merged with the holes that the proof finds, so that each cause is told once. */
import { goalOf, itemsOf } from '../../read/draft/goal.js';
import { opposite } from '../../world/directions.js';
import type { Draft, DraftFault, DraftRoom } from '../../world/draft.js';
import { byGravity, type Finding, type FindingCode, flatFindings } from '../../world/finding.js';
import { groupBy } from '../../world/lists.js';
import { nearest } from '../../world/nearest.js';
import { byPlace } from '../../world/source.js';
import { countOf } from '../../world/text.js';
import type { Hole } from '../holes/hole.js';
import { NO_WIN } from '../holes/wording.js';
import { inDoubt } from './doubts.js';
import { SPELLING } from './wording.js';

/** Findings with one cause, the best account of it first, and the fault that brings them about, if one does. */
export type Caused = { readonly group: readonly Finding[]; readonly cause: DraftFault | undefined };

/** With one of these faults, an exit or an item that the student wrote is missing from the map. */
const LOSSES: readonly FindingCode[] = [
  'bad-direction-key',
  'duplicate-key',
  'comparison-as-assignment',
  'room-never-updated',
];

/** Each hole is compared with this many faults. */
const MOST_SUSPECTS = 100;

/** Finds the reader's fault that brings about a group of holes, if one does. */
export function faultsBehind(draft: Draft): (group: readonly Hole[]) => DraftFault | undefined {
  const untypable = new Set(itemsOf(draft).flatMap(({ name, unobtainable }) => (unobtainable ? name : [])));
  const typing = draft.faults.filter(({ code }) => code === 'item-cannot-be-typed');
  const suspects = draft.faults
    .filter(({ code }) => code === 'no-win-condition' || LOSSES.includes(code))
    .slice(0, MOST_SUSPECTS);
  const rooms = new Map(draft.rooms.map((room) => [room.name, room]));
  return (group) => {
    const items = new Set(group.flatMap(({ subject: { item } }) => (item && untypable.has(item.id) ? item.id : [])));
    if (items.size === 0) return suspects.find((fault) => group.some((hole) => explains(fault, hole, draft, rooms)));
    // One fault may speak for several items that cannot be typed, and names only the first.
    return typing.find(({ item }) => item !== undefined && items.has(item)) ?? typing[0];
  };
}

function explains(fault: DraftFault, hole: Hole, draft: Draft, rooms: ReadonlyMap<string, DraftRoom>): boolean {
  const { code, edit } = hole;
  const { item, room } = hole.subject;
  if (fault.code === 'no-win-condition') return code === 'unwinnable' && draft.win?.value.kind === 'never';
  const { exit: lost } = fault;
  if (!lost) return fault.item !== undefined && code === 'count-mismatch' && item === undefined;
  if (edit?.kind === 'add-exit') return edit.room === lost.room && edit.direction === lost.direction;
  if (code === 'no-way-out') return room?.id === lost.room;
  if (code !== 'unreachable-room') return false;
  // The lost exit would lead to the room that has the way back, even a misspelt one.
  const back = rooms.get(room?.id ?? '')?.exits.find((exit) => exit.direction === opposite(lost.direction));
  return back?.to !== undefined && nearest(back.to, [lost.room]) !== undefined;
}

/** Every finding, the gravest first and then in the order of the file. A group goes under the fault behind it. */
export function merge(draft: Draft, groups: readonly Caused[]): Finding[] {
  const byCause = new Map(
    groupBy(groups, ({ cause }) => cause).map((same) => [same[0].cause, same.map(({ group }) => group)]),
  );
  const faults = draft.faults.map((fault): Finding => {
    const { blocksEveryWin: _blocks, ...finding } = fault;
    const caused = byCause.get(fault)?.flat() ?? [];
    return { ...finding, consequences: [...flatFindings(fault.consequences), ...caused] };
  });
  const uncaused = byCause.get(undefined) ?? [];
  const holes = (draft.mapIsComplete ? uncaused : withUnreachedTogether(uncaused)).flatMap((group) => {
    const [leader, ...consequences] = group.toSorted(byGravity);
    return leader ? [{ ...leader, consequences }] : [];
  });
  return [...faults, ...holes].sort((a, b) => byGravity(a, b) || byPlace(a, b));
}

/** Where some moves were not understood, that is the likeliest cause of all that seems out of reach. */
function withUnreachedTogether(groups: readonly (readonly Finding[])[]): (readonly Finding[])[] {
  const isUnreached = ([leader]: readonly Finding[]): boolean =>
    leader?.code === 'unreachable-room' || leader?.code === 'unreachable-item';
  return [...groups.filter((group) => !isUnreached(group)), groups.filter(isUnreached).flat()];
}

/** The draft with its missing win, its start that is no room and its spare items, unless its reader reported them. */
export function withOwnFaults(draft: Draft): Draft {
  return { ...draft, faults: [...draft.faults, ...noWin(draft), ...noSuchStart(draft), ...spareItems(draft)] };
}

function noWin({ win, villain, needed, rooms, faults }: Draft): DraftFault[] {
  if (win?.value.kind !== 'never' || faults.some(({ code }) => code === 'no-win-condition')) return [];
  const where = villain
    ? `when the player enters ${villain.value}`
    : 'when the player reaches the room where the game should end';
  const items = needed ? countOf(needed.value, 'item') : 'all the items';
  const fault: DraftFault = {
    code: 'no-win-condition',
    severity: rooms.length > 0 ? 'error' : 'note',
    message: NO_WIN.message,
    ...win.at,
    fix: `${where}, test whether they have ${items}; if so, print that they have won and leave the loop`,
    why: NO_WIN.why,
    consequences: [],
  };
  return [win.sure ? { ...fault, blocksEveryWin: true } : inDoubt(fault, ['missed'])];
}

function noSuchStart({ start, rooms, faults, mapIsComplete }: Draft): DraftFault[] {
  const names = rooms.map((room) => room.name);
  if (!start?.sure || rooms.length === 0 || names.includes(start.value)) return [];
  if (faults.some(({ code, line }) => code === 'undefined-room' && line === start.at?.line)) return [];
  const meant = nearest(start.value, names);
  const fault: DraftFault = {
    code: 'undefined-room',
    severity: 'error',
    message: `the game starts in "${start.value}", but there is no such room`,
    ...start.at,
    label: meant ? `did you mean "${meant}"?` : 'this room is never defined',
    fix: `start in one of the rooms, such as "${meant ?? names[0]}"`,
    why: SPELLING,
    consequences: [],
  };
  return [mapIsComplete ? { ...fault, blocksEveryWin: true } : inDoubt(fault, ['rooms'])];
}

/** Optional items may well be meant, but a count that is off by one looks just the same. */
function spareItems(draft: Draft): DraftFault[] {
  const { needed, mapIsComplete, faults } = draft;
  const goal = goalOf(draft);
  const total = itemsOf(draft).length;
  if (!goal?.count || !needed?.sure || !mapIsComplete || goal.count >= total) return [];
  // Where one pickup too many loses the game, the proof has more to say.
  if ((goal.exactly && goal.room !== undefined) || faults.some(({ code }) => code === 'count-mismatch')) return [];
  return [
    {
      code: 'count-mismatch',
      severity: 'note',
      message: `the rooms hold ${total} items, but the win takes only ${goal.count}; is that what you meant?`,
      ...needed.at,
      fix: `if every item should be needed, make the win ask for ${total}`,
      why: 'A count that is off by one is easy to miss, because the game can still be won.',
      consequences: [],
    },
  ];
}
