/**
 * What is not certain about a draft, and which findings would rest on it. Telling a student that a
 * working game is broken is the worst result, so such a finding is asked as a question instead.
 */
import { exitsOf, goalOf, hasUnplacedItems, itemsOf } from '../../read/draft/goal.js';
import type { Draft } from '../../world/draft.js';
import type { Finding, FindingCode } from '../../world/finding.js';
import { listOf } from '../../world/text.js';

/** Each completes "I guessed…". */
const GUESSES = {
  start: 'the start',
  villain: 'the villain’s room',
  ending: 'how the game ends',
  count: 'the number of items',
  link: 'which rooms are joined',
  direction: 'some directions',
  'way back': 'that some arrows also lead back',
  item: 'where some items are',
};

/** Each completes "I am not sure, because…". */
const UNKNOWNS = {
  map: 'there may be moves, locks or items that I did not understand',
  rooms: 'there may be rooms that I did not understand',
  win: 'I could not tell how the game is won',
  missed: 'I may have missed it',
  demand: 'I could not tell how many items the win takes',
  places: 'I did not find which room holds which item',
  loophole: 'the player may be able to collect more than the rooms hold',
  cause: 'I am not sure of its cause',
};

/** One thing that was guessed or not understood. `repeats` is that a player may get past a hole by getting an item twice. */
export type Doubt = keyof typeof GUESSES | keyof typeof UNKNOWNS | 'repeats';

/** The findings that compare what the win asks for with what can be had. */
export const ABOUT_WINNING: readonly FindingCode[] = ['unwinnable', 'count-mismatch', 'soft-lock'];

const ON_ENDING: readonly Doubt[] = ['map', 'villain', 'win', 'ending', 'link'];

/** The other findings need less to be known. An exit to an undefined room, say, is no hole if the game ends there. */
const RESTS_ON: Partial<Record<FindingCode, readonly Doubt[]>> = {
  'wrong-return-direction': ['map', 'link'],
  'undefined-room': ON_ENDING,
  'one-way-exit': ON_ENDING,
  'no-way-out': ['start', ...ON_ENDING],
  'unreachable-room': ['start', ...ON_ENDING],
  'unreachable-item': ['start', ...ON_ENDING],
};

/** These bear on few findings. What is out of reach stays so whatever the exits are called, and with fewer of them. */
const BEARS_ON: Partial<Record<Doubt, readonly FindingCode[]>> = {
  direction: ['wrong-return-direction'],
  'way back': ['soft-lock', 'no-way-out', 'one-way-exit', 'wrong-return-direction'],
  item: [...ABOUT_WINNING, 'unreachable-item'],
};

/** Every doubt about a draft that has a map. With none, the proof's verdict is the draft's. */
export function doubtsOf(draft: Draft): Doubt[] {
  const { start, villain, needed, win, rooms } = draft;
  const goal = goalOf(draft);
  const asksForAll = goal !== undefined && goal.count === undefined && goal.items.length === 0;
  const doubts: (Doubt | false)[] = [
    !draft.mapIsComplete && 'map',
    (!start?.sure || !rooms.some((room) => room.name === start.value)) && 'start',
    villain?.sure === false && 'villain',
    !goal && win?.value.kind !== 'never' && 'win',
    win?.sure === false && 'ending',
    goal?.count !== undefined && needed?.sure === false && 'count',
    // Pseudocode can simply say "all the items". A program has to count them somehow.
    asksForAll && draft.notation === 'python' && 'demand',
    goal !== undefined && hasUnplacedItems(draft, goal) && 'places',
    ...new Set(exitsOf(draft).flatMap(({ guessed = [] }) => guessed)),
    itemsOf(draft).some(({ guessed }) => guessed) && 'item',
  ];
  return doubts.filter((doubt) => doubt !== false);
}

/** The doubts on which a hole of this kind would rest. */
export function doubtsBehind(code: FindingCode, doubts: readonly Doubt[]): Doubt[] {
  return doubts.filter((doubt) => BEARS_ON[doubt]?.includes(code) ?? RESTS_ON[code]?.includes(doubt) ?? true);
}

/** The reasons as one clause, with the guesses together. */
export function reasonsOf(doubts: readonly Doubt[]): string {
  const worded = (words: Partial<Record<Doubt, string>>): string[] => doubts.flatMap((doubt) => words[doubt] ?? []);
  const guesses = worded(GUESSES);
  return [...worded(UNKNOWNS), ...(guesses.length > 0 ? [`I guessed ${listOf(guesses)}`] : [])].join(', and ');
}

/** The finding as it is if there are no doubts, and otherwise as a warning that owns to them. */
export function inDoubt(finding: Finding, doubts: readonly Doubt[] = []): Finding {
  if (doubts.length === 0) return finding;
  const warning: Finding = { ...finding, severity: finding.severity === 'error' ? 'warning' : finding.severity };
  if (doubts.includes('repeats'))
    return { ...warning, message: `${finding.message}, unless the player gets the same item twice` };
  const why = `I am not sure of this, because ${reasonsOf(doubts)}.`;
  return { ...warning, message: `it seems that ${finding.message}; is that right?`, why };
}
