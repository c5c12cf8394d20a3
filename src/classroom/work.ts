/** Checks one piece of a student's work, in the light of what the assignment is for. */
import { checkerOf } from '../check/check-source.js';
import { isDraftReport } from '../check/draft/index.js';
import { type Conduct, conductOf } from '../check/program/conduct.js';
import type { ProgramOptions, ProgramProof } from '../check/program/prove.js';
import { type CheckOptions, type Report, verdictOf } from '../check/report.js';
import type { Corrections } from '../world/draft.js';
import { byGravity, type Finding, type FindingCode } from '../world/finding.js';
import type { Assignment } from './assignment.js';
import type { Piece } from './sources.js';

/** A piece that has been checked. */
export interface Work extends Piece {
  readonly report: Report;
  /** For Python that compiles. */
  readonly conduct: Conduct | undefined;
}

/** Runs a check with a time limit. Only the command and the studio have a clock. */
export type Timer = <Result>(check: (options: CheckOptions) => Result) => Result;

/** No holes in an exercise that has nothing to win or to get. */
const ABOUT_THE_GAME: readonly FindingCode[] = [
  'unwinnable',
  'no-win-condition',
  'no-lose-condition',
  'count-mismatch',
  'soft-lock',
  'no-get-command',
  'no-invalid-item-branch',
];

/** Throws an `InputError` if a correction names a room that the work does not have. */
export async function checkPiece(
  piece: Piece,
  goal: Assignment['goal'],
  timer: Timer,
  corrections: Corrections,
): Promise<Work> {
  const check = await checkerOf(piece.source);
  let proof: ProgramProof | undefined;
  const onProof = (made: ProgramProof): void => {
    proof ??= made;
  };
  const report = timer((limits) => check(corrections, { ...limits, onProof } as ProgramOptions));
  const conduct = proof && isDraftReport(report) ? conductOf(proof, report.draft) : undefined;
  return { ...piece, conduct, report: goal === 'move' ? asExercise(report, conduct) : report };
}

/** The report on work that has only to let a player move. It is sound if every play was tried, and one of them moves. */
function asExercise(report: Report, conduct: Conduct | undefined): Report {
  const kept = (finding: Finding): Finding[] => {
    const consequences = finding.consequences.flatMap(kept);
    return ABOUT_THE_GAME.includes(finding.code) ? consequences : [{ ...finding, consequences }];
  };
  const findings = report.findings.flatMap(kept).sort(byGravity);
  const { walk, isComplete = false } = conduct ?? {};
  const tried =
    conduct &&
    (isComplete ? 'I ran it with every line that it can tell apart.' : 'I could not try every way to play it.');
  const moves = walk ? `A player can walk to ${walk.room}.` : conduct && 'I did not see a player get to another room.';
  return {
    ...report,
    ...(isDraftReport(report) && {
      draft: { ...report.draft, checklist: report.draft.checklist.filter(({ part }) => part === 'move') },
    }),
    findings,
    verdict: verdictOf(findings, isComplete && Boolean(walk) && report.linesInDoubt === undefined),
    winnable: null,
    walkthroughs: [],
    summary: ['This assignment has nothing to win.', tried, moves].filter(Boolean).join(' '),
  };
}
