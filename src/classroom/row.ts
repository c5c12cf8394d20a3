/** What is kept of each student's review: one row of plain data. */
import type { Verdict } from '../check/report.js';
import { NO_GAME } from '../read/source.js';
import type { Finding, FindingCode } from '../world/finding.js';
import type { Assignment, RequirementKey } from './assignment.js';
import { contentsOf } from './contents.js';
import type { Judgement, Outcome } from './requirements.js';
import { type Review, type Score, scoreOf, whyUnread } from './review.js';
import type { Work } from './work.js';

/** A judgement as JSON gives it. */
export type OutcomeData = Omit<Judgement, 'finding'> & { readonly key: RequirementKey; readonly title: string };

/** One student. */
export interface Row {
  readonly student: string;
  /** Those that were checked come first. */
  readonly files: readonly string[];
  readonly verdict: Verdict;
  readonly winnable: boolean | null;
  /** Null with no map. */
  readonly rooms: number | null;
  readonly items: number | null;
  readonly outcomes: readonly OutcomeData[];
  readonly score: Score | undefined;
  /** The gravest finding, or why nothing could be read. */
  readonly firstHole: string;
  /** The code of each cause that is an error or a warning. */
  readonly holes: readonly FindingCode[];
  readonly notes: readonly string[];
}

/** A row names this many files that were left out. The student's page names them all. */
const MOST_NAMED = 3;

/** `notes` are those of the submission. */
export function rowOf(student: string, notes: readonly string[], review: Review, assignment: Assignment): Row {
  const { works, unused, outcomes } = review;
  const [work] = works;
  const holes = work?.report.findings.filter(({ severity }) => severity !== 'note') ?? [];
  const { rooms = [], items = [] } = work ? contentsOf(work) : {};
  const left = unused.slice(work ? 0 : 1).filter(({ problem }) => problem !== NO_GAME);
  return {
    student,
    files: [...works.flatMap(({ sheets }) => sheets), ...unused].map(({ name }) => name),
    verdict: work?.report.verdict ?? 'unreadable',
    winnable: work?.report.winnable ?? null,
    rooms: rooms.length > 0 ? rooms.length : null,
    items: rooms.length > 0 ? items.length : null,
    outcomes: outcomes.map((outcome) => outcomeData(outcome, work)),
    score: scoreOf(review),
    firstHole: work ? holeText(holes[0], work) : whyUnread(review),
    holes: [...new Set(holes.map(({ code }) => code))],
    notes: [
      ...notes,
      ...(work && outcomes.length > 0 && work.kind !== assignment.judge
        ? [`judged by the ${work.kind}, since I found no ${assignment.judge}`]
        : []),
      ...left.slice(0, MOST_NAMED).map(({ name, problem }) => `${name}: ${problem.message}`),
      ...(left.length > MOST_NAMED ? [`${left.length - MOST_NAMED} more not checked`] : []),
    ],
  };
}

/** An outcome as plain data. With a line, it names its file. */
export function outcomeData(
  { key, title, status, evidence, file, line, typed, rolls }: Outcome,
  work: Work | undefined,
): OutcomeData {
  const name = line === undefined ? undefined : (work?.sheets.find((sheet) => sheet.key === file)?.name ?? file);
  return { key, title, status, evidence, file: name, line, ...(typed && { typed }), ...(rolls && { rolls }) };
}

function holeText(hole: Finding | undefined, { sheets }: Work): string {
  if (hole?.line === undefined) return hole?.message ?? '';
  return `line ${hole.line}${sheets.length > 1 ? ` of ${hole.file ?? sheets[0].name}` : ''}: ${hole.message}`;
}
