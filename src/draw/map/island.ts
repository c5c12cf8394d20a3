/**
 * Lays out an island: rooms that are joined by compass exits. "B is east of A" means that B is at
 * least one column further right, in the same row. Each such tie is added in turn and pushes rooms
 * aside as far as it must, so a loop with unequal sides stretches until it closes:
 *
 *     A───────B      A tie that contradicts the earlier ones is dropped,
 *     │       │      and its link is later drawn with bends.
 *     C───D───E
 */
import type { Point } from '../measure.js';
import { pointKey } from './plan.js';

/** A compass link, as one of its rooms sees it. */
export interface Neighbour {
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

/** The cells of `first` and of each room joined to it. In a badly tangled island, two rooms may still share one. */
export function layOutIsland(first: string, neighbours: ReadonlyMap<string, readonly Neighbour[]>): Map<string, Point> {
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
