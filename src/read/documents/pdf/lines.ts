/** Gathers words into the lines that show on a page, and says what a line looks like. */
import type { Page, Word } from './page.js';

/** Words on one baseline. Measures are in points. */
export interface Line {
  readonly page: Page;
  readonly words: readonly Word[];
  /** The stretches of it that a tab or the edge of a cell keeps apart. */
  readonly pieces: readonly Piece[];
  readonly text: string;
  /** Where it starts, with any typed spaces. */
  readonly start: number;
  /** Where its first letter starts. */
  readonly left: number;
  readonly right: number;
  readonly y: number;
  readonly size: number;
  /** The spaces after its last letter. */
  readonly ending: string;
  readonly paragraph: number | undefined;
}

/** Part of a line. */
export interface Piece {
  text: string;
  readonly left: number;
  right: number;
}

/** Gaps in which no space was typed, as multiples of the size of the type. */
const GAP_BETWEEN_WORDS = 0.15;
const GAP_BETWEEN_PIECES = 0.3;
/** A space is stretched to fill out a line, and some programs draw none at all. */
const WIDEST_SPACE = 1.2;

/** A bullet or a number. Word's bullets arrive as private-use characters. */
export const MARKER =
  /^(?:[•▪◦●○■‣·§➢➤✓*o\-\ue000-\uf8ff]|\(?(?:\d{1,3}(?:\.\d+)*|[a-zA-Z]|[ivx]{2,4})[.)]|\d+(?:\.\d+)+)(?=\s|$)/;

const KEYWORD =
  /^(?:if|else|elif|while|for each|end(?:if|while)?|exit|break|continue|pass|return|print|display|output|input|prompt|set|add|call|def|class|import|try|except)\b/i;
const STATEMENT =
  /^(?:#|\/\/|@\w|[A-Za-z_][\w.[\]'", ]{0,60}?(?: ?[-+]?=(?!=)|←)|[A-Za-z_][\w.]*\(|(?:for|from|with) .*(?::$| import )|[A-Z]{2,}\b)/;

/** Whether a text starts as a step of pseudocode or a statement of Python does. */
export function startsStep(text: string): boolean {
  return KEYWORD.test(text) || STATEMENT.test(text) || MARKER.test(text);
}

/** The lines that some of a page's words make, in the order in which they are drawn. */
export function gatherLines(page: Page, words: readonly Word[]): Line[] {
  const rows: [Word, ...Word[]][] = [];
  for (const word of words) {
    const row = rows.at(-1);
    if (row && Math.abs(row[0].y - word.y) < Math.max(row[0].size, word.size) / 2) row.push(word);
    else rows.push([word]);
  }
  return rows.flatMap((row, at) => {
    const line = lineOf(
      page,
      row.sort((a, b) => a.left - b.left),
    );
    return line ? withStrandedIndent(line, rows[at - 1] ?? []) : [];
  });
}

/** A first word that is too long for its line wraps away from its typed indent, which is left on a line of its own. */
function withStrandedIndent(line: Line, [above, ...more]: readonly Word[]): Line {
  if (!above || more.length > 0 || above.text.trim() !== '' || above.text.length < 2 || line.start < line.left)
    return line;
  const isTooLong = above.end + (line.words[0]?.right ?? 0) - line.left > line.page.width * 0.8;
  return isTooLong && Math.abs(above.left - line.left) < 1 ? { ...line, left: above.end } : line;
}

function lineOf(page: Page, all: readonly Word[]): Line | undefined {
  // A shadow or a false bold is the same word drawn again.
  const drawn = all.filter((word, at) => word.text !== all[at - 1]?.text || word.left > (all[at - 1]?.left ?? 0) + 1.5);
  const words = drawn.filter(({ text }) => text.trim() !== '');
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last) return undefined;
  const drawsSpaces = page.words.slice(0, 200).some(({ text }) => text.endsWith(' '));
  const pieces: Piece[] = [];
  let before: Word | undefined;
  for (const word of drawn.slice(drawn.indexOf(first))) {
    const gap = before ? (word.left - before.end) / word.size : Number.POSITIVE_INFINITY;
    const isSpaced = before?.text.endsWith(' ') || word.text.startsWith(' ');
    const piece = pieces.at(-1);
    const isBlank = word.text.trim() === '';
    const isApart = gap > (drawsSpaces && !(isSpaced && isJustified(words)) ? GAP_BETWEEN_PIECES : WIDEST_SPACE);
    if (isBlank && isApart) continue;
    if (!piece || isApart) pieces.push({ text: word.text, left: word.left, right: word.right });
    else {
      piece.text += (gap > GAP_BETWEEN_WORDS && !isSpaced ? ' ' : '') + word.text;
      if (!isBlank) piece.right = word.right;
    }
    before = word;
  }
  const ending = ' '.repeat((pieces.at(-1)?.text.length ?? 0) - (pieces.at(-1)?.text.trimEnd().length ?? 0));
  for (const piece of pieces) piece.text = piece.text.trim();
  const { y, size, paragraph } = words.reduce((longest, word) =>
    word.text.length > longest.text.length ? word : longest,
  );
  const start = drawn[0]?.left ?? first.left;
  return {
    page,
    words,
    pieces,
    text: textOf(pieces, size),
    start,
    left: first.left,
    right: last.right,
    y,
    size,
    ending,
    paragraph,
  };
}

/** Pieces have a tab between them. A bullet is written as it is for any other document. */
function textOf([lead, ...rest]: readonly Piece[], size: number): string {
  const [second] = rest;
  if (!lead || !second) return lead?.text ?? '';
  const isMarker = MARKER.exec(lead.text)?.[0] === lead.text;
  const isSpace = isMarker || (rest.length === 1 && second.left - lead.right < size * 0.7);
  return (
    (isMarker && lead.text.length === 1 ? '•' : lead.text) +
    (isSpace ? ' ' : '\t') +
    rest.map(({ text }) => text).join('\t')
  );
}

/** Whether the first spaces of a line are all stretched alike. */
function isJustified([a, b, c, d]: readonly Word[]): boolean {
  return !!(a && b && c && d) && Math.abs(c.left - b.end - (d.left - c.end)) < 0.5 && c.left > b.end + 0.5;
}

/** The value that most of these numbers are near, to half a point. */
export function commonest(values: readonly number[]): number | undefined {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(Math.round(value * 2), (counts.get(Math.round(value * 2)) ?? 0) + 1);
  const [most] = [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  return most && values.find((value) => Math.round(value * 2) === most[0]);
}

/** The usual distance from one line down to the next. */
export function usualDrop(lines: readonly Line[]): number {
  const drops = lines.flatMap((line, at) => dropBetween(lines[at - 1], line) ?? []);
  return commonest(drops) ?? 1.2 * (lines[0]?.size ?? 1);
}

/** How far a line is below another. Undefined if it is not below it on the same page. */
export function dropBetween(above: Line | undefined, line: Line | undefined): number | undefined {
  return above && above.page === line?.page && line.y > above.y ? line.y - above.y : undefined;
}
