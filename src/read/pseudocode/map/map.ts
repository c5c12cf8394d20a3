/** A design's map: the facts read from a listing or from blocks, and the rooms that they make once names are matched up. */
import type { ExitGuess } from '../../../world/draft.js';
import { byPlace } from '../../../world/source.js';
import { LISTING_TITLE } from '../../diagram/listing.js';
import type { Line } from '../parse/lines.js';
import type { DesignStep } from '../parse/steps.js';
import { directionNamed, nameKey } from '../parse/words.js';

/** A name, and the line that it is on. */
export interface Mention {
  readonly name: string;
  readonly line: Line;
  readonly isGuess?: boolean;
  /** It comes from a drawing, where a box is a room even if no exit leads to it. */
  readonly isDrawn?: boolean;
}

/** One exit. Its `line` is the one that names where it leads. */
export interface ExitFact {
  readonly room: string;
  /** As written. */
  readonly direction: string;
  /** Absent when going that way just ends the game. */
  readonly to: string | undefined;
  readonly needs?: readonly string[] | undefined;
  readonly line: Line;
  /** The branch that tests for the direction, if the exit is written as one. */
  readonly branch?: DesignStep | undefined;
  /** Set for each exit of a drawing. */
  readonly guessed?: readonly ExitGuess[];
}

/** One item, in its room. `step` adds it to the inventory, unless a table lists it. */
export interface ItemFact extends Mention {
  readonly room: string;
  readonly step?: DesignStep;
  /** It is called an item where a villain would be called a villain. */
  readonly isItem?: boolean;
}

/** A branch that refuses some directions from a room while an item is not held. */
interface LockFact {
  readonly room: string;
  readonly item: string;
  readonly branch: DesignStep;
}

/** Everything that one way of reading found. */
export interface MapFacts {
  /** Each place that defines a room. One room may be defined twice: once for moving and once for items. */
  readonly rooms: Mention[];
  exits: ExitFact[];
  readonly items: ItemFact[];
  readonly locks: LockFact[];
  /** Rooms that a table marks as the start, and as the villain's. */
  readonly starts: Mention[];
  readonly villains: Mention[];
  /** Lines that belong to the map and were not understood. */
  readonly unclear: Line[];
}

/** Facts to add to. */
export function noFacts(): MapFacts {
  return { rooms: [], exits: [], items: [], locks: [], starts: [], villains: [], unclear: [] };
}

/** A copy that can be added to without changing the first. */
export function copyOf({ rooms, exits, items, locks, starts, villains, unclear }: MapFacts): MapFacts {
  const lists = { rooms: [...rooms], exits: [...exits], items: [...items], locks: [...locks] };
  return { ...lists, starts: [...starts], villains: [...villains], unclear: [...unclear] };
}

/** The blocks that stand for rooms, each with its room's name. */
export type RoomBlocks = ReadonlyMap<DesignStep, string>;

/** A room, with its exits by direction and its items by key. */
export interface Room extends Mention {
  readonly exits: Map<string, ExitFact>;
  readonly items: Map<string, ItemFact>;
}

/** The map of a design. A design with no map has one with no rooms. */
export interface GameMap {
  readonly rooms: readonly Room[];
  readonly blocks: RoomBlocks;
  /** The room that a name means, however it is spelt. */
  readonly roomCalled: (name: string) => Room | undefined;
  /** The name of that room, or else of a room that an exit leads to and nothing defines. */
  readonly placeCalled: (name: string) => string | undefined;
  /** The name of every item, by key. */
  readonly items: ReadonlyMap<string, string>;
  readonly facts: MapFacts;
  /** Lines that belong to the map and were not understood. */
  readonly unclear: readonly Line[];
  readonly isComplete: boolean;
  /** Its rooms come from a drawing, and not from the logic. */
  readonly isDrawn: boolean;
  /** The design has a drawing, even if the logic spells out the map as well. */
  readonly hasDrawing: boolean;
}

const NO_MAP = {
  rooms: [],
  roomCalled: () => undefined,
  placeCalled: () => undefined,
  unclear: [],
  isComplete: false,
  isDrawn: false,
  hasDrawing: false,
};

/** A design may spell out a room or two, and leave the rest to the reader. */
const AND_SO_ON =
  /\b(?:other|remaining|rest of the|each of the) rooms\b|\band so on\b|^etc\b|\bfor (?:each|every|all) rooms?\b/i;

/** The map that `facts` describe. `slips` are the lines of exits that are written down but never happen. */
export function buildMap(
  facts: MapFacts,
  blocks: RoomBlocks,
  lines: readonly Line[],
  slips: ReadonlySet<Line>,
): GameMap {
  const byKey = defineRooms(facts);
  const roomCalled = (name: string): Room | undefined =>
    byKey.get(nameKey(name)) ?? byKey.get(`${nameKey(name)}room`) ?? byKey.get(nameKey(name).replace(/room$/, ''));
  const clashes = furnish(facts, roomCalled, slips);

  const rooms = [...byKey.values()];
  const items = new Map(facts.items.map(({ name }) => [nameKey(name), name]));
  const destinations = new Map(facts.exits.filter(leadsToRoom).map(({ to = '' }) => [nameKey(to), to]));
  const missing = [...destinations.keys()].filter((name) => !roomCalled(name)).length;
  const mapped = rooms.filter(({ exits }) => exits.size > 0).length;
  if (destinations.size === 0 || (mapped < 2 && !(missing === 0 && isTabled(facts)))) {
    return { ...NO_MAP, blocks, items, facts };
  }

  const placeCalled = (name: string): string | undefined => roomCalled(name)?.name ?? destinations.get(nameKey(name));
  const unclear = [...facts.unclear, ...clashes];
  const isSample = missing > mapped || (missing > 0 && lines.some(({ text }) => AND_SO_ON.test(text)));
  const isDrawn = rooms.some((room) => room.isDrawn);
  const isComplete = unclear.length === 0 && !isSample;
  const hasDrawing = lines.some(({ text }) => text === LISTING_TITLE);
  return { rooms, blocks, roomCalled, placeCalled, items, facts, unclear, isComplete, isDrawn, hasDrawing };
}

/** Puts each exit, lock and item in its room. Returns the lines of exits that contradict an earlier one. */
function furnish(facts: MapFacts, roomCalled: GameMap['roomCalled'], slips: ReadonlySet<Line>): Line[] {
  const clashes: Line[] = [];
  for (const exit of facts.exits.filter(({ line }) => !slips.has(line))) {
    const exits = roomCalled(exit.room)?.exits;
    const direction = directionNamed(exit.direction);
    const earlier = exits?.get(direction);
    if (!earlier) exits?.set(direction, exit);
    else if (nameKey(earlier.to ?? '') !== nameKey(exit.to ?? '')) clashes.push(exit.line);
  }
  for (const { room, item, branch } of facts.locks) {
    const exits = roomCalled(room)?.exits;
    for (const direction of branch.directions.map(directionNamed)) {
      const exit = exits?.get(direction);
      if (exit && !exit.needs?.includes(item)) exits?.set(direction, { ...exit, needs: [...(exit.needs ?? []), item] });
    }
  }
  for (const item of facts.items) {
    const items = roomCalled(item.room)?.items;
    if (!items?.has(nameKey(item.name))) items?.set(nameKey(item.name), item);
  }
  return clashes;
}

function isTabled(facts: MapFacts): boolean {
  return facts.exits.every(({ branch }) => !branch);
}

/** The name given to the place beyond an exit that decides the game without naming a room. */
export function placeBeyond(room: string, direction: string): string {
  return `the ending ${direction.toLowerCase()} of ${room}`;
}

/** Whether an exit leads to a room, as opposed to an ending. */
export function leadsToRoom({ room, direction, to }: ExitFact): boolean {
  return to !== undefined && to !== placeBeyond(room, direction);
}

/** A name that no exit leaves or reaches is a heading or a stray test, not a room. */
function defineRooms(facts: MapFacts): Map<string, Room> {
  const bare = (name: string): string => nameKey(name).replace(/room$/, '');
  const joined = new Set(facts.exits.flatMap(({ room, to }) => [bare(room), bare(to ?? room)]));
  const stocked = new Set(facts.items.map(({ room }) => bare(room)));
  const withExits = new Set(facts.exits.map(({ room }) => nameKey(room)));
  const rooms = new Map<string, Room>();
  const mentions = facts.rooms.toSorted(
    (a, b) => Number(!a.isDrawn) - Number(!b.isDrawn) || byPlace(a.line.at, b.line.at),
  );
  for (const { name, line, isDrawn } of mentions) {
    const key = nameKey(name);
    const isAlias = !withExits.has(key) && (withExits.has(`${key}room`) || withExits.has(bare(name)));
    const isRoom = isDrawn || (!isAlias && (joined.has(bare(name)) || stocked.has(bare(name))));
    if (isRoom && !rooms.has(key)) rooms.set(key, { name, line, isDrawn, exits: new Map(), items: new Map() });
  }
  return rooms;
}

/** The room blocks of the rooms that are on the map, in order. */
export function mappedBlocks(map: GameMap): [DesignStep, Room][] {
  return [...map.blocks].flatMap(([block, name]): [DesignStep, Room][] => {
    const room = map.roomCalled(name);
    return room ? [[block, room]] : [];
  });
}

/** Whether the map is written as a branch for each exit, and not as a table. */
export function hasBranchedExits({ rooms, facts }: GameMap): boolean {
  return rooms.length > 0 && !isTabled(facts);
}
