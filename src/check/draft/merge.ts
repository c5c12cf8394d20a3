/** Makes one list of the reader's faults and the proof's findings, in which each cause is reported once. */
import { itemsOf } from '../../read/draft/goal.js';
import type { Draft, DraftFault } from '../../world/draft.js';
import { type Finding, flatFindings, type Severity } from '../../world/finding.js';

const SEVERITIES: readonly Severity[] = ['error', 'warning', 'note'];

/** Findings with one cause, the best account of it first. None has consequences of its own. */
export type Group = readonly Finding[];

/** The reader's fault that brings about a group of the proof's findings, if one does. */
export function faultBehind(group: Group, draft: Draft): DraftFault | undefined {
  const untypable = new Set(itemsOf(draft).flatMap(({ name, unobtainable }) => (unobtainable ? [name] : [])));
  const explains = (fault: DraftFault, { code, item = '', room, edit }: Finding): boolean => {
    if (fault.code === 'no-win-condition') return code === 'unwinnable' && draft.win?.value.kind === 'never';
    if (fault.code === 'item-cannot-be-typed') return untypable.has(item) && (fault.item ?? item) === item;
    if (fault.code !== 'bad-direction-key' && fault.code !== 'duplicate-key') return false;
    if (!fault.exit) return fault.item !== undefined && code === 'count-mismatch' && item === '';
    return (
      (edit?.kind === 'add-exit' && edit.room === fault.exit.room) ||
      (code === 'no-way-out' && room === fault.exit.room)
    );
  };
  const direct = draft.faults.find((fault) => group.some((finding) => explains(fault, finding)));
  // One fault may speak for several items that cannot be typed, and names only the first.
  const isUntypable = group.some(({ item = '' }) => untypable.has(item));
  return direct ?? draft.faults.find(({ code }) => isUntypable && code === 'item-cannot-be-typed');
}

/** Every finding, the gravest first and then in the order of the file. A group goes under the fault behind it. */
export function merge(draft: Draft, groups: readonly { group: Group; cause: DraftFault | undefined }[]): Finding[] {
  const faults = draft.faults.map((fault): Finding => {
    const { blocksEveryWin: _blocks, ...finding } = fault;
    const caused = groups.flatMap(({ group, cause }) => (cause === fault ? group : []));
    return { ...finding, consequences: [...flatFindings(fault.consequences), ...caused] };
  });
  const holes = groups.flatMap(({ group, cause }) => {
    const [leader, ...consequences] = cause ? [] : group.toSorted(byGravity);
    return leader ? [{ ...leader, consequences }] : [];
  });
  return [...faults, ...holes].sort((a, b) => byGravity(a, b) || (a.line ?? 0) - (b.line ?? 0));
}

function byGravity(a: Finding, b: Finding): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}
