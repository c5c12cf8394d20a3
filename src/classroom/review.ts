/** All that is said of one student's files: their checks, the requirements and the points. */
import { isDraftReport } from '../check/draft/index.js';
import { NO_GAME } from '../read/source.js';
import type { Corrections } from '../world/draft.js';
import { byGravity } from '../world/finding.js';
import { InputError, type Problem } from '../world/source.js';
import type { Assignment } from './assignment.js';
import { contentsOf } from './contents.js';
import { differences } from './differences.js';
import { judge, type Outcome } from './requirements.js';
import { findPieces, type Piece, type Unused } from './sources.js';
import type { StudentFile } from './submissions/unpack.js';
import { checkPiece, type Timer, type Work } from './work.js';

/** One submission, reviewed. */
export interface Review {
  /** The one that is judged comes first. Empty if no game could be read. */
  readonly works: readonly Work[];
  /** Those with most to say come first. */
  readonly unused: readonly Unused[];
  readonly outcomes: readonly Outcome[];
  /** Why the submission as a whole was not read. */
  readonly failure?: Problem;
}

/** Points, which only a requirement that is `not met` loses. */
export interface Score {
  readonly earned: number;
  /** How many of those are for requirements that are `unknown`. */
  readonly unknown: number;
  readonly possible: number;
}

/** How many of a student's programs are run, to find the one that was asked for. */
export const MOST_PROGRAMS = 4;

const NOTHING: Problem = { message: 'no file was handed in', remedy: 'hand in the game' };

/** Reviews a student's files. Throws an `InputError` only if a correction does not fit them. */
export async function review(
  files: readonly StudentFile[],
  assignment: Assignment,
  timer: Timer,
  corrections: Corrections = {},
): Promise<Review> {
  if (files.length === 0) return failedReview(NOTHING, assignment);
  const isCorrected = Object.values(corrections).some((value) => value !== undefined);
  try {
    const { programs, design, unusedBy } = await findPieces(files);
    const isDesignJudged = design !== undefined && (assignment.judge === 'design' || programs.length === 0);
    const check = (piece: Piece): Promise<Work> =>
      checkPiece(piece, assignment.goal, timer, (piece === design) === isDesignJudged ? corrections : {});
    const outcomesOf = (work: Work | undefined): Outcome[] =>
      assignment.requirements.map((requirement) => judge(requirement, work, timer));
    const best = await bestFit(programs, assignment.goal, check, isDesignJudged ? () => [] : outcomesOf);
    const checked = [...best, ...(design ? [await check(design)] : [])];
    if (isDesignJudged) checked.reverse();
    // The exercise has a map of its own, which is not the design's.
    const works = assignment.goal === 'move' ? checked : checked.map((work) => withDifferences(work, checked));
    return {
      works,
      unused: unusedBy(works).sort((a, b) => rankOf(a) - rankOf(b)),
      outcomes: outcomesOf(works[0]),
    };
  } catch (error) {
    if (!(error instanceof InputError) || isCorrected) throw error;
    return failedReview(error.problems[0] as Problem, assignment);
  }
}

/**
 * A student often hands in an earlier exercise too, which is short, and has a map with no items on it. Of several
 * versions of what was asked for, the one that meets most counts.
 */
async function bestFit(
  programs: readonly Piece[],
  goal: Assignment['goal'],
  check: (piece: Piece) => Promise<Work>,
  outcomesOf: (work: Work) => readonly Outcome[],
): Promise<Work[]> {
  const tried: Work[] = [];
  let best: { work: Work; met: number } | undefined;
  for (const piece of (goal === 'move' ? programs.toReversed() : programs).slice(0, MOST_PROGRAMS)) {
    const work = await check(piece);
    const { rooms, items } = contentsOf(work);
    tried.push(work);
    const fits = goal === 'move' ? rooms.length > 0 && items.length === 0 : items.length > 0 || work.report.winnable;
    if (!fits) continue;
    const statuses = programs.length > 1 ? outcomesOf(work).map(({ status }) => status) : [];
    const met = statuses.filter((status) => status === 'met').length;
    if (!best || met > best.met) best = { work, met };
    if (!statuses.includes('not met')) break;
  }
  if (best) return [best.work];
  const mapped = goal === 'move' ? tried.filter((work) => contentsOf(work).rooms.length > 0) : [];
  return [...mapped, ...tried].slice(0, 1);
}

/** The review of a submission that could not be read at all. */
export function failedReview(failure: Problem, { requirements }: Assignment): Review {
  const outcomes = requirements.map((requirement) => judge(requirement, undefined, (check) => check({})));
  return { works: [], unused: [], outcomes, failure };
}

/** Nothing if there are no requirements, or no work to give points to. */
export function scoreOf({ works, outcomes }: Review): Score | undefined {
  if (works.length === 0 || outcomes.length === 0) return undefined;
  const sum = (own: readonly Outcome[]): number =>
    Math.round(own.reduce((total, { points }) => total + points, 0) * 100) / 100;
  return {
    earned: sum(outcomes.filter(({ status }) => status !== 'not met')),
    unknown: sum(outcomes.filter(({ status }) => status === 'unknown')),
    possible: sum(outcomes),
  };
}

/** Why a submission with no work has none, in one line. */
export function whyUnread({ unused, failure }: Review): string {
  const [first] = unused;
  return first ? `${first.name}: ${first.problem.message}` : (failure?.message ?? '');
}

/** A game in another language or a damaged file says more than a picture does, and that more than a file with no game. */
function rankOf({ problem }: Unused): number {
  if (problem === NO_GAME) return 3;
  return /^this is (?:an? |sound|not |XML)/.test(problem.message) ? 2 : 1;
}

function withDifferences(work: Work, all: readonly Work[]): Work {
  const { report } = work;
  const design = all.find(({ kind }) => kind === 'design')?.report;
  if (work.kind !== 'program' || !design || !isDraftReport(design) || !isDraftReport(report)) return work;
  const findings = [...report.findings, ...differences(design.draft, report.draft)].sort(byGravity);
  return { ...work, report: { ...report, findings } };
}
