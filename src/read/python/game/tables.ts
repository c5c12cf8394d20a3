/** Finds the map that a draft writes down as data, by its shape: records that name each other under directions. */
import { type Box, type Entry, entriesOf, isBox, isKeyed, textOf, UNKNOWN, type Value } from '../logic/values.js';
import type { Span } from '../syntax/tree.js';
import { directionIn, isPlaceholder, misspeltDirection, suggestsItems, suggestsVillain } from '../words.js';

/** The rooms of a map, by name. */
export interface Table {
  /** Absent when the rooms are objects that nothing gathers. */
  readonly box: Box | undefined;
  readonly rooms: ReadonlyMap<string, TableRoom>;
}

/** One room as it is written down. */
export interface TableRoom {
  readonly name: string;
  /** What the room is filed under. */
  readonly key: Value;
  readonly record: Value;
  readonly at: Span;
  readonly exits: readonly TableExit[];
}

/** One exit as it is written down. */
export interface TableExit {
  /** What the player has to name. For a list of neighbours, it is the neighbour. */
  readonly key: string;
  readonly direction: string;
  readonly to: string;
  /** The key of the room's record that it is nested under. */
  readonly under: string | undefined;
  readonly at: Span;
  readonly toAt: Span;
}

/** Something written beside a room that may be its item. */
export interface Candidate {
  readonly name: string;
  /** The key or the dict that it is written under. Candidates of one field are alike. */
  readonly field: string;
  /** The box and the entry that hold it. */
  readonly holder: Box;
  readonly entry: Entry;
  readonly at: Span;
}

const LONGEST_NAME = 70;
const NAME_KEY = /^_?(name|title|room|room_?name|id|label)$/i;

/** The best map among some boxes. Of two that are as good, the later one counts. */
export function findTable(boxes: Iterable<Box>): Table | undefined {
  const all = [...boxes];
  const byClass = new Map<Box | undefined, Entry[]>();
  for (const box of all.filter((one) => one.type === 'object')) {
    const group = byClass.get(box.parent) ?? [];
    byClass.set(box.parent, group);
    group.push({ key: box, value: box });
  }
  const tables = [
    ...[...byClass.values()].map((entries) => tableOf(undefined, entries)),
    ...all
      .filter(
        (box) =>
          isBox(box, 'dict', 'list', 'tuple') &&
          !box.contents?.has(UNKNOWN) &&
          entriesOf(box).some(({ value }) => isBox(value)),
      )
      .sort((a, b) => a.at.from - b.at.from)
      .map((box) => tableOf(box, entriesOf(box))),
  ];
  const scores = tables.map(score);
  const best = scores.reduce((most, one) => Math.max(most, one), 0);
  return best > 0 ? tables[scores.lastIndexOf(best)] : undefined;
}

/** How much a table looks like a map. Exits under other words than directions need more of them to convince. */
function score({ box, rooms }: Table): number {
  const exits = [...rooms.values()].flatMap((room) => room.exits);
  const joining = exits.filter(({ to }) => rooms.has(to));
  const compass = exits.filter(({ key }) => directionIn(key));
  const isMap =
    compass.length > 0
      ? joining.length > 0 || compass.some(({ key }) => key.length > 3)
      : joining.length >= Math.max(4, rooms.size);
  return isMap && rooms.size >= 2 && (joining.length > 0 || (box?.type === 'dict' && rooms.size <= compass.length))
    ? joining.length * 2 + compass.length
    : 0;
}

function tableOf(box: Box | undefined, entries: readonly Entry[]): Table {
  const named = entries.map((entry, place) => {
    const byKey = typeof entry.key === 'string' ? entry.key : undefined;
    return { ...entry, name: byKey ?? nameIn(entry.value) ?? textOf(entry.key) ?? `room ${place + 1}` };
  });
  const names = new Map<Value, string>(
    named.flatMap(({ key, value, name }) => [[key, name], ...(isBox(value) ? [[value, name] as const] : [])]),
  );
  const rooms = named.map(({ name, key, value, keyAt, valueAt }): [string, TableRoom] => {
    const at = keyAt ?? (isBox(value) ? value.at : (valueAt ?? { from: 0, to: 0 }));
    return [name, { name, key, record: value, at, exits: exitsOf(value, name, names, undefined) }];
  });
  return { box, rooms: new Map(rooms) };
}

function exitsOf(
  record: Value,
  room: string,
  names: ReadonlyMap<Value, string>,
  under: string | undefined,
): TableExit[] {
  if (!isBox(record)) return [];
  return entriesOf(record).flatMap(({ key, value, keyAt, valueAt }): TableExit[] => {
    const word = isKeyed(record) && typeof key === 'string' ? key : undefined;
    const direction = word && (directionIn(word) ?? (names.has(value) ? misspeltDirection(word) : undefined));
    const target = direction && !names.has(value) ? targetIn(value, names) : value;
    const to =
      typeof target === 'number' && !direction
        ? undefined
        : (names.get(target) ?? (direction ? undefinedRoom(target) : undefined));
    if (to === undefined) {
      const isNested = under === undefined && isBox(value, 'dict', 'list', 'tuple') && !suggestsItems(word ?? '');
      return isNested ? exitsOf(value, room, names, word ?? '') : [];
    }
    if (
      !direction &&
      (to === room || suggestsItems(word ?? '') || suggestsVillain(word ?? '') || NAME_KEY.test(word ?? ''))
    )
      return [];
    const at = keyAt ?? valueAt ?? record.at;
    return [
      { key: word ?? to, direction: direction || (word ?? to).toLowerCase(), to, under, at, toAt: valueAt ?? at },
    ];
  });
}

/** An exit may be a record of its own, such as `{'to': 'Attic', 'locked': True}`. */
function targetIn(value: Value, names: ReadonlyMap<Value, string>): Value {
  if (!isBox(value)) return value;
  return entriesOf(value).find((entry) => typeof entry.value === 'string' && names.has(entry.value))?.value ?? null;
}

/** A text under a direction names a room, unless it is a placeholder or a sentence about a wall. */
function undefinedRoom(value: Value): string | undefined {
  const isName =
    typeof value === 'string' &&
    value.length <= 45 &&
    !/^\W*$|[.!]$|^(none|wall|null|blocked|n\/a|nothing)$/i.test(value);
  return isName ? value : undefined;
}

/** The name that a record or an object goes by. */
export function nameIn(value: Value): string | undefined {
  if (!isBox(value)) return typeof value === 'string' ? value : undefined;
  const texts = entriesOf(value).filter((entry) => typeof entry.value === 'string' && !directionIn(entry.key));
  const name = (texts.find(({ key }) => NAME_KEY.test(String(key))) ?? texts[0])?.value;
  return typeof name === 'string' ? name : undefined;
}

/** The candidates that are items: those of the fields known to hold items, or else of fields that sound so. */
export function itemsAmong(candidates: readonly Candidate[], fields?: ReadonlySet<string>): Candidate[] {
  const holdsItems = (field: string): boolean =>
    fields?.size ? fields.has(field) : suggestsItems(field) && !/desc/i.test(field);
  return candidates.filter(({ field, name }) => holdsItems(field) && !isPlaceholder(name));
}

/** What is written beside each room, in its record or in other dicts about rooms. The likeliest items come first. */
export function candidatesByRoom(
  table: Table | undefined,
  rooms: ReadonlySet<string>,
  boxes: Iterable<Box>,
): Map<string, Candidate[]> {
  const found = new Map([...rooms].map((room) => [room, [] as Candidate[]]));
  const records = new Set([...(table?.rooms.values() ?? [])].map(({ record }) => record));
  const add = (room: string, field: string, holder: Box, entry: Entry, depth: number): void => {
    const { key, value, valueAt, keyAt } = entry;
    const push = (name: string, part: string, at = holder.at): void => {
      if (name.length <= LONGEST_NAME) found.get(room)?.push({ name, field: field + part, holder, entry, at });
    };
    if (typeof value === 'string')
      push(value, depth > 0 && (isKeyed(holder) || holder.type === 'tuple') ? `.${textOf(key)}` : '', valueAt);
    if (depth > 0 && holder.type === 'dict' && typeof key === 'string' && !NAME_KEY.test(key) && !suggestsItems(key))
      push(key, ' keys', keyAt);
    if (!isBox(value) || records.has(value) || depth > 1) return;
    for (const inner of entriesOf(value).slice(0, 30))
      if (!directionIn(inner.key)) add(room, field, value, inner, depth + 1);
  };
  for (const { name, record, exits } of table?.rooms.values() ?? []) {
    const taken = new Set<Value>(exits.map(({ key, under }) => under ?? key));
    for (const entry of entriesOf(record)) {
      const isOther =
        taken.has(entry.key) || entry.key === UNKNOWN || (directionIn(entry.key) && String(entry.key).length > 1);
      if (isBox(record) && !isOther) add(name, String(entry.key), record, entry, 0);
    }
  }
  for (const box of boxes) {
    if (box.type !== 'dict' || box === table?.box || records.has(box)) continue;
    for (const entry of entriesOf(box)) {
      const { key, value, keyAt } = entry;
      if (typeof key !== 'string' || directionIn(key)) continue;
      if (rooms.has(key)) add(key, `#${box.at.from}`, box, entry, 0);
      const place = isBox(value) ? entriesOf(value).find((inner) => found.has(String(inner.value)))?.value : value;
      if (!rooms.has(key) && typeof place === 'string')
        found.get(place)?.push({ name: key, field: `#${box.at.from} keys`, holder: box, entry, at: keyAt ?? box.at });
    }
  }
  const rank = ({ field }: Candidate): number => (suggestsItems(field) ? 0 : field.startsWith('#') ? 1 : 2);
  for (const candidates of found.values()) candidates.sort((a, b) => rank(a) - rank(b));
  return found;
}
