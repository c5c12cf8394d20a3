/**
 * Checks a student's draft. The reader has found the faults of its code; the proof finds the holes
 * of its map; and no error and no verdict is allowed to rest on a guess.
 */
import { correctDraft } from '../../read/draft/correct.js';
import { goalOf, hasUnplacedItems, itemsOf } from '../../read/draft/goal.js';
import { guessesOf } from '../../read/draft/guesses.js';
import { draftToWorld, GAME_OVER } from '../../read/draft/to-world.js';
import type { Corrections, Draft } from '../../world/draft.js';
import { type FindingCode, flatFindings } from '../../world/finding.js';
import { groupBy } from '../../world/lists.js';
import { lineName } from '../../world/source.js';
import type { World } from '../../world/world.js';
import { findHoles, type HoleReport } from '../check-world.js';
import type { GradedHole, Hole } from '../holes/hole.js';
import { Limits, sizeOf } from '../limits.js';
import type { Ending } from '../program/endings.js';
import { type CheckOptions, type Report, ranOut, verdictOf } from '../report.js';
import { ABOUT_WINNING, type Doubt, doubtsBehind, doubtsOf, reasonsOf } from './doubts.js';
import { type Caused, faultsBehind, merge, withOwnFaults } from './faults.js';
import { draftFindingOf, isOneTooMany, provedDraft } from './wording.js';

/** The three facts that `Corrections` can overrule. Null for one that was not found. */
export type Assumed = {
  readonly start: string | null;
  readonly villain: string | null;
  readonly needed: number | null;
  /** What was guessed of the map, if anything was: a direction from the layout, or the room of an item. */
  readonly guesses?: readonly string[];
};

/** The result of checking a draft. Rooms and items go by the student's own names. */
export interface DraftReport extends Report {
  readonly assumed: Assumed;
  /** For Python: whether the verdict comes from running it, or from reading a file that will not compile. */
  readonly method?: 'run' | 'read';
  readonly endings?: readonly Ending[];
  /** What was understood, with the corrections made. */
  readonly draft: Draft;
  /** The draft as written, holes and all. The findings use its ids. It has no rooms if the draft has no map. */
  readonly world: World;
}

/** The proof takes these errors into account. After any other, the program may not follow its own map. */
const MODELLED: readonly FindingCode[] = ['bad-direction-key', 'duplicate-key', 'item-cannot-be-typed'];

/** With one of these faults, the player may be able to collect things that the map does not hold. */
const LOOPHOLES: readonly FindingCode[] = ['placeholder-item', 'item-not-checked', 'item-counted-twice'];

/** The report that the verdict comes from, what that would rest on, and whether every win gets some item twice. */
type DraftProof = { report: HoleReport; doubts: readonly Doubt[]; needsRepeats: boolean; groups: readonly Caused[] };

/** Checks a draft. Throws an `InputError` if a correction names a room that the draft does not have. */
export function checkDraft(read: Draft, corrections: Corrections = {}, options: CheckOptions = {}): DraftReport {
  const draft = withOwnFaults(correctDraft(read, corrections));
  const world = draftToWorld(draft);
  const proof = draft.rooms.length > 0 ? proveDraft(draft, world, options) : undefined;
  const findings = merge(draft, proof?.groups ?? []);
  const { winnable, summary, isProofs } = conclude(draft, proof);
  const gaveUp = proof?.report.gaveUp;
  const guesses = guessesOf(draft);
  return {
    verdict: verdictOf(findings, winnable === true && !gaveUp && proof?.doubts.length === 0),
    winnable,
    states: proof?.report.states ?? '0',
    ...(proof?.report.statesAtLeast && { statesAtLeast: true }),
    walkthroughs: (winnable && proof?.report.walkthroughs) || [],
    findings,
    ...(gaveUp && { gaveUp }),
    // A conclusion in the draft's own terms does not say that the proof was cut short.
    summary: gaveUp && !isProofs ? `${summary} ${ranOut(gaveUp, proof.report.states)}` : summary,
    assumed: {
      start: draft.start?.value ?? null,
      villain: draft.villain?.value ?? null,
      needed: draft.needed?.value ?? namedCount(draft),
      ...(guesses.length > 0 && { guesses }),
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

function conclude(
  draft: Draft,
  proof: DraftProof | undefined,
): Pick<Report, 'winnable' | 'summary'> & { isProofs?: boolean } {
  const errors = draft.faults.filter(({ severity }) => severity === 'error');
  const blocker = errors.find((fault) => fault.blocksEveryWin);
  if (blocker) {
    const where = blocker.line === undefined ? `the ${blocker.code} error` : `the error on line ${lineName(blocker)}`;
    return { winnable: false, summary: `It cannot be won until ${where} is fixed.` };
  }
  if (!proof) return { winnable: null, summary: 'With no map, I cannot tell whether it can be won.' };
  const { report, doubts, needsRepeats } = proof;
  if (report.gaveUp && report.winnable === null) return { winnable: null, summary: report.summary, isProofs: true };
  if (report.winnable && `${doubts}` === 'direction' && errors.length === 0) {
    return { winnable: true, summary: 'It can be won, whatever the exits are called, but I guessed some directions.' };
  }
  if (doubts.some((doubt) => doubt !== 'direction')) {
    const looksWinnable = report.winnable && !draft.faults.some(({ code }) => code === 'no-win-condition');
    const hunch = looksWinnable ? 'It looks winnable, but I cannot be sure' : 'I cannot tell whether it can be won';
    return { winnable: null, summary: `${hunch}, because ${reasonsOf(doubts)}.` };
  }
  if (report.winnable && errors.some(({ code }) => !MODELLED.includes(code))) {
    return { winnable: null, summary: 'The map can be won, but the errors above may keep a player from following it.' };
  }
  if (needsRepeats) return { winnable: true, summary: 'It can be won, but only by getting the same item twice.' };
  return { winnable: report.winnable, summary: report.summary, isProofs: true };
}

/** Proves `world`, which is the draft as written, and keeps the holes that say something true about the draft. */
function proveDraft(draft: Draft, world: World, options: CheckOptions): DraftProof {
  const meant = findHoles(world, options);
  const repeated = proveWithRepeats(draft, meant, options);
  const needsRepeats = meant.winnable === false && repeated?.winnable === true;
  const report = needsRepeats ? repeated : meant;
  const loopholes = loopholesOf(draft, repeated);
  const doubts = doubtsOf(draft);
  const proved = provedDraft(draft, world, flatFindings(meant.findings));
  const [isWorthTelling, faultBehind] = [worthTelling(draft, needsRepeats), faultsBehind(draft)];
  const limits = new Limits(options, sizeOf(world));

  const groups = limits.map(credible(meant.findings, draft), (leader) => {
    const told = flatFindings([leader]).filter(isWorthTelling);
    const cause = faultBehind(told);
    const unsure: Doubt[] = cause && cause.severity !== 'error' ? ['cause'] : [];
    const doubtsOn = (hole: Hole): Doubt[] => {
      if (repeated && isEscapedByRepeats(hole, repeated)) return ['repeats'];
      return [...doubtsBehind(hole.code, doubts), ...(ABOUT_WINNING.includes(hole.code) ? loopholes : []), ...unsure];
    };
    const doubted = (hole: GradedHole) => ({ ...hole, certainty: { ...hole.certainty, doubts: doubtsOn(hole) } });
    return { group: limits.map(withoutRepetition(told), (hole) => draftFindingOf(doubted(hole), proved)), cause };
  });
  const gaveUp = report.gaveUp ?? meant.gaveUp ?? limits.gaveUp;
  const summary = gaveUp && !report.gaveUp ? ranOut(gaveUp, report.states) : report.summary;
  return {
    report: { ...report, gaveUp, summary },
    groups,
    needsRepeats,
    doubts: report.winnable ? doubts : [...doubtsBehind('unwinnable', doubts), ...loopholes],
  };
}

/** A second proof, in which items count as often as the code lets them, if the first found too few to win. */
function proveWithRepeats(draft: Draft, meant: HoleReport, options: CheckOptions): HoleReport | undefined {
  const canRepeat = goalOf(draft)?.count !== undefined && itemsOf(draft).some((item) => item.repeatable);
  const fallsShort = flatFindings(meant.findings).some(({ code }) => ABOUT_WINNING.includes(code));
  return canRepeat && fallsShort ? findHoles(draftToWorld(draft, { repeats: true }), options) : undefined;
}

function loopholesOf(draft: Draft, repeated: HoleReport | undefined): Doubt[] {
  const goal = goalOf(draft);
  const isModelled = (code: FindingCode): boolean =>
    code === 'item-counted-twice' && repeated !== undefined && !repeated.gaveUp;
  const isOpen = draft.faults.some(({ code }) => LOOPHOLES.includes(code) && !isModelled(code));
  return isOpen && goal?.count ? ['loophole'] : [];
}

/** Where moves were not understood and most of the map seems out of reach, the reading is at fault and not the map. */
function credible(findings: readonly GradedHole[], { mapIsComplete, rooms }: Draft): readonly GradedHole[] {
  const unreached = flatFindings(findings).filter(({ code }) => code === 'unreachable-room');
  const isMisread = !mapIsComplete && unreached.length > rooms.length / 2;
  return isMisread ? findings.filter(({ code }) => code === 'undefined-room') : findings;
}

function worthTelling(draft: Draft, needsRepeats: boolean): (hole: Hole) => boolean {
  const goal = goalOf(draft);
  const hasItems = itemsOf(draft).length > 0;
  const isDemandKnown = draft.win?.value.kind === 'never' || (goal !== undefined && !hasUnplacedItems(draft, goal));
  return ({ code, subject: { item, room } }) => {
    // Rules are the conversion's and not the student's, and a missing win is already among the faults.
    if (code === 'dead-rule' || code === 'no-win-condition') return false;
    if (code === 'unreachable-room' && room?.id === GAME_OVER) return false;
    if (code === 'unwinnable' && needsRepeats) return false;
    return isDemandKnown || !(ABOUT_WINNING.includes(code) || (item !== undefined && !hasItems));
  };
}

function isEscapedByRepeats({ code, subject: { passage } }: Hole, repeated: HoleReport): boolean {
  if (!repeated.winnable || repeated.gaveUp) return false;
  if (code === 'count-mismatch') return true;
  const isSame = ({ subject: { passage: way }, ...other }: Hole): boolean =>
    other.code === code && way?.room.id === passage?.room.id && way?.exit.direction === passage?.exit.direction;
  return code === 'soft-lock' && !flatFindings(repeated.findings).some(isSame);
}

/** One pickup too many is a soft lock for each item, and to a student two items of one name are the same item. */
function withoutRepetition(group: readonly GradedHole[]): GradedHole[] {
  const keyOf = (hole: Hole): unknown =>
    isOneTooMany(hole) || (hole.code === 'unreachable-item' ? hole.subject.item.name : hole);
  return groupBy(group, keyOf).map(([first]) => first);
}
