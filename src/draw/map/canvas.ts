/** A sheet of character cells on which lines join up by themselves. It stores only the cells that are drawn on. */
import stringWidth from 'string-width';
import type { Paint, Style } from '../../world/paint.js';
import { graphemes, type Point } from '../measure.js';

/** A kind of line, as its sixteen characters. The index adds 1 for an arm to the east, 2 south, 4 west and 8 north. */
const PENS = {
  light: ' ─│┌──┐┬│└│├┘┴┤┼',
  heavy: ' ━┃┏━━┓┳┃┗┃┣┛┻┫╋',
  double: ' ═║╔══╗╤║╚║╟╝╧╢╬',
  dashed: ' ╌╎┌╌╌┐┬╎└╎├┘┴┤┼',
  dotted: ' ┈┊╭┈┈╮┬┊╰┊├╯┴┤┼',
} as const;

/** The name of a kind of line. */
export type Pen = keyof typeof PENS;

interface Cell {
  /** Empty in the second cell of a wide character. */
  readonly glyph: string;
  readonly arms: number;
  readonly style: Style | undefined;
}

const widths = new Map<string, number>();

/** How many columns text takes in a terminal. Asking is slow, so each character is asked about once. */
export function columnsOf(text: string): number {
  let total = 0;
  for (const each of graphemes(text)) {
    if (!widths.has(each)) widths.set(each, each >= ' ' && each < '~' && each.length === 1 ? 1 : stringWidth(each));
    total += widths.get(each) as number;
  }
  return total;
}

/** Lines and text, drawn in any order and then read out row by row. */
export class Canvas {
  private readonly rows: Map<number, Cell>[] = [];

  /** Draws through the points, each of which lies straight across or down from the last. */
  line(points: readonly Point[], pen: Pen, style?: Style): void {
    const addArm = (x: number, y: number, arm: number): void => {
      const arms = (this.rows[y]?.get(x)?.arms ?? 0) | arm;
      this.put(x, y, { glyph: PENS[pen].charAt(arms), arms, style });
    };
    for (const [index, [toX, toY]] of points.slice(1).entries()) {
      const [fromX, fromY] = points[index] as Point;
      for (let x = Math.min(fromX, toX); x < Math.max(fromX, toX); x++) {
        addArm(x, toY, 1);
        addArm(x + 1, toY, 4);
      }
      for (let y = Math.min(fromY, toY); y < Math.max(fromY, toY); y++) {
        addArm(toX, y, 2);
        addArm(toX, y + 1, 8);
      }
    }
  }

  /** Writes over whatever is there. */
  write([left, y]: Point, text: string, style?: Style): void {
    let x = left;
    for (const glyph of graphemes(text)) {
      const width = columnsOf(glyph);
      for (let index = 0; index < width; index++) this.put(x++, y, { glyph: index ? '' : glyph, arms: 0, style });
    }
  }

  /** The rows of each strip. `edges` are the columns at which the strips begin, in rising order from 0. */
  strips(edges: readonly number[], paint: Paint): string[][] {
    const strips = edges.map((): string[] => []);
    for (const [y, row] of this.rows.entries()) {
      let [strip, column] = [0, 0];
      for (const [x, { glyph, style }] of [...(row ?? [])].sort(([a], [b]) => a - b)) {
        while (x >= (edges[strip + 1] ?? Infinity)) column = edges[++strip] as number;
        const lines = strips[strip] as string[];
        lines[y] = (lines[y] ?? '') + ' '.repeat(x - column) + (style && glyph ? paint(style, glyph) : glyph);
        column = x + 1;
      }
    }
    return strips.map((lines) => Array.from(lines, (line = '') => line));
  }

  private put(x: number, y: number, cell: Cell): void {
    this.rows[y] ??= new Map();
    this.rows[y].set(x, cell);
  }
}
