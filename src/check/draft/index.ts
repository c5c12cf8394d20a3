/**
 * Checks a student's draft. The reader has found the faults of its code; the proof finds the holes
 * of its map; and no error and no verdict is allowed to rest on a guess.
 */
import { correctDraft } from '../../read/draft/correct.js';
import { goalOf } from '../../read/draft/goal.js';
import { draftToWorld } from '../../read/draft/to-world.js';
import type { Corrections, Draft } from '../../world/draft.js';
import type { FindingCode } from '../../world/finding.js';
import type { World } from '../../world/world.js';
import { type CheckOptions, type Report, verdictOf } from '../report.js';
import { reasonsOf } from './doubts.js';
import { merge } from './merge.js';
import { withOwnFaults } from './own-faults.js';
import { type DraftProof, proveDraft } from './prove.js';

/** The three facts that `Corrections` can overrule. Null for one that was not found. */
export type Assumed = {
  readonly start: string | null;
  readonly villain: string | null;
  readonly needed: number | null;
};

/** The result of checking a draft. Rooms and items go by the student's own names. */
export interface DraftReport extends Report {
  readonly assumed: Assumed;
  /** What was understood, with the corrections made. */
  readonly draft: Draft;
  /** The draft as written, holes and all. The findings use its ids. It has no rooms if the draft has no map. */
  readonly world: World;
}

/** The proof takes these errors into account. After any other, the program may not follow its own map. */
const MODELLED: readonly FindingCode[] = ['bad-direction-key', 'duplicate-key', 'item-cannot-be-typed'];

/** Checks a draft. Throws an `InputError` if a correction names a room that the draft does not have. */
export function checkDraft(read: Draft, corrections: Corrections = {}, options: CheckOptions = {}): DraftReport {
  const draft = withOwnFaults(correctDraft(read, corrections));
  const world = draftToWorld(draft);
  const proof = draft.rooms.length > 0 ? proveDraft(draft, world, options) : undefined;
  const findings = proof?.findings ?? merge(draft, []);
  const { winnable, summary } = conclude(draft, proof);
  const gaveUp = proof?.report.gaveUp;
  return {
    verdict: verdictOf(findings, winnable === true && !gaveUp),
    winnable,
    states: proof?.report.states ?? '0',
    walkthroughs: (winnable && proof?.report.walkthroughs) || [],
    findings,
    ...(gaveUp && { gaveUp }),
    summary,
    assumed: {
      start: draft.start?.value ?? null,
      villain: draft.villain?.value ?? null,
      needed: draft.needed?.value ?? namedCount(draft),
    },
    draft,
    world,
  };
}

/** Whether a report is a draft's. */
export function isDraftReport(report: Report): report is DraftReport {
  return 'draft' in report;
}

/** How many items the win asks for by name. One item, such as a key, is no count. */
function namedCount(draft: Draft): number | null {
  const count = goalOf(draft)?.items.length ?? 0;
  return count > 1 ? count : null;
}

function conclude(draft: Draft, proof: DraftProof | undefined): Pick<Report, 'winnable' | 'summary'> {
  const errors = draft.faults.filter(({ severity }) => severity === 'error');
  const blocker = errors.find((fault) => fault.blocksEveryWin);
  if (blocker) {
    const where = blocker.line === undefined ? `the ${blocker.code} error` : `the error on line ${blocker.line}`;
    return { winnable: false, summary: `It cannot be won until ${where} is fixed.` };
  }
  if (!proof) return { winnable: null, summary: 'With no map, I cannot tell whether it can be won.' };
  const { report, doubts, needsRepeats } = proof;
  if (report.gaveUp && report.winnable === null) return { winnable: null, summary: report.summary };
  if (doubts.length > 0) {
    const looksWinnable = report.winnable && !draft.faults.some(({ code }) => code === 'no-win-condition');
    const hunch = looksWinnable ? 'It looks winnable, but I cannot be sure' : 'I cannot tell whether it can be won';
    return { winnable: null, summary: `${hunch}, because ${reasonsOf(doubts)}.` };
  }
  if (report.winnable && errors.some(({ code }) => !MODELLED.includes(code))) {
    return { winnable: null, summary: 'The map can be won, but the errors above may keep a player from following it.' };
  }
  if (needsRepeats) return { winnable: true, summary: 'It can be won, but only by getting the same item twice.' };
  return { winnable: report.winnable, summary: report.summary };
}
