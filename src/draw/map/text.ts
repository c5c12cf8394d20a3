/** Draws a plan with box-drawing characters. A map too wide for the terminal is narrowed, and then cut into strips. */

import stringWidth from 'string-width';
import { ENGLISH } from '../../world/language/language.js';
import { noPaint, type Paint, type Style } from '../../world/paint.js';
import { graphemes, type Point, wrap } from '../measure.js';
import { type Frame, type Geometry, type Metrics, measurePlan } from './geometry.js';
import { isOneWay, type Note, type Plan, type Tone } from './plan.js';
import type { Wire } from './wires.js';

/** How a map is fitted to a terminal. */
export interface TextOptions {
  /** The terminal's width in columns. Without it, the map may be up to 1,000 wide. */
  readonly width?: number;
  readonly paint?: Paint;
}

const ROOMY: Metrics = {
  measure: columnsOf,
  lineHeight: 1,
  widestText: 22,
  narrowestText: 7,
  boxPadding: [2, 0],
  labelPadding: [2, 0],
  wall: 1,
  wire: [2, 1],
  gap: [3, 1],
};
const NARROW: Metrics = { ...ROOMY, widestText: 15, narrowestText: 3, gap: [2, 1] };
const WIDEST_LEGEND = 100;

/** Even a file is cut here. Otherwise a long diagonal of rooms would be gigabytes of spaces. */
const WIDEST_STRIP = 1000;

const STYLES: Record<Tone, Style | undefined> = {
  name: 'bold',
  plain: undefined,
  quiet: 'dim',
  start: 'blue',
  win: 'green',
  danger: 'magenta',
  lock: 'yellow',
  hole: 'red',
  route: 'cyan',
};

/** The plan as lines of text, each ending in a line feed. */
export function planText(plan: Plan, { width = Infinity, paint = noPaint }: TextOptions = {}): string {
  const { say } = plan.language ?? ENGLISH;
  const roomy = measurePlan(plan, ROOMY);
  const geometry = roomy.size[0] <= width ? roomy : measurePlan(plan, NARROW);
  const strips = draw(geometry).strips(stripEdges(geometry, Math.min(width, WIDEST_STRIP)), paint);
  const sections = strips.map((lines, index) => {
    const heading = strips.length > 1 ? [paint('dim', say('map-part', { part: index + 1, parts: strips.length }))] : [];
    return [...heading, ...lines.filter((line, y) => line || lines[y - 1])];
  });
  const legend = legendLines(plan, Math.min(width, WIDEST_LEGEND), paint);
  return [...sections, ...legend].flatMap((lines) => (lines.length > 0 ? [`${lines.join('\n')}\n`] : [])).join('\n');
}

function draw({ frames, wires, labels }: Geometry): Canvas {
  const canvas = new Canvas();
  for (const wire of wires) drawWire(canvas, wire);
  for (const frame of frames) drawFrame(canvas, frame);
  for (const { at, text, tone } of labels) {
    canvas.write([at[0] - Math.floor(columnsOf(text) / 2), at[1]], text, STYLES[tone]);
  }
  return canvas;
}

function drawWire(canvas: Canvas, { link, points }: Wire): void {
  const style = link.tone && STYLES[link.tone];
  const [[fromX, fromY], [x, y]] = points.slice(-2) as [Point, Point];
  const [dx, dy] = [Math.sign(x - fromX), Math.sign(y - fromY)];
  if (dx && dy) {
    for (let row = fromY + dy; row !== y; row += dy) {
      const column = Math.round(fromX + ((x - fromX) * (row - fromY)) / (y - fromY));
      const isTip = row === y - dy && isOneWay(link);
      canvas.write([column, row], isTip ? (dy > 0 ? '▼' : '▲') : dx === dy ? '╲' : '╱', style);
    }
    return;
  }
  const pen = link.byRule ? 'dotted' : link.tone === 'route' ? 'heavy' : link.tone === 'hole' ? 'dashed' : 'light';
  const tip: Point = [x - dx, y - dy];
  canvas.line(isOneWay(link) ? [...points.slice(0, -1), tip] : points, pen, style);
  if (isOneWay(link)) canvas.write(tip, dx ? (dx > 0 ? '►' : '◄') : dy > 0 ? '▼' : '▲', style);
}

function drawFrame(canvas: Canvas, { box, lines, topLeft, bottomRight }: Frame): void {
  const [[left, top], [right, bottom]] = [topLeft, bottomRight];
  const looks = { start: ['heavy', 'blue'], hole: ['double', 'red'], undefined: ['dashed', 'red'] } as const;
  const [pen, style]: readonly [Pen, Style?] = box.frame ? looks[box.frame] : ['light'];
  canvas.line([topLeft, [right, top], bottomRight, [left, bottom], topLeft], pen, style);
  for (const [index, { text, tone }] of lines.entries()) canvas.write([left + 2, top + 1 + index], text, STYLES[tone]);
}

/** Where to cut so that each strip fits, always between two columns of rooms. */
function stripEdges({ columns, size }: Geometry, width: number): number[] {
  const edges = [0];
  const starts = columns.slice(0, -1);
  for (const [index, start] of starts.entries()) {
    const end = starts[index + 1] ?? size[0];
    if (index > 0 && end - (edges.at(-1) as number) > width) edges.push(start);
  }
  return edges;
}

function legendLines({ key, legend }: Plan, width: number, paint: Paint): string[][] {
  const painted = ({ tone }: Note, text: string): string => (STYLES[tone] ? paint(STYLES[tone], text) : text);
  const keyLines: string[] = [];
  let used = Infinity;
  for (const note of key) {
    used += columnsOf(note.text) + 3;
    if (used > width) used = columnsOf(note.text);
    const before = used === columnsOf(note.text) ? '' : `${keyLines.pop()}   `;
    keyLines.push(before + painted(note, note.text));
  }
  const sentences = legend.flatMap((note) =>
    wrap(note.text, width - 3, columnsOf).map(
      (line, index) => (index > 0 || note.isIndented ? '   ' : '') + painted(note, line),
    ),
  );
  return [keyLines, sentences];
}

/** A kind of line, as its sixteen characters. The index adds 1 for an arm to the east, 2 south, 4 west and 8 north. */
const PENS = {
  light: ' ─│┌──┐┬│└│├┘┴┤┼',
  heavy: ' ━┃┏━━┓┳┃┗┃┣┛┻┫╋',
  double: ' ═║╔══╗╤║╚║╟╝╧╢╬',
  dashed: ' ╌╎┌╌╌┐┬╎└╎├┘┴┤┼',
  dotted: ' ┈┊╭┈┈╮┬┊╰┊├╯┴┤┼',
} as const;

/** The name of a kind of line. */
type Pen = keyof typeof PENS;

interface Cell {
  /** Empty in the second cell of a wide character. */
  readonly glyph: string;
  readonly arms: number;
  readonly style: Style | undefined;
}

const widths = new Map<string, number>();

/** How many columns text takes in a terminal. Asking is slow, so each character is asked about once. */
function columnsOf(text: string): number {
  let total = 0;
  for (const each of graphemes(text)) {
    if (!widths.has(each)) widths.set(each, each >= ' ' && each < '~' && each.length === 1 ? 1 : stringWidth(each));
    total += widths.get(each) as number;
  }
  return total;
}

/** A sheet of character cells on which lines join up by themselves. It stores only the cells that are drawn on. */
class Canvas {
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
