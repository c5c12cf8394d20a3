/** Iterators over the native types. Each keeps its source and its position in its `data`. */
import { special } from './attributes.js';
import { call } from './calls.js';
import { fail, isRaised, Raised } from './errors.js';
import { Concealed, heap, type Source } from './heap.js';
import { characters, isTrue, lengthOf } from './operators.js';
import { outside } from './outside.js';
import {
  type Advance,
  Collection,
  DictView,
  PyClass,
  PyDict,
  PyIterator,
  PyList,
  PyRange,
  PySet,
  PyTuple,
  type PyValue,
  TYPES,
  typeName,
} from './values.js';

/** `data` is the source, the position, and for what must not change meanwhile, its size. */
function indexed(itemAt: (source: never, at: number, iterator: PyIterator) => PyValue | undefined): Advance {
  return (iterator) => {
    const [source, at] = iterator.data as [never, number];
    const item = source === null ? undefined : itemAt(source, at, iterator);
    if (item === undefined) iterator.write()[0] = null;
    else iterator.write()[1] = at + 1;
    return item;
  };
}

function refuseResized({ data }: PyDict | PySet, iterator: PyIterator, what: string): void {
  if (data.length !== iterator.data[2]) fail('RuntimeError', `${what} changed size during iteration`);
}

const inSequence = indexed((source: Collection, at, { shuffledBy }) => (shuffledBy ? source.data : source.items)[at]);
const inText = indexed((text: string, at) => text[at]);
const inRange = indexed((range: PyRange, at) =>
  at < lengthOf(range) ? range.parts[0] + at * range.parts[2] : undefined,
);
const inSet = indexed((set: PySet, at, iterator) => {
  refuseResized(set, iterator, 'Set');
  return (iterator.data[3] as PyTuple).data[at];
});
const inView = indexed(({ type, parts: [dict] }: DictView, at, iterator) => {
  refuseResized(dict, iterator, 'dictionary');
  const entry = dict.data.slice(2 * at, 2 * at + 2);
  return entry.length === 0
    ? undefined
    : type === TYPES.items
      ? new PyTuple(entry)
      : entry[Number(type === TYPES.values)];
});

/** The result of a call, or undefined if it raises the exception that ends a loop. */
function until(
  ending: 'StopIteration' | 'IndexError',
  method: PyValue | undefined,
  ...args: PyValue[]
): PyValue | undefined {
  try {
    return call(method as PyValue, args);
  } catch (thrown) {
    if (isRaised(thrown, ending)) return undefined;
    throw thrown;
  }
}

const byIndex = indexed((source: PyValue, at) => until('IndexError', special(source, '__getitem__'), at));
const byNext: Advance = ({ data: [source] }) => until('StopIteration', special(source as PyValue, '__next__'));

const counted: Advance = (iterator) => {
  const [inner, count] = iterator.data as [PyIterator, number];
  const item = iterator.shuffledBy ? inner.advance(inner) : nextOf(inner);
  iterator.write()[1] = count + 1;
  return item === undefined
    ? undefined
    : new PyTuple([iterator.shuffledBy ? new Concealed(count, [iterator.shuffledBy], 'shown') : count, item]);
};

const inConcealedText = indexed(({ value, sources }: Concealed, at) => {
  const letter = (value as string)[at];
  return letter === undefined ? undefined : new Concealed(letter, sources, 'shown');
});

/** For a loop that only shows a text, as one that prints it slowly does. Not even the number of its passes is known. */
export function concealedLetters(text: Concealed): PyIterator {
  return inOrderOf(new PyIterator(inConcealedText, [text, 0]), text.sources[0]);
}

function inOrderOf(iterator: PyIterator, source: Source | undefined): PyIterator {
  if (source) heap.shuffle(iterator, source);
  return iterator;
}

function iteratorFor(value: PyValue): PyIterator | undefined {
  if (value instanceof PyIterator) return value;
  const method = special(value, value instanceof PyClass ? '__class_iter__' : '__iter__');
  if (method === undefined)
    return (
      nativeIterator(value) ??
      (special(value, '__getitem__') === undefined ? undefined : new PyIterator(byIndex, [value, 0]))
    );
  const result = call(method, []);
  if (result instanceof PyIterator) return result;
  return special(result, '__next__') === undefined
    ? fail('TypeError', `iter() returned non-iterator of type '${typeName(result)}'`)
    : new PyIterator(byNext, [result]);
}

/** An iterator over a native value, without a class's own `__iter__`. */
export function nativeIterator(value: PyValue): PyIterator | undefined {
  if (typeof value === 'string') {
    const letters = characters(value);
    return typeof letters === 'string' ? new PyIterator(inText, [letters, 0]) : nativeIterator(new PyList(letters));
  }
  if (value instanceof PySet) {
    const items = value.data.every(Number.isInteger)
      ? value.data.toSorted((a, b) => Number(a) - Number(b))
      : [...value.data];
    return inOrderOf(
      new PyIterator(inSet, [value, 0, items.length, new PyTuple(items)]),
      items.length > 1 ? outside.orderOfSets() : undefined,
    );
  }
  if (value instanceof Collection)
    return inOrderOf(new PyIterator(inSequence, [value, 0]), value.data.length > 1 ? value.shuffledBy : undefined);
  if (value instanceof PyDict) return nativeIterator(new DictView(TYPES.keys, value));
  if (value instanceof DictView) return new PyIterator(inView, [value, 0, value.parts[0].data.length]);
  return value instanceof PyRange ? new PyIterator(inRange, [value, 0]) : undefined;
}

export function isIterable(value: PyValue): boolean {
  return (
    value instanceof PyIterator ||
    ['__iter__', '__class_iter__', '__getitem__'].some((name) => special(value, name) !== undefined) ||
    nativeIterator(value) !== undefined
  );
}

export function iterate(value: PyValue): PyIterator {
  return iteratorFor(value) ?? fail('TypeError', `'${typeName(value)}' object is not iterable`);
}

export function enumerate(value: PyValue, start: number): PyIterator {
  const inner = iterate(value);
  return inOrderOf(
    new PyIterator(counted, [inner, start]),
    inner.type === TYPES.generator ? undefined : inner.shuffledBy,
  );
}

/** The next item, or undefined at the end. */
export function nextOf(iterator: PyIterator): PyValue | undefined {
  heap.spend(1);
  const item = iterator.advance(iterator);
  return iterator.shuffledBy ? heap.needs(iterator.shuffledBy, 'exact') : item;
}

/** All the items, in order. */
export function itemsOf(value: PyValue): PyValue[] {
  const { items, shuffledBy } = unorderedItems(value);
  return shuffledBy && items.length > 1 ? heap.needs(shuffledBy, 'exact') : items;
}

/** All the items, and the source of their order if that is left out. */
export function unorderedItems(value: PyValue): { items: PyValue[]; shuffledBy?: Source | undefined } {
  if (value instanceof Collection && value.type.isNative && !(value instanceof PySet)) {
    heap.spend(value.data.length >> 2);
    return { items: [...value.data], shuffledBy: value.data.length > 1 ? value.shuffledBy : undefined };
  }
  const iterator = iterate(value);
  const items: PyValue[] = [];
  for (let item = iterator.advance(iterator); item !== undefined; item = iterator.advance(iterator))
    heap.reserve(items.push(item), 8);
  return { items, shuffledBy: iterator.shuffledBy };
}

/** Whether any item's truth is `wanted`. Where the order is left out, the items after it are tried too, in case one would have failed first. */
export function findsAny(value: PyValue, wanted: boolean): boolean {
  const iterator = iterate(value);
  let isFound = false;
  try {
    while (!isFound || iterator.shuffledBy) {
      heap.spend(1);
      const item = iterator.advance(iterator);
      if (item === undefined) break;
      isFound = isTrue(item) === wanted || isFound;
    }
  } catch (thrown) {
    if (thrown instanceof Raised && iterator.shuffledBy) heap.needs(iterator.shuffledBy, 'exact');
    throw thrown;
  }
  return isFound;
}
