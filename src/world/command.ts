/**
 * The normal form of a command, and its pattern. The player's words and a rule's words both pass
 * through here, so "Pick up the LAMP!" and "get lamp" become the same.
 */

const ARTICLES = new Set(['a', 'an', 'the']);

const JOINING_WORDS = new Set(
  'to with in into inside on onto off out of from about at and then up down under behind through all'.split(' '),
);

/**
 * Openings that mean the same in every game, longest first. Adding one could merge two rules of an
 * existing game, so a new verb's synonyms belong in `engine/verbs` instead, where they apply only
 * to things that the verb has a meaning for.
 */
const SYNONYMS: readonly (readonly [opening: string, normal: string])[] = [
  ['pick up', 'get'],
  ['put down', 'drop'],
  ['look at', 'examine'],
  ['look around', 'look'],
  ['l at', 'examine'],
  ['talk to', 'talk to'],
  ['talk with', 'talk to'],
  ['speak to', 'talk to'],
  ['speak with', 'talk to'],
  ['talk', 'talk to'],
  ['speak', 'talk to'],
  ['take', 'get'],
  ['grab', 'get'],
  ['hit', 'attack'],
  ['fight', 'attack'],
  ['kill', 'attack'],
  ['x', 'examine'],
  ['inspect', 'examine'],
  ['l', 'look'],
];

/** Whole commands that have a short form. */
const ABBREVIATIONS = new Map([
  ['i', 'inventory'],
  ['inv', 'inventory'],
  ['z', 'wait'],
]);

/** The most words that one of a game's own `synonyms` can have. */
export const LONGEST_SYNONYM = 4;

/** Lower-case words, without punctuation or articles. A last "a" stays, as in "press button A". */
export function plainWords(text: string): string[] {
  return withoutArticles(splitWords(text));
}

/** Whether an "a" between two words is a letter and not an article, as in "put key A in box". */
type LetterTest = (before: string, after: string) => boolean;

/** The plain words of a command, with its verb in the normal form. */
export function commandWords(text: string, isLetter?: LetterTest): string[] {
  const words = joinParticle(withoutArticles(splitWords(text), isLetter));
  const abbreviated = ABBREVIATIONS.get(words.join(' '));
  if (abbreviated) return [abbreviated];
  const pair = `${words[0]} ${words[1]}`;
  for (const [opening, normal] of SYNONYMS) {
    if (opening === pair || opening === words[0])
      return [...normal.split(' '), ...words.slice(opening === pair ? 2 : 1)];
  }
  return words;
}

/** Whether a word is one that joins the parts of a command. */
export function isJoiningWord(word: string): boolean {
  return JOINING_WORDS.has(word);
}

/** Lower-case words, without punctuation. */
export function splitWords(text: string): string[] {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/['‘’]/g, '')
    .split(/[\s\p{P}\p{Cc}]+/u)
    .filter((word) => word !== '');
}

function withoutArticles(words: readonly string[], isLetter?: LetterTest): string[] {
  return words.filter((word, at) => {
    const [before = '', after] = [words[at - 1], words[at + 1]];
    return !ARTICLES.has(word) || after === undefined || (word === 'a' && isLetter?.(before, after));
  });
}

/** Turns "pick lamp up" into "pick up lamp". */
function joinParticle(words: string[]): string[] {
  const [verb, particle] = [words[0], words.at(-1)];
  const isSplit = (verb === 'pick' && particle === 'up') || (verb === 'put' && particle === 'down');
  return isSplit ? [verb, particle, ...words.slice(1, -1)] : words;
}

/** One part of a command: a word, or the index of a thing. */
export type Term = string | number;

/** A command's shape, with `_` for each thing and nothing after `about`: "put _ in _", "ask _ about". */
export function patternOf(terms: readonly Term[]): string {
  return beforeTopic(terms)
    .map((term) => (typeof term === 'number' ? '_' : term))
    .join(' ');
}

/** The things that a command needs at hand: all that it names, but for those after `about`. */
export function thingsNeeded(terms: readonly Term[]): number[] {
  return beforeTopic(terms).filter((term) => typeof term === 'number');
}

/** Fills the gaps of a pattern with things, in order. The last thing fills any that are left. */
export function fillPattern(pattern: string, things: readonly number[]): Term[] {
  let next = 0;
  return pattern
    .split(' ')
    .map((word) => (word === '_' ? (things[Math.min(next++, things.length - 1)] ?? word) : word));
}

function beforeTopic(terms: readonly Term[]): readonly Term[] {
  const about = terms.indexOf('about');
  return about === -1 ? terms : terms.slice(0, about + 1);
}
