/** Turns how far in each line starts into spaces, so that lines that stand level are level, and no others. */
import { DEEPEST_INDENT, MEASURED, POINTS_PER_SPACE } from '../layout.js';
import { commonest, type Line } from './lines.js';

/** Lines that start this near, in points, are level. The narrowest space is about 2 points wide. */
const LEVEL = 1.4;
const SPACES_PER_STEP = 4;

/** A function that gives the indent of each of these lines. Without a margin, the leftmost stands at it. */
export function indenter(lines: readonly Line[], leftMargin?: number): (line: Line) => string {
  const lefts = [...new Set(lines.map(({ left }) => left))].sort((a, b) => a - b);
  const margin = leftMargin ?? lefts[0] ?? 0;
  const unit = widthOfSpace(lines, margin);
  const spaces = new Map<number, number>();
  let [level, count] = [margin, 0];
  for (const left of lefts) {
    if (left - level > LEVEL) [level, count] = [left, Math.max(count + 1, Math.round((left - margin) / unit))];
    spaces.set(left, Math.min(DEEPEST_INDENT, count));
  }
  return ({ start, left }) => (start < margin + LEVEL ? ' ' : MEASURED).repeat(spaces.get(left) ?? 0);
}

/** That of a typed space, if most indents are typed. Otherwise the usual step is four spaces. */
function widthOfSpace(lines: readonly Line[], margin: number): number {
  const indented = lines.filter(({ left }) => left > margin + LEVEL);
  const typed = indented.filter(({ start, left }) => start < left);
  const word = typed.flatMap(({ words }) => words).find(({ text }) => /\S $/.test(text));
  if (word && word.end > word.right && typed.length > indented.length / 2) return word.end - word.right;
  const steps = lines.map(({ left }, at) => left - (lines[at - 1]?.left ?? left)).filter((step) => step > LEVEL);
  return Math.min(POINTS_PER_SPACE, (commonest(steps) ?? Number.POSITIVE_INFINITY) / SPACES_PER_STEP);
}
