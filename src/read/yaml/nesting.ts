/** Refuses absurd nesting and length before the file is parsed, because parsing it would take too long. */
import { CST, Lexer } from 'yaml';
import { InputError, inputError, type Position, type Problem } from '../../world/source.js';
import { withCommas } from '../../world/text.js';
import { LIMITS } from './limits.js';

/** What each mark adds to the depth. Dashes and question marks count only until the end of their line. */
const STEPS = new Map([
  ['[', 1],
  ['{', 1],
  [']', -1],
  ['}', -1],
]);

/** These come with a value, and so are counted only where they repeat. */
const PUNCTUATION = new Set(['-', ':', ',', ']', '}', '\n', CST.SCALAR]);

/** A comment and a blank line take less time to parse than a value. */
const WEIGHTS = new Map([
  ['#', 0.5],
  ['\n', 0.25],
]);

/** The problem of nesting past the limit. */
export function tooDeep(at: Position): Problem {
  return { message: `this is nested more than ${LIMITS.nesting} deep`, remedy: 'flatten it', at };
}

/** Throws an `InputError` if brackets, or the dashes on one line, go deeper than the limit. */
export function refuseDeepNesting(text: string): void {
  // Counting marks wherever they stand is quick but also counts those in text, so the lexer has the last word.
  if (!firstTooDeep(marksOf(text))) return;
  const at = firstTooDeep(new Lexer().lex(text));
  if (at) throw new InputError([tooDeep(at)]);
}

/** Throws an `InputError` if the text has more pieces than the limit. */
export function refuseManyPieces(text: string): void {
  if (text.length <= LIMITS.pieces) return;
  let [pieces, previous] = [0, ''];
  for (const token of new Lexer().lex(text)) {
    if (token[0] === ' ') continue;
    const isFree = PUNCTUATION.has(token) && token !== previous;
    previous = token;
    if (!isFree) pieces += WEIGHTS.get(token.charAt(0)) ?? 1;
    if (pieces > LIMITS.pieces) {
      const message = `the game has more than the limit of ${withCommas(LIMITS.pieces)} keys, values and comments`;
      throw inputError(message, 'make it smaller, or check that it is the right file');
    }
  }
}

function* marksOf(text: string): Iterable<string> {
  for (const [mark] of text.matchAll(/[[\]{}\n]|[-?](?= )/g)) yield mark;
}

function firstTooDeep(tokens: Iterable<string>): Position | undefined {
  let [brackets, dashes, line] = [0, 0, 1];
  for (const token of tokens) {
    brackets = Math.max(0, brackets + (STEPS.get(token) ?? 0));
    if (token === '-' || token === '?') dashes++;
    if (brackets + dashes > LIMITS.nesting) return { line, column: 1 };
    if (token.includes('\n')) [dashes, line] = [0, line + token.split('\n').length - 1];
  }
  return undefined;
}
