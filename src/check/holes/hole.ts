/** A finding in the making, and how findings with one cause are gathered under the gravest of them. */
import { byGravity, type Finding, type FindingCode, GAME_CODES, type Severity } from '../../world/finding.js';
import { groupBy } from '../../world/lists.js';
import type { Position } from '../../world/source.js';

/** A code that any game can get. */
export type GameCode = keyof typeof GAME_CODES;

/** A finding that has no severity and no consequences yet. */
export interface Hole extends Omit<Finding, 'code' | 'severity' | 'consequences' | keyof Position> {
  readonly code: GameCode;
  readonly at?: Position | undefined;
  /** Holes with the same cause are reported as one. */
  readonly cause: string;
  /** Set once `cause` is found to follow from this one. All holes of either are then reported as one. */
  readonly deeperCause?: string;
  /** How many steps it lies from its cause. Among holes of one code, the nearest leads. */
  readonly distance?: number;
}

/** The distance of a hole that is its own cause, and so leads whatever its code. */
export const ROOT_CAUSE = -1;

/** Of two holes with one cause and one severity, the earlier in this list is the better account of it. */
const LEADERS: readonly GameCode[] = [
  'undefined-room',
  'no-win-condition',
  'unwinnable',
  'count-mismatch',
  'no-way-out',
  'soft-lock',
  'one-way-exit',
  'wrong-return-direction',
  'unreachable-room',
  'unreachable-item',
  'dead-rule',
];

/** The severity of a code in a game that accepts the codes in `allow`. */
export function severityOf(code: GameCode, allow: readonly FindingCode[]): Severity {
  const isAllowed = allow.includes(code) && code !== 'unwinnable' && code !== 'undefined-room';
  return isAllowed ? 'note' : GAME_CODES[code];
}

/** One finding for each cause, with the other holes under it. Errors come first, and then the file's order. */
export function gather(holes: readonly Hole[], allow: readonly FindingCode[]): Finding[] {
  const rank = ({ code, distance }: Hole): number => (distance === ROOT_CAUSE ? -1 : LEADERS.indexOf(code));
  const sorted = holes.toSorted((a, b) => rank(a) - rank(b) || (a.distance ?? 0) - (b.distance ?? 0));
  const deeper = new Map(holes.flatMap(({ cause, deeperCause }) => (deeperCause ? [[cause, deeperCause]] : [])));
  return groupBy(sorted, ({ cause }) => deeper.get(cause) ?? cause)
    .map((group) => {
      // To accept a hole is to accept what follows from it. An exit with no way back follows from nothing.
      const following = allow.includes(group[0].code) ? group.filter(({ code }) => code !== 'one-way-exit') : [];
      const accepted = [...allow, ...new Set(following.map(({ code }) => code))];
      const [leader, ...consequences] = group.map((hole) => toFinding(hole, accepted)).sort(byGravity);
      return { ...(leader as Finding), consequences };
    })
    .sort((a, b) => byGravity(a, b) || (a.line ?? 0) - (b.line ?? 0));
}

function toFinding(hole: Hole, allow: readonly FindingCode[]): Finding {
  const { code, message, at, cause: _cause, deeperCause: _deeperCause, distance: _distance, ...rest } = hole;
  return { code, severity: severityOf(code, allow), message, ...at, ...rest, consequences: [] };
}
