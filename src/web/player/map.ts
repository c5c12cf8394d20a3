/** Uncovers as much of the map as the player has seen. An exit that has not been explored is a stub with a "?". */
import type { Point } from '../../draw/measure.js';
import type { LinkEnd, PageMap, RoomShape } from '../../draw/page-map.js';
import type { Explored } from '../../draw/seen-map.js';
import { languageOf } from '../../world/language/language.js';
import { escapeMarkup } from '../../world/text.js';
import type { Room, World } from '../../world/world.js';

const LINE_HEIGHT = 17;
const STUB = 13;

/** The most space that is left where nothing is shown. Half of it is the margin. */
const WIDEST_GAP = 44;

/** A stretch of one axis. */
type Span = readonly [from: number, to: number];

/** The map as SVG, in the colours of `main.css`. */
export function uncoveredMap(world: World, map: PageMap, { here, seen, isHidden }: Explored): string {
  const { say, exit: wordFor } = languageOf(world);
  const seenIds = new Set(seen);
  const roomAt = (index: number): Room => world.rooms[index] as Room;
  const isShown = (index: number): boolean => seenIds.has(roomAt(index).id) || roomAt(index).id === here;
  const nameOf = ({ id, name }: Room): string => (seenIds.has(id) ? name : say('map-darkness'));
  const directionOf = ([index, exit]: LinkEnd): string | undefined => {
    const { id, exits } = roomAt(index);
    return seenIds.has(id) && exits[exit] && !isHidden?.(id, exits[exit]) ? exits[exit].direction : undefined;
  };
  const middleOf = ([index]: LinkEnd): Point => {
    const [left, top, right, bottom] = map.rooms[index] as RoomShape;
    return [(left + right) / 2, (top + bottom) / 2];
  };

  const wires: { points: readonly Point[]; isOneWay: boolean }[] = [];
  const labels: (readonly [text: string, x: number, y: number, width: number])[] = [];
  /** The same in words, by room, for a player who cannot see it. */
  const told = world.rooms.map((room) => [nameOf(room), ...(room.id === here ? [say('map-here')] : [])]);
  const uncover = (near: LinkEnd, far: LinkEnd, way: readonly Point[]): void => {
    const direction = directionOf(near);
    if (direction === undefined) return;
    const [[x, y] = [], [nextX = 0, nextY = 0] = []] = way;
    told[near[0]]?.push(`${wordFor(direction)} → ${isShown(far[0]) ? nameOf(roomAt(far[0])) : '?'}`);
    if (isShown(far[0])) {
      wires.push({ points: way[0] ? way : [middleOf(near), middleOf(far)], isOneWay: directionOf(far) === undefined });
      if (near[2]) labels.push(near[2]);
    } else if (x !== undefined && y !== undefined) {
      const along = (by: number): Point => [x + by * Math.sign(nextX - x), y + by * Math.sign(nextY - y)];
      const [text, across, down, width] = near[2] ?? ['', ...along(STUB + 8), 0];
      wires.push({ points: [[x, y], text ? [across, down] : along(STUB)], isOneWay: false });
      labels.push([`${text} ?`, across, down, width]);
    }
  };
  for (const [from, to, ...way] of map.links) {
    uncover(from, to, way);
    uncover(to, from, way.toReversed());
  }

  const rooms = [...map.rooms.entries()].filter(([index]) => isShown(index));
  const bends = wires.flatMap(({ points }) => points);
  const closeUp = (axis: 0 | 1): ((place: number) => number) =>
    closingUp([
      ...rooms.map(([, shape]): Span => [shape[axis], shape[axis + 2] as number]),
      ...labels.map(([, x, y, width]): Span => (axis ? [y, y] : [x - width / 2, x + width / 2])),
      ...bends.map((point): Span => [point[axis], point[axis]]),
    ]);
  const [toX, toY] = [closeUp(0), closeUp(1)];
  const text = (words: string, x: number, y: number): string =>
    `<text x="${toX(x)}" y="${y + 4.5}">${escapeMarkup(words)}</text>`;
  const shapes = [
    ...wires.map(({ points, isOneWay }) => {
      const path = `<path d="M${points.map(([x, y]) => [toX(x), toY(y)]).join('L')}"`;
      // A wider line in the paper's colour leaves a gap in any wire that this one crosses.
      return `${path} class="gap"/>${path}${isOneWay ? ' marker-end="url(#arrow)"' : ''}/>`;
    }),
    ...labels.map(([words, x, y, width]) => {
      const plate = `<rect x="${toX(x) - width / 2 - 8}" y="${toY(y) - 9}" width="${width && width + 16}" height="18"/>`;
      return plate + text(words, x, toY(y));
    }),
    ...rooms.map(([index, [left, top, right, bottom, ...name]]) => {
      const room = roomAt(index);
      const lines = seenIds.has(room.id) ? name : [nameOf(room)];
      const firstLine = toY((top + bottom) / 2) - ((lines.length - 1) * LINE_HEIGHT) / 2;
      const texts = lines.map((line, at) => text(line, (left + right) / 2, firstLine + at * LINE_HEIGHT));
      const box = `<rect x="${toX(left)}" y="${toY(top)}" width="${right - left}" height="${bottom - top}" rx="7"/>`;
      return `<g data-room="${escapeMarkup(room.id)}" aria-current="${room.id === here}">${box}${texts.join('')}</g>`;
    }),
  ];
  const [width, height] = [toX(Infinity), toY(Infinity)];
  return [
    `<svg role="img" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<title>${escapeMarkup(say('map-title', { title: world.title }))}</title>`,
    `<desc>${escapeMarkup(rooms.map(([index]) => told[index]?.join('; ')).join('.\n'))}</desc>`,
    '<marker id="arrow" viewBox="-11 -5 11 10" markerWidth="8" markerHeight="8" orient="auto"><path d="M0 0l-11-5v10z"/></marker>',
    ...shapes,
    '</svg>',
  ].join('');
}

/** Gives where a place comes to lie once the gaps between these spans are closed up. `Infinity` gives the whole size. */
function closingUp(spans: readonly Span[]): (place: number) => number {
  const kept: [from: number, to: number][] = [];
  for (const [from, to] of spans.toSorted(([a], [b]) => a - b)) {
    const last = kept.at(-1);
    if (last && from - WIDEST_GAP / 2 <= last[1]) last[1] = Math.max(last[1], to + WIDEST_GAP / 2);
    else kept.push([from - WIDEST_GAP / 2, to + WIDEST_GAP / 2]);
  }
  return (place) => kept.reduce((sum, [from, to]) => sum + Math.max(0, Math.min(place, to) - from), 0);
}
