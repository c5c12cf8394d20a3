/**
 * Gives each room a cell. Rooms joined by compass exits form an island, whose shape the compass
 * decides. Each island then goes in the nearest free space beside the stairs, door or rule that
 * leads to it: above for `up`, below for `down`.
 */
import { addTo } from '../../world/lists.js';
import type { Point } from '../measure.js';
import { compassStep, type End, type Link, pointKey } from './plan.js';

/** A link that follows no compass point, as one of its rooms sees it. */
interface Bridge {
  readonly room: string;
  /** −1 if it leads up, 1 if it leads down, or else 0. */
  readonly climb: number;
}

/** An island of up to this many cells keeps its whole rectangle clear of earlier rooms, so that floors do not mingle. */
const LARGEST_CLEARING = 200;

/** A cell for each of `rooms` and for each room that a link names. The result depends only on their order. */
export function placeRooms(rooms: readonly string[], links: readonly Link[]): Map<string, Point> {
  const { neighbours, bridges } = sortLinks(links);
  const cells = new Map<string, Point>();
  const taken = new Set<number>();

  const settle = (first: string): string[] => {
    const island = layOutIsland(first, neighbours);
    const footprint = footprintOf([...island.values()]);
    const joined = (bridges.get(first) ?? []).filter(({ room }) => cells.has(room));
    const pulls = joined.map(({ room }) => cells.get(room) as Point);
    // Stairs say more about where a room belongs than any other way in does.
    const anchor = joined.find(({ climb }) => climb) ?? joined[0];
    const [beside, side] = anchor ? [cells.get(anchor.room) as Point, -anchor.climb] : [[0, 0] as const, 0];
    const fits = ([x, y]: Point): boolean =>
      footprint.every(([dx, dy]) => !taken.has(pointKey(x + dx, y + dy)) && (!side || side * (y + dy - beside[1]) > 0));
    const [x, y] = nearest(beside, fits, pulls);
    for (const [id, [dx, dy]] of island) {
      const isFree = (cell: Point): boolean => !taken.has(pointKey(...cell));
      const cell = nearest([x + dx, y + dy], isFree, []);
      cells.set(id, cell);
      taken.add(pointKey(...cell));
    }
    for (const [id, cell] of island) {
      for (const { room } of neighbours.get(id) ?? []) {
        for (const [dx, dy] of cellsBetween(cell, island.get(room) as Point)) taken.add(pointKey(x + dx, y + dy));
      }
    }
    return [...island.keys()];
  };

  // A lone room, such as an attic, is fitted around the islands and not they around it.
  for (const id of [...rooms.filter((room) => neighbours.has(room)), ...rooms]) {
    const queue = cells.has(id) ? [] : settle(id);
    for (const from of queue) {
      for (const { room } of bridges.get(from) ?? []) {
        if (!cells.has(room)) queue.push(...settle(room));
      }
    }
  }
  return cells;
}

function sortLinks(links: readonly Link[]): { neighbours: Map<string, Neighbour[]>; bridges: Map<string, Bridge[]> } {
  const neighbours = new Map<string, Neighbour[]>();
  const bridges = new Map<string, Bridge[]>();
  const climbOf = ({ direction }: End): number => Number(direction === 'down') - Number(direction === 'up');
  for (const { from, to } of links) {
    if (!to || to.room === from.room) continue;
    const [near, far] = compassStep(from.direction) ? [from, to] : [to, from];
    const step = compassStep(near.direction);
    if (step) {
      addTo(neighbours, near.room, { room: far.room, step });
      addTo(neighbours, far.room, { room: near.room, step: [-step[0], -step[1]] });
    } else {
      const climb = climbOf(from) || -climbOf(to);
      addTo(bridges, from.room, { room: to.room, climb });
      addTo(bridges, to.room, { room: from.room, climb: -climb });
    }
  }
  return { neighbours, bridges };
}

function footprintOf(cells: readonly Point[]): readonly Point[] {
  const [xs, ys] = [cells.map(([x]) => x), cells.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const width = Math.max(...xs) - left + 1;
  const area = width * (Math.max(...ys) - top + 1);
  if (area > LARGEST_CLEARING) return cells;
  return Array.from({ length: area }, (_, index) => [left + (index % width), top + Math.floor(index / width)]);
}

/** Searches outwards in rings. Of the first ring's cells that fit, it takes the one closest to `pulls`. */
function nearest([x, y]: Point, fits: (cell: Point) => boolean, pulls: readonly Point[]): Point {
  const strain = (cell: Point): number => pulls.reduce((sum, pull) => sum + distance(cell, pull), 0);
  for (let radius = 0; ; radius++) {
    const ring: Point[] = [];
    for (let across = radius; across >= -radius; across--) {
      const along = radius - Math.abs(across);
      ring.push([x + across, y + along], [x + across, y - along]);
    }
    const [best] = ring.filter(fits).sort((a, b) => strain(a) - strain(b));
    if (best) return best;
  }
}

/** How many steps apart two points are, going only across and down. */
export function distance(a: Point, b: Point): number {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
}

/** A compass link, as one of its rooms sees it. */
interface Neighbour {
  readonly room: string;
  readonly step: Point;
}

type Axis = 0 | 1;

interface Spot {
  readonly at: [number, number];
  /** The step by which the room was first reached. */
  readonly step: Point;
  readonly ties: Tie[];
}

/** `other` lies at least `gap` cells along `axis`: further on if `sign` is 1, further back if it is −1. */
interface Tie {
  readonly other: Spot;
  readonly axis: Axis;
  readonly sign: number;
  readonly gap: number;
}

const AXES = [0, 1] as const;

/** Parting two rooms can make others meet. This many rooms are looked at, over all rounds, before giving up. */
const PARTING_EFFORT = 4000;

/** A tie that would move rooms more often than this is dropped, which keeps a huge tangle quick. */
const LONGEST_PUSH = 300;

/**
 * The cells of `first` and of each room joined to it. "B is east of A" means that B is at
 * least one column further right, in the same row. Each such tie is added in turn and pushes rooms
 * aside as far as it must, so a loop with unequal sides stretches until it closes:
 *
 *     A───────B      A tie that contradicts the earlier ones is dropped,
 *     │       │      and its link is later drawn with bends.
 *     C───D───E
 *
 * In a badly tangled island, two rooms may still share a cell.
 */
function layOutIsland(first: string, neighbours: ReadonlyMap<string, readonly Neighbour[]>): Map<string, Point> {
  const spots = new Map<string, Spot>([[first, { at: [0, 0], step: [0, 0], ties: [] }]]);
  const joins: (readonly [Spot, Spot])[] = [];
  const done = new Set<string>();
  for (const [id, spot] of spots) {
    done.add(id);
    for (const { room, step } of neighbours.get(id) ?? []) {
      if (done.has(room)) continue;
      const other = spots.get(room) ?? { at: [spot.at[0] + step[0], spot.at[1] + step[1]], step, ties: [] };
      spots.set(room, other);
      joins.push([spot, other]);
      join(spot, other, step);
    }
  }
  let effort = PARTING_EFFORT;
  while (effort > 0 && partClashes([...spots.values()], joins)) effort -= spots.size;
  return new Map(Array.from(spots, ([id, { at }]) => [id, at]));
}

function join(spot: Spot, other: Spot, step: Point): void {
  const isInOrder = AXES.every((axis) => !step[axis] || tie(spot, { other, axis, sign: step[axis], gap: 1 }));
  for (const axis of AXES) {
    if (isInOrder && !step[axis]) for (const sign of [1, -1]) tie(spot, { other, axis, sign, gap: 0 });
  }
}

/** Adds a tie, moving whichever side has fewer rooms. False if it cannot hold. */
function tie(spot: Spot, forward: Tie): boolean {
  const backward = { ...forward, other: spot, sign: -forward.sign };
  const ahead = push(spot, forward);
  const behind = push(forward.other, backward);
  const moves = ahead && behind && behind.size < ahead.size ? behind : (ahead ?? behind);
  if (!moves) return false;
  for (const [moved, to] of moves) moved.at[forward.axis] = to;
  spot.ties.push(forward);
  forward.other.ties.push(backward);
  return true;
}

/** Where rooms must go for a new tie to hold, or undefined if the push comes round to `anchor` or runs too far. */
function push(anchor: Spot, added: Tie): Map<Spot, number> | undefined {
  const { axis, sign } = added;
  const moves = new Map<Spot, number>();
  const waiting = new Set([anchor]);
  let pushes = 0;
  for (const spot of waiting) {
    if (++pushes > LONGEST_PUSH) return undefined;
    waiting.delete(spot);
    for (const each of spot === anchor ? [added] : spot.ties) {
      if (each.axis !== axis || each.sign !== sign) continue;
      const least = (moves.get(spot) ?? spot.at[axis]) + sign * each.gap;
      if (sign * (moves.get(each.other) ?? each.other.at[axis]) >= sign * least) continue;
      if (each.other === anchor) return undefined;
      moves.set(each.other, least);
      waiting.add(each.other);
    }
  }
  return moves;
}

/** Parts rooms that share a cell, or that lie on a straight link between two others. True if any moved. */
function partClashes(spots: readonly Spot[], joins: readonly (readonly [Spot, Spot])[]): boolean {
  const taken = new Map<number, { other: Spot; axes: readonly Axis[] }>();
  for (const [other, { at }] of joins) {
    const axes = AXES.filter((axis) => other.at[axis] === at[axis]);
    for (const cell of cellsBetween(other.at, at)) taken.set(pointKey(...cell), { other, axes });
  }
  let hasMoved = false;
  for (const spot of spots) {
    const clash = taken.get(pointKey(...spot.at));
    taken.set(pointKey(...spot.at), { other: spot, axes: AXES });
    if (clash && part(spot, clash.other, clash.axes)) hasMoved = true;
  }
  return hasMoved;
}

/** Best of all, `other` gives way in the direction in which `spot` was reached: then no links cross. */
function part(spot: Spot, other: Spot, axes: readonly Axis[]): boolean {
  if (spot === other || axes.some((axis) => spot.at[axis] !== other.at[axis])) return false;
  const liking = ({ axis, sign }: Tie): number => sign * (spot.step[axis] || -(other.step[axis] / 2));
  return axes
    .flatMap((axis) => [1, -1].map((sign) => ({ other, axis, sign, gap: 1 })))
    .sort((a, b) => liking(b) - liking(a))
    .some((each) => tie(spot, each));
}

/** The cells strictly between two that share a row or a column. */
export function cellsBetween([fromX, fromY]: Point, [toX, toY]: Point): Point[] {
  if (fromX !== toX && fromY !== toY) return [];
  return Array.from({ length: Math.abs(toX - fromX + toY - fromY) - 1 }, (_, index) => [
    fromX + Math.sign(toX - fromX) * (index + 1),
    fromY + Math.sign(toY - fromY) * (index + 1),
  ]);
}
