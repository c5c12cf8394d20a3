/** Sorts a drawing's shapes into the boxes that may be rooms, and the text that lies around them. */
import { addTo } from '../../world/lists.js';
import { holds } from './geometry.js';
import { directionsIn } from './links.js';
import type { Drawing, Shape } from './shapes.js';

/** The boxes of a drawing. */
export interface Boxes {
  /** The outermost boxes, from the top left, each with all the text that lies on it. */
  readonly texts: ReadonlyMap<Shape, readonly string[]>;
  /** The shapes that lie on no box. */
  readonly loose: readonly Shape[];
  /** The box that a shape is, or lies on. */
  readonly boxOf: (shape: Shape | undefined) => Shape | undefined;
}

/** A shape that holds more than this many boxes is a frame around the map. A room may hold a box or two of text. */
const MOST_INSIDE = 2;

/** Finds the boxes. Text that an arrow is attached to counts as one. */
export function findBoxes({ shapes, arrows }: Drawing): Boxes {
  const attached = new Set(arrows.flatMap(({ from, to }) => [from.shape, to.shape]));
  const isDirection = ({ lines }: Shape): boolean => directionsIn(lines.join(' ')).length > 0;
  const solid = shapes.filter(
    (it) => !isDirection(it) && it.kind !== 'note' && (it.kind !== 'text' || attached.has(it)),
  );
  const worded = shapes.filter(({ lines }) => lines.length > 0);
  const named = solid.filter((box) => box.kind === 'box' && worded.some((it) => it === box || holds(box, it)));
  const isFrame = (box: Shape): boolean => named.filter((it) => holds(box, it)).length > MOST_INSIDE;
  const candidates = solid.filter((box) => !isFrame(box));
  const outermost = candidates.filter((box) => !candidates.some((other) => holds(other, box)));

  const homes = new Map<Shape | undefined, Shape>();
  const texts = new Map<Shape, string[]>();
  const loose: Shape[] = [];
  for (const shape of shapes.toSorted((a, b) => a.y - b.y || a.x - b.x)) {
    const home = isDirection(shape) ? undefined : outermost.find((box) => box === shape || holds(box, shape));
    if (home) homes.set(shape, home);
    else if (shape.kind !== 'note') loose.push(shape);
    for (const line of home ? shape.lines : []) addTo(texts, home, line);
  }
  return { texts, loose, boxOf: (shape) => homes.get(shape) };
}
