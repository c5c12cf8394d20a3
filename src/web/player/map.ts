/** Uncovers as much of the map as the player has seen. An exit that has not been explored is a stub with a "?". */
import type { Point } from '../../draw/measure.js';
import type { LinkEnd, PageMap, RoomShape } from '../../draw/page-map.js';
import type { Explored } from '../../draw/seen-map.js';
import { languageOf } from '../../world/language/language.js';
import { escapeMarkup } from '../../world/text.js';
import type { Room, World } from '../../world/world.js';

const LINE_HEIGHT = 17;
const STUB = 13;

/** Leaves room for the stubs round the rooms. */
const MARGIN = 40;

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
  const [xs, ys]: [number[], number[]] = [[], []];
  const text = (words: string, x: number, y: number, halfWidth = 0): string => {
    xs.push(x - halfWidth, x + halfWidth);
    return `<text x="${x}" y="${y + 4.5}">${escapeMarkup(words)}</text>`;
  };
  /** The same in words, by room, for a player who cannot see it. */
  const told = world.rooms.map((room) => [nameOf(room), ...(room.id === here ? [say('map-here')] : [])]);
  let [wires, labels, boxes] = ['', '', ''];

  for (const [from, to, ...way] of map.links) {
    const whole = way[0] ? way : [middleOf(from), middleOf(to)];
    const ends = [
      [from, to, whole],
      [to, from, whole.toReversed()],
    ] as const;
    for (const [near, far, points] of ends) {
      const direction = directionOf(near);
      if (direction === undefined) continue;
      const isWhole = isShown(far[0]);
      const [first, second] = points as [Point, Point];
      const along = (by: number): Point => [
        first[0] + by * Math.sign(second[0] - first[0]),
        first[1] + by * Math.sign(second[1] - first[1]),
      ];
      const [words, x, y, width] = near[2] ?? ['', ...along(STUB + 8), 0];
      const drawn = isWhole ? points : [first, words ? [x, y] : along(STUB)];
      const arrow = isWhole && directionOf(far) === undefined ? ' marker-end="url(#arrow)"' : '';
      for (const [across = 0, down = 0] of drawn) {
        xs.push(across);
        ys.push(down);
      }
      // A wider line in the paper's colour leaves a gap in any wire that this one crosses.
      if (way[0] || isWhole)
        wires += `<path class="gap" d="M${drawn.join('L')}"/><path d="M${drawn.join('L')}"${arrow}/>`;
      if (words) labels += `<rect x="${x - width / 2 - 8}" y="${y - 9}" width="${width + 16}" height="18"/>`;
      if (words || (way[0] && !isWhole)) labels += text(isWhole ? words : `${words} ?`, x, y, width / 2);
      told[near[0]]?.push(`${wordFor(direction)} → ${isWhole ? nameOf(roomAt(far[0])) : '?'}`);
    }
  }
  for (const [index, [left, top, right, bottom, ...name]] of map.rooms.entries()) {
    if (!isShown(index)) continue;
    const room = roomAt(index);
    const lines = seenIds.has(room.id) ? name : [nameOf(room)];
    const texts = lines.map((line, at) =>
      text(
        line,
        (left + right) / 2,
        (top + bottom + (2 * at + 1 - lines.length) * LINE_HEIGHT) / 2,
        (right - left) / 2,
      ),
    );
    ys.push(top, bottom);
    boxes += `<g data-room="${escapeMarkup(room.id)}" aria-current="${room.id === here}"><rect x="${left}" y="${top}" width="${right - left}" height="${bottom - top}" rx="7"/>${texts.join('')}</g>`;
  }

  const [[left, width], [top, height]] = [spanOf(xs), spanOf(ys)];
  const description = told.flatMap((parts, index) => (isShown(index) ? parts.join('; ') : [])).join('.\n');
  return `<svg role="img" width="${width}" height="${height}" viewBox="${[left, top, width, height]}"><title>${escapeMarkup(say('map-title', { title: world.title }))}</title><desc>${escapeMarkup(description)}</desc><marker id="arrow" viewBox="-11 -5 11 10" markerWidth="8" markerHeight="8" orient="auto"><path d="M0 0l-11-5v10z"/></marker>${wires}${labels}${boxes}</svg>`;
}

function spanOf(places: readonly number[]): Point {
  const least = places.reduce((a, b) => Math.min(a, b));
  return [least - MARGIN, places.reduce((a, b) => Math.max(a, b)) - least + 2 * MARGIN];
}
