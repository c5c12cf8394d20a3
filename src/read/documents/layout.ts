/** Writes what a document lays out on a page as plain text: indents, tables, shapes and pictures. */

/** The line that stands for a picture. */
export const PICTURE = '[picture]';

/** What starts the line for a small shape, such as a box of a flowchart. Shapes come in no useful order. */
export const SHAPE = '▢ ';

/** The space of an indent that was measured on the page, and not typed. It ends as a plain space. */
export const MEASURED = '\u2002';

/** Half an inch, the usual step of indentation, is 36 points and becomes four spaces. */
export const POINTS_PER_SPACE = 9;
/** In spaces. */
export const DEEPEST_INDENT = 120;

/** A cell or a text box with more lines than this holds a passage, not a label. */
const LINES_IN_A_LABEL = 4;

const WIDEST_MERGE = 20;
/** Word allows 63 columns. */
const WIDEST_TABLE = 64;
const ROMAN = ['i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix', 'x'];

/** The spaces for an indent measured in points. */
export function indentOf(points: number): string {
  return MEASURED.repeat(Math.max(0, Math.min(DEEPEST_INDENT, Math.round(points / POINTS_PER_SPACE))));
}

/** A row of short cells becomes one line, as in Markdown. Cells that hold passages follow one another. */
export function tableRow(cells: readonly (readonly string[])[]): string[] {
  const labels = cells.map(filledLines);
  // A numbered step keeps its indent, which shows the block that it is in.
  const number = /^(\d{1,3})\.?$/.exec(labels[0]?.join() ?? '')?.[1];
  if (number && cells.length === 2) {
    return (cells[1] ?? []).map((line, at) => (at === 0 ? `${number}. ` : '   ') + line);
  }
  if (cells.length < 2 || labels.some((lines) => lines.length > LINES_IN_A_LABEL)) return cells.flat();
  return [`| ${labels.map((lines) => lines.join('; ')).join(' | ')} |`];
}

/** The cells that a merged one covers, or that a row leaves out. */
export function emptyCells(count: number, cellsInRow = 1): string[][] {
  return Array.from({ length: cellsInRow > WIDEST_TABLE ? 0 : Math.min(WIDEST_MERGE, count) }, () => []);
}

/** An automatic number, written like `sample`, which is one of 1, a, A, i and I. */
export function numeral(value: number, sample: string): string {
  const letter = /^a$/i.test(sample) ? 'abcdefghijklmnopqrstuvwxyz'[(value - 1) % 26] : undefined;
  const text = letter ?? (/^i$/i.test(sample) ? ROMAN[value - 1] : undefined) ?? String(value);
  return /[A-Z]/.test(sample) ? text.toUpperCase() : text;
}

/** A text box that holds a passage reads as any other text. A small one becomes one marked line. */
export function textBox(lines: readonly string[]): readonly string[] {
  const label = filledLines(lines);
  if (label.length > LINES_IN_A_LABEL) return lines;
  return label.length === 0 ? [] : [SHAPE + label.join(' ')];
}

function filledLines(lines: readonly string[]): string[] {
  return lines.map((line) => line.trim()).filter(Boolean);
}
