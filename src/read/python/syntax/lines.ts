/**
 * Groups tokens into logical lines, as Python does: a line goes on while a bracket is open. Where
 * the brackets do not match, the indentation shows what was meant, so one slip spoils one line only.
 */
import { bracketStep, type Slip, suppliedSign, type Token } from './tokens.js';

/** One logical line. Its brackets match. */
export interface Line {
  /** The width of its indentation. */
  readonly indent: number;
  readonly tokens: readonly Token[];
}

const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
/** No expression holds these words, so each begins a new statement. */
const STATEMENT_WORDS = new Set('def class while elif try except return break continue import del pass'.split(' '));
const WHY_BRACKETS = 'Brackets come in pairs, and Python reads on into the next lines until it finds the closing one.';

/** The logical lines of a file. Slips in brackets and quotes are mended, and added to `slips`. */
export function logicalLines(tokens: readonly Token[], slips: Slip[]): Line[] {
  // Valid Python means the same at any width of tab, and most editors show four.
  const widthOf = (indent = ''): number => indent.replaceAll('\t', '    ').length;
  const trusted = bracketsMatch(tokens);
  const groups: Token[][] = [];
  let group: Token[] = [];
  let depth = 0;
  tokens.forEach((token, place) => {
    const starts = token.indent !== undefined && (depth <= 0 || (!trusted && beginsStatement(group, tokens, place)));
    if (starts || place === 0) {
      group = [];
      groups.push(group);
      depth = 0;
    }
    group.push(token);
    depth += bracketStep(token);
  });
  return groups.map((line) => ({ indent: widthOf(line[0]?.indent), tokens: mended(line, slips) }));
}

function bracketsMatch(tokens: readonly Token[]): boolean {
  const open: string[] = [];
  for (const token of tokens) {
    const step = bracketStep(token);
    if (step > 0) open.push(token.text);
    if (step < 0 && CLOSERS[open.pop() ?? ''] !== token.text) return false;
  }
  return open.length === 0;
}

/** Whether a line that starts inside an open bracket looks like a statement of its own. */
function beginsStatement(group: readonly Token[], tokens: readonly Token[], place: number): boolean {
  const [token, next, previous] = [tokens[place], tokens[place + 1], tokens[place - 1]];
  if (!token || !previous) return false;
  if (STATEMENT_WORDS.has(token.text)) return true;
  if (token.kind !== 'name' && token.kind !== 'keyword') return false;
  if (previous.missingQuote || (previous.text === ':' && group[0]?.kind === 'keyword')) return true;
  const outdented = (token.indent?.length ?? 0) <= (group[0]?.indent?.length ?? 0);
  return outdented && (next?.text === '=' || previous.kind !== 'sign' || bracketStep(previous) < 0);
}

function mended(line: Token[], slips: Slip[]): Token[] {
  const unclosed = line.find((token) => token.missingQuote);
  if (unclosed) slips.push(quoteSlip(line, unclosed));
  // An open string swallows the rest of its line, brackets and all, so those are no slips of their own.
  return bracketsMatch(line) ? line : withMatchedBrackets(line, unclosed ? [] : slips);
}

function quoteSlip(line: readonly Token[], unclosed: Token): Slip {
  const cut = line.find((token, place) => {
    const next = line[place + 1];
    return token.kind === 'string' && next?.kind === 'name' && next.from === token.to;
  });
  const why = 'A string ends at the next quote of the kind that opened it.';
  if (cut) {
    const fix = 'add the missing quote; or, if this is an apostrophe, put the whole text in double quotes';
    return { from: cut.to - 1, to: cut.to, message: 'this quote ends the string too early', fix, why };
  }
  const fix = `add ${unclosed.missingQuote} where the text ends`;
  return { from: unclosed.from, to: unclosed.from + 1, message: 'this string is never closed', fix, why };
}

function withMatchedBrackets(line: readonly Token[], slips: Slip[]): Token[] {
  const tokens: Token[] = [];
  const open: { token: Token; indent: number }[] = [];
  let missing = line.reduce((sum, token) => sum + bracketStep(token), 0);
  let indent = 0;
  /** Closes the innermost bracket, ahead of a comma or colon that ends what came before. */
  const closeOne = (): void => {
    const opener = open.pop()?.token;
    if (!opener) return;
    const trailing = tokens.at(-1)?.text === (open.length > 0 ? ',' : ':') ? tokens.splice(-1) : [];
    const closer = CLOSERS[opener.text] ?? '';
    tokens.push(suppliedSign(closer, tokens.at(-1)?.to ?? opener.to), ...trailing);
    const fix = `add ${closer} after the last thing that belongs inside it`;
    slips.push({ ...opener, message: `this ${opener.text} is never closed`, fix, why: WHY_BRACKETS });
    missing--;
  };
  for (const token of line) {
    const step = bracketStep(token);
    if (token.indent !== undefined) {
      indent = token.indent.length;
      if (missing > 0 && step === 0 && open.length > 1 && indent <= (open.at(-1)?.indent ?? 0)) closeOne();
    }
    const expected = (): string | undefined => CLOSERS[open.at(-1)?.token.text ?? ''];
    while (step < 0 && missing > 0 && open.length > 1 && expected() !== token.text) closeOne();
    const closer = expected();
    if (step > 0) open.push({ token, indent });
    if (step >= 0) tokens.push(token);
    else if (closer && (closer === token.text || missing >= 0)) {
      if (closer !== token.text) slips.push(wrongCloser(token, `change it to ${closer}`));
      tokens.push({ ...token, text: closer });
      open.pop();
    } else {
      slips.push(wrongCloser(token, 'remove it, or add the bracket that it should close'));
      missing++;
    }
  }
  while (open.length > 0) closeOne();
  return tokens;
}

function wrongCloser(token: Token, fix: string): Slip {
  return { ...token, message: `this ${token.text} has no opening bracket to match`, fix, why: WHY_BRACKETS };
}
