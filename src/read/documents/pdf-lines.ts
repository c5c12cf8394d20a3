/**
 * Rebuilds lines from a PDF, which stores only runs of text and where each is drawn. Runs on one
 * baseline make a line, a line's distance from the left margin is its indent, and a line that ran
 * into the right margin is joined to the next.
 */
import { indentOf } from './layout.js';

/** A run of text. Measures are in points, with `y` growing up the page. */
export interface Run {
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly size: number;
}

/** The runs of one page, in the order in which they are drawn. */
export interface Page {
  readonly width: number;
  readonly runs: readonly Run[];
}

interface Line {
  text: string;
  readonly left: number;
  right: number;
  readonly y: number;
  readonly size: number;
}

/** Gaps, as multiples of the size of the type. */
const GAP_BETWEEN_WORDS = 0.15;
const GAP_BETWEEN_COLUMNS = 1.5;
const GAP_BETWEEN_PARAGRAPHS = 2.6;

/** Two typed spaces are only about 5 points wide. At the usual scale, such an indent would round away. */
const INDENT_SCALE = 2;

/** What starts a step of its own, however full the line above is. */
const NEW_STEP = /^(?:[•▪◦*#\-\ue000-\uf8ff]|o\s|\w{1,2}[.)]\s|[A-Z]{2,}\b|(?:if|else|elif|while|print)\b)/;
const CAPITALISED_STEP = /^(?:If|Else|Elif|While|End|Exit|Set|Print|Display|Output|Input|Prompt|Get|Add|Call)\b/;

/** Shapes and page furniture may stick out further left, but hold little of the text. */
const SHARE_LEFT_OF_MARGIN = 0.05;

/** The lines of all the pages, without page numbers. */
export function pdfLines(pages: readonly Page[]): string[] {
  const laidOut = pages.map(({ width, runs }) => ({ width, lines: withoutPageNumber(gatherLines(runs)) }));
  const margin = leftMargin(laidOut.flatMap(({ lines }) => lines));
  return laidOut.flatMap(({ width, lines }) => writeLines(lines, margin, width - margin));
}

function leftMargin(lines: readonly Line[]): number {
  let outside = lines.reduce((sum, { text }) => sum + text.length, 0) * SHARE_LEFT_OF_MARGIN;
  for (const { left, text } of lines.toSorted((a, b) => a.left - b.left)) {
    outside -= text.length;
    if (outside < 0) return left;
  }
  return 0;
}

function gatherLines(runs: readonly Run[]): Line[] {
  const lines: Line[] = [];
  for (const { text, x, y, width, size } of runs) {
    if (text.trim() === '') continue;
    const line = lines.at(-1);
    if (line && Math.abs(line.y - y) < size / 2 && x > line.right - size) {
      line.text += separator((x - line.right) / size) + text;
      line.right = x + width;
    } else {
      lines.push({ text, left: x, right: x + width, y, size });
    }
  }
  return lines;
}

function separator(gap: number): string {
  if (gap > GAP_BETWEEN_COLUMNS) return '\t';
  return gap > GAP_BETWEEN_WORDS ? ' ' : '';
}

function withoutPageNumber(lines: readonly Line[]): Line[] {
  const isAtEdge = (at: number): boolean => at === 0 || at === lines.length - 1;
  return lines.filter(({ text }, at) => !(isAtEdge(at) && /^(?:page )?\d+(?: of \d+)?$/i.test(text)));
}

function writeLines(lines: readonly Line[], margin: number, rightMargin: number): string[] {
  const written: string[] = [];
  for (const [at, line] of lines.entries()) {
    const above = lines[at - 1];
    const drop = above ? above.y - line.y : 0;
    const isNewParagraph = drop > line.size * GAP_BETWEEN_PARAGRAPHS;
    if (above && drop > 0 && !isNewParagraph && wrapsInto(above, line, rightMargin)) {
      written.push(`${written.pop()} ${line.text}`);
    } else {
      if (isNewParagraph) written.push('');
      written.push(indentOf((line.left - margin) * INDENT_SCALE) + line.text);
    }
  }
  return written;
}

/** A line was wrapped if the first word of the next would not have fitted after it. */
function wrapsInto(line: Line, next: Line, rightMargin: number): boolean {
  const firstWord = `${next.text} `.indexOf(' ') + 2;
  const widthOfWord = ((next.right - next.left) / next.text.length) * firstWord;
  const startsStep = NEW_STEP.test(next.text) || CAPITALISED_STEP.test(next.text) || line.text.endsWith(':');
  return line.right + widthOfWord > rightMargin && line.size === next.size && !startsStep;
}
