/**
 * Gives each room a cell. Rooms joined by compass exits form an island, whose shape the compass
 * decides. Each island then goes in the nearest free space beside the stairs, door or rule that
 * leads to it: above for `up`, below for `down`.
 */

import { addTo } from '../../world/lists.js';
import type { Point } from '../measure.js';
import { cellsBetween, layOutIsland, type Neighbour } from './island.js';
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
