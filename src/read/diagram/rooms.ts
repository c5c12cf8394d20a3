/** Makes rooms of a drawing's boxes: their names, their items, the start and the villain, and their exits. */
import { addTo } from '../../world/lists.js';
import { isName, isPlaceholder, type Label, readLabel } from '../label.js';
import { distanceTo, nearestOf, pointIn } from './geometry.js';
import { directionsIn, linkOf, REACH, wallLinks, waysOf, writeBeside } from './links.js';
import type { DrawnRoom } from './listing.js';
import type { Drawing, Shape } from './shapes.js';

/** A page read as a map, and what on it could not be placed. */
export interface DrawnMap {
  readonly rooms: readonly DrawnRoom[];
  readonly unplaced: readonly string[];
}

/** A shape that holds more than this many boxes is a frame around the map. A room may hold a box or two of text. */
const MOST_INSIDE = 2;

/** The map on a page. It has no rooms if the page has none that the student has named. */
export function mapOf(drawing: Drawing): DrawnMap {
  const { texts, boxOf, loose } = findBoxes(drawing);
  const labels = new Map([...texts].map(([box, lines]) => [box, readLabel(lines)]));
  const boxes = [...labels].flatMap(([box, { name }]) => (isName(name) ? box : []));
  const named = (shape: Shape | undefined): Shape | undefined => boxes.find((box) => box === boxOf(shape));
  const tried = drawing.arrows.map((arrow) => ({ arrow, link: linkOf(arrow, boxes, named) }));
  const drawn = tried.flatMap(({ link }) => link ?? []);
  const links = drawn.length > 0 ? drawn : wallLinks(boxes);
  for (const text of loose) writeBeside(text, links);

  const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
  const rooms = new Map<Shape, DrawnRoom>();
  const usesKeys = [...labels.values()].filter(({ items }) => items.length > 0).length > 1;
  for (const [box, label] of labels) {
    const isLikeRoom =
      label.items.length > 0 || [...linked].some((it) => it.width === box.width && it.height === box.height);
    if (boxes.includes(box) && (linked.has(box) || isLikeRoom || links.length === 0))
      rooms.set(box, roomOf(label, usesKeys));
  }
  const all = [...rooms.values()];
  if (all.every(({ name, items }) => isPlaceholder(name) && items.length === 0)) return { rooms: [], unplaced: [] };

  for (const { from, to, ...way } of waysOf(links, boxes)) {
    rooms.get(from)?.exits.push({ ...way, to: rooms.get(to) as DrawnRoom });
  }
  const asides = [...loose, ...[...texts.keys()].filter((box) => !rooms.has(box))];
  for (const aside of asides) furnishNearest(aside, rooms, usesKeys);
  guessRoles(
    all,
    [...rooms].flatMap(([box, room]) => (usesKeys && labels.get(box)?.remarks.length ? room : [])),
  );
  tellApart(all);

  // An arrow that is nowhere near a room belongs to a compass or a key.
  const strays = tried.flatMap(({ arrow: { from, to, labels: said }, link }) => {
    const isNear = (box: Shape): boolean =>
      [from, to].some(({ shape, point }) => boxOf(shape) === box || (point && distanceTo(box, point) <= REACH));
    const name = rooms.get([...rooms.keys()].find(isNear) as Shape)?.name;
    if (!link) return name ? `an arrow at ${name}, which joins it to no other room` : [];
    // Other words on an arrow may tell of a lock.
    const words = said.find((label) => directionsIn(label).length === 0 && /\p{L}/u.test(label));
    return words ? `"${words.replaceAll('[', '(')}", on an arrow at ${name}` : [];
  });
  const alone = all.flatMap(({ name, exits }) => (exits.length === 0 ? `${name}, which no arrow joins to a room` : []));
  return { rooms: all, unplaced: [...strays, ...alone] };
}

/** The outermost boxes, from the top left, each with all the text that lies on it; and the text that lies on none. */
function findBoxes({ shapes, arrows }: Drawing) {
  const attached = new Set(arrows.flatMap(({ from, to }) => [from.shape, to.shape]));
  const isDirection = ({ lines }: Shape): boolean => directionsIn(lines.join(' ')).length > 0;
  const holds = (outer: Shape, inner: Shape): boolean =>
    outer.width * outer.height > inner.width * inner.height && distanceTo(outer, pointIn(inner)) === 0;
  const solid = shapes.filter(
    (it) => !isDirection(it) && it.kind !== 'note' && (it.kind !== 'text' || attached.has(it)),
  );
  const isFrame = (box: Shape): boolean =>
    solid.filter((it) => it.kind === 'box' && holds(box, it)).length > MOST_INSIDE;
  const candidates = solid.filter((box) => !isFrame(box));
  const outermost = candidates.filter((box) => !candidates.some((other) => holds(other, box)));

  const homes = new Map<Shape | undefined, Shape>();
  const texts = new Map<Shape, string[]>();
  const loose: Shape[] = [];
  for (const shape of shapes.toSorted((a, b) => a.y - b.y || a.x - b.x)) {
    const home = isDirection(shape) ? undefined : outermost.find((box) => box === shape || holds(box, shape));
    if (home) homes.set(shape, home);
    else if (shape.kind !== 'note') loose.push(shape);
    for (const line of home ? shape.lines : []) addTo(texts, home, line);
  }
  return { texts, loose, boxOf: (shape: Shape | undefined) => homes.get(shape) };
}

/** Where no box says "Item:", a second line is taken for the item. */
function roomOf({ name, isStart, isVillain, items, remarks }: Label, usesKeys: boolean): DrawnRoom {
  const role = isStart || isVillain ? ({ name: isStart ? 'start' : 'villain', isGuess: false } as const) : undefined;
  const guess = items.length > 0 || role || usesKeys ? [] : remarks.filter(isName).slice(-1);
  const listed = [...items, ...guess].map(
    (item) => ({ name: item, guessed: items[0] ? undefined : 'guessed' }) as const,
  );
  return { name, role, items: listed, exits: [] };
}

/** A few words beside a room are taken to be about that room. */
function furnishNearest(aside: Shape, rooms: ReadonlyMap<Shape, DrawnRoom>, usesKeys: boolean): void {
  const room = rooms.get(nearestOf([...rooms.keys()], (box) => distanceTo(box, pointIn(aside)), REACH) as Shape);
  if (!room || room.role || room.items.length > 0 || directionsIn(aside.lines.join(' ')).length > 0) return;
  const { role, items } = roomOf(readLabel([room.name, ...aside.lines]), usesKeys || /\bmap\b/i.test(`${aside.lines}`));
  room.role = role && { ...role, isGuess: true };
  room.items.push(...items.map(({ name }) => ({ name, guessed: 'room guessed' }) as const));
}

/** Only the start and the villain's room have no item. `remarked` are the rooms that name something that is no item. */
function guessRoles(rooms: readonly DrawnRoom[], remarked: readonly DrawnRoom[]): void {
  const guess = (name: 'start' | 'villain', among: readonly DrawnRoom[]): void => {
    const [room, another] = among.filter(({ role, items }) => !role && items.length === 0);
    if (room && !another && !rooms.some(({ role }) => role?.name === name)) room.role = { name, isGuess: true };
  };
  guess('villain', remarked);
  guess('start', rooms);
  guess('villain', rooms);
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
