/** Looks up and changes dicts and sets. A small one is searched from end to end, and a large one has an index. */
import { special } from './attributes.js';
import { call } from './calls.js';
import { fail } from './errors.js';
import { heap } from './heap.js';
import { equals, isSame } from './operators.js';
import {
  BoundMethod,
  HeapObject,
  type PyClass,
  PyDict,
  PyFloat,
  PySet,
  PyTuple,
  type PyValue,
  TYPES,
  typeOf,
  wholeNumber,
} from './values.js';

const LONGEST_UNINDEXED = 32;

/** By `data` array: the places of the keys with each hash. */
const indexes = new WeakMap<readonly PyValue[], Map<unknown, number[]>>();

/** Something that is the same for any two keys that are equal. Raises `TypeError` for a value that can be no key. */
export function hashKey(value: PyValue): unknown {
  if (typeof value === 'boolean') return Number(value);
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof PyFloat) return Number.isInteger(value.value) ? wholeNumber(BigInt(value.value)) : value.value;
  const type = typeOf(value);
  const decider = type.mro.find(
    ({ attributes }) =>
      attributes && ['__hash__', '__eq__'].some((name) => attributeOf(attributes, name) !== undefined),
  );
  if (decider) {
    if (!attributeOf(decider.attributes as PyDict, '__hash__')) fail('TypeError', `unhashable type: '${type.name}'`);
    return hashKey(call(special(value, '__hash__') as PyValue, []));
  }
  if (value instanceof PyTuple) {
    heap.spend(value.data.length);
    return value.items
      .map(hashKey)
      .map((key) => (key instanceof HeapObject ? key.serial : String(key)))
      .join();
  }
  const isMutable = [TYPES.list, TYPES.dict, TYPES.set, TYPES.keys, TYPES.items, TYPES.slice].some((each) =>
    type.mro.includes(each),
  );
  if (isMutable) fail('TypeError', `unhashable type: '${type.name}'`);
  return value instanceof PySet
    ? value.data.length
    : value instanceof BoundMethod || type === TYPES.range
      ? type
      : value;
}

/** Where a key is in `data`, whose keys are `stride` apart, or -1. */
function find({ data }: PyDict | PySet, stride: number, key: PyValue, isQuiet = false): number {
  const hash = hashKey(key);
  const isSmall = data.length <= LONGEST_UNINDEXED;
  if (isSmall) {
    for (let at = 0; at < data.length; at += stride) {
      const each = data[at] as PyValue;
      if (
        each === key ||
        ((typeof each !== 'string' || typeof key !== 'string') && hashKey(each) === hash && isSame(each, key))
      )
        return at;
    }
  } else {
    const at = indexFor(data, stride)
      .get(hash)
      ?.find((each) => isSame(data[each] as PyValue, key));
    if (at !== undefined) return at;
  }
  // The watcher learns of each key that could have been typed in place of this one.
  const mayBeTyped =
    typeof key === 'string' ? isSmall || /[^\0-\x7f]/.test(key) : typeof key === 'bigint' || key instanceof PyTuple;
  if (heap.watcher && mayBeTyped && !isQuiet) {
    heap.spend(data.length >> 3);
    for (let at = 0; at < data.length; at += stride)
      if (typeOf(data[at] as PyValue).isNative) equals(key, data[at] as PyValue);
  }
  return -1;
}

function indexFor(data: readonly PyValue[], stride: number): Map<unknown, number[]> {
  let index = indexes.get(data);
  if (!index) {
    heap.spend(data.length);
    index = new Map();
    for (let at = 0; at < data.length; at += stride) addToIndex(index, data, at);
    indexes.set(data, index);
  }
  return index;
}

function addToIndex(index: Map<unknown, number[]>, data: readonly PyValue[], at: number): void {
  const hash = hashKey(data[at] as PyValue);
  index.set(hash, [...(index.get(hash) ?? []), at]);
}

function append(table: PyDict | PySet, ...entry: PyValue[]): void {
  const data = table.write();
  const at = data.push(...entry) - entry.length;
  const index = data.length > LONGEST_UNINDEXED ? indexes.get(data) : undefined;
  if (index) addToIndex(index, data, at);
}

function cutOut(table: PyDict | PySet, at: number, stride: number): PyValue[] {
  heap.spend(table.data.length >> 4);
  const entry = table.write().splice(at, stride);
  indexes.delete(table.data);
  return entry;
}

/** The same as `dictGet`, for a name among attributes. The watcher is not told of a miss. */
export function attributeOf({ data }: PyDict, name: string): PyValue | undefined {
  for (let at = 0; at < data.length; at += 2) if (data[at] === name) return data[at + 1];
  return undefined;
}

export function dictGet(dict: PyDict, key: PyValue): PyValue | undefined {
  const at = find(dict, 2, key);
  return at === -1 ? undefined : dict.data[at + 1];
}

export function dictSet(dict: PyDict, key: PyValue, value: PyValue): void {
  const at = find(dict, 2, key, typeof key === 'string' && !/[^\0-\x7f]/.test(key));
  if (at === -1) append(dict, key, value);
  else if (dict.data[at + 1] !== value || heap.loops.length > 0) dict.write()[at + 1] = value;
}

/** The value that the key had, if it had one. */
export function dictDelete(dict: PyDict, key: PyValue): PyValue | undefined {
  const at = find(dict, 2, key);
  return at === -1 ? undefined : cutOut(dict, at, 2)[1];
}

/** Empties a dict or a set. */
export function clearTable(table: PyDict | PySet): void {
  cutOut(table, 0, table.data.length);
}

export function dictOf(pairs: Iterable<readonly [PyValue, PyValue]>): PyDict {
  const dict = new PyDict();
  for (const [key, value] of pairs) dictSet(dict, key, value);
  return dict;
}

export function entriesOf({ data }: PyDict): [PyValue, PyValue][] {
  heap.spend(data.length >> 2);
  return Array.from({ length: data.length / 2 }, (_, at) => [data[2 * at] as PyValue, data[2 * at + 1] as PyValue]);
}

/** A set is looked for as a frozenset. */
export function setHas(set: PySet, item: PyValue): boolean {
  return (
    find(set, 1, item instanceof PySet && item.type === TYPES.set ? setOf(item.data, TYPES.frozenset) : item) !== -1
  );
}

export function setAdd(set: PySet, item: PyValue): void {
  if (find(set, 1, item) === -1) append(set, item);
}

/** Whether the item was there. */
export function setDelete(set: PySet, item: PyValue): boolean {
  const at = find(set, 1, item);
  return at !== -1 && cutOut(set, at, 1).length > 0;
}

export function setOf(items: Iterable<PyValue>, type?: PyClass): PySet {
  const set = new PySet(type);
  for (const item of items) setAdd(set, item);
  return set;
}
