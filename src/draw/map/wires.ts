/**
 * Decides how each link is drawn: which ports it uses, which way it runs, and what its labels say.
 * Links run on a lattice, in which each cell of the map is nine tracks wide and nine high:
 *
 *     0 1   2      3     4 5 6    7      8
 *     lanes porch  wall  ports    wall   porch
 *
 * A link leaves through a port, crosses the porch, where its label goes, and follows the lanes.
 * Tracks have no size yet, so one routing serves both the terminal and SVG.
 */
import type { Point } from '../measure.js';
import { distance } from './place.js';
import { compassStep, type End, type Link, type Note, pointKey } from './plan.js';

/** Tracks in each cell. */
export const TRACKS = 9;

/** The track of the middle port, counted from the start of its cell. */
export const MIDDLE = 5;

const LANES = 2;
const BEND_COST = 4;
const CROSSING_COST = 8;
const SIDE_PORT_COST = 2;

/** East, south, west and north. A heading is an index into this list. */
const HEADINGS: readonly Point[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** One of a room's twelve openings. */
interface Port {
  readonly wall: Point;
  readonly porch: Point;
  /** Pointing out of the room. */
  readonly heading: number;
  readonly isMiddle: boolean;
}

/** The way that a link takes. */
interface Path {
  readonly from: Port;
  readonly to: Port;
  /** The two walls and each bend between them. */
  readonly points: readonly Point[];
}

interface Stride {
  readonly at: Point;
  readonly heading: number;
  readonly cost: number;
  readonly from: Port;
  readonly previous?: Stride;
  readonly arrived?: Port;
}

/** The point `reach` tracks from the middle of a cell, in the direction of `step`. */
export function fromMiddle([column, row]: Point, [dx, dy]: Point, reach: number): Point {
  return [column * TRACKS + MIDDLE + dx * reach, row * TRACKS + MIDDLE + dy * reach];
}

/** A cell's ports, the middle of each side first. */
function portsOf(cell: Point): Port[] {
  return [0, 1, -1].flatMap((offset) =>
    HEADINGS.map(([dx, dy], heading): Port => {
      const at = (reach: number): Point => fromMiddle(cell, [dx * reach + dy * offset, dy * reach + dx * offset], 1);
      return { wall: at(2), porch: at(3), heading, isMiddle: offset === 0 };
    }),
  );
}

/** The heading of a step due north, south, east or west, or else −1. */
function headingOf(step: Point | undefined): number {
  return HEADINGS.findIndex((each) => step && distance(each, step) === 0);
}

/** Finds and reserves a path from any of some ports to any of others, or gives up after `effort` steps. */
type Router = (starts: readonly Port[], goals: readonly Port[], effort: number) => Path | undefined;

/** A router for rooms in these cells. Its paths avoid every room, and may cross but never share a track. */
function createRouter(cells: readonly Point[]): Router {
  const rooms = new Set(cells.map((cell) => pointKey(...cell)));
  const lastTrack = (axis: 0 | 1): number => (Math.max(...cells.map((cell) => cell[axis])) + 1) * TRACKS + 1;
  const [right, bottom] = [lastTrack(0), lastTrack(1)];
  /** For each point on a path: 1 if it runs across, 2 if it runs down, 3 for a bend or a crossing. */
  const used = new Map<number, number>();
  const bitOf = (heading: number): number => 1 + (heading % 2);

  const isBlocked = (x: number, y: number): boolean => {
    if (x < 0 || y < 0 || x > right || y > bottom) return true;
    const isOffLanes = x % TRACKS >= LANES && y % TRACKS >= LANES;
    return isOffLanes && rooms.has(pointKey(Math.floor(x / TRACKS), Math.floor(y / TRACKS)));
  };

  const advance = (step: Stride, heading: number, goals: readonly Port[]): Stride | undefined => {
    const [dx, dy] = HEADINGS[heading] as Point;
    const at: Point = [step.at[0] + dx, step.at[1] + dy];
    const isBend = heading !== step.heading;
    const others = used.get(pointKey(...at)) ?? 0;
    if (others & bitOf(heading) || (isBend && used.has(pointKey(...step.at)))) return undefined;
    let arrived: Port | undefined;
    if (isBlocked(...at)) {
      arrived = goals.find((goal) => distance(goal.porch, at) === 0 && goal.heading === (heading + 2) % 4);
      if (!arrived) return undefined;
    }
    const cost = step.cost + 1 + (isBend ? BEND_COST : 0) + (others ? CROSSING_COST : 0) + portCost(arrived);
    return { at, heading, cost, from: step.from, previous: step, arrived };
  };

  const reserve = (last: Stride, to: Port): Path => {
    const points = [to.wall];
    for (let step = last; step.previous; step = step.previous) {
      const { at, heading } = step.previous;
      used.set(pointKey(...at), (used.get(pointKey(...at)) ?? 0) | bitOf(heading) | bitOf(step.heading));
      if (heading !== step.heading) points.push(at);
    }
    return { from: last.from, to, points: [...points, last.from.wall].reverse() };
  };

  // A* search. Costs are small whole numbers, so the queue is one stack for each estimate of the total.
  return (starts, goals, effort) => {
    const stacks: Stride[][] = [];
    const visited = new Set<number>();
    let cheapest = Infinity;
    let waiting = 0;
    const offer = (step: Stride | undefined): void => {
      if (!step) return;
      const estimate = step.cost + goals.reduce((least, { porch }) => Math.min(least, distance(step.at, porch)), 1e6);
      stacks[estimate] ??= [];
      stacks[estimate].push(step);
      cheapest = Math.min(cheapest, estimate);
      waiting++;
    };
    if (goals.length === 0) return undefined;
    for (const from of starts) offer({ at: from.porch, heading: from.heading, cost: portCost(from), from });
    for (; waiting > 0 && visited.size < effort; waiting--) {
      while (!stacks[cheapest]?.length) cheapest++;
      const step = stacks[cheapest]?.pop() as Stride;
      if (step.arrived) return reserve(step, step.arrived);
      const key = pointKey(...step.at) * 4 + step.heading;
      if (visited.has(key)) continue;
      visited.add(key);
      for (const turn of [1, 3, 0]) offer(advance(step, (step.heading + turn) % 4, goals));
    }
    return undefined;
  };
}

function portCost(port: Port | undefined): number {
  return port && !port.isMiddle ? SIDE_PORT_COST : 0;
}

/** A link as a line through some points. */
export interface Wire {
  readonly link: Link;
  readonly points: readonly Point[];
}

/** Words that sit on a wire. */
export interface Label extends Note {
  readonly end: End;
  readonly at: Point;
}

/** Every link, on the lattice. */
interface Wiring {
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
    if (label.text) wiring.labels.push({ ...label, end, at: port.porch });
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
export function endNote({ direction, label = direction, marks }: End, withDirection = true): Note {
  const words = [withDirection && label, ...marks.map(({ text }) => text)];
  return { text: words.filter(Boolean).join(' '), tone: marks.at(-1)?.tone ?? 'quiet' };
}
