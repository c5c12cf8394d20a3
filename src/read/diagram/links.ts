/** Works out which boxes a drawing's arrows join, and the direction of each exit. */
import { opposite, standardDirection } from '../../world/directions.js';
import type { ExitGuess } from '../../world/draft.js';
import { groupBy } from '../../world/lists.js';
import {
  directionsOf,
  distanceTo,
  distanceToLine,
  fitOf,
  gapBetween,
  nearestOf,
  type Point,
  pointIn,
  stepBetween,
} from './geometry.js';
import type { Arrow, ArrowEnd, Shape } from './shapes.js';

/** An arrow between two boxes. One with a single head points from `from` to `to`. */
export interface Link {
  readonly from: Shape;
  readonly to: Shape;
  readonly ends: readonly [Point, Point];
  readonly isTwoWay: boolean;
  /** It was matched to a box that it does not touch. */
  readonly isGuess: boolean;
  /** The directions that are attached to it, and those that are written beside it. */
  readonly labels: readonly string[];
  readonly beside: string[];
}

/** A way from one box to another. */
export interface Way {
  readonly from: Shape;
  readonly to: Shape;
  readonly direction: string;
  readonly guessed: readonly ExitGuess[];
}

/** In pixels: an end this near a box touches it, and one within `REACH` is taken to mean it. */
const TOUCHING = 12;
export const REACH = 70;

/** The directions that a text consists of, as in "Go North" or "N / S". None if it says anything else. */
export function directionsIn(text: string): string[] {
  const words = text.replace(/\b(north|south)[- ](east|west)/gi, '$1$2').match(/\p{L}+/gu) ?? [];
  const directions = words.filter((word) => !/^(?:go|move|and|or)$/i.test(word)).map(standardDirection);
  return directions.every((each) => each !== undefined) ? directions : [];
}

/** The link that an arrow makes, if it joins two of the boxes. `boxOf` gives the box that a shape is, or lies in. */
export function linkOf(
  arrow: Arrow,
  boxes: readonly Shape[],
  boxOf: (shape: Shape | undefined) => Shape | undefined,
): Link | undefined {
  const [tail, head] = arrow.from.hasHead && !arrow.to.hasHead ? [arrow.to, arrow.from] : [arrow.from, arrow.to];
  const landing = ({ shape, point = shape && pointIn(shape) }: ArrowEnd) => {
    const box = boxOf(shape) ?? (point && nearestOf(boxes, (each) => distanceTo(each, point), REACH));
    return box && point && { box, point, isGuess: distanceTo(box, point) > TOUCHING };
  };
  const [from, to] = [landing(tail), landing(head)];
  if (!from || !to || from.box === to.box) return undefined;
  return {
    from: from.box,
    to: to.box,
    ends: [from.point, to.point],
    isTwoWay: tail.hasHead === head.hasHead,
    isGuess: from.isGuess || to.isGuess,
    labels: arrow.labels.flatMap(directionsIn),
    beside: [],
  };
}

/** For a floor plan, which has no arrows: a link through each wall that two boxes share. */
export function wallLinks(boxes: readonly Shape[]): Link[] {
  return boxes.flatMap((from, at) =>
    boxes.slice(at + 1).flatMap((to): Link[] => {
      const { x, y } = gapBetween(shrunk(from), shrunk(to));
      if ((x === 0) === (y === 0) || Math.abs(x + y) > 3 * TOUCHING) return [];
      return [{ from, to, ends: [pointIn(from), pointIn(to)], isTwoWay: true, isGuess: true, labels: [], beside: [] }];
    }),
  );
}

/** Boxes that touch, or overlap a little, then have a gap between them. */
function shrunk(box: Shape): Shape {
  const { x, y, width, height } = box;
  return { ...box, x: x + TOUCHING, y: y + TOUCHING, width: width - 2 * TOUCHING, height: height - 2 * TOUCHING };
}

/** Gives the directions in a loose piece of text to the link that it stands beside. */
export function writeBeside(text: Shape, links: readonly Link[]): void {
  const link = nearestOf(links, ({ ends }) => distanceToLine(pointIn(text), ...ends), REACH);
  link?.beside.push(...text.lines.flatMap(directionsIn));
}

/**
 * The ways between boxes. No box gets a direction twice. A lone arrow is taken to lead back too, unless most ways
 * back have an arrow of their own.
 */
export function waysOf(links: readonly Link[], boxes: readonly Shape[]): Way[] {
  const order = new Map(boxes.map((box, at) => [box, at]));
  const pairs = groupBy(links, ({ from, to }) => `${[order.get(from), order.get(to)].sort()}`).map(passageOf);
  const drawsPairs = pairs.filter(({ hasTwoArrows }) => hasTwoArrows).length > pairs.length / 2;
  const taken = new Map(boxes.map((box) => [box, new Set<string | undefined>()]));
  const isFree = (box: Shape, direction: string | undefined): boolean => !taken.get(box)?.has(direction);
  // Labels have the first choice of directions, and then the boxes that lie most squarely.
  const claim = ({ there, step }: Passage): number => (there ? 2 : fitOf(directionsOf(step)[0] ?? '', step));
  return pairs
    .sort((a, b) => claim(b) - claim(a))
    .flatMap(({ from, to, step, there, back, guessed, isReturnDrawn }) => {
      const byLayout = directionsOf(step).find((each) => isFree(from, each) && isFree(to, opposite(each)));
      const way = (start: Shape, end: Shape, label?: string, guess?: string, more: ExitGuess[] = []): Way => {
        const told = isFree(start, label) ? label : undefined;
        const direction = told ?? (guess && isFree(start, guess) ? guess : `door ${(taken.get(start)?.size ?? 0) + 1}`);
        taken.get(start)?.add(direction);
        return {
          from: start,
          to: end,
          direction,
          guessed: [...guessed, ...(told ? [] : ['direction' as const]), ...more],
        };
      };
      const out = way(from, to, there, byLayout);
      if (drawsPairs && !isReturnDrawn) return out;
      return [out, way(to, from, back, opposite(byLayout ?? ''), isReturnDrawn ? [] : ['way back'])];
    });
}

/** All that the links between two boxes say. `there` and `back` are the directions that labels give. */
interface Passage extends Pick<Way, 'from' | 'to' | 'guessed'> {
  readonly step: Point;
  readonly there: string | undefined;
  readonly back: string | undefined;
  readonly isReturnDrawn: boolean;
  readonly hasTwoArrows: boolean;
}

function passageOf(links: readonly [Link, ...Link[]]): Passage {
  const [{ from, to, ends }] = links;
  const gap = gapBetween(shrunk(from), shrunk(to));
  // Between boxes that lie corner to corner, the side at which the arrow leaves says more than the gap.
  const step = (gap.x === 0) !== (gap.y === 0) ? gap : leavingStep(from, ends[0], to);
  const own = (box: Shape): string | undefined =>
    links.find((link) => link.from === box && !link.isTwoWay && link.labels.length === 1)?.labels[0];
  // Any other label may be meant for either way, and the layout says which.
  const shared = links.flatMap(({ labels, beside }) => [...labels, ...beside]);
  const apart = stepBetween(pointIn(from), pointIn(to));
  const fits = (direction: string): number => Math.max(fitOf(direction, step), fitOf(direction, apart) - 0.01);
  const fitting = nearestOf(
    [...shared, ...shared.flatMap((each) => opposite(each) ?? [])],
    (each) => -fits(each),
    -0.4,
  );
  const there = own(from) ?? opposite(own(to) ?? '') ?? fitting ?? links[0].labels[0];
  const back = own(to) ?? opposite(there ?? '');
  return {
    from,
    to,
    step,
    there,
    back,
    guessed: links.every(({ isGuess }) => isGuess) ? ['link'] : [],
    hasTwoArrows: links.some((link) => link.from === to),
    isReturnDrawn: links.some((link) => link.isTwoWay || link.from === to) || shared.includes(back ?? ''),
  };
}

function leavingStep(box: Shape, point: Point, target: Shape): Point {
  const [out, apart] = [stepBetween(pointIn(box), point), stepBetween(pointIn(box), pointIn(target))];
  const side = { x: out.x / box.width, y: out.y / box.height };
  return side.x * apart.x + side.y * apart.y > 0 ? side : apart;
}
