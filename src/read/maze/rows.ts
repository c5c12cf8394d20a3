/**
 * Walks a maze file row by row. It notes where each cell starts and ends instead of cutting it out,
 * so a figure never becomes a string and any problem can point at its column.
 */
import { inputError, type Position } from '../../world/source.js';
import { withCommas } from '../../world/text.js';
import { MOST_LINES_OR_CELLS } from './limits.js';

/** What may stand between cells. The first is preferred when nothing speaks for another. */
export const SEPARATORS = [',', ';', '\t'] as const;

/** One of the `SEPARATORS`. */
export type Separator = (typeof SEPARATORS)[number];

/** Cells past this many are counted but not kept. No valid row comes near it. */
const MOST_CELLS = 32;

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const SPACE = 0x20;
const QUOTE = 0x22;
const HASH = 0x23;
const ZERO = 0x30;

/** A cursor over the rows of a text. Blank lines, empty rows, `#` comments and code fences are passed over. */
export class Rows {
  /** The current row's line, counting from 1. */
  line = 0;
  /** How many cells the row has, without the empty ones at its end. */
  width = 0;
  /** The cell whose opening quote is never closed, if there is one. */
  unclosedQuote: number | undefined;

  readonly separator: Separator;
  private readonly source: string;
  private readonly separatorCode: number;
  private lineStart = 0;
  private nextLineStart = 0;
  private readonly starts = new Int32Array(MOST_CELLS);
  private readonly ends = new Int32Array(MOST_CELLS);
  private readonly quoted = new Uint8Array(MOST_CELLS);

  constructor(source: string, separator: Separator) {
    this.source = source;
    this.separator = separator;
    this.separatorCode = separator.charCodeAt(0);
  }

  /** Moves to the next row. Returns false at the end of the text. */
  next(): boolean {
    while (this.nextLineStart < this.source.length) {
      this.scanLine();
      if (this.width > 0 && !this.isComment()) return true;
    }
    return false;
  }

  /** A cell's text, without its quotes and the spaces around it. A missing cell is empty. */
  text(cell: number): string {
    if (cell >= this.width) return '';
    const text = this.source.slice(this.starts[cell] ?? 0, this.ends[cell] ?? 0);
    return this.quoted[cell] ? text.slice(1, -1).replaceAll('""', '"').trim() : text;
  }

  /** The text of each cell that was kept. */
  cells(): string[] {
    return Array.from({ length: Math.min(this.width, MOST_CELLS) }, (_, cell) => this.text(cell));
  }

  /** The value of a cell that holds digits and nothing else, as nearly every figure does. */
  plainDigits(cell: number): number | undefined {
    const start = this.starts[cell] ?? 0;
    const end = this.ends[cell] ?? 0;
    if (cell >= this.width || start === end) return undefined;
    let value = 0;
    for (let at = start; at < end; at++) {
      const digit = this.source.charCodeAt(at) - ZERO;
      if (digit < 0 || digit > 9) return undefined;
      value = value * 10 + digit;
    }
    return value;
  }

  /** Where a cell is. A missing one is placed just after the last. */
  position(cell: number): Position {
    const last = Math.min(this.width, MOST_CELLS) - 1;
    const start = (cell > last ? this.ends[last] : this.starts[cell]) ?? 0;
    const end = this.ends[Math.min(cell, last)] ?? 0;
    return { line: this.line, column: start - this.lineStart + 1, length: Math.max(1, end - start) };
  }

  /** A spreadsheet quotes a comment that holds a comma. A quoted name with more cells after it is no comment. */
  private isComment(): boolean {
    if (this.quoted[0]) return this.width === 1 && this.text(0).startsWith('#');
    const start = this.starts[0] ?? 0;
    return this.source.charCodeAt(start) === HASH || (this.width === 1 && this.source.startsWith('```', start));
  }

  private scanLine(): void {
    const { source } = this;
    if (++this.line > MOST_LINES_OR_CELLS) refuseMany('lines');
    this.lineStart = this.nextLineStart;
    this.width = 0;
    this.unclosedQuote = undefined;
    let end = this.scanCell(0, this.lineStart);
    for (let cell = 1; end < source.length && source.charCodeAt(end) === this.separatorCode; cell++) {
      if (cell >= MOST_LINES_OR_CELLS) refuseMany(`cells on line ${this.line}`);
      end = this.scanCell(cell, end + 1);
    }
    this.nextLineStart = end + (source.startsWith('\r\n', end) ? 2 : 1);
  }

  /** Notes the cell that begins at `from`, and returns the place of the separator or line end after it. */
  private scanCell(cell: number, from: number): number {
    const { source } = this;
    const start = this.skipSpaces(from);
    const afterQuotes = start < source.length && source.charCodeAt(start) === QUOTE && this.skipQuoted(cell, start);
    let stop = afterQuotes || start;
    while (stop < source.length && !this.endsCell(source.charCodeAt(stop))) stop++;
    let end = stop;
    while (end > start && isSpace(source.charCodeAt(end - 1))) end--;
    // In a name such as `"Mad" Max` the quotes are part of the text.
    const isQuoted = end === afterQuotes;
    if (end - start > (isQuoted ? 2 : 0)) this.width = cell + 1;
    if (cell < MOST_CELLS) {
      this.starts[cell] = start;
      this.ends[cell] = end;
      this.quoted[cell] = isQuoted ? 1 : 0;
    }
    return stop;
  }

  private skipSpaces(from: number): number {
    let at = from;
    while (at < this.source.length) {
      const code = this.source.charCodeAt(at);
      if (!isSpace(code) || this.endsCell(code)) break;
      at++;
    }
    return at;
  }

  /** The place just after the closing quote. A doubled quote stands for one, and closes nothing. */
  private skipQuoted(cell: number, opening: number): number {
    const { source } = this;
    for (let at = opening + 1; at < source.length && !isLineEnd(source.charCodeAt(at)); at++) {
      if (source.charCodeAt(at) !== QUOTE) continue;
      if (source.charCodeAt(at + 1) !== QUOTE) return at + 1;
      at++;
    }
    this.unclosedQuote ??= cell;
    return opening;
  }

  private endsCell(code: number): boolean {
    return code === this.separatorCode || isLineEnd(code);
  }
}

function refuseMany(what: string): never {
  const message = `the maze has more than the limit of ${withCommas(MOST_LINES_OR_CELLS)} ${what}`;
  throw inputError(message, 'remove the empty ones');
}

function isLineEnd(code: number): boolean {
  return code === LINE_FEED || code === CARRIAGE_RETURN;
}

/** Spaces and control characters, the no-break and zero-width spaces, and a byte-order mark. */
function isSpace(code: number): boolean {
  return code <= SPACE || code === 0xa0 || code === 0x200b || code === 0xfeff;
}
