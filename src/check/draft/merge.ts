/** Makes one list of the reader's faults and the proof's findings, in which each cause is reported once. */
import { itemsOf } from '../../read/draft/goal.js';
import { opposite } from '../../world/directions.js';
import type { Draft, DraftFault } from '../../world/draft.js';
import { byGravity, type Finding, type FindingCode, flatFindings } from '../../world/finding.js';
import { nearest } from '../../world/nearest.js';

/** Findings with one cause, the best account of it first. None has consequences of its own. */
export type Group = readonly Finding[];

/** With one of these faults, an exit or an item that the student wrote is missing from the map. */
const LOSSES: readonly FindingCode[] = [
  'bad-direction-key',
  'duplicate-key',
  'comparison-as-assignment',
  'room-never-updated',
];

/** The reader's fault that brings about a group of the proof's findings, if one does. */
export function faultBehind(group: Group, draft: Draft): DraftFault | undefined {
  const untypable = itemsOf(draft).filter(
    ({ name, unobtainable }) => unobtainable && group.some(({ item }) => item === name),
  );
  if (untypable.length === 0)
    return draft.faults.find((fault) => group.some((finding) => explains(fault, finding, draft)));
  // One fault may speak for several items that cannot be typed, and names only the first.
  const faults = draft.faults.filter(({ code }) => code === 'item-cannot-be-typed');
  return faults.find(({ item }) => untypable.some(({ name }) => name === item)) ?? faults[0];
}

function explains(fault: DraftFault, { code, item, room, edit }: Finding, draft: Draft): boolean {
  if (fault.code === 'no-win-condition') return code === 'unwinnable' && draft.win?.value.kind === 'never';
  if (!LOSSES.includes(fault.code)) return false;
  const { exit: lost } = fault;
  if (!lost) return fault.item !== undefined && code === 'count-mismatch' && item === undefined;
  if (edit?.kind === 'add-exit') return edit.room === lost.room && edit.direction === lost.direction;
  if (code === 'no-way-out') return room === lost.room;
  if (code !== 'unreachable-room') return false;
  // The lost exit would lead to the room that has the way back, even a misspelt one.
  const back = draft.rooms
    .find(({ name }) => name === room)
    ?.exits.find((exit) => exit.direction === opposite(lost.direction));
  return back?.to !== undefined && nearest(back.to, [lost.room]) !== undefined;
}

/** Every finding, the gravest first and then in the order of the file. A group goes under the fault behind it. */
export function merge(draft: Draft, groups: readonly { group: Group; cause: DraftFault | undefined }[]): Finding[] {
  const faults = draft.faults.map((fault): Finding => {
    const { blocksEveryWin: _blocks, ...finding } = fault;
    const caused = groups.flatMap(({ group, cause }) => (cause === fault ? group : []));
    return { ...finding, consequences: [...flatFindings(fault.consequences), ...caused] };
  });
  const uncaused = groups.flatMap(({ group, cause }) => (cause ? [] : [group]));
  const holes = (draft.mapIsComplete ? uncaused : withUnreachedTogether(uncaused)).flatMap((group) => {
    const [leader, ...consequences] = group.toSorted(byGravity);
    return leader ? [{ ...leader, consequences }] : [];
  });
  return [...faults, ...holes].sort((a, b) => byGravity(a, b) || (a.line ?? 0) - (b.line ?? 0));
}

/** Where some moves were not understood, that is the likeliest cause of all that seems out of reach. */
function withUnreachedTogether(groups: readonly Group[]): Group[] {
  const isUnreached = ([leader]: Group): boolean => leader?.code.startsWith('unreachable') === true;
  return [...groups.filter((group) => !isUnreached(group)), groups.filter(isUnreached).flat()];
}
