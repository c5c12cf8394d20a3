/** The author's map of a world: everything that is in it at the start, with its locks, endings and holes. */
import { type Condition, conditionText, roomsWhere, type Test } from '../../world/condition.js';
import type { Finding } from '../../world/finding.js';
import { addTo, intersection, type SomeOrAll, union } from '../../world/lists.js';
import type { Effect } from '../../world/rule.js';
import { allEffects, allRules, type PlacedRule, thingsMovedBy } from '../../world/walk.js';
import { type Exit, isPortable, PLAYER, type Room, type Thing, type World } from '../../world/world.js';
import type { Names } from '../names.js';
import { markHoles, type Numbering } from './holes.js';
import { placeRooms } from './place.js';
import { isOneWay, type Note, oneWayLink, type Plan, startsFirst, THING_SIGNS, thingNote } from './plan.js';
import { addNote, markRoute, type Route, type Sketch, startSketch } from './sketch.js';

/** What to draw on top of the world itself. */
export interface Overlays {
  readonly findings?: readonly Finding[];
  readonly route?: Route;
}

/** A box lists at most this many things, so that one storeroom does not stretch its whole row. */
const MOST_THINGS = 8;

/** Stands before a thing that is in or on another. */
const INSIDE = '›';

const ENDINGS = {
  win: { text: '★ win', tone: 'win' },
  lose: { text: '✗ lose', tone: 'danger' },
  reset: { text: '↺ reset', tone: 'danger' },
} as const;

/** The plan of a whole world. */
export function worldPlan(world: World, { findings = [], route }: Overlays = {}, numberOf?: Numbering): Plan {
  const sketch = startSketch(world);
  markStartsAndDarkness(sketch);
  listThings(sketch);
  markLocks(sketch);
  markRules(sketch);
  markHoles(sketch, findings, numberOf);
  if (route) markRoute(sketch, route);
  const { boxes, links, legend } = sketch;
  const cells = placeRooms(startsFirst(world), links);
  return { title: world.title, boxes: [...boxes.values()], links, cells, key: keyOf(sketch), legend };
}

function markStartsAndDarkness({ world, boxes, legend }: Sketch): void {
  const startsAnywhere = world.rooms.length > 1 && new Set(world.starts).size === world.rooms.length;
  if (startsAnywhere) legend.push({ text: 'Play starts in any room.', tone: 'start' });
  for (const id of startsAnywhere ? [] : world.starts) {
    const box = boxes.get(id);
    if (!box) continue;
    box.frame = 'start';
    addNote(box.notes, { text: 'start', tone: 'start' });
  }
  for (const { id, dark } of world.rooms) {
    if (dark) boxes.get(id)?.notes.push({ text: dark === true ? 'dark' : 'dark at times', tone: 'quiet' });
  }
}

function listThings({ world, boxes, legend }: Sketch): void {
  const byPlace = new Map<string, Thing[]>();
  for (const thing of world.things) if (thing.place !== undefined) addTo(byPlace, thing.place, thing);
  const notesFor = (thing: Thing, depth = 0): Note[] => {
    const inside = depth > 0 && { text: `${INSIDE.repeat(depth)} ${thing.name}`, sign: INSIDE };
    const note = { ...thingNote(thing), ...inside };
    const contents = thing.holds ? (byPlace.get(thing.id) ?? []) : [];
    const shown = thing.closure === 'locked' ? { ...note, text: `${note.text} (locked)` } : note;
    return [shown, ...contents.flatMap((each) => notesFor(each, depth + 1))];
  };
  const notesAt = (place: string): Note[] => (byPlace.get(place) ?? []).flatMap((thing) => notesFor(thing));

  for (const { id } of world.rooms) {
    const notes = notesAt(id);
    const more: Note = { text: `and ${notes.length - MOST_THINGS + 1} more`, tone: 'quiet' };
    boxes.get(id)?.notes.push(...(notes.length > MOST_THINGS ? [...notes.slice(0, MOST_THINGS - 1), more] : notes));
  }
  for (const { name, route = [] } of world.things.filter((thing) => thing.route)) {
    const stops = route.map((id) => boxes.get(id)?.name);
    legend.push({ text: `Route of ${name}: ${stops.join(', ')}`, tone: 'plain' });
  }
  const carried = notesAt(PLAYER).map(({ text }) => text);
  if (carried.length > 0) legend.push({ text: `Carried at the start: ${carried.join(', ')}`, tone: 'plain' });
}

/** Each distinct lock gets a letter, which stands on its exits and is explained in the legend. */
function markLocks(sketch: Sketch): void {
  const signs = new Map<string, string>();
  const monsters = sketch.world.things.filter(({ monster }) => monster);
  for (const room of sketch.world.rooms) {
    for (const exit of room.exits) {
      const reason = obstacles(sketch, monsters, room, exit).join('; ');
      const found = sketch.exit(room.id, exit.direction);
      if (!reason || !found) continue;
      const sign = signs.get(reason) ?? `#${letters(signs.size)}`;
      if (!signs.has(reason)) sketch.legend.push({ text: `${sign} ${reason}`, tone: 'lock' });
      signs.set(reason, sign);
      // A door stands in both directions, and is marked once.
      const isMarked = [found.link.from, found.link.to].some((end) => end?.marks.some(({ text }) => text === sign));
      if (!isMarked || exit.door === undefined) found.end.marks.push({ text: sign, tone: 'lock' });
    }
  }
}

function obstacles({ world, names }: Sketch, monsters: readonly Thing[], room: Room, exit: Exit): string[] {
  const door = exit.door === undefined ? undefined : names.thing(exit.door);
  const keys = door ? world.things.filter(({ unlocks }) => unlocks?.includes(door.id)).map(({ name }) => name) : [];
  const guards = monsters.filter(({ place, monster }) => place === room.id && monster?.bars.includes(exit.direction));
  return [
    ...(door
      ? [`${door.name}, ${door.closure ?? 'open'}${keys.length > 0 ? ` (key: ${keys.join(' or ')})` : ''}`]
      : []),
    ...(exit.condition ? [`${exit.hidden ? 'hidden, and there ' : ''}only if ${conditionText(exit.condition)}`] : []),
    ...guards.map(({ name }) => `barred by ${name}`),
  ];
}

/** Counts a, b, … z, aa, ab. */
function letters(index: number): string {
  return (index < 26 ? '' : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(97 + (index % 26));
}

function markRules({ world, names, boxes, links, legend }: Sketch): void {
  const drawn = new Set<string>();
  for (const { effect, cause, rooms } of sitesOf(world, names)) {
    if (effect.kind === 'move') {
      if (!rooms) addNote(boxes.get(effect.place)?.notes ?? [], { text: `from anywhere: ${cause}`, tone: 'quiet' });
      for (const room of rooms ?? []) {
        const move = [room, cause, effect.place].join('\n');
        if (drawn.has(move) || !boxes.has(room) || !boxes.has(effect.place)) continue;
        drawn.add(move);
        links.push({ ...oneWayLink(room, cause, effect.place), byRule: true });
      }
    } else if (effect.kind === 'win' || effect.kind === 'lose' || effect.kind === 'reset') {
      const ending = ENDINGS[effect.kind];
      if (!rooms) addNote(legend, { ...ending, text: `${ending.text} (any room): ${cause}` });
      for (const room of rooms ?? []) addNote(boxes.get(room)?.notes ?? [], ending);
    }
  }
}

/** Explains only the signs that this map uses. */
function keyOf({ boxes, links }: Sketch): Note[] {
  const notes = [...boxes.values()].flatMap((box) => box.notes);
  const marks = links.flatMap(({ from, to }) => [...from.marks, ...(to?.marks ?? [])]);
  const signs = new Set([...notes, ...marks].map(({ sign }) => sign));
  const things = Object.entries(THING_SIGNS).filter(([, sign]) => signs.has(sign));
  const entries = [
    ...things.map(([kind, sign]) => `${sign} ${kind}`),
    signs.has(INSIDE) && `${INSIDE} in or on the thing above`,
    links.some((link) => isOneWay(link) && !link.byRule) && '─► one way',
    links.some(({ byRule }) => byRule) && '┈► moved by a rule',
    marks.some(({ tone }) => tone === 'lock') && '# locked or shut',
    signs.has('!') && '! hole',
  ];
  return entries.flatMap((text) => (text ? [{ text, tone: 'quiet' }] : []));
}

/** An effect that belongs on the map. */
interface Site {
  readonly effect: Effect;
  /** The command or the event that brings it about. */
  readonly cause: string;
  /** Absent when it can happen anywhere, as far as can be told. */
  readonly rooms?: Rooms;
}

type Rooms = SomeOrAll<string>;

/** Every move of the player, win, loss and reset in the rules. Where each can happen is worked out without playing. */
function sitesOf(world: World, names: Names): Site[] {
  const homeOf = homeFinder(world, names);
  const fromRules = allRules(world).flatMap((placed) => {
    const { cause, rooms } = triggerOf(placed, names, homeOf);
    return sitesIn(placed.rule.effects, cause, narrowed(rooms, placed.rule.condition, homeOf), homeOf);
  });
  const fromGreetings = world.menus.flatMap(({ greeting, character }) =>
    sitesIn(greeting, `talk to ${names.of(character)}`, homeOf(character), homeOf),
  );
  return [...fromRules, ...fromGreetings];
}

/** The room of a thing that can never leave it. */
function homeFinder(world: World, names: Names): (thing: string) => Rooms {
  const moved = new Set(allEffects(world).flatMap((effect) => (effect.kind === 'remove' ? [] : thingsMovedBy(effect))));
  return (id) => {
    const thing = names.thing(id);
    if (!thing || isPortable(thing) || moved.has(id)) return undefined;
    const isHome = (room: World['rooms'][number]): boolean =>
      room.id === thing.place || room.exits.some(({ door }) => door === id);
    const rooms = world.rooms.filter(isHome).map((room) => room.id);
    return rooms.length > 0 ? new Set(rooms) : undefined;
  };
}

function triggerOf(placed: PlacedRule, names: Names, homeOf: (id: string) => Rooms): Omit<Site, 'effect'> {
  switch (placed.on) {
    case 'enter':
      return { cause: 'on entering', rooms: new Set([placed.room.id]) };
    case 'every-turn':
      return { cause: placed.rule.condition ? `when ${conditionText(placed.rule.condition)}` : 'after a turn' };
    case 'choice':
      return { cause: `talk to ${names.of(placed.menu.character)}`, rooms: homeOf(placed.menu.character) };
    case 'defeat':
      return { cause: `defeat ${placed.monster.name}`, rooms: homeOf(placed.monster.id) };
    case 'command': {
      const [command] = placed.rule.commands;
      if (command === undefined) return { cause: placed.rule.wildcard?.verb ?? 'any action' };
      const roomsFor = (words: string): Rooms => intersection(names.neededBy(words).map(({ id }) => homeOf(id)));
      return { cause: command, rooms: union(placed.rule.commands.map(roomsFor)) };
    }
  }
}

const BY_CHANCE = ', by chance';

function sitesIn(effects: readonly Effect[], cause: string, rooms: Rooms, homeOf: (id: string) => Rooms): Site[] {
  return effects.flatMap((effect): Site[] => {
    if (effect.kind === 'if') {
      return [
        ...sitesIn(effect.whenTrue, cause, narrowed(rooms, effect.condition, homeOf), homeOf),
        ...sitesIn(effect.whenFalse, cause, rooms, homeOf),
      ];
    }
    if (effect.kind === 'chance')
      return sitesIn(effect.branches.flat(), cause.endsWith(BY_CHANCE) ? cause : cause + BY_CHANCE, rooms, homeOf);
    const isShown = effect.kind === 'move' ? effect.thing === PLAYER : ['win', 'lose', 'reset'].includes(effect.kind);
    return isShown ? [{ effect, cause, rooms }] : [];
  });
}

/** Those of `rooms` in which the condition can hold. */
function narrowed(rooms: Rooms, condition: Condition | undefined, homeOf: (id: string) => Rooms): Rooms {
  const ofTest = (test: Test): Rooms =>
    test.kind === 'at' ? new Set([test.room]) : test.kind === 'here' ? homeOf(test.thing) : undefined;
  return intersection([rooms, roomsWhere(condition, ofTest)]);
}
