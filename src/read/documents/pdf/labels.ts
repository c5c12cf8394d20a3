/** Finds the loose labels of a drawing, such as the "North" beside an arrow, which are no part of the running text. */
import { dropBetween, type Line } from './lines.js';
import type { Box } from './page.js';

const LONGEST_LABEL = 30;
/** How far a label may be from a shape or a line, and how far one of its lines may start from the last, in points. */
const NEAR = 60;
/** A page with fewer shapes has no drawing. */
const FEWEST_SHAPES = 2;
const MOST_COMPARED = 200;

/** Lines that are drawn one under another, and whether they are a label. */
export interface Stretch {
  readonly lines: Line[];
  readonly isLabel: boolean;
}

/** Some lines of one page, in stretches. `starts` is where the long lines of the document start, to the point. */
export function findLabels(lines: Line[], starts: ReadonlySet<number>): Stretch[] {
  const page = lines[0]?.page;
  if (!page || page.shapes.length < FEWEST_SHAPES) return [{ lines, isLabel: false }];
  const drawn = [...page.shapes, ...page.rules].slice(0, MOST_COMPARED);
  const stretches: Line[][] = [];
  for (const [at, line] of lines.entries()) {
    const above = lines[at - 1];
    const isUnder = (dropBetween(above, line) ?? Number.POSITIVE_INFINITY) < 2.5 * line.size;
    if (isUnder && Math.abs(line.start - (above?.start ?? 0)) < NEAR) stretches.at(-1)?.push(line);
    else stretches.push([line]);
  }
  const isLoose = (line: Line): boolean => !isLong(line) && !starts.has(Math.round(line.start));
  return stretches.map((each) => ({
    lines: each,
    isLabel: each.every(isLoose) && each.some((line) => drawn.some((box) => isNear(line, box))),
  }));
}

/** Whether a line is too long for a label. */
export function isLong({ pieces }: Line): boolean {
  return pieces.some(({ text }) => text.length > LONGEST_LABEL);
}

function isNear({ left, right, y }: Line, box: Box): boolean {
  return left < box.right + NEAR && right > box.left - NEAR && y > box.top - NEAR && y < box.bottom + NEAR;
}
