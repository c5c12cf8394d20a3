/** `list`, `tuple`, `dict`, `set`, `frozenset`, `range` and `slice`, and their methods. */
import { findAttribute, special } from '../machine/attributes.js';
import { call, defineMembers, native } from '../machine/calls.js';
import { fail, isRaised } from '../machine/errors.js';
import { heap, Unsupported } from '../machine/heap.js';
import { itemsOf, iterate, unorderedItems } from '../machine/iteration.js';
import {
  binary,
  compare,
  contains,
  deleteItem,
  equals,
  getItem,
  indexOf,
  isSame,
  isTrue,
  lengthOf,
  setItem,
} from '../machine/operators.js';
import {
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
  NOT_IMPLEMENTED,
  PyClass,
  PyDict,
  PyIterator,
  PyList,
  PyRange,
  PySet,
  PySlice,
  PyTuple,
  type PyValue,
  TYPES,
  typeName,
  typeOf,
  WrappedMethod,
} from '../machine/values.js';
import { nativeRepr, repr } from './format.js';

/** A method that is called for what it does, and so returns `None`. */
function action<Args extends unknown[]>(
  name: string,
  signature: string,
  act: (...args: Args) => unknown,
  discretion?: 'stores',
): Native {
  const body = (...args: Args): null => {
    act(...args);
    return null;
  };
  return native(name, signature, body, discretion);
}

/** An iterable's items. Their order is needed exactly unless `isImmaterial` says that it can make no difference. */
export function itemsUnless(iterable: PyValue, isImmaterial: (items: readonly PyValue[]) => boolean): PyValue[] {
  const { items, shuffledBy } = unorderedItems(iterable);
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

/** The items of a list, a tuple, a dict or a set, in one that has none of a subclass's methods. */
function plain(self: PyValue): PyValue {
  if (typeOf(self).isNative) return self;
  heap.spend((self as HeapObject).data.length >> 3);
  if (self instanceof PyDict) return new PyDict([...self.data]);
  if (self instanceof PySet) return setOf(self.data, isInstance(self, TYPES.set) ? TYPES.set : TYPES.frozenset);
  if (self instanceof PyList) return new PyList([...self.items]);
  return self instanceof PyTuple ? new PyTuple([...self.items]) : self;
}

/** A list's items, ready to be changed by position. */
function inOrder(list: PyList): PyValue[] {
  void list.items;
  return list.write();
}

function refill(list: PyList, items: readonly PyValue[]): void {
  heap.spend(items.length >> 3);
  const data = list.write();
  data.length = 0;
  for (const item of items) data.push(item);
}

function extend(list: PyList, iterable: PyValue): void {
  const items = itemsOf(iterable);
  heap.reserve(list.data.length + items.length);
  const data = list.write();
  for (const item of items) data.push(item);
}

/** Applies an operator that changes a list, without calling a subclass's method for it. */
function changePlainly(list: PyList, change: (list: PyList) => void): void {
  const copy = plain(list) as PyList;
  change(copy);
  if (copy !== list) refill(list, copy.items);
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
    heap.reserve(self.data.length);
    inOrder(self).splice(clamped(indexOf(index), self.data.length), 0, item);
  }),
  action('remove', 'self value /', (self: PyList, item: PyValue) => {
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
    refill(self, sorted(plain(self), key, reverse));
    self.shuffledBy = undefined;
  }),
  action('__init__', 'self iterable? /', (self: PyList, iterable?: PyValue) => {
    refill(self, []);
    if (iterable !== undefined) extend(self, iterable);
  }),
  action('__setitem__', 'self key value /', (self: PyList, key: PyValue, value: PyValue) =>
    changePlainly(self, (list) => setItem(list, key, value)),
  ),
  action('__delitem__', 'self key /', (self: PyList, key: PyValue) =>
    changePlainly(self, (list) => deleteItem(list, key)),
  ),
]);

const tupleOf = (iterable?: PyValue): PyTuple => new PyTuple(iterable === undefined ? [] : itemsOf(iterable));

/** Makes a new collection an instance of a class that derives from its type. */
function asInstance(made: HeapObject, type: PyValue): HeapObject {
  if (!(type instanceof PyClass && type.mro.includes(made.type)))
    fail('TypeError', `${repr(type)} is not a subtype of ${made.type.name}`);
  made.type = type;
  if (!type.isNative) made.attributes = new PyDict();
  return made;
}

const staticMethod = (type: PyClass, method: Native): unknown =>
  type.members.set(method.name, new WrappedMethod(TYPES.staticmethod, method));

TYPES.tuple.construct = native('tuple', 'iterable? /', (iterable?: PyValue) =>
  iterable instanceof PyTuple && iterable.type.isNative ? iterable : tupleOf(iterable),
);
staticMethod(
  TYPES.tuple,
  native('__new__', 'cls iterable? /', (type: PyValue, iterable?: PyValue) => asInstance(tupleOf(iterable), type)),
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
staticMethod(
  TYPES.dict,
  native('fromkeys', 'iterable value? /', (keys: PyValue, value: PyValue = null) =>
    dictOf(itemsOf(keys).map((key) => [key, value])),
  ),
);

defineMembers(TYPES.dict, [
  ...(['keys', 'values', 'items'] as const).map((name) =>
    native(name, 'self /', (self: PyDict) => new DictView(TYPES[name], self)),
  ),
  native('get', 'self key default? /', (self: PyDict, key: PyValue, fallback: PyValue = null) =>
    orElse(dictGet(self, key), () => fallback),
  ),
  native('pop', 'self key default? /', (self: PyDict, key: PyValue, fallback?: PyValue) =>
    orElse(dictDelete(self, key), () => orElse(fallback, () => fail('KeyError', key))),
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
  action('clear', 'self /', (self: PyDict) => {
    for (const [key] of entriesOf(self).reverse()) dictDelete(self, key);
  }),
  native('copy', 'self /', (self: PyDict) => {
    heap.reserve(self.data.length);
    return new PyDict([...self.data]);
  }),
  native('__getitem__', 'self key /', (self: PyDict, key: PyValue) =>
    orElse(dictGet(self, key), () => call(special(self, '__missing__') ?? fail('KeyError', key), [key])),
  ),
  action('__setitem__', 'self key value /', dictSet),
  action('__delitem__', 'self key /', (self: PyDict, key: PyValue) =>
    orElse(dictDelete(self, key), () => fail('KeyError', key)),
  ),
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

function becomes(self: PySet, result: PySet): void {
  heap.spend(self.data.length + result.data.length);
  for (const item of self.data.toReversed()) if (!setHas(result, item)) setDelete(self, item);
  for (const item of result.data) setAdd(self, item);
}

const isDisjoint = native(
  'isdisjoint',
  'self other /',
  (self: PyValue, other: PyValue) => !membersOf(other).some((item) => contains(plain(self), item)),
);

for (const type of [TYPES.set, TYPES.frozenset]) {
  type.construct = native(type.name, 'iterable? /', (iterable?: PyValue) => setOf(membersOf(iterable), type));
  defineMembers(type, [
    ...SET_OPERATIONS.map(([name, , operator]) =>
      native(name, 'self / *others', (self: PySet, others: PyValue[]) => combined(self, operator, others)),
    ),
    native('copy', 'self /', (self: PySet) => setOf(self.data, type)),
    native('issubset', 'self other /', (self: PySet, other: PyValue) =>
      compare('<=', plain(self), setOf(membersOf(other))),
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
    action(name, 'self / *others', (self: PySet, others: PyValue[]) => becomes(self, combined(self, operator, others))),
  ),
  action('add', 'self item /', setAdd),
  action('discard', 'self item /', setDelete),
  action('remove', 'self item /', (self: PySet, item: PyValue) => setDelete(self, item) || fail('KeyError', item)),
  native('pop', 'self /', (self: PySet) => {
    const item = orElse(itemsOf(plain(self))[0], () => fail('KeyError', 'pop from an empty set'));
    setDelete(self, item);
    return item;
  }),
  ...['clear', '__init__'].map((name) =>
    action(name, name === 'clear' ? 'self /' : 'self iterable? /', (self: PySet, iterable?: PyValue) =>
      becomes(self, setOf(membersOf(iterable))),
    ),
  ),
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
  if (value instanceof PyDict || value instanceof DictView) return reversed(new PyTuple(itemsOf(plain(value))));
  if (findAttribute(value, '__getitem__') === undefined)
    fail('TypeError', `'${typeName(value)}' object is not reversible`);
  return new PyIterator(stepBack, [value, lengthOf(value)]);
}

// What operators do, under the names by which a subclass reaches it through `super()`, and by which `hasattr` finds it.
const SEQUENCES = [TYPES.str, TYPES.list, TYPES.tuple, TYPES.range];
for (const type of [...SEQUENCES, TYPES.dict, TYPES.set, TYPES.frozenset, TYPES.keys, TYPES.values, TYPES.items]) {
  const isComparable = (other: PyValue): boolean =>
    isInstance(other, type) || (other instanceof PySet && type.members.has('isdisjoint'));
  defineMembers(type, [
    native('__len__', 'self /', (self: PyValue) => lengthOf(plain(self))),
    native('__iter__', 'self /', (self: PyValue) => iterate(plain(self))),
    native('__contains__', 'self item /', (self: PyValue, item: PyValue) => contains(plain(self), item)),
    native('__repr__', 'self /', nativeRepr),
    native('__eq__', 'self other /', (self: PyValue, other: PyValue) =>
      isComparable(other) ? equals(plain(self), plain(other)) : NOT_IMPLEMENTED,
    ),
  ]);
}
for (const type of SEQUENCES) {
  defineMembers(type, [
    native('__getitem__', 'self key /', (self: PyValue, key: PyValue) => getItem(plain(self), key)),
  ]);
  if (type === TYPES.range) continue;
  defineMembers(type, [
    native('__add__', 'self other /', (self: PyValue, other: PyValue) => binary('+', plain(self), plain(other))),
    native('__mul__', 'self count /', (self: PyValue, count: PyValue) => binary('*', plain(self), count)),
  ]);
}
for (const type of [TYPES.list, TYPES.range, TYPES.dict])
  defineMembers(type, [native('__reversed__', 'self /', (self: PyValue) => reversed(plain(self)))]);
