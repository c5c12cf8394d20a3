/** `list`, `tuple`, `dict`, `set`, `frozenset`, `range` and `slice`, and their methods. */
import { findAttribute, memberOf, special } from '../machine/attributes.js';
import { call, defineMembers, native } from '../machine/calls.js';
import { fail, isRaised } from '../machine/errors.js';
import { heap, Unsupported } from '../machine/heap.js';
import { itemsOf, nativeIterator, nextOf, unorderedItems } from '../machine/iteration.js';
import {
  binary,
  compare,
  contains,
  extend,
  getItem,
  indexOf,
  isSame,
  isTrue,
  lengthOf,
  nativeContains,
  nativeGetItem,
  nativeSetItem,
  nativeSize,
  refill,
} from '../machine/operators.js';
import {
  clearTable,
  dictDelete,
  dictGet,
  dictOf,
  dictSet,
  entriesOf,
  setAdd,
  setDelete,
  setHas,
  setOf,
} from '../machine/tables.js';
import {
  Collection,
  DictView,
  HeapObject,
  isInstance,
  type Keywords,
  type Native,
  NativeProperty,
  PyDict,
  PyIterator,
  PyList,
  PyRange,
  type PySet,
  PySlice,
  PyTuple,
  type PyValue,
  TYPES,
  typeName,
  typeOf,
  WrappedMethod,
} from '../machine/values.js';
import { nativeRepr, nativeStr, repr } from './format.js';

/** A method that is called for what it does, and so returns `None`. */
function action(name: string, signature: string, act: (...args: never[]) => unknown, discretion?: 'stores'): Native {
  const body = (...args: never[]): null => {
    act(...args);
    return null;
  };
  return native(name, signature, body, discretion);
}

/** An iterable's items. Their order is needed exactly unless `isImmaterial` says that it can make no difference. */
export function itemsUnless(iterable: PyValue, isImmaterial: (items: readonly PyValue[]) => boolean): PyValue[] {
  const { items, shuffledBy } = unorderedItems(iterable);
  heap.needsRepeats(shuffledBy);
  if (shuffledBy && items.length > 1 && !isImmaterial(items)) heap.needs(shuffledBy, 'exact');
  return items;
}

const areWhole = (items: readonly PyValue[]): boolean =>
  items.every((item) => typeof item === 'number' || typeof item === 'bigint');

/** Whether these have one order however they start, since those that tie cannot be told apart. */
export const sortOneWay = (items: readonly PyValue[]): boolean =>
  areWhole(items) || items.every((item) => typeof item === 'string');

export function sorted(iterable: PyValue, key: PyValue = null, reverse: PyValue = false): PyValue[] {
  const isReversed = isTrue(reverse);
  const items = itemsUnless(iterable, (all) => key === null && sortOneWay(all));
  heap.spend(items.length * (32 - Math.clz32(items.length)));
  const keyed = items.map((item) => [key === null ? item : call(key, [item]), item] as const);
  if (isReversed) keyed.reverse();
  keyed.sort(([a], [b]) => (compare('<', a, b) ? -1 : compare('<', b, a) ? 1 : 0));
  if (isReversed) keyed.reverse();
  return keyed.map(([, item]) => item);
}

/** A list's items, ready to be changed by position. */
function inOrder(list: PyList): PyValue[] {
  void list.items;
  return list.write();
}

const clamped = (index: number, length: number): number =>
  Math.min(length, Math.max(0, index < 0 ? index + length : index));

function positionOf(items: readonly PyValue[], item: PyValue, start = 0, end = Infinity): number {
  heap.spend(items.length >> 2);
  for (let at = start; at < Math.min(end, items.length); at++) if (isSame(items[at] as PyValue, item)) return at;
  return -1;
}

const sequenceItems = (self: PyValue): readonly PyValue[] => (self instanceof Collection ? self.items : itemsOf(self));

for (const type of [TYPES.list, TYPES.tuple, TYPES.range]) {
  defineMembers(type, [
    native('index', 'self value start? stop? /', (self: PyValue, item: PyValue, start: PyValue = 0, stop?: PyValue) => {
      const items = sequenceItems(self);
      const at = positionOf(
        items,
        item,
        clamped(indexOf(start), items.length),
        stop === undefined ? Infinity : clamped(indexOf(stop), items.length),
      );
      return at >= 0
        ? at
        : fail(
            'ValueError',
            type === TYPES.tuple ? 'tuple.index(x): x not in tuple' : `${repr(item)} is not in ${type.name}`,
          );
    }),
    native('count', 'self value /', (self: PyValue, item: PyValue) => {
      if (self instanceof Collection) heap.needsRepeats(self.shuffledBy);
      const items = self instanceof Collection ? self.data : itemsOf(self);
      heap.spend(items.length);
      return items.filter((each) => isSame(each, item)).length;
    }),
  ]);
}

/** Whether a value is equal only to what cannot be told from it. */
const isAlwaysItself = (value: PyValue): boolean =>
  typeof value !== 'object' ||
  value === null ||
  (value instanceof HeapObject &&
    !(value instanceof Collection || value instanceof PyDict) &&
    !special(value, '__eq__'));

TYPES.list.construct = native('list', 'iterable? /', (iterable?: PyValue) => {
  if (iterable === undefined) return new PyList();
  const { items, shuffledBy } = unorderedItems(iterable);
  return new PyList(items, shuffledBy);
});

defineMembers(TYPES.list, [
  native(
    'append',
    'self item /',
    (self: PyList, item: PyValue) => {
      self.write().push(item);
      return null;
    },
    'stores',
  ),
  action('extend', 'self iterable /', extend),
  action('insert', 'self index item /', (self: PyList, index: PyValue, item: PyValue) => {
    heap.spend(self.data.length >> 5);
    inOrder(self).splice(clamped(indexOf(index), self.data.length), 0, item);
  }),
  action('remove', 'self value /', (self: PyList, item: PyValue) => {
    heap.needsRepeats(self.shuffledBy);
    const at = positionOf(
      self.shuffledBy && isAlwaysItself(item) && self.data.every(isAlwaysItself) ? self.data : self.items,
      item,
    );
    if (at < 0) fail('ValueError', 'list.remove(x): x not in list');
    self.write().splice(at, 1);
  }),
  native('pop', 'self index? /', (self: PyList, given: PyValue = -1) => {
    const { length } = self.data;
    if (typeof given === 'bigint') heap.watcher?.measured(given, -length, length - 1);
    const index = typeof given === 'bigint' ? Infinity : indexOf(given);
    if (index < -length || index >= length)
      fail('IndexError', length === 0 ? 'pop from empty list' : 'pop index out of range');
    heap.spend((index < 0 ? -index : length - index) >> 5);
    return inOrder(self).splice(index, 1)[0] as PyValue;
  }),
  action('clear', 'self /', (self: PyList) => refill(self, [])),
  native('copy', 'self /', (self: PyList) => {
    heap.reserve(self.data.length);
    return new PyList([...self.data], self.shuffledBy);
  }),
  action('reverse', 'self /', (self: PyList) => refill(self, self.items.toReversed())),
  action('sort', 'self / * key? reverse?', (self: PyList, key?: PyValue, reverse?: PyValue) => {
    refill(self, sorted(nativeIterator(self) as PyIterator, key, reverse));
    self.shuffledBy = undefined;
  }),
  action('__init__', 'self iterable? /', (self: PyList, iterable?: PyValue) => {
    refill(self, []);
    if (iterable !== undefined) extend(self, iterable);
  }),
]);

TYPES.tuple.construct = native('tuple', 'iterable? /', (iterable: PyValue = '') =>
  iterable instanceof PyTuple && iterable.type.isNative ? iterable : new PyTuple(itemsOf(iterable)),
);

function pairsOf(source: PyValue): (readonly [PyValue, PyValue])[] {
  if (source instanceof PyDict) return entriesOf(source);
  const keys = findAttribute(source, 'keys');
  if (keys !== undefined) return itemsOf(call(keys, [])).map((key) => [key, getItem(source, key)]);
  return itemsOf(source).map((pair, index) => {
    const items = itemsOf(pair);
    if (items.length !== 2)
      fail('ValueError', `dictionary update sequence element #${index} has length ${items.length}; 2 is required`);
    return items as [PyValue, PyValue];
  });
}

function update(dict: PyDict, source: PyValue | undefined, named: Keywords | undefined): PyDict {
  const pairs = [...(source === undefined ? [] : pairsOf(source)), ...(named ?? [])];
  heap.spend(pairs.length);
  for (const [key, value] of pairs) dictSet(dict, key, value);
  return dict;
}

const orElse = (value: PyValue | undefined, fallback: () => PyValue): PyValue =>
  value === undefined ? fallback() : value;

TYPES.dict.construct = native('dict', 'source? / **named', (source: PyValue | undefined, named: Keywords | undefined) =>
  update(new PyDict(), source, named),
);
const fromKeys = native('fromkeys', 'iterable value? /', (keys: PyValue, value: PyValue = null) =>
  dictOf(itemsOf(keys).map((key) => [key, value])),
);
TYPES.dict.members.set('fromkeys', new WrappedMethod(TYPES.staticmethod, fromKeys));

defineMembers(TYPES.dict, [
  ...(['keys', 'values', 'items'] as const).map((name) =>
    native(name, 'self /', (self: PyDict) => new DictView(TYPES[name], self)),
  ),
  native('get', 'self key default? /', (self: PyDict, key: PyValue, fallback: PyValue = null) =>
    orElse(dictGet(self, key), () => fallback),
  ),
  native('pop', 'self key default? /', (self: PyDict, key: PyValue, fallback?: PyValue) =>
    orElse(self.data.length > 0 ? dictDelete(self, key) : undefined, () =>
      orElse(fallback, () => fail('KeyError', key)),
    ),
  ),
  native('popitem', 'self /', (self: PyDict) => {
    const last = self.data.slice(-2);
    if (last.length === 0) fail('KeyError', 'popitem(): dictionary is empty');
    dictDelete(self, last[0] as PyValue);
    return new PyTuple(last);
  }),
  native('setdefault', 'self key default? /', (self: PyDict, key: PyValue, fallback: PyValue = null) =>
    orElse(dictGet(self, key), () => {
      dictSet(self, key, fallback);
      return fallback;
    }),
  ),
  ...['update', '__init__'].map((name) => action(name, 'self source? / **named', update)),
  action('clear', 'self /', clearTable),
  native('copy', 'self /', (self: PyDict) => {
    heap.reserve(self.data.length);
    return new PyDict([...self.data]);
  }),
]);

const membersOf = (iterable?: PyValue): PyValue[] => (iterable === undefined ? [] : unorderedItems(iterable).items);

/** Each operation on sets: its name, that of the method that does it in place, and its operator. */
const SET_OPERATIONS = [
  ['union', 'update', '|'],
  ['intersection', 'intersection_update', '&'],
  ['difference', 'difference_update', '-'],
  ['symmetric_difference', 'symmetric_difference_update', '^'],
] as const;

function combined(self: PySet, operator: (typeof SET_OPERATIONS)[number][2], others: readonly PyValue[]): PySet {
  const start = setOf(self.data, isInstance(self, TYPES.set) ? TYPES.set : TYPES.frozenset);
  return others.reduce<PyValue>((result, other) => binary(operator, result, setOf(membersOf(other))), start) as PySet;
}

function addAll(self: PySet, items: readonly PyValue[]): void {
  heap.spend(items.length);
  for (const item of items) setAdd(self, item);
}

function becomes(self: PySet, items: readonly PyValue[]): void {
  clearTable(self);
  addAll(self, items);
}

const isDisjoint = native(
  'isdisjoint',
  'self other /',
  (self: PyValue, other: PyValue) => !membersOf(other).some((item) => nativeContains(self, item)),
);

for (const type of [TYPES.set, TYPES.frozenset]) {
  type.construct = native(type.name, 'iterable? /', (iterable?: PyValue) => setOf(membersOf(iterable), type));
  defineMembers(type, [
    ...SET_OPERATIONS.map(([name, , operator]) =>
      native(name, 'self / *others', (self: PySet, others: PyValue[]) => combined(self, operator, others)),
    ),
    native('copy', 'self /', (self: PySet) => setOf(self.data, type)),
    native('issubset', 'self other /', (self: PySet, other: PyValue) =>
      compare('<=', setOf(self.data), setOf(membersOf(other))),
    ),
    native('issuperset', 'self other /', (self: PySet, other: PyValue) =>
      membersOf(other).every((item) => setHas(self, item)),
    ),
    isDisjoint,
  ]);
}
for (const type of [TYPES.keys, TYPES.items]) defineMembers(type, [isDisjoint]);

defineMembers(TYPES.set, [
  ...SET_OPERATIONS.map(([, name, operator]) =>
    action(name, 'self / *others', (self: PySet, others: PyValue[]) =>
      operator === '|' ? addAll(self, others.flatMap(membersOf)) : becomes(self, combined(self, operator, others).data),
    ),
  ),
  action('add', 'self item /', setAdd),
  action('discard', 'self item /', setDelete),
  action('remove', 'self item /', (self: PySet, item: PyValue) => setDelete(self, item) || fail('KeyError', item)),
  native('pop', 'self /', (self: PySet) => {
    const item = orElse(nextOf(nativeIterator(self) as PyIterator), () => fail('KeyError', 'pop from an empty set'));
    setDelete(self, item);
    return item;
  }),
  action('clear', 'self /', clearTable),
  action('__init__', 'self iterable? /', (self: PySet, iterable?: PyValue) => becomes(self, membersOf(iterable))),
]);

TYPES.range.construct = native(
  'range',
  'start stop? step? /',
  (first: PyValue, second?: PyValue, third: PyValue = 1) => {
    const [start, stop, step] = (second === undefined ? [0, first, 1] : [first, second, third]).map(indexOf) as [
      number,
      number,
      number,
    ];
    if (step === 0) fail('ValueError', 'range() arg 3 must not be zero');
    if (![start, stop, step, stop - start].every(Number.isSafeInteger))
      throw new Unsupported('a range of numbers so large');
    return new PyRange(TYPES.range, start, stop, step);
  },
);

TYPES.slice.construct = native(
  'slice',
  'start stop? step? /',
  (first: PyValue, second?: PyValue, step: PyValue = null) =>
    second === undefined ? new PySlice(TYPES.slice, null, first, null) : new PySlice(TYPES.slice, first, second, step),
);

defineMembers(TYPES.slice, [
  native(
    'indices',
    'self length /',
    (self: PySlice, length: PyValue) =>
      new PyTuple([...(getItem(new PyRange(TYPES.range, 0, indexOf(length), 1), self) as PyRange).parts]),
  ),
]);

for (const type of [TYPES.range, TYPES.slice]) {
  for (const [index, name] of ['start', 'stop', 'step'].entries()) {
    type.members.set(name, new NativeProperty((self) => (self as PySlice).parts[index] as PyValue));
  }
}

/** Steps back through a sequence. Its `data` is the sequence, and how many items are left. */
function stepBack(iterator: PyIterator): PyValue | undefined {
  const [sequence, left] = iterator.data as [PyValue, number];
  if (left === 0) return undefined;
  iterator.write()[1] = left - 1;
  try {
    return getItem(sequence, left - 1);
  } catch (thrown) {
    if (!isRaised(thrown, 'IndexError')) throw thrown;
    iterator.write()[1] = 0;
    return undefined;
  }
}

/** `reversed`, leaving aside any `__reversed__` written in Python. */
export function reversed(value: PyValue): PyIterator {
  if (typeOf(value) === TYPES.type) return reversed(new PyTuple(itemsOf(value)));
  if (value instanceof PyDict || value instanceof DictView)
    return reversed(new PyTuple(itemsOf(nativeIterator(value) as PyIterator)));
  if (memberOf(typeOf(value).mro, '__getitem__') === undefined)
    fail('TypeError', `'${typeName(value)}' object is not reversible`);
  return new PyIterator(stepBack, [value, lengthOf(value)]);
}

// What operators do, under the names by which a subclass reaches it through `super()`, and by which `hasattr` finds it.
const SEQUENCES = [TYPES.str, TYPES.list, TYPES.tuple, TYPES.range];
for (const type of [...SEQUENCES, TYPES.dict, TYPES.set, TYPES.frozenset, TYPES.keys, TYPES.values, TYPES.items]) {
  defineMembers(type, [
    native('__len__', 'self /', (self: PyValue) => {
      if (self instanceof Collection) heap.needsRepeats(self.shuffledBy);
      return nativeSize(self) as number;
    }),
    native('__iter__', 'self /', (self: PyValue) => nativeIterator(self) as PyIterator),
    native('__contains__', 'self item /', type === TYPES.str ? contains : nativeContains),
  ]);
}
for (const type of [...SEQUENCES, TYPES.dict])
  defineMembers(type, [native('__getitem__', 'self key /', nativeGetItem)]);
for (const type of [TYPES.list, TYPES.dict]) {
  defineMembers(type, [
    action('__setitem__', 'self key value /', nativeSetItem),
    action('__delitem__', 'self key /', (self: PyValue, key: PyValue) => nativeSetItem(self, key, undefined)),
    native('__reversed__', 'self /', reversed),
  ]);
}
defineMembers(TYPES.object, [native('__repr__', 'self /', nativeRepr), native('__str__', 'self /', nativeStr)]);
