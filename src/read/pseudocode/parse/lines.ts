/**
 * The first pass: lines as they were typed become clean lines. Curly quotes, odd spaces, bullets,
 * numbering, Markdown and comments go. Each line keeps its place in the file and its indent.
 */
import { InputError, type Position, type Problem, splitLines } from '../../../world/source.js';
import { withCommas } from '../../../world/text.js';
import { masked } from './words.js';

/** One line that is not blank. */
export interface Line {
  readonly at: Position;
  /** The line as it was typed. */
  readonly raw: string;
  /** How far in the text starts, with a tab reaching the next multiple of four. */
  readonly indent: number;
  /** The clean text, with single spaces. */
  readonly text: string;
  /** The clean text with its tabs and runs of spaces, which may separate the columns of a table. */
  readonly spaced: string;
  /** A comment or a Markdown heading. The two look alike, and neither is ever a step. */
  readonly isComment: boolean;
  /** It starts with a bullet or a number. */
  readonly isListed: boolean;
}

const MOST_LINES = 50_000;
const TAB_WIDTH = 4;
const LONGEST_SEARCH = 1000;

/** The problem of a text with more lines than anybody's design. */
export const TOO_MANY_LINES: Problem = {
  message: `the file has more than the limit of ${withCommas(MOST_LINES)} lines for a draft`,
  remedy: 'check that it is the right file',
};

const ENTITIES = new Map(
  Object.entries({ emsp: '\t', ensp: '  ', nbsp: ' ', lt: '<', gt: '>', amp: '&', quot: '"', rarr: '→' }),
);

/** A bullet, a line number, "1.", "3.2", "a)", "iv." or "Step 4:". Word's bullets arrive as private-use characters. */
const MARKER = new RegExp(
  [
    /[•◦▪▫■●○‣·§➢➤✓\ue000-\uf8ff]\s*/,
    /(?:[-*+>o]|->|→|\[[ x]\])\s+|-(?=[a-z]{2})/,
    /\(?(?:\d{1,3}[a-z]?|[a-z]|[ivx]{2,4})[.)]\s+/,
    /\d{1,3}(?:\.\d{1,3}){1,5}[.)]?\s+/,
    /\d{1,3}[.):]\s*(?=[a-z]|$)|\d{1,4}(?:\t| {2}|$| (?=(?:if|else|while|set|print|display|output|input|end)\b))/,
    /step \d{1,3}\s?[:.)-]\s*/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'iy',
);

/** What opens a comment of several lines, and what closes it. */
const LONG_COMMENTS = [
  ['"""', '"""'],
  ["'''", "'''"],
  ['/*', '*/'],
  ['<!--', '-->'],
] as const;

/** The lines of a draft that hold anything. `file` is given where a design has several. */
export function cleanLines(source: string, file?: string): Line[] {
  const lines: Line[] = [];
  let closer: string | undefined;
  for (const [index, raw] of splitLines(source).entries()) {
    const line = raw && cleanLine(raw, index + 1, file);
    if (!line) continue;
    if (lines.length === MOST_LINES) throw new InputError([TOO_MANY_LINES]);
    const [opener = '', ending = closer] = closer ? [] : (LONG_COMMENTS.find(([it]) => line.text.startsWith(it)) ?? []);
    closer = ending && !line.text.includes(ending, opener.length) ? ending : undefined;
    lines.push(ending ? { ...line, isComment: true } : line);
  }
  return lines;
}

function cleanLine(raw: string, number: number, file: string | undefined): Line | undefined {
  const plain = withoutMarkdown(plainCharacters(raw));
  const { start, indent } = measureLead(plain);
  const rest = plain.slice(start);
  if (!/[\p{L}\p{N}{}|]|^(?:"""|'''|\/\*|\*\/|<!--|-->)/u.test(rest) || /^(?:```|~~~)/.test(raw.trim()))
    return undefined;

  const isComment = /^(?:#|\/\/|(?:todo|hint|note)\b[ \d]{0,4}:)/i.test(rest);
  const spaced = (isComment ? rest.replace(/^[#/]+/, '') : withoutTrailingComment(rest)).trim();
  const column = raw.length - raw.trimStart().length + 1;
  const at = { line: number, column, length: raw.trim().length, ...(file !== undefined && { file }) };
  return {
    at,
    raw,
    indent,
    text: spaced.replace(/\s+/g, ' '),
    spaced,
    isComment,
    isListed: plain.slice(0, start).trim() !== '',
  };
}

function plainCharacters(raw: string): string {
  return raw
    .replace(/&([a-z]{2,4});/g, (entity, name: string) => ENTITIES.get(name) ?? entity)
    .replace(/[“”„«»″]/g, '"')
    .replace(/[‘’‚′´]/g, "'")
    .replace(/[‐-―−]/g, '-')
    .replace(/[\u200b-\u200d\u2060\ufeff\u00ad]/g, '')
    .replace(/[^\S\t ]/g, ' ')
    .replaceAll('≠', '!=')
    .replaceAll('≥', '>=');
}

function withoutMarkdown(text: string): string {
  return text.replace(/\\([=[\]!_*<>#+.()-])/g, '$1').replace(/\*\*|`|<\/?(?:br|b|i|u|p|pre|code) ?\/?>|\\$/g, '');
}

/** Where the text starts. A marker counts towards the indent, but "10." counts no more than "9." does. */
function measureLead(text: string): { start: number; indent: number } {
  let start = 0;
  let indent = 0;
  for (let markers = 0; ; markers++) {
    for (; text[start] === ' ' || text[start] === '\t'; start++) {
      indent += text[start] === '\t' ? TAB_WIDTH - (indent % TAB_WIDTH) : 1;
    }
    MARKER.lastIndex = start;
    const marker = markers < 4 ? MARKER.exec(text)?.[0].trimEnd() : undefined;
    if (!marker) return { start, indent };
    start += marker.length;
    indent += marker.replace(/\w+/g, '1').length;
  }
}

function withoutTrailingComment(text: string): string {
  const comment = /[#/]/.test(text) ? masked(text).search(/\s(?:#(?!\d)|\/\/)/) : -1;
  return comment < 0 ? text : text.slice(0, comment);
}

/** Where a name stands in a line, or the whole line if it was typed otherwise than it reads. */
export function positionOf(name: string, { at, raw }: Line): Position {
  const start = raw.length > LONGEST_SEARCH ? -1 : raw.lastIndexOf(name);
  return start < 0 ? at : { ...at, column: start + 1, length: name.length };
}
