/** Finds the map that a program keeps as data, among the values that it has built: records that name each other under directions. */
import {
  Collection,
  HeapObject,
  PyDict,
  PySet,
  PyTuple,
  type PyValue,
  type Scope,
} from '../../python/machine/values.js';
import { groupBy } from '../../world/lists.js';
import { type Cell, cellsOf, isObject, NAME_KEY, nameIn, reachedFrom } from './values.js';
import { directionIn, misspeltDirection, suggestsItems, suggestsVillain } from './words.js';

/** The rooms of a map, by name. */
export interface Table {
  /** The variable or the attribute that holds it. Absent when the rooms are objects that nothing gathers. */
  readonly name: string | undefined;
  readonly rooms: ReadonlyMap<string, TableRoom>;
  /** The name of the room that a key or a record stands for. */
  readonly names: Map<PyValue, string>;
}

/** One room as it is written down. */
export interface TableRoom {
  readonly name: string;
  /** What the room is filed under. */
  readonly key: PyValue;
  readonly record: PyValue;
  readonly exits: readonly TableExit[];
  /** The texts beside it, in its record or in other dicts about rooms, that may be its items. */
  readonly beside: Beside[];
}

/** One exit as it is written down. */
export interface TableExit {
  /** What the player has to name. For a list of neighbours, it is the neighbour. */
  readonly key: string;
  readonly direction: string;
  readonly to: string;
  /** The key of the room's record that it is nested under. */
  readonly under: string | undefined;
  readonly cell: Cell;
}

/** A text that is written beside a room. Those of one `field` are alike. */
export interface Beside {
  readonly name: string;
  readonly field: string;
  readonly cell: Cell;
}

const DEEPEST = 5;
const LONGEST_NAME = 70;
const MOST_TABLES = 3;

const wordOf = ({ key }: Cell): string | undefined => (typeof key === 'string' ? key : undefined);

/** What may be the map, the likeliest first. Of two that are as good, the later one counts. */
export function tablesIn(scopes: readonly Scope[]): Table[] {
  const cells = [
    ...new Map(
      reachedFrom(scopes, DEEPEST)
        .reverse()
        .map(({ cell }) => [cell.value, cell]),
    ).values(),
  ];
  const holders = cells.filter(
    ({ value }) => value instanceof PyDict || (value instanceof Collection && !(value instanceof PySet)),
  );
  const objects = cells
    .map(({ value }) => value)
    .filter(isObject)
    .sort((a, b) => a.serial - b.serial);
  const tables = [
    ...holders.flatMap((cell) => {
      const entries = cellsOf(cell.value);
      return entries.some(({ value }) => value instanceof HeapObject) ? tableOf(wordOf(cell) ?? 'rooms', entries) : [];
    }),
    ...groupBy(objects, ({ type }) => type.mro.at(-2)).map((same) =>
      tableOf(
        undefined,
        same.map((value) => ({ key: value, value })),
      ),
    ),
  ];
  return tables
    .map((table) => ({ table, score: scoreOf(table) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_TABLES)
    .map(({ table }) => withBesides(table, holders));
}

/** How much a table looks like a map. Exits under other words than directions need more of them to convince. */
function scoreOf({ name, rooms }: Table): number {
  const exits = [...rooms.values()].flatMap((room) => room.exits);
  const joining = exits.filter(({ to }) => rooms.has(to));
  const compass = exits.filter(({ key }) => directionIn(key));
  const isMap =
    compass.length > 0
      ? joining.length > 0 ||
        (name !== undefined && rooms.size <= compass.length && compass.some(({ key }) => key.length > 3))
      : joining.length >= Math.max(4, rooms.size);
  return isMap && rooms.size >= 2 ? joining.length * 2 + compass.length : 0;
}

function tableOf(name: string | undefined, entries: readonly Pick<Cell, 'key' | 'value'>[]): Table {
  const own = entries.map(({ key, value }) => {
    const isNamed = isObject(value) || cellsOf(value).some((cell) => NAME_KEY.test(wordOf(cell) ?? ''));
    return typeof key === 'string' ? key : ((isNamed ? nameIn(value) : undefined) ?? nameIn(key) ?? '');
  });
  const taken = new Set<string>();
  const named = entries.map((entry, at) => {
    const room = own[at] && !taken.has(own[at]) ? own[at] : `${own[at] || 'room'} ${at + 1}`;
    taken.add(room);
    return { key: entry.key, record: entry.value, name: room };
  });
  const names = new Map<PyValue, string>(named.map((room) => [room.key, room.name]));
  for (const room of named) if (room.record instanceof HeapObject) names.set(room.record, room.name);
  for (const room of named) if (typeof room.key !== 'string') names.set(room.name, room.name);
  const rooms = named.map((room) => ({ ...room, exits: exitsOf(room.record, room.name, names), beside: [] }));
  return { name, names, rooms: new Map(rooms.map((room) => [room.name, room])) };
}

function exitsOf(record: PyValue, room: string, names: Table['names'], under?: string): TableExit[] {
  return cellsOf(record).flatMap((outer): TableExit[] => {
    const word = wordOf(outer);
    const direction = word && (directionIn(word) ?? (names.has(outer.value) ? misspeltDirection(word) : undefined));
    // An exit may be a record of its own, such as `{'to': 'Attic', 'locked': True}`.
    const isRecord = direction && !names.has(outer.value);
    const cell =
      (isRecord && cellsOf(outer.value).find(({ value }) => typeof value !== 'number' && names.has(value))) || outer;
    const { value } = cell;
    const to =
      typeof value === 'number' && !direction
        ? undefined
        : (names.get(value) ?? (direction ? undefinedRoom(value) : undefined));
    if (to === undefined) {
      const isNested = under === undefined && !isObject(value) && !suggestsItems(word ?? '');
      return isNested ? exitsOf(value, room, names, word ?? '') : [];
    }
    const isOther =
      to === room || suggestsItems(word ?? '') || suggestsVillain(word ?? '') || NAME_KEY.test(word ?? '');
    if (!direction && isOther) return [];
    return [{ key: word ?? to, direction: direction || (word ?? to).toLowerCase(), to, under, cell }];
  });
}

/** A text under a direction names a room, unless it is a placeholder or a sentence about a wall. */
function undefinedRoom(value: PyValue): string | undefined {
  const isName =
    typeof value === 'string' &&
    value.length <= 45 &&
    !/^\W*$|[.!]$|^(none|wall|null|blocked|n\/a|nothing)$/i.test(value);
  return isName ? value : undefined;
}

function withBesides(table: Table, holders: readonly Cell[]): Table {
  const { rooms, names } = table;
  const add = (room: TableRoom | undefined, field: string, cell: Cell, depth = 0): void => {
    const [word, { value }] = [wordOf(cell), cell];
    if (!room || (word && word.length > 1 && directionIn(word)) || (value instanceof HeapObject && names.has(value)))
      return;
    if (typeof value === 'string' && value.length <= LONGEST_NAME)
      room.beside.push({
        name: value,
        field: depth > 0 && (word || cell.owner instanceof PyTuple) ? `${field}.${cell.key}` : field,
        cell,
      });
    if (depth > 0 && word && word.length <= LONGEST_NAME)
      room.beside.push({ name: word, field: `${field} keys`, cell });
    if (depth < 2) for (const inner of cellsOf(value).slice(0, 30)) add(room, field, inner, depth + 1);
  };
  for (const room of rooms.values()) for (const cell of cellsOf(room.record)) add(room, String(cell.key), cell);
  for (const holder of holders.filter(({ value }) => value instanceof PyDict && !names.has(value))) {
    for (const cell of cellsOf(holder.value)) {
      const [word, field] = [wordOf(cell), `#${wordOf(holder)}`];
      if (names.has(cell.key)) add(rooms.get(names.get(cell.key) as string), field, cell);
      else if (word && !directionIn(word)) {
        const place = [cell, ...cellsOf(cell.value)].find(({ value }) => typeof value === 'string' && rooms.has(value));
        rooms.get(place?.value as string)?.beside.push({ name: word, field: `${field} keys`, cell });
      }
    }
  }
  return table;
}
