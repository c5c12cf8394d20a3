/** Finds tables that have no borders, by the way that their cells stand under their headings. */
import { dropBetween, type Line, MARKER, type Piece } from './lines.js';

const FEWEST_COLUMNS = 3;
const MOST_COLUMNS = 40;
/** How far out of line a cell may be, in points. */
const SLACK = 2;

/** Lines that stand in columns. `rows` is absent if they could not be sorted into cells. */
export interface Columns {
  readonly lineCount: number;
  readonly rows?: readonly (readonly string[])[];
}

interface Row {
  readonly cells: string[];
  readonly firstLine: number;
}

/** The table whose headings are the line at `first`, if there is one. A PDF draws it a cell at a time. */
export function columnsAt(lines: readonly Line[], first: number): Columns | undefined {
  const headings = lines[first]?.pieces ?? [];
  const isLabel = ({ text }: Piece): boolean => !/["'“‘=:{[]/.test(text) && (text === '#' || !MARKER.test(text));
  if (headings.length < FEWEST_COLUMNS || headings.length > MOST_COLUMNS || !headings.every(isLabel)) return undefined;

  const rows: Row[] = [];
  const starts: number[] = [];
  let lowest: Line | undefined;
  let [end, lastColumn] = [first, headings.length];
  for (let line = lines[end]; line; line = lines[++end]) {
    const columns = line.pieces.map((piece) => columnOf(piece, headings, starts));
    if (columns.includes(-1) || (rows.length > 0 && isBelowTable(line, lowest))) break;
    if (line.page !== lowest?.page || line.y > lowest.y) lowest = line;
    const [column = 0] = columns;
    if (column < lastColumn || (column === 0 && columns.length > 1))
      rows.push({ cells: headings.map(() => ''), firstLine: end });
    const cells = rows.at(-1)?.cells ?? [];
    for (const [at, { text }] of line.pieces.entries()) {
      lastColumn = columns[at] ?? 0;
      cells[lastColumn] = `${cells[lastColumn]} ${text}`.trim();
    }
  }
  if ((lines[end]?.pieces.length ?? 0) >= FEWEST_COLUMNS) {
    while ((lines[end]?.pieces.length ?? 0) > 1) end++;
    return { lineCount: end - first };
  }
  // Text under a table made with tabs starts where its first column does.
  const last = rows.at(-1);
  const isText =
    last?.cells.slice(1).every((cell) => cell === '') && (end - last.firstLine > 1 || !isInset(lines, last.firstLine));
  if (last && isText) [end] = [last.firstLine, rows.pop()];
  return rows.length > 1 ? { lineCount: end - first, rows: rows.map(({ cells }) => cells) } : undefined;
}

/** Headings may be centred over cells that are not. `starts` is where the first such cell of each column started. */
function columnOf({ left, right }: Piece, headings: readonly Piece[], starts: number[]): number {
  const isUnder = (heading: Piece): boolean =>
    Math.abs(heading.left - left) < SLACK || Math.abs(heading.left + heading.right - left - right) < SLACK;
  const column = headings.findIndex((heading) => heading.right > left);
  const heading = headings[column];
  if (!heading || right > (headings[column + 1]?.left ?? right)) return -1;
  if (isUnder(heading)) return column;
  starts[column] ??= left;
  return left < heading.left && Math.abs(starts[column] - left) < SLACK ? column : -1;
}

/** Whether a wide gap comes before a line that has one piece. */
function isBelowTable(line: Line, lowest: Line | undefined): boolean {
  return line.pieces.length === 1 && (dropBetween(lowest, line) ?? 0) > 4 * line.size;
}

/** Whether a line starts further right than the next, as a cell does by its padding. */
function isInset(lines: readonly Line[], at: number): boolean {
  return (lines[at]?.left ?? 0) > (lines[at + 1]?.left ?? Number.POSITIVE_INFINITY) + SLACK;
}
