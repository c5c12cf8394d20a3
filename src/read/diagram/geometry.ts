/** Points and rectangles on a page, where y grows downwards and north is up. */

/** A place on the page, or a step across it. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A rectangle, by its top left corner. */
export interface Rectangle extends Point {
  readonly width: number;
  readonly height: number;
}

/** Clockwise from the east, an eighth of a turn apart. */
const COMPASS = ['east', 'southeast', 'south', 'southwest', 'west', 'northwest', 'north', 'northeast'];

/** The point that lies so far across and down a rectangle, as shares of its size. By default, its centre. */
export function pointIn({ x, y, width, height }: Rectangle, across = 0.5, down = 0.5): Point {
  return { x: x + width * across, y: y + height * down };
}

/** Whether a rectangle is larger than another, and has its centre inside. */
export function holds(outer: Rectangle, inner: Rectangle): boolean {
  const [x, y] = [inner.x + inner.width / 2 - outer.x, inner.y + inner.height / 2 - outer.y];
  const isInside = x >= 0 && y >= 0 && x <= outer.width && y <= outer.height;
  return isInside && outer.width * outer.height > inner.width * inner.height;
}

/** How far a point lies outside a rectangle. */
export function distanceTo(rectangle: Rectangle, point: Point): number {
  const { x, y } = gapBetween(rectangle, { ...point, width: 0, height: 0 });
  return Math.hypot(x, y);
}

/** The step that crosses the space from one rectangle to another. It is 0 along an axis on which they overlap. */
export function gapBetween(from: Rectangle, to: Rectangle): Point {
  const along = (start: number, size: number, otherStart: number, otherSize: number): number =>
    Math.max(0, otherStart - start - size) + Math.min(0, otherStart + otherSize - start);
  return { x: along(from.x, from.width, to.x, to.width), y: along(from.y, from.height, to.y, to.height) };
}

/** The step from one point to another. */
export function stepBetween(from: Point, to: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y };
}

/** How far a point lies from the line between two others. */
export function distanceToLine(point: Point, from: Point, to: Point): number {
  const [line, out] = [stepBetween(from, to), stepBetween(from, point)];
  const share = Math.min(1, Math.max(0, (line.x * out.x + line.y * out.y) / (line.x ** 2 + line.y ** 2) || 0));
  return Math.hypot(out.x - line.x * share, out.y - line.y * share);
}

/** How well a direction fits a step, from 1 for exactly to -1 for the opposite. It is 0 for "up" or "ladder". */
export function fitOf(direction: string, step: Point): number {
  const eighths = COMPASS.indexOf(direction);
  return eighths < 0 ? 0 : Math.cos(Math.atan2(step.y, step.x) - (eighths * Math.PI) / 4);
}

/** The directions that a step could be called: the nearest of the four main points, and then others, the best first. */
export function directionsOf(step: Point): string[] {
  const ranked = COMPASS.filter((each) => fitOf(each, step) > 0.1).sort((a, b) => fitOf(b, step) - fitOf(a, step));
  const isMain = (direction: string): boolean => COMPASS.indexOf(direction) % 2 === 0;
  return [...ranked.filter(isMain), ...ranked.filter((each) => !isMain(each))];
}

/** The nearest of some things, if any is within `reach`. */
export function nearestOf<Thing>(
  things: readonly Thing[],
  distanceOf: (thing: Thing) => number,
  reach: number,
): Thing | undefined {
  let [best, least]: [Thing | undefined, number] = [undefined, reach];
  for (const thing of things) {
    const distance = distanceOf(thing);
    if (distance < least || (distance === least && !best)) [best, least] = [thing, distance];
  }
  return best;
}
