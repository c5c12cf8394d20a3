/**
 * Lays out the whole map for an exported page, which then only uncovers it, in `web/player/map.ts`. So the page carries
 * no layout and no routing.
 */
import type { World } from '../world/world.js';
import { measurePlan } from './map/geometry.js';
import type { End } from './map/plan.js';
import { SVG_METRICS } from './map/svg.js';
import { type Point, pixelWidth } from './measure.js';
import { wholeMapOf } from './seen-map.js';

/** Where a room is, in pixels, and the lines of its name. */
export type RoomShape = readonly [left: number, top: number, right: number, bottom: number, ...lines: string[]];

/** A room, the exit of it that a link stands for or else −1, and any words there. Both go by their index. */
export type LinkEnd = readonly [
  room: number,
  exit: number,
  label?: readonly [text: string, x: number, y: number, width: number],
];

/** A link, and its way from one end to the other. It has no points if no way round the rooms was found. */
export type LinkShape = readonly [from: LinkEnd, to: LinkEnd, ...points: Point[]];

/** A map in few bytes. Its rooms are in the world's order. */
export interface PageMap {
  readonly rooms: readonly RoomShape[];
  readonly links: readonly LinkShape[];
}

/** The map of a world in which every exit leads to a room. */
export function pageMap(world: World): PageMap {
  const { links, cells } = wholeMapOf(world);
  const boxes = world.rooms.map(({ id, name }) => ({ id, name, notes: [] }));
  const { frames, wires, labels } = measurePlan({ title: '', boxes, links, cells, key: [], legend: [] }, SVG_METRICS);
  const indexOf = new Map(world.rooms.map(({ id }, index) => [id, index]));
  const pointsOf = new Map(wires.map(({ link, points }) => [link, points]));
  const labelOf = new Map(labels.map((label) => [label.end, label]));
  const endOf = (end: End): LinkEnd => {
    const [room, label] = [indexOf.get(end.room) as number, labelOf.get(end)];
    const exit = world.rooms[room]?.exits.findIndex(({ direction }) => direction === end.direction) as number;
    return label ? [room, exit, [label.text, ...label.at, pixelWidth(label.text)]] : [room, exit];
  };
  return {
    rooms: frames.map(({ topLeft, bottomRight, lines }) => [
      ...topLeft,
      ...bottomRight,
      ...lines.flatMap(({ text, tone }) => (tone === 'name' ? text : [])),
    ]),
    links: links.map((link) => [endOf(link.from), endOf(link.to as End), ...(pointsOf.get(link) ?? [])]),
  };
}
