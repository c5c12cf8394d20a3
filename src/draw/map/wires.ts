/** Decides how each link is drawn: which ports it uses, which way it runs, and what its labels say. */
import type { Point } from '../measure.js';
import { createRouter, fromMiddle, headingOf, type Port, portsOf, TRACKS } from './lattice.js';
import { distance } from './place.js';
import { compassStep, type End, type Link, type Note } from './plan.js';

/** A link as a line through some points. */
export interface Wire {
  readonly link: Link;
  readonly points: readonly Point[];
}

/** Words that sit on a wire. */
export interface Label extends Note {
  readonly at: Point;
}

/** Every link, on the lattice. */
export interface Wiring {
  readonly wires: readonly Wire[];
  readonly labels: readonly Label[];
  /** Links for which no room was found. Their boxes list them instead. */
  readonly unwired: readonly Link[];
}

/** Steps of search, shared among the links that bend. It bounds the time taken by a large and tangled map. */
const SEARCH_EFFORT = 120_000;

/** Routes the links, shortest first, so that the long ones go round. */
export function wireUp(links: readonly Link[], cells: ReadonlyMap<string, Point>): Wiring {
  const wiring = { wires: [] as Wire[], labels: [] as Label[], unwired: [] as Link[] };
  const route = createRouter([...cells.values()]);
  const cellOf = ({ room }: End): Point => cells.get(room) as Point;
  const free = new Map(Array.from(cells, ([id, cell]) => [id, new Set(portsOf(cell))]));
  const freeAt = ({ room }: End): Set<Port> => free.get(room) as Set<Port>;

  // An exit due north always leaves by the middle of the north side, so it needs no label.
  const compassPorts = new Map<End, Port>();
  for (const end of links.flatMap(({ from, to }) => (to ? [from, to] : [from]))) {
    const heading = headingOf(compassStep(end.direction));
    const port = [...freeAt(end)].find((each) => each.isMiddle && each.heading === heading);
    if (!port) continue;
    compassPorts.set(end, port);
    freeAt(end).delete(port);
  }
  const choices = (end: End): Port[] => (compassPorts.has(end) ? [compassPorts.get(end) as Port] : [...freeAt(end)]);
  const take = (end: End, port: Port, ...more: Note[]): void => {
    freeAt(end).delete(port);
    const label = endNote({ ...end, marks: [...end.marks, ...more] }, !compassPorts.has(end));
    if (label.text) wiring.labels.push({ ...label, at: port.porch });
  };

  const stub = ({ from }: Link): Point[] | undefined => {
    const [port] = choices(from);
    if (port) take(from, port, { text: '?', tone: 'quiet' });
    return port && [port.wall, port.porch];
  };
  const span = ({ from, to }: Link): number => (to ? distance(cellOf(from), cellOf(to)) : Infinity);
  const effort = SEARCH_EFFORT / links.filter((link) => span(link) !== 1).length;
  const routed = (link: Link, to: End): readonly Point[] | undefined => {
    const isLoop = link.from.room === to.room;
    const starts = choices(link.from).slice(0, isLoop ? 1 : undefined);
    const goals = choices(to).filter((port) => !starts.includes(port));
    const [near, far] = [cellOf(link.from), cellOf(to)];
    const leastSteps = span(link) * TRACKS;
    const allowed = effort + (near[0] === far[0] || near[1] === far[1] ? leastSteps : 0);
    const path = allowed < leastSteps ? undefined : route(starts, goals, allowed);
    if (!path) return undefined;
    take(link.from, path.from);
    // A short ladder needs its name only once.
    const isNamed = to.direction === link.from.direction && span(link) === 1 && !compassStep(to.direction);
    take(isNamed ? { room: to.room, marks: to.marks } : to, path.to);
    return path.points;
  };

  for (const link of links.toSorted((a, b) => span(a) - span(b) || 0)) {
    const { from, to } = link;
    const points = to ? (diagonal(from, to, cellOf(from), cellOf(to)) ?? routed(link, to)) : stub(link);
    if (points) wiring.wires.push({ link, points });
    else wiring.unwired.push(link);
  }
  return wiring;
}

/** A line from corner to corner, for a link such as northeast whose rooms lie just so and which needs no label. */
function diagonal(from: End, to: End, near: Point, far: Point): Point[] | undefined {
  const [dx, dy] = [far[0] - near[0], far[1] - near[1]];
  const leads = ({ direction, marks }: End, step: Point): boolean =>
    marks.length === 0 && (direction === undefined || distance(compassStep(direction) ?? [0, 0], step) === 0);
  if (!dx || !dy || !leads(from, [dx, dy]) || !leads(to, [-dx, -dy])) return undefined;
  return [fromMiddle(near, [dx, dy], 2), fromMiddle(far, [-dx, -dy], 2)];
}

/** What is written at one end of a link. */
export function endNote({ direction, marks }: End, withDirection = true): Note {
  const words = [withDirection && direction, ...marks.map(({ text }) => text)];
  return { text: words.filter(Boolean).join(' '), tone: marks.at(-1)?.tone ?? 'quiet' };
}
