/**
 * Finds the map among a Word document's shapes. Each shape is placed from the paragraph that it is anchored in, and
 * the file does not say where paragraphs lie, so their height is taken to be the one at which the arrows fit best.
 */
import { attribute, descend, elements, type XmlElement } from '../documents/archive.js';
import { embeddedMap } from './diagram.js';
import { distanceTo, type Point } from './geometry.js';
import { directionsIn, REACH } from './links.js';
import { moved, officeDrawing, type TextOf, UNITS_PER_PIXEL } from './office.js';
import type { Drawing } from './shapes.js';

/** A paragraph, and its own text. */
export interface Paragraph {
  readonly element: XmlElement;
  readonly text: string;
}

/** What one anchor holds, placed from the top of its paragraph, which is `linesDown` from the first of its run. */
interface Anchored {
  readonly drawing: Drawing;
  readonly paragraph: number;
  readonly linesDown: number;
  readonly isExact: boolean;
}

/** In pixels, for a letter page with margins of an inch. */
const MARGIN = 96;
const TEXT_WIDTH = 624;
const LINE_HEIGHTS = Array.from({ length: 18 }, (_, at) => 14 + 2 * at);
/** Each arrow is compared with each shape, at each height. */
const MOST_ANCHORS = 400;

/** The listing of the first map, and the places in `paragraphs` of those that hold its shapes. */
export function wordMap(
  paragraphs: readonly Paragraph[],
  textOf: TextOf,
): { listing: string; paragraphs: Set<number> } | undefined {
  const runs = runsOf(paragraphs, textOf);
  if (runs.flat().length > MOST_ANCHORS) return undefined;
  // Arrows with no boxes of their own may be a part of the map that is anchored further off.
  const isStray = (run: readonly Anchored[]): boolean => {
    const { shapes, arrows } = laidOut(run, 0);
    return arrows.length > 0 && shapes.filter(({ lines }) => directionsIn(`${lines}`).length === 0).length < 2;
  };
  const hasStrays = runs.some(isStray);
  for (const run of runs) {
    const holders = new Set(run.map(({ paragraph }) => paragraph));
    const isExact = holders.size === 1 && !hasStrays && run.every((anchored) => anchored.isExact);
    const listing = embeddedMap(bestLayout(run), isExact);
    if (listing) return { listing, paragraphs: holders };
  }
  return undefined;
}

/** A paragraph with words of its own, such as a heading, starts a new run. */
function runsOf(paragraphs: readonly Paragraph[], textOf: TextOf): Anchored[][] {
  const runs: Anchored[][] = [[]];
  let linesDown = 0;
  for (const [paragraph, { element, text }] of paragraphs.entries()) {
    if (/\p{L}{3}.* \p{L}/u.test(text.slice(0, 200)) && directionsIn(text).length === 0) runs.push([]);
    for (const anchor of anchorsIn(element)) {
      const drawing = officeDrawing(anchor, textOf);
      if (drawing.shapes.length + drawing.arrows.length === 0) continue;
      const { corner, isExact } = cornerOf(anchor);
      runs.at(-1)?.push({ drawing: moved(drawing, corner), paragraph, linesDown, isExact });
    }
    linesDown += text.split('\n').length;
  }
  return runs.filter((run) => run.length > 0);
}

function anchorsIn(element: XmlElement): XmlElement[] {
  if (element.name === 'anchor' || element.name === 'inline') return [element];
  return /^(?:del|moveFrom|Fallback)$/.test(element.name) ? [] : elements(element).flatMap(anchorsIn);
}

function cornerOf(anchor: XmlElement): { corner: Point; isExact: boolean } {
  const [across, down] = [descend(anchor, 'positionH'), descend(anchor, 'positionV')];
  const value = (position: XmlElement | undefined, name: string): string =>
    `${descend(position, name)?.children ?? ''}`;
  const offset = (position: XmlElement | undefined): number =>
    (Number(value(position, 'posOffset')) || 0) / UNITS_PER_PIXEL;
  const width = (Number(attribute(descend(anchor, 'extent'), 'cx')) || 0) / UNITS_PER_PIXEL;
  const [from, align] = [attribute(across, 'relativeFrom') ?? 'column', value(across, 'align')];
  const origin = from === 'rightMargin' ? TEXT_WIDTH : /page|leftMargin/.test(from) && align !== 'center' ? -MARGIN : 0;
  const share = align === 'center' ? 0.5 : Number(align === 'right');
  return {
    corner: { x: origin + offset(across) + share * (TEXT_WIDTH - width), y: offset(down) },
    isExact: /column|margin/.test(from) && (attribute(down, 'relativeFrom') ?? 'paragraph') === 'paragraph',
  };
}

function laidOut(run: readonly Anchored[], lineHeight: number): Drawing {
  const parts = run.map(({ drawing, linesDown }) => moved(drawing, { x: 0, y: linesDown * lineHeight }));
  return { shapes: parts.flatMap(({ shapes }) => shapes), arrows: parts.flatMap(({ arrows }) => arrows) };
}

/** The layout in which the ends of arrows lie nearest to the edges of boxes. */
function bestLayout(run: readonly Anchored[]): Drawing {
  const misfit = ({ shapes, arrows }: Drawing): number => {
    const boxes = shapes.filter(({ kind, lines }) => kind === 'box' && directionsIn(`${lines}`).length === 0);
    const gap = (point: Point): number =>
      boxes.reduce((least, box) => {
        const depth = Math.min(
          point.x - box.x,
          point.y - box.y,
          box.x + box.width - point.x,
          box.y + box.height - point.y,
        );
        return Math.min(least, Math.max(depth, distanceTo(box, point)));
      }, REACH);
    return arrows.flatMap(({ from, to }) => [from.point, to.point]).reduce((sum, it) => sum + (it ? gap(it) : 0), 0);
  };
  const first = laidOut(run, 0);
  if (run[0]?.linesDown === run.at(-1)?.linesDown || first.shapes.length + first.arrows.length > MOST_ANCHORS)
    return first;
  const tried = LINE_HEIGHTS.map((height) => laidOut(run, height)).map((drawing) => ({ drawing, by: misfit(drawing) }));
  return tried.reduce((best, each) => (each.by < best.by ? each : best)).drawing;
}
