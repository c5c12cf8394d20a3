/** A command whose names have been looked up, and its pattern: the shape that it shares with others like it. */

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
