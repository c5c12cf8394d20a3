/** The text of a draft, with the means to quote it and to say where something stands. */
import { lineName, type Position } from '../../world/source.js';

/** A stretch of the text. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

const LONGEST_QUOTE = 90;

/** One file's text. */
export class Source {
  readonly text: string;
  private readonly lineStarts: number[];

  constructor(text: string) {
    this.text = text;
    this.lineStarts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  }

  /** The line on which a span begins. */
  line({ from }: Span): number {
    let [low, high] = [0, this.lineStarts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.lineStarts[middle] ?? 0) <= from) low = middle;
      else high = middle - 1;
    }
    return low + 1;
  }

  /** A line, without its indentation. */
  spanOf(line: number): Span {
    const start = this.lineStarts[line - 1] ?? 0;
    const written = this.text.slice(start, this.lineStarts[line]);
    return { from: start + Math.max(0, written.search(/\S/)), to: start + written.trimEnd().length };
  }

  /** Where a span begins, with the length of its part on that line. */
  position(span: Span): Position {
    const line = this.line(span);
    const written = this.text.slice(span.from, Math.min(span.to, span.from + 200)).replace(/[\r\n].*/s, '');
    return { line, column: span.from - (this.lineStarts[line - 1] ?? 0) + 1, length: Math.max(1, written.length) };
  }

  /** What follows the word "line", to tell a student where a span begins. */
  lineName(span: Span): string {
    return lineName(this.position(span));
  }

  /** What a span says, on one line and cut short if need be. */
  quote({ from, to }: Span): string {
    const words = this.text.slice(from, Math.min(to, from + 4 * LONGEST_QUOTE)).replace(/\s+/g, ' ');
    return words.length > LONGEST_QUOTE ? `${words.slice(0, LONGEST_QUOTE)}…` : words;
  }

  /** The variable that the expression at a span is assigned to, if it is. */
  nameGivenTo({ from }: Span): string | undefined {
    const start = Math.max(from - 120, this.lineStarts[this.line({ from, to: from }) - 1] ?? 0);
    return /^\s*([\p{L}_][\p{L}\d_.]*)\s*(?::[^=]*)?=\s*$/u.exec(this.text.slice(start, from))?.[1];
  }

  /** A text as a Python string, in the quotes that the student used at `like`. */
  literal(text: string, like?: Span): string {
    const preferred = like && /["“]/.test(this.text.charAt(like.from)) ? '"' : "'";
    const quote = text.includes(preferred) ? (preferred === '"' ? "'" : '"') : preferred;
    return quote + text.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`).replaceAll('\n', '\\n') + quote;
  }
}
