/** The wording of refusals. Each says what stood in the way, so that the player can try something better. */
import type { Refusal, RefusedEvent } from '../engine/events.js';
import { capitalised, listOf, theName } from '../world/text.js';

/** An event's parts, ready for a sentence. `Thing` is for its start. */
interface Parts {
  readonly thing: string;
  readonly Thing: string;
  readonly other: string;
  readonly Other: string;
  readonly word: string;
  readonly exits: readonly string[];
}

const WORDING: Readonly<Record<Refusal, (parts: Parts) => string>> = {
  'not-now': () => "You can't do that now.",
  'no-use': () => 'That would do no good.',
  absent: ({ thing, word }) => (word ? `You don't see any ${word} here.` : `You don't see ${thing} here.`),
  scenery: () => 'That is only scenery. You can leave it be.',
  'too-dark': () => "It's too dark to find that.",
  'no-exit': ({ word, exits }) =>
    `You can't go ${word} from here. ${exits.length > 0 ? `You can go ${listOf(exits, 'or')}.` : 'There are no exits.'}`,
  'way-blocked': () => "You can't go that way now.",
  'way-barred': ({ Thing }) => `${Thing} bars the way.`,
  fixed: ({ thing }) => `You can't take ${thing}.`,
  'already-held': ({ thing }) => `You already have ${thing}.`,
  'not-held': ({ thing }) => `You aren't holding ${thing}.`,
  'not-there': ({ thing, other }) => `You don't find ${thing} in or on ${other}.`,
  'no-dropping': ({ thing }) => `You had better keep ${thing} with you.`,
  'no-fighting': ({ thing }) => `Attacking ${thing} would do no good.`,
  stalemate: ({ thing }) => `You and ${thing} cannot hurt each other.`,
  'no-answer': ({ thing }) => `You get no answer from ${thing}.`,
  'not-wanted': ({ thing, Other }) => `${Other} shows no interest in ${thing}.`,
  already: ({ Thing, word }) => `${Thing} is already ${word}.`,
  closed: ({ Thing }) => `${Thing} is closed.`,
  locked: ({ Thing }) => `${Thing} is locked.`,
  'no-key': ({ thing }) => `You have no key that fits ${thing}.`,
  'wrong-key': ({ thing, Other }) => `${Other} doesn't fit ${thing}.`,
  'will-not-go': ({ thing }) => `You can't put ${thing} there.`,
  'not-worn': ({ thing }) => `You aren't wearing ${thing}.`,
  'nothing-to-get': ({ word }) => `There is nothing to ${word}.`,
  'nothing-to-undo': () => 'There is nothing to undo.',
  'nothing-to-repeat': () => 'There is no command to repeat yet.',
  'no-pronoun': ({ word }) => `I don't know what "${word}" means yet. Name the thing.`,
  'no-choice': () => "That isn't one of the things that you can say now.",
  'no-score': () => 'This game keeps no score.',
  'game-over': () => 'The game is over. You can undo, restart, load or quit.',
  endless: () =>
    'That would send you from room to room for ever, so nothing happens. The game has a fault in its "enter" rules.',
};

/** The words for a refusal: the author's own, where there are any. */
export function refusalText({ reason, text, thing, other, word = '', exits = [], suggestion }: RefusedEvent): string {
  if (text !== undefined) return text;
  const [first, second] = [theName(thing?.name ?? ''), theName(other?.name ?? '')];
  const parts = { thing: first, Thing: capitalised(first), other: second, Other: capitalised(second), word, exits };
  return WORDING[reason](parts) + didYouMean(suggestion);
}

/** A sentence to add after another, or nothing. */
export function didYouMean(suggestion: string | undefined): string {
  return suggestion === undefined ? '' : ` Did you mean "${suggestion}"?`;
}
