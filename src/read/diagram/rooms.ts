/** Makes rooms of a drawing's boxes: their names, their items, the start and the villain, and their exits. */
import { isName, isPlaceholder, type Label, LOCK, readLabel } from '../label.js';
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
const LAST_ROOM = /^(?:the )?(?:end|finish|final)(?: room)?$/i;
/** Such words state a rule only in a room's box, or with a name from the map. A template's hints have them too. */
const CONDITION = /\b(?:needs?|must|requires?|only|until|unless|without|opens?)\b/i;
const KEY = /^(?:map )?(?:legend|key|compass)$/i;

/** The map on a page. It has no rooms if the page has none that the student has named. Unless `isExact`, every link is a guess. */
export function mapOf(drawing: Drawing, isExact = true): DrawnMap {
  const { texts, boxOf, loose } = findBoxes(drawing);
  const labels = new Map([...texts].map(([box, lines]) => [box, readLabel(unwrapped(lines))]));
  const boxes = [...labels].flatMap(([box, { name }]) => (isName(name) ? box : []));
  if (boxes.length > MAX_ROOMS) throw pastLimit(`has more than the limit of ${MAX_ROOMS} rooms`);
  const named = (shape: Shape | undefined): Shape | undefined => boxes.find((box) => box === boxOf(shape));
  const tried = drawing.arrows.map((arrow) => ({ arrow, link: linkOf(arrow, boxes, named) }));
  const drawn = tried.flatMap(({ link }) => (link ? { ...link, isGuess: link.isGuess || !isExact } : []));
  // On a floor plan, an arrow or two may stand for stairs.
  const links = drawn.length * 2 < boxes.length - 1 ? [...drawn, ...wallLinks(boxes)] : drawn;
  for (const text of loose) writeBeside(text, links);

  const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
  const isRoom = ([box, { name, items, remarks }]: [Shape, Label]): boolean => {
    if (linked.has(box) || linked.size === 0 || items.length > 0) return true;
    const isLikeOthers = [...linked].some(({ width, height }) => width === box.width && height === box.height);
    return !KEY.test(name) && !isHint(name) && (remarks.length > 0 || isLikeOthers);
  };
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
  const names = all.flatMap((room) => [room, ...room.items]).map(({ name }) => name.toLowerCase());
  const isKnown = (name: string): boolean => names.includes(name.toLowerCase());
  const bearsOnMap = (words: string): boolean =>
    LOCK.test(words) ||
    (isRule(words) && names.some((name) => !isPlaceholder(name) && words.toLowerCase().includes(name))) ||
    (/^items? ?:/i.test(words) && !readLabel([words]).items.every(isKnown));
  const unplaced = [
    ...all.map(({ name, role }) => !role && isHint(name) && `a box that says "${name}", in place of a room's name`),
    // An arrow that is nowhere near a room belongs to a compass or a key.
    ...tried.map(
      ({ arrow, link }) => !link && nameAt(arrow) && `an arrow at ${nameAt(arrow)}, which joins no two rooms`,
    ),
    ...[...rooms].map(([box, { name }]) => !linked.has(box) && `${name}, which no arrow joins to a room`),
    // These words may be rules that the map does not hold.
    ...[
      ...tried.flatMap(({ arrow, link }) => (link ? arrow.labels.filter(isNoDirection) : [])),
      ...[...kept.values()].flatMap(({ remarks }) => remarks).filter(isRule),
      ...drawing.shapes.flatMap((shape) => (kept.has(boxOf(shape) as Shape) ? [] : shape.lines)).filter(bearsOnMap),
    ].map((words) => `the words "${words.replaceAll('[', '(')}"`),
  ];
  return { rooms: all, unplaced: [...new Set(unplaced.flatMap((each) => each || []))] };
}

/** A name that was broken to fit its box: its second line is only the word "Room", or comes before the item's own line. */
function unwrapped(lines: readonly string[]): readonly string[] {
  const [first = '', second = '', ...rest] = lines;
  const isPlain = /^[\p{L}'’ ]+$/u.test(first + second) && !/start|vill|boss|item/i.test(first + second);
  const goesOn = /^(?:\S+ )?room$/i.test(second) ? !/room$/i.test(first) : /^(?:\((?!end)|item)/i.test(rest[0] ?? '');
  return isPlain && goesOn && `${first} ${second}`.split(' ').length <= 4 ? [`${first} ${second}`, ...rest] : lines;
}

function isRule(words: string): boolean {
  return LOCK.test(words) || CONDITION.test(words);
}

/** "Room 3" may be a student's own name for a room. */
function isHint(name: string): boolean {
  return isPlaceholder(name) && !/\d/.test(name);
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
  const isMarked = isStart || isVillain;
  const hasRole = isMarked || remarks.some((remark) => LAST_ROOM.test(remark));
  const role = hasRole ? ({ name: isStart ? 'start' : 'villain', isGuess: !isMarked } as const) : undefined;
  const guess = items.length > 0 || role ? [] : remarks.filter((it) => isName(it) && !isRule(it)).slice(-1);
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
