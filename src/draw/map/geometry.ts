/**
 * Gives a plan its sizes. Each track of the lattice grows to hold the largest thing on it, and an
 * unused track takes no space. Units are whatever the format measures in: columns or pixels.
 */

import { addTo } from '../../world/lists.js';
import { graphemes, type Measure, oneLine, type Point, wrap } from '../measure.js';
import { type Box, isOneWay, type Link, type Note, type Plan } from './plan.js';
import { endNote, fromMiddle, type Label, MIDDLE, TRACKS, type Wire, wireUp } from './wires.js';

/** The sizes that a format draws with. Each pair is a width and a height. */
export interface Metrics {
  readonly measure: Measure;
  readonly lineHeight: number;
  /** Text in a box is wrapped to this width. */
  readonly widestText: number;
  readonly narrowestText: number;
  /** Added to the text of a box, and of a label. */
  readonly boxPadding: Point;
  readonly labelPadding: Point;
  /** The space that a wall, a wire and the gap between two rooms take. */
  readonly wall: number;
  readonly wire: Point;
  readonly gap: Point;
}

/** A box with its place and its wrapped text. */
export interface Frame {
  readonly box: Box;
  readonly lines: readonly Note[];
  readonly topLeft: Point;
  readonly bottomRight: Point;
}

/** A plan, ready to draw. */
export interface Geometry {
  readonly size: Point;
  readonly frames: readonly Frame[];
  readonly wires: readonly Wire[];
  readonly labels: readonly Label[];
  /** Where each column of rooms, with the lanes before it, begins. */
  readonly columns: readonly number[];
}

const MOST_LINES_IN_A_NOTE = 5;
const LONGEST_DIRECTION = 24;

/** Routes and sizes a plan. */
export function measurePlan(plan: Plan, metrics: Metrics): Geometry {
  const cells = closeUp(plan);
  const { wires, labels, unwired } = wireUp(plan.links, cells);
  const listed = listLinks(unwired, plan.boxes);
  const texts = plan.boxes.map((box) => ({
    box,
    cell: cells.get(box.id) as Point,
    lines: boxLines(box, listed.get(box.id) ?? [], metrics),
  }));
  const shortLabels = labels.map((label) => ({ ...label, text: shorten(label.text) }));

  const tracks = (axis: 0 | 1): number[] => {
    const extent = (lines: readonly Note[]): number =>
      axis ? lines.length * metrics.lineHeight : Math.max(...lines.map(({ text }) => metrics.measure(text)));
    const sizes = emptyTracks(Math.max(0, ...texts.map(({ cell }) => cell[axis] + 1)), axis, metrics);
    const grow = (track: number, size: number): void => {
      sizes[track] = Math.max(sizes[track] ?? 0, size);
    };
    for (const wire of wires) for (const track of tracksUsed(wire, axis)) grow(track, metrics.wire[axis]);
    for (const label of shortLabels) grow(label.at[axis], extent([label]) + metrics.labelPadding[axis]);
    for (const { cell, lines } of texts) {
      const middle = cell[axis] * TRACKS + MIDDLE;
      const inside = Math.max(extent(lines), axis ? 0 : metrics.narrowestText) + metrics.boxPadding[axis];
      const spare = inside - (sizes[middle] as number);
      grow(middle - 1, Math.floor(spare / 2));
      grow(middle + 1, Math.ceil(spare / 2));
    }
    let total = 0;
    return [0, ...sizes.map((size) => (total += size))];
  };
  const [xs, ys] = [tracks(0), tracks(1)];
  const centre = (starts: number[], track: number): number =>
    Math.floor(((starts[track] as number) + (starts[track + 1] as number)) / 2);
  const locate = ([x, y]: Point): Point => [centre(xs, x), centre(ys, y)];
  const corner = (cell: Point, reach: number): Point => locate(fromMiddle(cell, [1, 1], reach));

  return {
    size: [xs.at(-1) as number, ys.at(-1) as number],
    frames: texts.map(({ cell, ...text }) => ({ ...text, topLeft: corner(cell, -2), bottomRight: corner(cell, 2) })),
    wires: wires.map(({ link, points }) => ({ link, points: points.map(locate) })),
    labels: shortLabels.map((label) => ({ ...label, at: locate(label.at) })),
    columns: xs.filter((_, track) => track % TRACKS === 0),
  };
}

/** The boxes' cells, counted from 0, with every empty column and row taken out. */
function closeUp({ boxes, cells }: Plan): Map<string, Point> {
  const shown = boxes.map(({ id }) => [id, cells.get(id) as Point] as const);
  const ranks = (axis: 0 | 1): Map<number, number> => {
    const values = [...new Set(shown.map(([, cell]) => cell[axis]))].sort((a, b) => a - b);
    return new Map(values.map((value, rank) => [value, rank]));
  };
  const [columns, rows] = [ranks(0), ranks(1)];
  return new Map(shown.map(([id, [x, y]]) => [id, [columns.get(x) as number, rows.get(y) as number]]));
}

function emptyTracks(cellCount: number, axis: 0 | 1, { wall, gap }: Metrics): number[] {
  const cell = [gap[axis], 0, 0, wall, 0, wall, 0, wall, 0];
  const sizes = Array.from({ length: cellCount }, () => cell).flat();
  return [0, ...sizes.slice(1), 0, 0];
}

/** The tracks along `axis` that must have some size for the wire to be seen. */
function tracksUsed({ link, points }: Wire, axis: 0 | 1): number[] {
  const along = points.map((point) => point[axis]);
  const [first, second] = along as [number, number];
  const [beforeLast, last] = along.slice(-2) as [number, number];
  const porches = [first + Math.sign(second - first), last + Math.sign(beforeLast - last)];
  const isDiagonal = points.length === 2 && first !== last && points[0]?.[1 - axis] !== points[1]?.[1 - axis];
  // An end that points along this axis needs its porch only for an arrowhead or a slope.
  const ends = porches.filter(
    (porch, end) => isDiagonal || porch === (end ? last : first) || (end === 1 && isOneWay(link)),
  );
  return [...along.slice(1, -1), ...ends];
}

function boxLines({ name, notes }: Box, listed: readonly Note[], { widestText, measure }: Metrics): Note[] {
  return [{ text: name, tone: 'name' } as const, ...notes, ...listed].flatMap(({ text, tone }) =>
    wrap(text, widestText, measure, MOST_LINES_IN_A_NOTE).map((line) => ({ text: line, tone })),
  );
}

/** Each way along these links, as a note for the room that it leaves: "ladder → Loft". */
export function listLinks(links: readonly Link[], boxes: readonly Box[]): Map<string, Note[]> {
  const names = new Map(boxes.map(({ id, name }) => [id, name]));
  const notes = new Map<string, Note[]>();
  for (const { from, to } of links) {
    for (const near of [from, to]) {
      const far = near === from ? to : from;
      if (near?.direction === undefined) continue;
      const { text, tone } = endNote(near);
      addTo(notes, near.room, { text: `${text} → ${far ? names.get(far.room) : '?'}`, tone });
    }
  }
  return notes;
}

/** Cuts the middle out of a long label, since its marks are at the end. */
function shorten(text: string): string {
  const all = graphemes(oneLine(text));
  const half = LONGEST_DIRECTION / 2;
  return (all.length > LONGEST_DIRECTION ? [...all.slice(0, half), '…', ...all.slice(1 - half)] : all).join('');
}
