/** Turns a file that Python refuses into the program that was probably meant, with every line where it was. */
import { parse } from '../../../python/syntax/parse.js';
import { type Block, PythonSyntaxError } from '../../../python/syntax/tree.js';
import type { DraftFault } from '../../../world/draft.js';
import { fault } from '../../../world/draft.js';
import { inputError, type Position } from '../../../world/source.js';
import { withCommas } from '../../../world/text.js';
import { Source } from '../source.js';
import { type Line, logicalLines } from './lines.js';
import { BLOCK_WORDS, mendLine } from './slips.js';
import { bracketStep, type Slip, suppliedSign, type Token, tokenise } from './tokens.js';

/** A file as it was probably meant. */
export interface Meant {
  /** It compiles. It is empty if too much was wrong. */
  readonly text: string;
  readonly body: Block;
  /** A `syntax-error` for each of the first slips. */
  readonly faults: readonly DraftFault[];
  /** The lines that could not be mended, and were left out. */
  readonly unread: readonly number[];
}

/** The longest file of ordinary code has fewer. */
const MOST_TOKENS = 300_000;
/** Python stops at the first slip, and later ones are often its echoes. */
const MOST_SLIPS = 5;
/** Each line that is left out takes a parse of the whole file. */
const MOST_UNREAD = { lines: 25, characters: 1_000_000 };
const WHY_INDENT = 'Python knows which lines belong together only by how far they are indented.';

/** The logical lines of a file, mended and lined up, with what had to be mended. Throws an `InputError` for a huge file. */
export function mendedLines(text: string): { lines: Line[]; slips: Slip[] } {
  const slips: Slip[] = [];
  const all = tokensWithinLimit(text);
  const lines = logicalLines(all, slips).map(({ indent, tokens }) => ({ indent, tokens: mendLine(tokens, slips) }));
  const written = lines.filter(({ tokens }) => tokens.length > 0);
  return { lines: linedUp(written, slips), slips: slips.sort((a, b) => a.from - b.from) };
}

/** Throws an `InputError` for a file with too many. */
export function tokensWithinLimit(text: string): Token[] {
  const tokens = tokenise(text);
  if (tokens.length <= MOST_TOKENS) return tokens;
  const message = `this Python file has more than the limit of ${withCommas(MOST_TOKENS)} words and signs`;
  throw inputError(message, 'check only the file that holds the game');
}

/** Mends the slips that have one likely meaning, and leaves out each line that Python still refuses. */
export function asMeant(original: string, { lines, slips } = mendedLines(original)): Meant {
  const source = new Source(original);
  const faults = [...new Map(slips.toReversed().map((slip) => [source.line(slip), slip])).values()]
    .reverse()
    .slice(0, MOST_SLIPS)
    .map(({ message, fix, why, ...span }) =>
      fault(
        'syntax-error',
        { at: source.position(span) },
        { message: `Python cannot start this file: ${message}`, fix, why },
      ),
    );
  const unread: number[] = [];
  while (unread.length < Math.min(MOST_UNREAD.lines, MOST_UNREAD.characters / original.length)) {
    const text = written(lines, source);
    try {
      return { text, body: parse(text), faults, unread };
    } catch (error) {
      if (!(error instanceof PythonSyntaxError)) throw error;
      const at = lines.findLastIndex(({ tokens: [first] }) => first && source.line(first) <= error.at.line);
      const line = lines[at];
      if (line) lines[at] = without(line, new Source(text).position(error.at), source);
      unread.push(error.at.line);
    }
  }
  return { text: '', body: [], faults, unread };
}

/** Of a table, only the one entry is lost. */
function without({ indent, tokens }: Line, { line, column }: Position, source: Source): Line {
  const wrong = tokens.findLastIndex(
    (token) => (source.line(token) - line || source.position(token).column - column) <= 0,
  );
  const edge = (step: 1 | -1): number => {
    let at = wrong + Math.min(step, 0);
    for (
      let open = 0;
      tokens[at] && (open > 0 || (tokens[at]?.text !== ',' && bracketStep(tokens[at] as Token) !== -step));
      at += step
    )
      open += step * bracketStep(tokens[at] as Token);
    return at;
  };
  const [before, after] = [edge(-1), edge(1)];
  if (tokens[before]?.kind === 'sign' && tokens[after] && after > before + 1 && tokens.some(({ text }) => text === '{'))
    return { indent, tokens: tokens.toSpliced(before + 1, after - before - Number(tokens[after]?.text !== ',')) };
  const words = tokens.at(-1)?.text === ':' ? [tokens[0]?.text === 'elif' ? 'elif 0' : 'if 0', ':'] : ['pass'];
  return { indent, tokens: words.map((word) => suppliedSign(word, tokens[0]?.from ?? 0)) };
}

/** A line belongs to the nearest block whose first line is indented less, and is given that block's indentation. */
function linedUp(lines: readonly Line[], slips: Slip[]): Line[] {
  type Open = { outer: number; usual: number; last: number; width: number; word?: string };
  const first = lines[0]?.indent ?? 0;
  const blocks: Open[] = [{ outer: -1, usual: first, last: first, width: 0 }];
  return lines.map(({ indent, tokens }, at) => {
    const [{ text: word, from, to }, last] = [tokens[0] as Token, tokens.at(-1) as Token];
    const slip = (message: string, fix: string) => slips.push({ from, to, message, fix, why: WHY_INDENT });
    while (indent <= (blocks.at(-1) as Open).outer) blocks.pop();
    const block = blocks.at(-1) as Open;
    if (indent !== block.usual && indent !== block.last)
      slip('this line is not lined up with the lines of its block', 'indent it as far as they are');
    const owner = /^(elif|else)$/.test(word) ? 'if' : /^(except|finally)$/.test(word) && 'try';
    if (owner && !BLOCK_WORDS.has(block.word ?? ''))
      slip(`this ${word} has no ${owner} before it`, `line it up with its ${owner}, with no other line between`);
    Object.assign(block, { last: indent, word });
    if (last.text !== ':' || !(BLOCK_WORDS.has(word) || /^(match|case|async)$/.test(word)))
      return { indent: block.width, tokens };
    const inner = lines[at + 1]?.indent ?? 0;
    if (inner > indent) {
      blocks.push({ outer: indent, usual: inner, last: inner, width: Math.max(inner, block.width + 1) });
      return { indent: block.width, tokens };
    }
    slip('nothing is indented under this line', 'indent the lines that belong to it, or add "pass"');
    return { indent: block.width, tokens: [...tokens, suppliedSign('pass', last.to)] };
  });
}

/** Each token stands on its own line, and as far as can be in its own column. */
function written(lines: readonly Line[], source: Source): string {
  let [text, line] = ['', 1];
  for (const { indent, tokens } of lines) {
    tokens.forEach((token, at) => {
      const previous = tokens[at - 1];
      const breaks = Math.max(0, source.line(token) - line);
      const gap = breaks > 0 ? source.position(token).column - 1 : Math.max(0, token.from - (previous?.to ?? 0));
      const isJoined = /^\w\w$/.test(`${previous?.text.at(-1)}${token.text[0]}`);
      text += (previous ? '\\\n' : '\n').repeat(breaks);
      text += ' '.repeat(previous ? gap || Number(isJoined) : indent) + token.text;
      line += breaks + (token.text.match(/\r\n?|\n/g)?.length ?? 0);
    });
  }
  return `${text}\n`;
}
