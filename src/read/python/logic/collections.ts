/** Python's built-in functions, and the methods of its lists, sets and dicts. */
import type { Span } from '../syntax/tree.js';
import {
  allOf,
  areEqual,
  type Box,
  type Contents,
  contains,
  type Entry,
  isBox,
  isKeyed,
  itemsOf,
  keyOf,
  type Look,
  makeDict,
  makeRow,
  negated,
  rowContents,
  textOf,
  truthOf,
  UNKNOWN,
  type Value,
} from './values.js';

/** The functions that `builtinFunction` knows. */
export const BUILTINS = new Set(
  `len str int bool list tuple set frozenset dict sorted reversed all any sum range enumerate zip
   iter next isinstance copy deepcopy`.split(/\s+/),
);
/** The methods that change a box. */
export const CHANGES = new Set('append add insert extend update remove discard pop clear setdefault'.split(' '));
const LONGEST_RANGE = 200;

/** The result of `name(…args)`. */
export function builtinFunction(name: string, args: readonly Value[], look: Look, at: Span): Value {
  const [first = null, second = null] = args;
  switch (name) {
    case 'len':
      return (typeof first === 'string' ? first.length : isBox(first) ? look(first)?.size : undefined) ?? UNKNOWN;
    case 'str':
      return textOf(first) ?? UNKNOWN;
    case 'int':
      if (typeof first !== 'string') return typeof first === 'number' ? Math.trunc(first) : UNKNOWN;
      return /^\s*-?\d+\s*$/.test(first) ? Number(first) : { kind: 'crash', error: 'ValueError', at, key: first };
    case 'bool':
      return truthOf(first, look) ?? UNKNOWN;
    case 'isinstance':
      return isBox(first)
        ? first.type === second
        : second === (typeof first === 'string' ? 'str' : 'int') && first !== null;
    case 'dict':
    case 'copy':
    case 'deepcopy':
      return args.length === 0 ? makeDict([], at) : copyOf(first, look, name === 'deepcopy' ? 3 : 1);
    case 'range': {
      const [from, to] = (args.length === 1 ? [0, first] : args).map(Number);
      if (from === undefined || to === undefined || args.length > 2 || !(to - from <= LONGEST_RANGE)) return UNKNOWN;
      return makeRow(
        'list',
        Array.from({ length: to - from }, (_, place) => from + place),
        at,
      );
    }
    default: {
      const items = args.length === 0 ? [] : itemsOf(first, look);
      return items ? overItems(name, items, args.slice(1), look, at) : UNKNOWN;
    }
  }
}

function overItems(name: string, items: readonly Value[], rest: readonly Value[], look: Look, at: Span): Value {
  const pairs = (other: (place: number) => readonly Value[]): Box =>
    makeRow(
      'list',
      items.map((_, place) => makeRow('tuple', other(place), at)),
      at,
    );
  switch (name) {
    case 'list':
    case 'iter':
      return makeRow('list', items, at);
    case 'tuple':
      return makeRow('tuple', items, at);
    case 'set':
    case 'frozenset':
      return makeRow('set', items, at);
    case 'sorted':
      return items.every((item) => typeof item === 'string') ? makeRow('list', items.toSorted(), at) : UNKNOWN;
    case 'reversed':
      return makeRow('list', items.toReversed(), at);
    case 'next':
      return [...items, ...rest, UNKNOWN][0] ?? null;
    case 'all':
      return allOf(items, (item) => truthOf(item, look)) ?? UNKNOWN;
    case 'any':
      return negated(allOf(items, (item) => negated(truthOf(item, look)))) ?? UNKNOWN;
    case 'sum':
      if (!items.every((item) => typeof item === 'number' || typeof item === 'boolean')) return UNKNOWN;
      return items.reduce((sum: number, item) => sum + Number(item), 0);
    case 'enumerate':
      return pairs((place) => [place + (typeof rest[0] === 'number' ? rest[0] : 0), items[place] ?? null]);
    case 'zip': {
      const others = rest.length === 1 ? itemsOf(rest[0], look) : undefined;
      return others?.length === items.length
        ? pairs((place) => [items[place] ?? null, others[place] ?? null])
        : UNKNOWN;
    }
    default:
      return UNKNOWN;
  }
}

function copyOf(value: Value, look: Look, depth: number): Value {
  if (!isBox(value) || value.type === 'class' || depth === 0) return value;
  const entries = [...(look(value) ?? [])].map(([key, entry]): [unknown, Entry] => [
    key,
    { ...entry, value: copyOf(entry.value, look, depth - 1) },
  ]);
  return { ...value, contents: look(value) && new Map(entries) };
}

/** The result of `box.method(…args)`. For a method that also changes the box, see `changed`. */
export function collectionMethod(box: Box, method: string, args: readonly Value[], look: Look, at: Span): Value {
  const contents = look(box);
  const [first = null, second = null] = args;
  if (!contents || box.type === 'object' || box.type === 'class') return UNKNOWN;
  if (box.type === 'dict' && ['get', 'pop', 'setdefault'].includes(method)) {
    const entry = contents.get(keyOf(first));
    if (entry || contents.has(UNKNOWN)) return entry ? entry.value : UNKNOWN;
    return method === 'pop' && args.length < 2 ? { kind: 'crash', error: 'KeyError', at, key: first } : second;
  }
  const entries = [...contents.values()];
  const items = entries.map((entry) => (box.type === 'dict' ? entry.key : entry.value));
  const placeOfFirst = (): number => items.findIndex((item) => areEqual(item, first, look));
  switch (method) {
    case 'keys':
      return makeRow('list', items, at);
    case 'values':
      return makeRow(
        'list',
        entries.map(({ value }) => value),
        at,
      );
    case 'items':
      return makeRow(
        'list',
        entries.map(({ key, value }) => makeRow('tuple', [key, value], at)),
        at,
      );
    case 'copy':
      return copyOf(box, look, 1);
    case 'count':
      return items.filter((item) => areEqual(item, first, look)).length;
    case 'pop':
      return items.length === 0 ? { kind: 'crash', error: 'IndexError', at } : (items.at(Number(first ?? -1)) ?? null);
    case 'index':
    case 'remove':
      if (contains(box, first, look) === false) return { kind: 'crash', error: 'ValueError', at, key: first };
      return placeOfFirst() < 0 ? UNKNOWN : placeOfFirst();
    case 'issubset':
      return (isBox(first) ? allOf(items, (item) => contains(first, item, look)) : undefined) ?? UNKNOWN;
    case 'issuperset':
      return allOf(itemsOf(first, look) ?? [UNKNOWN], (item) => contains(box, item, look)) ?? UNKNOWN;
    case 'difference':
    case 'intersection':
      if (!isBox(first) || !look(first)) return UNKNOWN;
      return makeRow(
        'set',
        items.filter((item) => contains(first, item, look) === (method === 'intersection')),
        at,
      );
    default:
      return UNKNOWN;
  }
}

/** One change to a box: a method of `CHANGES`, or `store` for `box[key] = …`, or `delete` for `del`. */
export interface Change {
  readonly method: string;
  readonly args: readonly Value[];
  readonly at: Span;
}

/** The contents of a box after a change, or undefined if they can no longer be known. It may reuse `contents`. */
export function changed(box: Box, contents: Contents, { method, args, at }: Change, look: Look): Contents | undefined {
  const [first = null, second = null] = args;
  if (method === 'clear') return new Map();
  if (method === 'store' || (method === 'setdefault' && !contents.has(keyOf(first)))) {
    const keyAt = contents.get(keyOf(first))?.keyAt ?? at;
    return first === UNKNOWN
      ? undefined
      : contents.set(keyOf(first), { key: first, value: second, keyAt, valueAt: at });
  }
  if (isKeyed(box)) {
    const added = isBox(first, 'dict') ? look(first) : undefined;
    if (method === 'update') return added && new Map([...contents, ...added]);
    if (method === 'pop' || method === 'delete') contents.delete(keyOf(first));
    return first === UNKNOWN ? undefined : contents;
  }
  const items = (): Value[] => [...contents.values()].map(({ value }) => value);
  switch (method) {
    case 'append':
    case 'add':
    case 'insert': {
      if (box.type === 'set' && items().includes(first)) return contents;
      return contents.set(contents.size, {
        key: contents.size,
        value: method === 'insert' ? second : first,
        valueAt: at,
      });
    }
    case 'extend':
    case 'update': {
      const added = itemsOf(first, look);
      return added && makeRow(box.type === 'set' ? 'set' : 'list', [...items(), ...added], at).contents;
    }
    default: {
      if (first === UNKNOWN) return undefined;
      const byValue = method === 'remove' || method === 'discard';
      const place = byValue ? items().findIndex((item) => areEqual(item, first, look)) : Number(first ?? -1);
      return byValue && place < 0 ? contents : rowContents(items().toSpliced(place, 1));
    }
  }
}
