/** A finding in the making, and how findings with one cause are gathered under the gravest of them. */
import { type Finding, type FindingCode, GAME_CODES, type Severity } from '../../world/finding.js';
import type { Position } from '../../world/source.js';
import { groupBy } from '../lists.js';

/** A code that any game can get. */
export type GameCode = keyof typeof GAME_CODES;

/** A finding that has no severity and no consequences yet. */
export interface Hole extends Omit<Finding, 'code' | 'severity' | 'consequences' | keyof Position> {
  readonly code: GameCode;
  readonly at?: Position | undefined;
  /** Holes with the same cause are reported as one. */
  readonly cause: string;
  /** How many steps it lies from its cause. Among holes of one code, the nearest leads. */
  readonly distance?: number;
}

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

const SEVERITIES: readonly Severity[] = ['error', 'warning', 'note'];

/** The severity of a code in a game that accepts the codes in `allow`. */
export function severityOf(code: GameCode, allow: readonly FindingCode[]): Severity {
  const isAllowed = allow.includes(code) && code !== 'unwinnable' && code !== 'undefined-room';
  return isAllowed ? 'note' : GAME_CODES[code];
}

/** One finding for each cause, with the other holes under it. Errors come first, and then the file's order. */
export function gather(holes: readonly Hole[], allow: readonly FindingCode[]): Finding[] {
  const gravity = ({ code }: Hole): number => SEVERITIES.indexOf(severityOf(code, allow));
  const rank = ({ code, distance = 0 }: Hole): number => (distance < 0 ? -1 : LEADERS.indexOf(code));
  const sorted = holes.toSorted(
    (a, b) => gravity(a) - gravity(b) || rank(a) - rank(b) || (a.distance ?? 0) - (b.distance ?? 0),
  );
  const toFinding = (
    { code, at, cause: _cause, distance: _distance, message, ...rest }: Hole,
    under: Hole[] = [],
  ): Finding => ({
    code,
    severity: severityOf(code, allow),
    message,
    ...at,
    ...rest,
    consequences: under.map((hole) => toFinding(hole)),
  });
  return groupBy(sorted, ({ cause }) => cause)
    .sort(([a], [b]) => gravity(a) - gravity(b) || (a.at?.line ?? 0) - (b.at?.line ?? 0))
    .map(([leader, ...under]) => toFinding(leader, under));
}

/** The distance of a hole that is its own cause, and so leads whatever its code. */
export const ROOT_CAUSE = -1;
