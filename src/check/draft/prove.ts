/** Runs the proof on a draft's map, and keeps of its findings those that say something true about the draft. */
import { goalOf, hasUnplacedItems, itemsOf } from '../../read/draft/goal.js';
import { draftToWorld, GAME_OVER } from '../../read/draft/to-world.js';
import type { Draft } from '../../world/draft.js';
import { type Finding, type FindingCode, flatFindings } from '../../world/finding.js';
import type { World } from '../../world/world.js';
import { checkWorld } from '../check-world.js';
import type { CheckOptions, Report } from '../report.js';
import { ABOUT_WINNING, type Doubt, doubtsBehind, doubtsOf, inDoubt } from './doubts.js';
import { faultBehind, merge } from './merge.js';
import { reword, withCheckedNote } from './reword.js';

/** What the proof has to say about a draft. */
export interface DraftProof {
  /** The proof's own report, in the terms of a game file. */
  readonly report: Report;
  /** Its findings in the student's terms, merged with the reader's faults. */
  readonly findings: readonly Finding[];
  /** What its verdict would rest on. */
  readonly doubts: readonly Doubt[];
  /** Set when the only wins are those that collect an item more than once. */
  readonly needsRepeats: boolean;
}

/** With one of these faults, the player may be able to collect things that the map does not hold. */
const LOOPHOLES: readonly FindingCode[] = ['placeholder-item', 'item-not-checked', 'item-counted-twice'];

/** Proves `world`, which is the draft as written. */
export function proveDraft(draft: Draft, world: World, options: CheckOptions): DraftProof {
  const meant = checkWorld(world, options);
  const repeated = proveWithRepeats(draft, meant, options);
  const needsRepeats = meant.winnable === false && repeated?.winnable === true;
  const report = needsRepeats ? repeated : meant;
  const loopholes = loopholesOf(draft, repeated);
  const doubts = doubtsOf(draft);
  const all = flatFindings(meant.findings);

  const groups = credible(meant.findings, draft).map((leader) => {
    const told = flatFindings([leader]).filter((finding) => isWorthTelling(finding, draft, needsRepeats));
    const cause = faultBehind(told, draft);
    const unsure = cause && cause.severity !== 'error' ? [{ reason: 'I am not sure of its cause' }] : [];
    const group = told.map((finding) => {
      const reworded = reword(finding, { draft, world, all });
      if (repeated && isEscapedByRepeats(finding, repeated)) return withCheckedNote(unlessRepeated(reworded), finding);
      const extra = ABOUT_WINNING.includes(finding.code) ? loopholes : [];
      return withCheckedNote(inDoubt(reworded, [...doubtsBehind(finding, doubts), ...extra, ...unsure]), finding);
    });
    return { group: withoutRepetition(group), cause };
  });
  const findings = merge(draft, groups);
  return { report, findings, needsRepeats, doubts: report.winnable ? doubts : [...doubts, ...loopholes] };
}

/** A second proof, in which items count as often as the code lets them, if the first found too few to win. */
function proveWithRepeats(draft: Draft, meant: Report, options: CheckOptions): Report | undefined {
  const canRepeat = goalOf(draft)?.count !== undefined && itemsOf(draft).some((item) => item.repeatable);
  const fallsShort = flatFindings(meant.findings).some(({ code }) => ABOUT_WINNING.includes(code));
  return canRepeat && fallsShort ? checkWorld(draftToWorld(draft, { repeats: true }), options) : undefined;
}

function loopholesOf(draft: Draft, repeated: Report | undefined): Doubt[] {
  const goal = goalOf(draft);
  const isModelled = (code: FindingCode): boolean =>
    code === 'item-counted-twice' && repeated !== undefined && !repeated.gaveUp;
  const isOpen = draft.faults.some(({ code }) => LOOPHOLES.includes(code) && !isModelled(code));
  const reason = 'the player may be able to collect more than the rooms hold';
  return isOpen && goal?.count ? [{ about: 'demand', reason }] : [];
}

/** Where moves were not understood and most of the map seems out of reach, the reading is at fault and not the map. */
function credible(findings: readonly Finding[], { mapIsComplete, rooms }: Draft): readonly Finding[] {
  const unreached = flatFindings(findings).filter(({ code }) => code === 'unreachable-room');
  const isMisread = !mapIsComplete && unreached.length > rooms.length / 2;
  return isMisread ? findings.filter(({ code }) => code === 'undefined-room') : findings;
}

function isWorthTelling({ code, item, room }: Finding, draft: Draft, needsRepeats: boolean): boolean {
  // Rules are the conversion's and not the student's, and a missing win is already among the faults.
  if (code === 'dead-rule' || code === 'no-win-condition') return false;
  if (code === 'unreachable-room' && room === GAME_OVER) return false;
  if (code === 'unwinnable' && needsRepeats) return false;
  if (draft.win?.value.kind === 'never') return true;
  const goal = goalOf(draft);
  const isAboutItems = ABOUT_WINNING.includes(code) || (item !== undefined && itemsOf(draft).length === 0);
  return !isAboutItems || (goal !== undefined && !hasUnplacedItems(draft, goal));
}

function isEscapedByRepeats({ code, exit }: Finding, repeated: Report): boolean {
  if (!repeated.winnable || repeated.gaveUp) return false;
  if (code === 'count-mismatch') return true;
  const isSame = (other: Finding): boolean =>
    other.code === code && other.exit?.room === exit?.room && other.exit?.direction === exit?.direction;
  return code === 'soft-lock' && !flatFindings(repeated.findings).some(isSame);
}

function unlessRepeated(finding: Finding): Finding {
  return { ...finding, severity: 'warning', message: `${finding.message}, unless the player gets the same item twice` };
}

/** One pickup too many is a soft lock for each item, and they all read the same. */
function withoutRepetition(group: readonly Finding[]): Finding[] {
  const seen = new Set<string>();
  return group.filter(({ message }) => !seen.has(message) && seen.add(message));
}
