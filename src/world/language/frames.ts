/** Rewrites the shape of a command from one language into another: "heb _ auf" into "get _", or back. */

/** A word of a command, or a whole name. */
export interface Token {
  /** What a frame's word must be to match it. */
  readonly key: string;
  /** Such a word may come between a frame's own: "schau dich mal um". */
  readonly isArticle?: boolean;
}

/** Two ways to put one command. Each is its words, with `_` for each run of others. */
export interface Frame {
  readonly from: readonly string[];
  readonly to: readonly string[];
}

/** A phrase as one side of a frame. With no `_`, the rest of the command follows it. */
export function sideOf(phrase: string): string[] {
  return (phrase.includes('_') ? phrase : `${phrase} _`).split(' ');
}

/** The frames in the order in which to try them: those with more words first, and then those that end with one. */
export function byLength(frames: readonly Frame[]): Frame[] {
  const weight = ({ from }: Frame): number => from.filter((word) => word !== '_').length + (from[0] === '_' ? 0.5 : 0);
  return frames.toSorted((a, b) => weight(b) - weight(a));
}

/** The other side of the first frame that fits, with `word` making each of its own words a token. */
export function reframe<Each extends Token>(
  frames: readonly Frame[],
  tokens: readonly Each[],
  word: (text: string) => Each,
): Each[] | undefined {
  for (const { from, to } of frames) {
    const runs = runsIn(from, tokens, 0, 0);
    if (runs) return to.flatMap((text) => (text === '_' ? (runs.shift() ?? []) : word(text)));
  }
  return undefined;
}

/** What stands for each `_`, from a word of a side and a token on, if they fit. The earlier runs are the shorter. */
function runsIn<Each extends Token>(
  side: readonly string[],
  tokens: readonly Each[],
  word: number,
  at: number,
): Each[][] | undefined {
  if (word === side.length) return at === tokens.length ? [] : undefined;
  if (side[word] !== '_') {
    if (side[word] === tokens[at]?.key) return runsIn(side, tokens, word + 1, at + 1);
    return tokens[at]?.isArticle && side[word - 1] !== '_' ? runsIn(side, tokens, word, at + 1) : undefined;
  }
  for (let end = at; end <= tokens.length; end++) {
    const rest = runsIn(side, tokens, word + 1, end);
    if (rest) return [tokens.slice(at, end), ...rest];
  }
  return undefined;
}
