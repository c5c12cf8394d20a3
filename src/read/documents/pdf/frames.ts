/** Finds what borders enclose on a page: the cells of ruled tables, boxes, and the shapes of a flowchart. */
import type { Box, Page, Word } from './page.js';

/** A table or a box. `columns` and `rows` are where its borders are, the outer ones included. */
export interface Frame extends Box {
  readonly columns: readonly number[];
  readonly rows: readonly number[];
  readonly uprights: readonly Rule[];
  readonly levels: readonly Rule[];
}

/** An upright or a level line: where it is across its direction, and where it starts and ends. */
interface Rule {
  readonly at: number;
  readonly from: number;
  to: number;
}

/** Borders this near, in points, are one. A table may have a small space between its cells. */
const NEAR = 3;
/** A page with more is a drawing. Each is compared with every other. */
const MOST_RULES = 200;

/** The frames of a page, the smallest first. */
export function findFrames({ rules, shapes, width }: Page): Frame[] {
  const isLevel = (box: Box): boolean => box.right - box.left > box.bottom - box.top;
  const levels = joined(
    rules.filter(isLevel).map((box) => ({ at: (box.top + box.bottom) / 2, from: box.left, to: box.right })),
  );
  const uprights = joined(
    rules
      .filter((box) => !isLevel(box))
      .map((box) => ({ at: (box.left + box.right) / 2, from: box.top, to: box.bottom })),
  );
  const isDrawing = levels.length + uprights.length > MOST_RULES;
  const outlined = shapes
    .filter((box) => box.right - box.left < width / 2 && box.bottom - box.top > 16)
    .slice(0, MOST_RULES);
  return [...(isDrawing ? [] : grids(uprights, levels)), ...outlined.map(boxFrame)].sort((a, b) => area(a) - area(b));
}

/** Whether a frame is one small box, and not a table or a border around text. */
export function isShape({ columns, rows, left, right }: Frame, { width }: Page): boolean {
  return columns.length === 2 && rows.length === 2 && right - left < width / 2;
}

/** The frame that a word is in. */
export function frameAround(frames: readonly Frame[], word: Word): Frame | undefined {
  const [x, y] = middleOf(word);
  return frames.find(({ left, right, top, bottom }) => left < x && x < right && top < y && y < bottom);
}

/** The row and column at which a word's cell starts, and the cell's right edge. A cell may span several. */
export function cellAround(frame: Frame, word: Word): { row: number; column: number; right: number } {
  const [x, y] = middleOf(word);
  const left = frame.uprights.findLast((rule) => rule.at <= x && spans(rule, y, 0))?.at ?? frame.left;
  const top = frame.levels.findLast((rule) => rule.at <= y && spans(rule, x, 0))?.at ?? frame.top;
  const right = frame.uprights.find((rule) => rule.at > x && spans(rule, y, 0))?.at ?? frame.right;
  const place = (edges: readonly number[], edge: number): number =>
    Math.max(
      0,
      edges.findLastIndex((at) => at <= edge),
    );
  return { row: place(frame.rows, top), column: place(frame.columns, left), right };
}

function middleOf({ left, right, y, size }: Word): [number, number] {
  return [(left + right) / 2, y - size / 3];
}

function area({ left, right, top, bottom }: Box): number {
  return (right - left) * (bottom - top);
}

function spans({ from, to }: Rule, at: number, slack = NEAR): boolean {
  return from - slack <= at && at <= to + slack;
}

/** A border is drawn in pieces, a cell at a time. */
function joined(pieces: readonly Rule[]): Rule[] {
  let at = Number.NEGATIVE_INFINITY;
  const aligned = pieces
    .toSorted((a, b) => a.at - b.at)
    .map((piece) => {
      if (piece.at - at > NEAR) at = piece.at;
      return { ...piece, at };
    });
  const rules: Rule[] = [];
  for (const piece of aligned.sort((a, b) => a.at - b.at || a.from - b.from)) {
    const last = rules.at(-1);
    if (last?.at === piece.at && spans(last, piece.from)) last.to = Math.max(last.to, piece.to);
    else rules.push(piece);
  }
  return rules.filter(({ from, to }) => to - from > 2 * NEAR);
}

/** Two uprights of one height, which a level line joins, are the sides of a frame. The widest pair is its outside. */
function grids(uprights: readonly Rule[], levels: readonly Rule[]): Frame[] {
  const frames: Frame[] = [];
  const taken = new Set<Rule>();
  for (const side of uprights) {
    if (taken.has(side)) continue;
    const across = levels.filter((level) => spans(side, level.at) && Math.abs(level.from - side.at) <= NEAR);
    const reach = Math.max(...across.map(({ to }) => to)) + NEAR;
    const within = uprights.filter(
      ({ at, from, to }) => at >= side.at && at <= reach && spans(side, from) && spans(side, to),
    );
    const other = within.findLast(({ from, to }) => Math.abs(from - side.from) + Math.abs(to - side.to) <= 2 * NEAR);
    if (!other || other === side) continue;
    const box = { left: side.at, right: other.at, top: side.from, bottom: side.to };
    // An underline ends at no border, and nor do the sides of a box inside a box.
    const touches = (rule: Rule, others: readonly Rule[]): boolean =>
      [rule.from, rule.to].every((end) =>
        others.some((each) => Math.abs(each.at - end) <= NEAR && spans(each, rule.at)),
      );
    const inner = levels.filter((level) => touches(level, within) && spans(side, level.at));
    const posts = within.filter(
      (rule) =>
        rule.at <= other.at &&
        (rule.from - side.from <= NEAR ||
          side.to - rule.to <= NEAR ||
          inner.some((level) => level.from - side.at <= NEAR && Math.abs(level.at - rule.from) <= NEAR)),
    );
    for (const post of posts) taken.add(post);
    const rows = [
      box.top,
      ...inner.map(({ at }) => at).filter((at) => at > box.top + NEAR && at < box.bottom - NEAR),
      box.bottom,
    ];
    frames.push({
      ...box,
      columns: [...new Set(posts.map(({ at }) => at))],
      rows: [...new Set(rows)],
      uprights: posts,
      levels: inner,
    });
  }
  return frames;
}

function boxFrame(box: Box): Frame {
  return { ...box, columns: [box.left, box.right], rows: [box.top, box.bottom], uprights: [], levels: [] };
}
