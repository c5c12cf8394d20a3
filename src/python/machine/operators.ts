/** Python's operators, on any values. A class's own dunder method comes first. */
import { percentFormat, repr } from '../library/format.js';
import type { BinaryOperator, CompareOperator, UnaryOperator } from '../syntax/tree.js';
import { arithmetic, isNumber, magnitude } from './arithmetic.js';
import { special } from './attributes.js';
import { call } from './calls.js';
import { fail } from './errors.js';
import { Concealed, heap, revealed, showing, Unsupported } from './heap.js';
import { isIterable, itemsOf, iterate, nextOf, unorderedItems } from './iteration.js';
import { outside } from './outside.js';
import { clearTable, dictDelete, dictGet, dictOf, dictSet, entriesOf, setAdd, setHas, setOf } from './tables.js';
import {
  BoundMethod,
  Collection,
  DictView,
  HeapObject,
  NOT_IMPLEMENTED,
  PyClass,
  PyDict,
  PyFloat,
  PyList,
  PyRange,
  PySet,
  PySlice,
  PyTuple,
  type PyValue,
  TYPES,
  typeName,
  typeOf,
} from './values.js';

type Order = '<' | '<=' | '>' | '>=';

const DUNDERS = new Map(
  '+ add,- sub,* mul,/ truediv,// floordiv,% mod,** pow,<< lshift,>> rshift,& and,| or,^ xor,@ matmul,< lt,<= le,> gt,>= ge,== eq,!= ne'
    .split(',')
    .map((pair) => pair.split(' ') as [string, string]),
);
const MIRRORED = { '<': '>', '<=': '>=', '>': '<', '>=': '<=', '==': '==', '!=': '!=' } as const;

/** What a dunder method gives, unless there is none or it declines. */
function viaDunder(self: PyValue, name: string, ...args: PyValue[]): PyValue | undefined {
  if (!(self instanceof PyClass) && typeOf(self).isNative) return undefined;
  const method = special(self, name);
  const result = method === undefined ? undefined : call(method, args);
  return result === NOT_IMPLEMENTED ? undefined : result;
}

function viaComparison(operator: keyof typeof MIRRORED, a: PyValue, b: PyValue): PyValue | undefined {
  if (typeOf(a).isNative && typeOf(b).isNative) return undefined;
  const result = viaDunder(a, `__${DUNDERS.get(operator)}__`, b);
  return result !== undefined ? result : viaDunder(b, `__${DUNDERS.get(MIRRORED[operator])}__`, a);
}

export function isTrue(value: PyValue): boolean {
  if (typeof value !== 'object' || value === null) return Boolean(value);
  if (value instanceof PyFloat) return value.value !== 0;
  const own = viaDunder(value, '__bool__');
  if (own !== undefined)
    return typeof own === 'boolean' ? own : fail('TypeError', `__bool__ should return bool, returned ${typeName(own)}`);
  return sizeOf(value) !== 0;
}

/** Identical or equal, as `in` and `index` test. */
export function isSame(a: PyValue, b: PyValue): boolean {
  return (a === b && !(a instanceof Concealed)) || equals(a, b);
}

export function equals(a: PyValue, b: PyValue): boolean {
  if (typeof a === 'string' && typeof b === 'string') {
    if (a !== b) heap.watcher?.compared(a, b, 'equals');
    return a === b;
  }
  if (isNumber(a) && isNumber(b)) return orderOfNumbers(a, b) === 0;
  const own = viaComparison('==', a, b);
  return own === undefined ? nativeEquals(a, b) : isTrue(own);
}

/** `==` without a class's own `__eq__`. */
export function nativeEquals(a: PyValue, b: PyValue): boolean {
  if (!(a instanceof HeapObject && b instanceof HeapObject)) return a === b;
  if (isSetLike(a) && isSetLike(b)) return lengthOf(a) === lengthOf(b) && isSubset(a, b);
  if (a instanceof PyList && b instanceof PyList && a.data.length * b.data.length > 0)
    for (const { shuffledBy } of [a, b]) heap.needsRepeats(shuffledBy);
  if (a.constructor !== b.constructor || a.data.length !== b.data.length || a === b) return a === b;
  heap.spend(a.data.length + 20);
  if (a instanceof PyDict)
    return entriesOf(a).every(([key, value]) =>
      [dictGet(b as PyDict, key)].every((other) => other !== undefined && isSame(value, other)),
    );
  if (a instanceof BoundMethod) return a.data.every((part, at) => part === b.data[at]);
  if (a instanceof PyRange) return equals(new PyList(itemsOf(a)), new PyList(itemsOf(b)));
  return a instanceof Collection && a.items.every((item, at) => isSame(item, (b as Collection).items[at] as PyValue));
}

/** Negative, zero, positive, or NaN. The watcher learns what a typed number was compared with. */
function orderOfNumbers(a: Parameters<typeof magnitude>[0], b: typeof a): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  const [x, y] = [magnitude(a), magnitude(b)];
  if (typeof x === 'bigint' && typeof y === 'number') heap.watcher?.measured(x, y, y);
  if (typeof y === 'bigint' && typeof x === 'number') heap.watcher?.measured(y, x, x);
  if (typeof x === 'bigint' && typeof y === 'bigint') heap.watcher?.measured(x);
  return x < y ? -1 : x > y ? 1 : x >= y ? 0 : Number.NaN;
}

function isSetLike(value: PyValue): boolean {
  return value instanceof PySet || (value instanceof DictView && value.type !== TYPES.values);
}

function isSubset(a: PyValue, b: PyValue): boolean {
  return unorderedItems(a).items.every((item) => contains(b, item));
}

export function compare(operator: Order, a: PyValue, b: PyValue): boolean {
  const holds = (order: number): boolean =>
    operator === '<' ? order < 0 : operator === '<=' ? order <= 0 : operator === '>' ? order > 0 : order >= 0;
  if (isNumber(a) && isNumber(b)) return holds(orderOfNumbers(a, b));
  if (typeof a === 'string' && typeof b === 'string') {
    for (const text of [a, b]) heap.watcher?.examined(text, 'other');
    let at = 0;
    while (at < a.length && a[at] === b[at]) at++;
    return holds((a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1));
  }
  const own = viaComparison(operator, a, b);
  if (own !== undefined) return isTrue(own);
  if (isSetLike(a) && isSetLike(b))
    return holds(lengthOf(a) - lengthOf(b)) && (operator[0] === '<' ? isSubset(a, b) : isSubset(b, a));
  if (a instanceof Collection && b instanceof Collection && a.constructor === b.constructor) {
    const at = a.items.findIndex((item, index) => index < b.data.length && !isSame(item, b.items[index] as PyValue));
    return at === -1
      ? holds(a.data.length - b.data.length)
      : compare(operator, a.data[at] as PyValue, b.data[at] as PyValue);
  }
  return fail('TypeError', `'${operator}' not supported between instances of '${typeName(a)}' and '${typeName(b)}'`);
}

/** Any comparison. `isTyped` says that one side is typed text and the other a literal. */
export function comparison(operator: CompareOperator, a: PyValue, b: PyValue, isTyped = false): boolean {
  if (typeof a === 'string' && typeof b === 'string' && (operator === '==' || operator === '!='))
    return equals(a, b) === (operator === '==');
  if (operator === 'in' || operator === 'not in') return contains(b, a) === (operator === 'in');
  if (operator === 'is' || operator === 'is not') return isIdentical(a, b, isTyped) === (operator === 'is');
  if (a instanceof Concealed) return comparison(operator, aboveCap(a, b), b);
  if (b instanceof Concealed) return comparison(operator, a, aboveCap(b, a));
  if (operator === '==') return equals(a, b);
  if (operator !== '!=') return compare(operator, a, b);
  const own = viaComparison('!=', a, b);
  return own === undefined ? !equals(a, b) : isTrue(own);
}

/** A count that is known only to be above its cap can be compared with any number up to that. */
function aboveCap(count: Concealed, other: PyValue): PyValue {
  if (typeof count.value !== 'number' || typeof other !== 'number') return count.isNeeded();
  return count.level === 'capped' && count.sources.every(({ cap }) => other <= cap)
    ? count.value
    : count.isNeeded('capped', other);
}

/** CPython shares small numbers and single letters. For other texts, see `identity.ts`. */
function isIdentical(a: PyValue, b: PyValue, isTyped: boolean): boolean {
  if (typeOf(a) !== typeOf(b)) return false;
  if (a instanceof HeapObject || a === null || typeof a === 'boolean') return a === b;
  if (!equals(a, b)) return false;
  if (typeof a === 'string' ? /^[\0-\xff]?$/.test(a) : typeof a === 'number' && a >= -5 && a <= 256) return true;
  if (isTyped) return false;
  if (typeof a === 'string' && outside.surroundings.madeTexts?.isOneObject(a)) return true;
  throw new Unsupported(`"is" between two equal values of type ${typeName(a)}`);
}

export function contains(container: PyValue, item: PyValue): boolean {
  if (typeof container === 'string') {
    if (typeof item !== 'string')
      fail('TypeError', `'in <string>' requires string as left operand, not ${typeName(item)}`);
    heap.spend(container.length >> 6);
    if (!container.includes(item)) heap.watcher?.compared(container, item, 'contains');
    return container.includes(item);
  }
  const own = viaDunder(container, '__contains__', item);
  return own === undefined ? nativeContains(container, item) : isTrue(own);
}

/** `in` without a class's own `__contains__`. */
export function nativeContains(container: PyValue, item: PyValue): boolean {
  if (container instanceof PyDict) return dictGet(container, item) !== undefined;
  if (container instanceof PySet) return setHas(container, item);
  if (container instanceof Collection) {
    heap.spend(container.data.length >> 2);
    return container.data.some((each) => isSame(each, item));
  }
  if (container instanceof PyRange && (typeof item === 'number' || typeof item === 'bigint')) {
    const [start, stop, step] = container.parts;
    if (typeof item === 'bigint') heap.watcher?.measured(item, Math.min(start, stop), Math.max(start, stop));
    const at = (Number(item) - start) / step;
    return Number.isInteger(at) && at >= 0 && at < lengthOf(container);
  }
  if (!isIterable(container)) fail('TypeError', `argument of type '${typeName(container)}' is not iterable`);
  const iterator = iterate(container);
  for (let each = nextOf(iterator); each !== undefined; each = nextOf(iterator)) if (isSame(each, item)) return true;
  return false;
}

export function unary(operator: UnaryOperator, value: PyValue): PyValue {
  if (operator === 'not') return !isTrue(value);
  if (value instanceof PyFloat && operator !== '~') return operator === '-' ? new PyFloat(-value.value) : value;
  const result = isNumber(value)
    ? !(value instanceof PyFloat) &&
      (operator === '+' ? binary('+', 0, value) : binary('-', operator === '~' ? -1 : 0, value))
    : viaDunder(value, operator === '-' ? '__neg__' : operator === '+' ? '__pos__' : '__invert__');
  return result === undefined || value instanceof PyFloat
    ? fail('TypeError', `bad operand type for unary ${operator}: '${typeName(value)}'`)
    : result;
}

export function binary(operator: BinaryOperator, a: PyValue, b: PyValue, inPlace = false): PyValue {
  if (a instanceof Concealed || b instanceof Concealed) return concealedBinary(operator, a, b);
  if (typeof a === 'number' && typeof b === 'number')
    return arithmetic(operator, a, b) ?? binaryOfAny(operator, a, b, inPlace);
  if (typeof a !== 'string' || typeof b !== 'string' || operator !== '+') return binaryOfAny(operator, a, b, inPlace);
  heap.reserve(a.length + b.length, 0);
  return a + b;
}

function binaryOfAny(operator: BinaryOperator, a: PyValue, b: PyValue, inPlace: boolean): PyValue {
  if (typeof a === 'string' && operator === '%') return showing(() => percentFormat(a, b));
  // Moving a typed number by a fixed step, as in `int(choice) - 1`, loses nothing.
  const isShift = (operator === '+' && [a, b].some(Number.isInteger)) || (operator === '-' && typeof b === 'number');
  for (const value of [a, b]) if (typeof value === 'bigint' && !isShift) heap.watcher?.measured(value);

  let result = isNumber(a) && isNumber(b) ? arithmetic(operator, a, b) : undefined;
  if (!typeOf(a).isNative || !typeOf(b).isNative) {
    const name = DUNDERS.get(operator);
    if (inPlace) result = viaDunder(a, `__i${name}__`, b);
    if (result === undefined) result = viaDunder(a, `__${name}__`, b);
    if (result === undefined) result = viaDunder(b, `__r${name}__`, a);
  }
  if (result === undefined) result = collectionBinary(operator, a, b, inPlace);
  if (result !== undefined) return result;
  if (operator === '|' && [a, b].some((each) => each instanceof PyClass)) throw new Unsupported('a union of types');
  const [left, right] = [typeName(a), typeName(b)];
  const isSequence = (value: PyValue): boolean =>
    typeof value === 'string' || value instanceof PyList || value instanceof PyTuple;
  if (operator === '+' && isSequence(a)) fail('TypeError', `can only concatenate ${left} (not "${right}") to ${left}`);
  if (operator === '*' && [a, b].some(isSequence))
    fail('TypeError', `can't multiply sequence by non-int of type '${isSequence(a) ? right : left}'`);
  return fail(
    'TypeError',
    `unsupported operand type(s) for ${operator}${inPlace ? '=' : ''}: '${left}' and '${right}'`,
  );
}

/** Adding to a count, and joining or filling in text, give what is only as well known as what went in. */
function concealedBinary(operator: BinaryOperator, a: PyValue, b: PyValue): PyValue {
  const [hidden, other] = a instanceof Concealed ? [a, b] : [b as Concealed, a];
  if (hidden.level === 'capped') {
    if (operator !== '+' || typeof other !== 'number' || other < 0) hidden.isNeeded();
    return new Concealed(binary('+', hidden.value, other), hidden.sources, 'capped');
  }
  if (operator === '%' && typeof a === 'string') return showing(() => percentFormat(a, b));
  if ((operator !== '+' && operator !== '-') || other instanceof HeapObject) hidden.isNeeded();
  return showing(() => binary(operator, revealed(a), revealed(b)));
}

function collectionBinary(operator: BinaryOperator, a: PyValue, b: PyValue, inPlace: boolean): PyValue | undefined {
  if (operator === '+' && a instanceof PyList && (inPlace || b instanceof PyList))
    return extend(inPlace ? a : new PyList([...a.data], a.shuffledBy), b);
  if (operator === '+' && a instanceof PyTuple && b instanceof PyTuple)
    return new PyTuple(extend(new PyList([...a.items]), b).data);
  if (operator === '*') {
    const [sequence, times] = isNumber(a) ? [b, a] : [a, b];
    const isSequence = typeof sequence === 'string' || sequence instanceof PyList || sequence instanceof PyTuple;
    if (!isSequence || !isNumber(times) || times instanceof PyFloat) return undefined;
    const size = typeof sequence === 'string' ? sequence.length : sequence.data.length;
    const count = size && Math.max(0, Number(times));
    heap.reserve(count * size);
    if (typeof sequence === 'string') return sequence.repeat(count);
    const items = Array.from({ length: count * size }, (_, at) => sequence.items[at % size] as PyValue);
    if (sequence instanceof PyTuple) return new PyTuple(items);
    return inPlace && sequence === a ? refill(sequence, items) : new PyList(items);
  }
  if (operator === '|' && a instanceof PyDict && b instanceof PyDict) {
    const merged = inPlace ? a : dictOf(entriesOf(a));
    for (const [key, value] of entriesOf(b)) dictSet(merged, key, value);
    return merged;
  }
  const isOnSets = (isSetLike(a) && isSetLike(b)) || [a, b].some((each) => each instanceof DictView && isSetLike(each));
  if (!isOnSets || !['|', '&', '-', '^'].includes(operator)) return undefined;
  const [left, right] = [a, b].map((each) => setOf(unorderedItems(each).items)) as [PySet, PySet];
  const items = [
    ...left.data.filter((item) => operator === '|' || setHas(right, item) === (operator === '&')),
    ...right.data.filter((item) => (operator === '|' || operator === '^') && !setHas(left, item)),
  ];
  if (!inPlace || !(a instanceof PySet) || a.type === TYPES.frozenset)
    return setOf(items, typeOf(a) === TYPES.frozenset ? TYPES.frozenset : TYPES.set);
  clearTable(a);
  for (const item of items) setAdd(a, item);
  return a;
}

/** Adds all the items of an iterable to a list. */
export function extend(list: PyList, source: PyValue): PyList {
  const { items, shuffledBy } = unorderedItems(source);
  heap.reserve(list.data.length + items.length, items.length);
  if (heap.repeating.includes(list)) heap.needsRepeats(shuffledBy);
  if (shuffledBy) heap.shuffle(list, shuffledBy);
  const data = list.write();
  for (const item of items) data.push(item);
  return list;
}

export function refill(list: PyList, items: readonly PyValue[]): PyList {
  heap.needsRepeats(list.shuffledBy);
  const data = list.write();
  data.length = 0;
  for (const item of items) data.push(item);
  return list;
}

/** A string's characters, by code point. */
export function characters(text: string): string | string[] {
  heap.spend(text.length >> 5);
  return /[\ud800-\udbff]/.test(text) ? [...text] : text;
}

/** How many items a value has, if it is one that has any. */
function sizeOf(value: PyValue): number | undefined {
  const own = viaDunder(value, value instanceof PyClass ? '__class_len__' : '__len__');
  return own === undefined ? nativeSize(value) : indexOf(own);
}

/** The same, without a class's own `__len__`. */
export function nativeSize(value: PyValue): number | undefined {
  if (typeof value === 'string') {
    heap.watcher?.examined(value, 'length');
    return characters(value).length;
  }
  if (value instanceof Collection) return value.data.length;
  if (value instanceof PyDict) return value.data.length / 2;
  if (value instanceof DictView) return nativeSize(value.parts[0]);
  return value instanceof PyRange
    ? Math.max(0, Math.ceil((value.parts[1] - value.parts[0]) / value.parts[2]))
    : undefined;
}

/** What `len` gives. Of a list whose repeats are left out, it is known only to be above a cap. */
export function concealedLength(value: PyValue): PyValue {
  const source = value instanceof PyList && heap.repeating.includes(value) ? value.shuffledBy?.length : undefined;
  if (!source || source.level === 'exact') return lengthOf(value);
  const { length } = (value as PyList).data;
  return length > source.cap ? new Concealed(length, [source], source.level) : length;
}

export function lengthOf(value: PyValue): number {
  if (value instanceof Collection) heap.needsRepeats(value.shuffledBy);
  return sizeOf(value) ?? fail('TypeError', `object of type '${typeName(value)}' has no len()`);
}

/** An int or a bool as a number. */
export function indexOf(value: PyValue): number {
  if (typeof value === 'number') return value;
  const own = value instanceof PyFloat ? undefined : (numberOf(value) ?? viaDunder(value, '__index__'));
  return own === undefined
    ? fail('TypeError', `'${typeName(value)}' object cannot be interpreted as an integer`)
    : indexOf(own);
}

/** An int, a bool or a float as a number. */
export function numberOf(value: PyValue): number | undefined {
  if (typeof value === 'bigint') heap.watcher?.measured(value);
  if (value instanceof Concealed) value.isNeeded();
  return isNumber(value) ? Number(magnitude(value)) : undefined;
}

/** The place that an index means among `length` items. */
function position(key: PyValue, length: number, type: string, use = ''): number {
  if (typeof key === 'bigint') heap.watcher?.measured(key, -1, length);
  if (key instanceof PyFloat || !(isNumber(key) || special(key, '__index__'))) {
    fail(
      'TypeError',
      type === 'string'
        ? `string indices must be integers, not '${typeName(key)}'`
        : `${type} indices must be integers or slices, not ${typeName(key)}`,
    );
  }
  const index = typeof key === 'bigint' ? Number(key) : indexOf(key);
  return index >= -length && index < length
    ? index < 0
      ? index + length
      : index
    : fail('IndexError', `${type} ${use}index out of range`);
}

/** The first place, the step and the count of the places that a slice means among `length` items. */
function sliceOf(
  { parts: [lower, upper, by] }: PySlice,
  length: number,
): { start: number; stop: number; step: number; count: number } {
  const step = by === null ? 1 : indexOf(by) || fail('ValueError', 'slice step cannot be zero');
  const [least, most] = step > 0 ? [0, length] : [-1, length - 1];
  const bound = (value: PyValue, fallback: number): number => {
    const index = value === null ? undefined : indexOf(value);
    return index === undefined ? fallback : Math.max(least, Math.min(most, index < 0 ? index + length : index));
  };
  const [start, stop] = [bound(lower, step > 0 ? least : most), bound(upper, step > 0 ? most : least)];
  return { start, stop, step, count: Math.max(0, Math.ceil((stop - start) / step)) };
}

export function getItem(value: PyValue, key: PyValue): PyValue {
  if (value instanceof HeapObject && (value.type === TYPES.dict || value.type === TYPES.list))
    return nativeGetItem(value, key);
  const own = viaDunder(value, value instanceof PyClass ? '__class_getitem__' : '__getitem__', key);
  return own === undefined ? nativeGetItem(value, key) : own;
}

/** Likewise, without a class's own `__getitem__`. */
export function nativeGetItem(value: PyValue, key: PyValue): PyValue {
  if (value instanceof PyDict) {
    let found = dictGet(value, key);
    if (found === undefined) found = viaDunder(value, '__missing__', key);
    return found === undefined ? fail('KeyError', key) : found;
  }
  if (typeof key === 'number' && value instanceof PyList && key >= 0 && key < value.data.length)
    return value.items[key] as PyValue;
  if (value instanceof PyRange) {
    const [first, , by] = value.parts;
    if (!(key instanceof PySlice)) return first + by * position(key, lengthOf(value), 'range object');
    const { start, stop, step } = sliceOf(key, lengthOf(value));
    return new PyRange(TYPES.range, first + by * start, first + by * stop, by * step);
  }
  if (value instanceof PyClass && [TYPES.list, TYPES.dict, TYPES.tuple, TYPES.set].includes(value)) return value;
  if (typeof value !== 'string' && !(value instanceof PyList || value instanceof PyTuple))
    fail('TypeError', `'${typeName(value)}' object is not subscriptable`);
  if (value instanceof PyList && key instanceof PySlice && key.parts.every((part) => part === null))
    return extend(new PyList(), value);
  const items = typeof value === 'string' ? characters(value) : value.items;
  if (!(key instanceof PySlice))
    return items[position(key, items.length, typeof value === 'string' ? 'string' : typeName(value))] as PyValue;
  const { start, step, count } = sliceOf(key, items.length);
  if (typeof items === 'string' && step === 1) return items.slice(start, start + count);
  heap.spend(count >> 2);
  const picked = Array.from({ length: count }, (_, at) => items[start + at * step] as PyValue);
  return typeof value === 'string'
    ? picked.join('')
    : value instanceof PyList
      ? new PyList(picked)
      : new PyTuple(picked);
}

export function setItem(value: PyValue, key: PyValue, item: PyValue): void {
  if (viaDunder(value, '__setitem__', key, item) === undefined) nativeSetItem(value, key, item);
}

export function deleteItem(value: PyValue, key: PyValue): void {
  if (viaDunder(value, '__delitem__', key) === undefined) nativeSetItem(value, key, undefined);
}

/** Sets an item, or with none, deletes it, without a class's own method. */
export function nativeSetItem(value: PyValue, key: PyValue, item: PyValue | undefined): void {
  if (value instanceof PyDict) {
    if (item !== undefined) dictSet(value, key, item);
    else if (dictDelete(value, key) === undefined) fail('KeyError', key);
    return;
  }
  if (!(value instanceof PyList))
    fail(
      'TypeError',
      `'${typeName(value)}' object ${item === undefined ? "doesn't support item deletion" : 'does not support item assignment'}`,
    );
  const { items } = value;
  if (!(key instanceof PySlice)) {
    value.write().splice(position(key, items.length, 'list', 'assignment '), 1, ...(item === undefined ? [] : [item]));
    return;
  }
  heap.spend(items.length >> 2);
  const { start, step, count } = sliceOf(key, items.length);
  const fresh = item === undefined ? [] : itemsOf(item);
  if (step !== 1 && item !== undefined && fresh.length !== count)
    fail('ValueError', `attempt to assign sequence of size ${repr(fresh.length)} to extended slice of size ${count}`);
  const replaced = (each: PyValue, at: number): PyValue[] => {
    const nth = (at - start) / step;
    return Number.isInteger(nth) && nth >= 0 && nth < count ? fresh.slice(nth, nth + 1) : [each];
  };
  refill(
    value,
    step === 1 ? [...items.slice(0, start), ...fresh, ...items.slice(start + count)] : items.flatMap(replaced),
  );
}
