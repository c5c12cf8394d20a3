/**
 * Parses YAML, and words its syntax errors for somebody who has never heard of YAML. Where a line
 * has a known slip, it is mended in a copy and the parse is tried again, so that one slip neither
 * hides the rest of the file nor is reported many times.
 */
import {
  CST,
  type Document,
  isCollection,
  isScalar,
  Lexer,
  LineCounter,
  parseDocument,
  visit,
  type YAMLError,
} from 'yaml';
import { InputError, inputError, type Position, type Problem } from '../../world/source.js';
import { countOf, withCommas } from '../../world/text.js';
import { LIMITS } from './limits.js';

/** A parsed file. `document` is absent when errors remain that could not be mended. */
export interface ParsedYaml {
  readonly document?: Document.Parsed;
  /** The text that `document` was parsed from, with any slips mended. */
  readonly lines: readonly string[];
  readonly positionOf: (offset: number) => Position;
  readonly problems: readonly Problem[];
}

interface MendedLine {
  readonly index: number;
  readonly line: string;
  readonly problem: Problem;
}

/** How much text may be parsed again in search of further slips. */
const REPARSING_BUDGET = 1_000_000;

/** An error often shows some lines after the slip that caused it. */
const LINES_TO_LOOK_BACK = 6;

/** Where tabs are mixed with spaces, the width that the author's editor gave them is the one that parses. */
const TAB_WIDTHS = [2, 4, 8];
const LINES_TO_TRY_TABS_ON = 200;

const UNCLOSED = /(?:end with a|closing) ([\]}"'])/;

/** The failsafe schema keeps every value as text, so `0451` stays as written. Duplicate keys are found later. */
function parse(text: string, lineCounter?: LineCounter): Document.Parsed {
  const options = { schema: 'failsafe', stringKeys: true, uniqueKeys: false, prettyErrors: false } as const;
  // The parser makes an `Error` of every slip, and a wrong file may have a million. Their stacks would take longest.
  const stackTraceLimit = Reflect.get(Error, 'stackTraceLimit');
  Reflect.set(Error, 'stackTraceLimit', 0);
  try {
    return parseDocument(text, { ...options, ...(lineCounter && { lineCounter }) });
  } finally {
    Reflect.set(Error, 'stackTraceLimit', stackTraceLimit);
  }
}

/** Parses the lines of a file. */
export function parseYaml(source: readonly string[]): ParsedYaml {
  // A game copied out of a Markdown page may still have the fence around it, and one in JSON a comment above it.
  const first = source.findIndex((line) => !/^\s*(?:$|\/\/|```)/.test(line));
  let lines = source.map((line, at) => (at < first || /^```\w*\s*$/.test(line) ? '' : withPlainSpaces(line)));
  // Absurd length and nesting are refused first, because parsing them would take too long.
  const whole = lines.join('\n');
  if (whole.length > LIMITS.pieces) refuseManyPieces(whole);
  refuseDeepNesting(whole);
  const problems: Problem[] = [];
  for (let spent = 0; ; ) {
    const text = lines.join('\n');
    const counter = new LineCounter();
    const document = parse(text, counter);
    const positionOf = (offset: number): Position => {
      const { line, col } = counter.linePos(offset);
      return { line, column: col };
    };
    const [error] = document.errors.toSorted((a, b) => a.pos[0] - b.pos[0]);
    if (!error) return { document, lines, positionOf, problems };

    const at = positionOf(startOfUnclosed(document, error) ?? error.pos[0]);
    const mends = tabMends(lines, at.line) ?? slipMend(lines, at.line, problems);
    problems.push(mends?.[0]?.problem ?? explain(error, at));
    spent += text.length;
    if (!mends || spent > REPARSING_BUDGET || problems.length >= LIMITS.problems)
      return { lines, positionOf, problems };
    lines = [...lines];
    for (const { index, line } of mends) lines[index] = line;
  }
}

/** YAML notices an open quote or bracket only where it gives up, which may be the end of the file. */
function startOfUnclosed(document: Document.Parsed, { message, pos: [offset] }: YAMLError): number | undefined {
  const [, closer] = UNCLOSED.exec(message) ?? [];
  if (closer === undefined) return undefined;
  let start: number | undefined;
  visit(document, (_key, node) => {
    const isQuote = closer === '"' || closer === "'";
    if (!(isQuote ? isScalar(node) && node.type?.startsWith('QUOTE') : isCollection(node) && node.flow))
      return undefined;
    const [from = offset] = (isScalar(node) || isCollection(node) ? node.range : undefined) ?? [];
    if (from < offset) start = from;
    return visit.SKIP;
  });
  return start;
}

/** Text pasted from a web page has no-break spaces where YAML needs plain ones. */
function withPlainSpaces(line: string): string {
  if (!line.includes('\u00a0')) return line;
  return line.replace(/^[\s-]+|[:,{[]\u00a0+/g, (spaces) => spaces.replaceAll('\u00a0', ' '));
}

/** One tab is seldom alone, so all are mended together and reported once. */
function tabMends(lines: readonly string[], errorLine: number): MendedLine[] | undefined {
  const hasTab = (line: string): boolean => /^ *\t/.test(line) && line.trim() !== '';
  if (!lines.slice(Math.max(0, errorLine - 2), errorLine + 1).some(hasTab)) return undefined;
  const tabbed = [...lines.entries()].filter(([, line]) => hasTab(line));
  const widen = (line: string, width: number): string =>
    line.replace(/^\s+/, (indent) => indent.replaceAll('\t', ' '.repeat(width)));
  const sample = lines.slice(0, errorLine + LINES_TO_TRY_TABS_ON);
  const errorsAt = TAB_WIDTHS.map((width) => parse(sample.map((line) => widen(line, width)).join('\n')).errors.length);
  const width = TAB_WIDTHS[errorsAt.indexOf(Math.min(...errorsAt))] as number;
  const others = tabbed.length > 1 ? `, here and on ${countOf(tabbed.length - 1, 'other line')}` : '';
  return tabbed.map(([index, line]) => ({
    index,
    line: widen(line, width),
    problem: {
      message: 'this line is indented with a tab, which YAML does not allow',
      remedy: `use ${width} spaces for each tab${others}`,
      at: { line: index + 1, column: line.indexOf('\t') + 1 },
    },
  }));
}

function slipMend(lines: readonly string[], errorLine: number, reported: readonly Problem[]): MendedLine[] | undefined {
  const nearby = Array.from({ length: LINES_TO_LOOK_BACK }, (_, back) => errorLine - 1 - back);
  for (const index of [...nearby, errorLine]) {
    const line = lines[index];
    if (line === undefined || reported.some(({ at }) => at?.line === index + 1)) continue;
    const mend = missingSpace(line, index) ?? bareThing(line, index) ?? missingQuotes(line, index);
    if (mend) return [mend];
  }
  return undefined;
}

function missingSpace(line: string, index: number): MendedLine | undefined {
  const [key] = /^[\s-]*\w+:(?=[^\s/:])/.exec(line) ?? [];
  if (key === undefined) return undefined;
  const mended = `${key} ${line.slice(key.length)}`;
  const at = { line: index + 1, column: key.length };
  return {
    index,
    line: mended,
    problem: { message: 'a colon needs a space after it', remedy: `write: ${mended.trim()}`, at },
  };
}

/** Unquoted words with `{thing}` among them, as a key, or as a value inside brackets. */
const BARE_THING = /(?<=(?:^|[[{,:])\s*)(?=[^\s-])[^"[\]{},:]*\{thing(?::\w+)?\}[^"[\]{},:]*?(?=\s*[\]},]|:\s)/g;

/** A longer line is not searched for that, since the search takes the square of its length. */
const LONGEST_SEARCHED = 1000;

function bareThing(line: string, index: number): MendedLine | undefined {
  const mended = line.length > LONGEST_SEARCHED ? line : line.replace(BARE_THING, '"$&"');
  if (mended === line || isValidLine(line) || !isValidLine(mended)) return undefined;
  const at = { line: index + 1, column: line.indexOf('{thing') + 1, length: '{thing}'.length };
  const message = 'YAML reads the braces of {thing} as syntax here';
  return { index, line: mended, problem: { message, remedy: `put it in quotes: ${mended.trim()}`, at } };
}

function isValidLine(text: string): boolean {
  return parse(text.trim()).errors.length === 0;
}

function missingQuotes(line: string, index: number): MendedLine | undefined {
  const quoted = withQuotes(line);
  if (quoted === undefined || isValidLine(line) || !isValidLine(quoted)) return undefined;
  let from = 0;
  while (line[from] === quoted[from]) from++;
  // A bracket that is never closed is not text that wants quotes.
  if (/^(\{\s*\w+:|\[[^\]]*$|\{[^}]*$|"[^"]*$)/.test(line.slice(from))) return undefined;
  const at = { line: index + 1, column: from + 1, length: quoted.length - from - 2 };
  const message = 'this text has punctuation that YAML reads as syntax';
  return { index, line: quoted, problem: { message, remedy: `put the text in quotes: ${quoted.trim()}`, at } };
}

function explain({ code, message }: YAMLError, at: Position): Problem {
  const problem = (message: string, remedy: string): Problem => ({ message, remedy, at });
  if (code === 'MULTIPLE_DOCS') {
    return problem('a second YAML document starts here', 'remove the "---" line: a game is one document');
  }
  if (code === 'RESOURCE_EXHAUSTION') return tooDeep(at);
  const [, closer] = UNCLOSED.exec(message) ?? [];
  if (closer) return problem(`this is never closed with a ${closer}`, `add the ${closer} where it ends`);
  if (['BAD_INDENT', 'BLOCK_AS_IMPLICIT_KEY', 'MULTILINE_IMPLICIT_KEY', 'MISSING_CHAR'].includes(code)) {
    const remedy = 'check that each line here reads "key: value", and that keys of one level are indented alike';
    return problem('this line does not fit with its neighbours', remedy);
  }
  return problem(`this is not valid YAML: ${message}`, 'check the indentation, and put odd text in quotes');
}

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
function refuseDeepNesting(text: string): void {
  // Counting marks wherever they stand is quick but also counts those in text, so the lexer has the last word.
  if (!firstTooDeep(marksOf(text))) return;
  const at = firstTooDeep(new Lexer().lex(text));
  if (at) throw new InputError([tooDeep(at)]);
}

/** Adds the pieces of a text to those counted `before`. Throws an `InputError` if that makes more than the limit. */
export function refuseManyPieces(text: string, before = 0, at?: Position): number {
  let [pieces, previous] = [before, ''];
  for (const token of new Lexer().lex(text)) {
    if (token[0] === ' ') continue;
    const isFree = PUNCTUATION.has(token) && token !== previous;
    previous = token;
    if (!isFree) pieces += WEIGHTS.get(token.charAt(0)) ?? 1;
    if (pieces > LIMITS.pieces) {
      const message = `the game has more than the limit of ${withCommas(LIMITS.pieces)} keys, values and comments`;
      throw inputError(message, 'make it smaller, or check that it is the right file', at);
    }
  }
  return pieces;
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

/** The keys whose value is free text, and so may hold what YAML takes for syntax. */
const TEXT_KEY =
  /(?<=^|[\s{,[])(?:say|else|if|text|name|title|intro|description|absent|border|win|lose|reset|command|about|shrug|death|dark):[ \t]+(?=\S)/;

/** Where a value inside braces ends: at the next key, or at the closing brackets. */
const END_IN_BRACES = /,\s*(?:[a-z][A-Za-z]*):\s|\s*\}(?:\s*[\]}])*\s*,?\s*$|\s*\},\s*\{|\s*\]\s*$/;

/** Longer lines are not worth showing again. */
const LONGEST_LINE = 2000;

/**
 * The line with quotes around the text that starts at `column`, or else around the value of its
 * first text key or its list entry. Undefined if it has no such text.
 */
function withQuotes(line: string, column?: number): string | undefined {
  const key = TEXT_KEY.exec(line) ?? /^\s*- +(?=\S)/.exec(line);
  const from = column === undefined ? key && key.index + key[0].length : column - 1;
  if (from === null || line.length > LONGEST_LINE) return undefined;
  const rest = line
    .slice(from)
    .replace(/\s+# .*$/, '')
    .trimEnd();
  const isInBraces = /[{[]/.test(line.slice(0, from));
  const value = rest.slice(0, (isInBraces ? END_IN_BRACES.exec(rest)?.index : undefined) ?? rest.length);
  // Text that is in double quotes already can be wrong only by a backslash, which single quotes leave alone.
  const text = /^"[^"]*\\[^"]*"$/.test(value) ? value.slice(1, -1) : value;
  const quoted = /["\\]/.test(text) ? `'${text.replaceAll("'", "''")}'` : `"${text}"`;
  return line.slice(0, from) + quoted + line.slice(from + value.length);
}

/** The remedy that shows a line with quotes added. */
export function quotingRemedy(line: string, column?: number): string {
  const quoted = withQuotes(line, column);
  return quoted === undefined ? 'put quotes around the text' : `put the text in quotes: ${quoted.trim()}`;
}
