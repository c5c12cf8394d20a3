/** Reads the shapes of a Word document or a slide (DrawingML) as a drawing, in pixels. */
import { attribute, descend, elements, numberIn, type XmlElement } from '../documents/archive.js';
import { type Point, pointIn, type Rectangle } from './geometry.js';
import type { Arrow, Drawing, Shape } from './shapes.js';

/** Lengths are in English Metric Units, and angles in 60,000ths of a degree. */
export const UNITS_PER_PIXEL = 9525;
const UNITS_PER_RADIAN = (60_000 * 180) / Math.PI;

/** The lines of text in a shape. */
export type TextOf = (shape: XmlElement) => readonly string[];

/** Takes a point from a group's own coordinates to the page's. */
type Placing = (point: Point) => Point;

const SHAPES = new Set(['wsp', 'sp', 'cxnSp']);
const LINE = /^line$|Connector\d$/;
const BLOCK_ARROW = /^(?:\w*?(leftRight|upDown)|.*?(right|left|up|down))Arrow$/i;
/** Where a block arrow has its tail and its head, across and down its frame. */
const BLOCK_ENDS = new Map([
  ['right', [0, 0.5, 1, 0.5]],
  ['left', [1, 0.5, 0, 0.5]],
  ['up', [0.5, 1, 0.5, 0]],
  ['down', [0.5, 0, 0.5, 1]],
  ['leftright', [0, 0.5, 1, 0.5]],
  ['updown', [0.5, 0, 0.5, 1]],
]);

/** What is drawn inside an element. In Word, a shape or a group that is in no group lies at the corner of its anchor. */
export function officeDrawing(root: XmlElement, textOf: TextOf): Drawing {
  const [shapes, arrows]: [Shape[], Arrow[]] = [[], []];
  const visit = (element: XmlElement, place: Placing, isAnchored: boolean): void => {
    if (element.name === 'Fallback') return;
    const isShape = SHAPES.has(element.name);
    const transform = descend(element, isShape ? 'spPr' : 'grpSpPr', 'xfrm');
    const frame = { ...frameOf(transform, 'off', 'ext'), ...(isAnchored && { x: 0, y: 0 }) };
    const at = (across: number, down: number): Point => place(turned(frame, transform, across, down));
    if (isShape) {
      const drawn = transform && drawnBy(element, at, textOf(element));
      if (drawn && 'from' in drawn) arrows.push(drawn);
      else if (drawn) shapes.push(drawn);
      return;
    }
    const own = frameOf(transform, 'chOff', 'chExt');
    const inside: Placing = ({ x, y }) => at((x - own.x) / (own.width || 1), (y - own.y) / (own.height || 1));
    // A slide is a group of no size, and a canvas holds its shapes where they say.
    const isGroup = own.width + own.height > 0;
    const isStillAnchored = isAnchored && !isGroup && element.name !== 'wpc';
    for (const child of elements(element)) visit(child, isGroup ? inside : place, isStillAnchored);
  };
  visit(root, ({ x, y }) => ({ x: x / UNITS_PER_PIXEL, y: y / UNITS_PER_PIXEL }), root.name !== 'spTree');
  return { shapes, arrows };
}

function frameOf(transform: XmlElement | undefined, corner: string, size: string): Rectangle {
  const length = (part: string, name: string): number => numberIn(descend(transform, part), name) ?? 0;
  return { x: length(corner, 'x'), y: length(corner, 'y'), width: length(size, 'cx'), height: length(size, 'cy') };
}

/** Where a point of a frame lies once the frame is flipped and rotated. */
function turned(frame: Rectangle, transform: XmlElement | undefined, across: number, down: number): Point {
  const sign = (flip: string): number => (/^(?:1|true)$/.test(attribute(transform, flip) ?? '') ? -1 : 1);
  const [x, y] = [(across - 0.5) * frame.width * sign('flipH'), (down - 0.5) * frame.height * sign('flipV')];
  const angle = (numberIn(transform, 'rot') ?? 0) / UNITS_PER_RADIAN;
  const [centre, cos, sin] = [pointIn(frame), Math.cos(angle), Math.sin(angle)];
  return { x: centre.x + x * cos - y * sin, y: centre.y + x * sin + y * cos };
}

function drawnBy(
  element: XmlElement,
  at: (across: number, down: number) => Point,
  text: readonly string[],
): Shape | Arrow {
  const lines = text.flatMap((line) => line.replace(/\s+/g, ' ').trim() || []);
  const look = descend(element, 'spPr');
  const preset = attribute(descend(look, 'prstGeom'), 'prst') ?? '';
  const [, twoWay, oneWay] = BLOCK_ARROW.exec(preset) ?? [];
  const block = BLOCK_ENDS.get((twoWay ?? oneWay ?? '').toLowerCase());
  if (block || LINE.test(preset)) {
    const [left = 0, top = 0, right = 1, bottom = 1] = block ?? [];
    const hasHead = (end: string): boolean => (attribute(descend(look, 'ln', end), 'type') ?? 'none') !== 'none';
    return {
      from: { shape: undefined, point: at(left, top), hasHead: block ? !!twoWay : hasHead('headEnd') },
      to: { shape: undefined, point: at(right, bottom), hasHead: !!block || hasHead('tailEnd') },
      labels: lines,
    };
  }
  const [a, b] = [at(0, 0), at(1, 1)];
  const hasStyle = descend(element, 'style') !== undefined;
  const isPainted = (part: XmlElement | undefined): boolean =>
    !descend(part, 'noFill') && (hasStyle || elements(part).some(({ name }) => name.endsWith('Fill')));
  const isBox = isPainted(descend(look, 'ln')) || isPainted(look);
  const kind = /diamond|Decision/.test(preset) ? 'diamond' : isBox ? 'box' : 'text';
  const size = { width: Math.abs(b.x - a.x), height: Math.abs(b.y - a.y) };
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), ...size, kind, lines };
}

/** A drawing that has been moved by a step. */
export function moved({ shapes, arrows }: Drawing, step: Point): Drawing {
  const shift = <Thing extends Point>(it: Thing): Thing => ({ ...it, x: it.x + step.x, y: it.y + step.y });
  const end = (it: Arrow['from']): Arrow['from'] => ({ ...it, point: it.point && shift(it.point) });
  return { shapes: shapes.map(shift), arrows: arrows.map((it) => ({ ...it, from: end(it.from), to: end(it.to) })) };
}
