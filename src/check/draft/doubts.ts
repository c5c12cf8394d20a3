/**
 * What is not certain about a draft, and which findings would rest on it. Telling a student that a
 * working game is broken is the worst result, so such a finding is asked as a question instead.
 */
import { goalOf, hasUnplacedItems } from '../../read/draft/goal.js';
import type { Draft } from '../../world/draft.js';
import type { Finding, FindingCode } from '../../world/finding.js';
import { listOf } from '../../world/text.js';

/** One thing that was guessed or not understood. */
export interface Doubt {
  readonly about: 'map' | 'start' | 'ending' | 'demand';
  /** Completes "I am not sure, because…". */
  readonly reason: string;
}

/** The findings that compare what the win asks for with what can be had. */
export const ABOUT_WINNING: readonly FindingCode[] = ['unwinnable', 'count-mismatch', 'soft-lock'];

/** The other findings need less to be known. An exit to an undefined room, say, is no hole if the game ends there. */
const RESTS_ON: Partial<Record<FindingCode, readonly Doubt['about'][]>> = {
  'wrong-return-direction': ['map'],
  'undefined-room': ['map', 'ending'],
  'one-way-exit': ['map', 'ending'],
  'no-way-out': ['map', 'start', 'ending'],
  'unreachable-room': ['map', 'start', 'ending'],
  'unreachable-item': ['map', 'start', 'ending'],
};

const GUESSED = 'I guessed ';

/** Every doubt about a draft that has a map. With none, the proof's verdict is the draft's. */
export function doubtsOf(draft: Draft): Doubt[] {
  const { start, villain, needed, win, rooms } = draft;
  const goal = goalOf(draft);
  const asksForAll = goal !== undefined && goal.count === undefined && goal.items.length === 0;
  const doubts: [applies: boolean, about: Doubt['about'], reason: string][] = [
    [!draft.mapIsComplete, 'map', 'there may be moves, locks or items that I did not understand'],
    [!start?.sure || !rooms.some((room) => room.name === start.value), 'start', `${GUESSED}the start`],
    [villain?.sure === false, 'ending', `${GUESSED}the villain’s room`],
    [!goal && win?.value.kind !== 'never', 'ending', 'I could not tell how the game is won'],
    [win?.sure === false, 'ending', `${GUESSED}how the game ends`],
    [goal?.count !== undefined && needed?.sure === false, 'demand', `${GUESSED}the number of items`],
    // Pseudocode can simply say "all the items". A program has to count them somehow.
    [asksForAll && draft.notation === 'python', 'demand', 'I could not tell how many items the win takes'],
    [goal !== undefined && hasUnplacedItems(draft, goal), 'demand', 'I did not find which room holds which item'],
  ];
  return doubts.filter(([applies]) => applies).map(([, about, reason]) => ({ about, reason }));
}

/** The doubts on which a finding of the proof would rest. */
export function doubtsBehind({ code }: Finding, doubts: readonly Doubt[]): Doubt[] {
  return doubts.filter(({ about }) => RESTS_ON[code]?.includes(about) ?? true);
}

/** The reasons as one clause, with the guesses together. */
export function reasonsOf(doubts: readonly Pick<Doubt, 'reason'>[]): string {
  const reasons = doubts.map(({ reason }) => reason);
  const guesses = reasons.filter((reason) => reason.startsWith(GUESSED)).map((reason) => reason.slice(GUESSED.length));
  const others = reasons.filter((reason) => !reason.startsWith(GUESSED));
  return [...others, ...(guesses.length > 0 ? [GUESSED + listOf(guesses)] : [])].join(', and ');
}

/** The finding as it is if there are no doubts, and otherwise as a warning that asks. */
export function inDoubt(finding: Finding, doubts: readonly Pick<Doubt, 'reason'>[]): Finding {
  if (doubts.length === 0) return finding;
  const { checked: _unproved, ...rest } = finding;
  return {
    ...rest,
    severity: finding.severity === 'error' ? 'warning' : finding.severity,
    message: `it seems that ${finding.message}; is that right?`,
    why: `I am not sure of this, because ${reasonsOf(doubts)}.`,
  };
}
