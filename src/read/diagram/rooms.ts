/** Makes rooms of a drawing's boxes: their names, their items, the start and the villain, and their exits. */
import { isName, isPlaceholder, type Label, readLabel } from '../label.js';
import { findBoxes } from './boxes.js';
import { distanceTo, nearestOf, pointIn } from './geometry.js';
import { directionsIn, linkOf, REACH, wallLinks, waysOf, writeBeside } from './links.js';
import type { DrawnRoom } from './listing.js';
import type { Arrow, Drawing, Shape } from './shapes.js';
import { pastLimit } from './unpack.js';

/** A page read as a map, and what on it could not be placed. */
export interface DrawnMap {
  readonly rooms: readonly DrawnRoom[];
  readonly unplaced: readonly string[];
}

const MAX_ROOMS = 200;
const LOCK = /\b(?:(?:un)?lock(?:ed|s)?|needs?|requires?|one.way)\b/i;

/** The map on a page. It has no rooms if the page has none that the student has named. */
export function mapOf(drawing: Drawing): DrawnMap {
  const { texts, boxOf, loose } = findBoxes(drawing);
  const labels = new Map([...texts].map(([box, lines]) => [box, readLabel(lines)]));
  const boxes = [...labels].flatMap(([box, { name }]) => (isName(name) ? box : []));
  if (boxes.length > MAX_ROOMS) throw pastLimit(`has more than the limit of ${MAX_ROOMS} rooms`);
  const named = (shape: Shape | undefined): Shape | undefined => boxes.find((box) => box === boxOf(shape));
  const tried = drawing.arrows.map((arrow) => ({ arrow, link: linkOf(arrow, boxes, named) }));
  const drawn = tried.flatMap(({ link }) => link ?? []);
  // On a floor plan, an arrow or two may stand for stairs.
  const links = drawn.length * 2 < boxes.length - 1 ? [...drawn, ...wallLinks(boxes)] : drawn;
  for (const text of loose) writeBeside(text, links);

  const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
  const isRoom = ([box, { items, remarks }]: [Shape, Label]): boolean =>
    linked.has(box) ||
    linked.size === 0 ||
    items.length + remarks.length > 0 ||
    [...linked].some(({ width, height }) => width === box.width && height === box.height);
  const kept = new Map([...labels].filter((entry) => boxes.includes(entry[0]) && isRoom(entry)));
  const asides = [...loose, ...[...texts.keys()].filter((box) => !kept.has(box))];
  const rooms = furnished(kept, asides);
  const all = [...rooms.values()];
  if (all.every(({ name, items }) => isPlaceholder(name) && items.length === 0)) return { rooms: [], unplaced: [] };

  tellApart(all);
  for (const { from, to, ...way } of waysOf(links, boxes)) {
    rooms.get(from)?.exits.push({ ...way, to: rooms.get(to) as DrawnRoom });
  }
  const nameAt = ({ from, to }: Arrow): string | undefined => {
    const isNear = (box: Shape): boolean =>
      [from, to].some(({ shape, point }) => boxOf(shape) === box || (point && distanceTo(box, point) <= REACH));
    return rooms.get([...rooms.keys()].find(isNear) as Shape)?.name;
  };
  const unplaced = [
    // An arrow that is nowhere near a room belongs to a compass or a key.
    ...tried.map(
      ({ arrow, link }) => !link && nameAt(arrow) && `an arrow at ${nameAt(arrow)}, which joins no two rooms`,
    ),
    ...[...rooms].map(([box, { name }]) => !linked.has(box) && `${name}, which no arrow joins to a room`),
    // These words may be rules that the map does not hold.
    ...[
      ...tried.flatMap(({ arrow, link }) => (link ? arrow.labels.filter(isNoDirection) : [])),
      ...[...[...kept.values()].flatMap(({ remarks }) => remarks), ...loose.flatMap(({ lines }) => lines)].filter(
        (it) => LOCK.test(it),
      ),
    ].map((words) => `the words "${words.replaceAll('[', '(')}"`),
  ];
  return { rooms: all, unplaced: [...new Set(unplaced.flatMap((each) => each || []))] };
}

function isNoDirection(text: string): boolean {
  return /\p{L}/u.test(text) && directionsIn(text).length === 0;
}

/** A room for each label, with its items and its role, but no exits yet. */
function furnished(labels: ReadonlyMap<Shape, Label>, asides: readonly Shape[]): Map<Shape, DrawnRoom> {
  const rooms = new Map([...labels].map(([box, label]) => [box, roomOf(label)]));
  const usesKeys = [...labels.values()].filter(({ items }) => items.length > 0).length > 1;
  for (const { lines, ...place } of asides) {
    const room = rooms.get(nearestOf([...rooms.keys()], (box) => distanceTo(box, pointIn(place)), REACH) as Shape);
    if (!room || room.role || room.items.length > 0 || !lines.some(isNoDirection)) continue;
    const { role, items } = roomOf(readLabel([room.name, ...lines]));
    // Words beside a room that are not called an item may be a title.
    const meant = items.filter(({ guessed }) => !guessed || !(usesKeys || /\bmap\b/i.test(`${lines}`)));
    room.role = role && { ...role, isGuess: true };
    room.items.push(...meant.map(({ name }) => ({ name, guessed: 'room guessed' }) as const));
  }
  guessRoles([...rooms.values()], usesKeys);
  return rooms;
}

/** A second line that is not called an item is guessed to be one. */
function roomOf({ name, isStart, isVillain, items, remarks }: Label): DrawnRoom {
  const role = isStart || isVillain ? ({ name: isStart ? 'start' : 'villain', isGuess: false } as const) : undefined;
  const guess = items.length > 0 || role ? [] : remarks.filter(isName).slice(-1);
  const listed = [...items, ...guess].map((it) => ({ name: it, guessed: items[0] ? undefined : 'guessed' }) as const);
  return { name, role, items: listed, exits: [] };
}

/** Only the start and the villain's room have no item. Where items are called items, a name that is not is the villain. */
function guessRoles(rooms: readonly DrawnRoom[], usesKeys: boolean): void {
  const guess = (name: 'start' | 'villain', fits: (room: DrawnRoom) => boolean): void => {
    const [room, another] = rooms.filter((each) => !each.role && fits(each));
    if (!room || another || rooms.some(({ role }) => role?.name === name)) return;
    room.role = { name, isGuess: true };
    room.items.length = 0;
  };
  guess('villain', ({ items }) => usesKeys && items[0]?.guessed === 'guessed');
  guess('start', ({ items }) => items.length === 0);
  guess('villain', ({ items }) => items.length === 0);
}

/** Two boxes called "Hallway" are two rooms. */
function tellApart(rooms: readonly DrawnRoom[]): void {
  const counts = new Map<string, number>();
  for (const room of rooms) {
    const key = room.name.toLowerCase().replace(/^the |[^\p{L}\p{N}]/gu, '');
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (count > 1) room.name += ` (${count})`;
  }
}
