/** The names that every Python program starts with. Importing this gives the native types their methods. */
import { deleteAttribute, findAttribute, getAttribute, setAttribute, special } from '../machine/attributes.js';
import { call, defineMembers, native } from '../machine/calls.js';
import { EXCEPTIONS, exceptionType, fail, isRaised } from '../machine/errors.js';
import { heap, revealed, showing, Unsupported } from '../machine/heap.js';
import { importNow } from '../machine/interpreter.js';
import { enumerate, findsAny, iterate, nextOf } from '../machine/iteration.js';
import { binary, characters, compare, concealedLength, indexOf, isSame, isTrue } from '../machine/operators.js';
import { outside } from '../machine/outside.js';
import { hashKey } from '../machine/tables.js';
import {
  BoundMethod,
  ELLIPSIS,
  HeapObject,
  Native,
  NOT_IMPLEMENTED,
  PyClass,
  PyFunction,
  PyIterator,
  PyList,
  PyTuple,
  type PyValue,
  Scope,
  TYPES,
  typeName,
  typeOf,
} from '../machine/values.js';
import { itemsUnless, reversed, sorted, sortOneWay } from './collections.js';
import { ascii, characterOf, format, repr, str } from './format.js';
import { isWhole, lacking, NUMBER_FUNCTIONS, viaSpecial } from './numbers.js';
import { textOf } from './strings.js';

function print(
  values: PyValue[],
  sep: PyValue = null,
  end: PyValue = null,
  file: PyValue = null,
  flush: PyValue = false,
): null {
  if (sep === null && file === null && (end === null || typeof end === 'string')) {
    for (let at = 0; at < values.length; at++) {
      if (at > 0) outside.write(' ');
      outside.write(str(values[at] as PyValue));
    }
    outside.write(end ?? '\n');
    return null;
  }
  const [between, after] = [sep, end].map((given, index) => {
    const text = revealed(given);
    return text === null || typeof text === 'string'
      ? given
      : fail('TypeError', `${index ? 'end' : 'sep'} must be None or a string, not ${typeName(text)}`);
  });
  const writer = file === null ? undefined : getAttribute(file, 'write');
  // A file may keep the text, so what is concealed stays concealed on its way there.
  const write = (value: PyValue): unknown =>
    writer === undefined ? outside.write(str(value)) : call(writer, [showing(() => str(value))]);
  for (const [index, value] of values.entries()) {
    if (index > 0) write(between ?? ' ');
    write(value);
  }
  write(after ?? '\n');
  if (file !== null && isTrue(flush)) call(getAttribute(file, 'flush'), []);
  return null;
}

function extreme(name: string, operator: '<' | '>'): Native {
  return native(name, '*values key? default?', (values: PyValue[], key: PyValue = null, fallback?: PyValue) => {
    if (values.length === 0) fail('TypeError', `${name} expected at least 1 argument, got 0`);
    if (values.length > 1 && fallback !== undefined)
      fail('TypeError', `Cannot specify a default for ${name}() with multiple positional arguments`);
    const items =
      values.length > 1 ? values : itemsUnless(values[0] as PyValue, (all) => key === null && sortOneWay(all));
    heap.spend(items.length);
    let best: [item: PyValue, rank: PyValue] | undefined;
    for (const item of items) {
      const rank = key === null ? item : call(key, [item]);
      if (!best || compare(operator, rank, best[1])) best = [item, rank];
    }
    return best
      ? best[0]
      : fallback !== undefined
        ? fallback
        : fail('ValueError', `${name}() arg is an empty sequence`);
  });
}

function sum(iterable: PyValue, start: PyValue = 0): PyValue {
  if (typeof start === 'string') fail('TypeError', "sum() can't sum strings [use ''.join(seq) instead]");
  const items = itemsUnless(iterable, (all) => isWhole(start) && all.every(isWhole));
  heap.spend(items.length);
  return items.reduce((total, item) => binary('+', total, item), start);
}

/** The next item of each iterator, as far as the first that has ended. */
function nextOfEach(iterators: readonly (PyValue | undefined)[]): PyValue[] {
  const items: PyValue[] = [];
  for (const iterator of iterators) {
    const item = nextOf(iterator as PyIterator);
    if (item === undefined) break;
    items.push(item);
  }
  return items;
}

function advanceZip({ data: [isStrict, ...iterators] }: PyIterator): PyValue | undefined {
  const items = nextOfEach(iterators);
  if (items.length === iterators.length) return items.length > 0 ? new PyTuple(items) : undefined;
  if (!isStrict) return undefined;
  const odd =
    items.length || iterators.findIndex((other, index) => index > 0 && nextOf(other as PyIterator) !== undefined);
  if (odd < 0) return undefined;
  return fail(
    'ValueError',
    `zip() argument ${odd + 1} is ${items.length ? 'shorter' : 'longer'} than ${odd > 1 ? `arguments 1-${odd}` : 'argument 1'}`,
  );
}

function advanceMap({ data: [callee, ...iterators] }: PyIterator): PyValue | undefined {
  const items = nextOfEach(iterators);
  return items.length === iterators.length ? call(callee as PyValue, items) : undefined;
}

function advanceFilter(iterator: PyIterator): PyValue | undefined {
  const [test, source] = iterator.data as [PyValue, PyIterator];
  for (;;) {
    heap.spend(1);
    const item = nextOf(source);
    if (item === undefined || isTrue(test === null ? item : call(test, [item]))) return item;
  }
}

/** Calls a function until it gives the sentinel. */
function advanceCalls(iterator: PyIterator): PyValue | undefined {
  const [callee, sentinel] = iterator.data as PyValue[];
  if (callee === undefined) return undefined;
  const item = call(callee, []);
  if (!isSame(item, sentinel as PyValue)) return item;
  iterator.write().length = 0;
  return undefined;
}

function next(iterator: PyValue, fallback?: PyValue): PyValue {
  const method = special(iterator, '__next__');
  try {
    if (method !== undefined) return call(method, []);
    if (!(iterator instanceof PyIterator)) fail('TypeError', `'${typeName(iterator)}' object is not an iterator`);
    const item = nextOf(iterator);
    return item === undefined ? fail('StopIteration') : item;
  } catch (thrown) {
    if (fallback === undefined || !isRaised(thrown, 'StopIteration')) throw thrown;
    return fallback;
  }
}

for (const type of [TYPES.iterator, TYPES.generator]) {
  defineMembers(type, [native('__iter__', 'self /', (self: PyValue) => self), native('__next__', 'self /', next)]);
}

/** The type of the iterators that one built-in function makes. */
function iteratorType(name: string, signature: string, make: (...args: never[]) => PyIterator): PyClass {
  const type = new PyClass(name, [TYPES.iterator]);
  type.construct = native(name, signature, (...args: never[]) => Object.assign(make(...args), { type }));
  return type;
}

function derives(type: PyClass, bases: PyValue, user: string): boolean {
  heap.spend(1);
  if (bases instanceof PyTuple) return bases.data.some((base) => derives(type, base, user));
  if (bases instanceof PyClass) return type.mro.includes(bases);
  if (special(bases, '__instancecheck__')) throw new Unsupported(`${user}() with a type hint`);
  return fail('TypeError', `${user}() arg 2 must be a type, a tuple of types, or a union`);
}

const nameOf = (name: PyValue): string => textOf(name, 'attribute name must be string');

function isCallable(value: PyValue): boolean {
  return (
    [Native, PyFunction, BoundMethod, PyClass].some((kind) => value instanceof kind) ||
    special(value, '__call__') !== undefined
  );
}

function hash(value: PyValue): PyValue {
  const whole = isWhole(value) ? value : viaSpecial(value, ['__hash__']);
  if (typeof whole === 'number' || typeof whole === 'boolean') return whole === -1 ? -2 : Number(whole);
  hashKey(value);
  throw new Unsupported('hash() of anything but a whole number');
}

function ord(value: PyValue): number {
  if (typeof value !== 'string') fail('TypeError', `ord() expected string of length 1, but ${typeName(value)} found`);
  heap.watcher?.examined(value, 'other');
  const { length } = characters(value);
  return length === 1
    ? (value.codePointAt(0) as number)
    : fail('TypeError', `ord() expected a character, but string of length ${length} found`);
}

/** Beginners read a number with `eval(input())`. That is all that it does here. */
function evaluate(text: PyValue): PyValue {
  if (typeof text === 'string' && /^ *-?(0|[1-9]\d*) *$/.test(text)) return call(TYPES.int, [text]);
  if (typeof text === 'string') heap.watcher?.examined(text, 'number');
  throw new Unsupported('eval() of anything but a whole number');
}

function vars(value?: PyValue): PyValue {
  if (value === undefined || value instanceof Scope || value instanceof PyFunction)
    throw new Unsupported('vars() of a module or a function');
  return (
    (value instanceof HeapObject && value.attributes) ||
    fail('TypeError', 'vars() argument must have __dict__ attribute')
  );
}

const FUNCTIONS: readonly (Native | PyClass)[] = [
  native('print', '*values sep? end? file? flush?', print, 'prints'),
  native('repr', 'value /', repr, 'shows'),
  native('ascii', 'value /', ascii, 'shows'),
  native(
    'format',
    'value spec? /',
    (value: PyValue, spec: PyValue = '') => format(value, textOf(spec, 'format() argument 2 must be str')),
    'shows',
  ),
  ...['exit', 'quit'].map((name) => native(name, 'code?', (code: PyValue = null) => fail('SystemExit', code))),
  native('len', 'value /', concealedLength),
  native(
    'sorted',
    'iterable / * key? reverse?',
    (iterable: PyValue, key?: PyValue, reverse?: PyValue) => new PyList(sorted(iterable, key, reverse)),
  ),
  extreme('min', '<'),
  extreme('max', '>'),
  native('sum', 'iterable / start?', sum),
  native('any', 'iterable /', (iterable: PyValue) => findsAny(iterable, true)),
  native('all', 'iterable /', (iterable: PyValue) => !findsAny(iterable, false)),
  iteratorType(
    'zip',
    '*iterables strict?',
    (iterables: PyValue[], isStrict: PyValue = false) =>
      new PyIterator(advanceZip, [isTrue(isStrict), ...iterables.map((each) => iterate(each))]),
  ),
  iteratorType(
    'map',
    'function iterable / *iterables',
    (callee: PyValue, first: PyValue, others: PyValue[]) =>
      new PyIterator(advanceMap, [callee, ...[first, ...others].map((each) => iterate(each))]),
  ),
  iteratorType(
    'filter',
    'function iterable /',
    (test: PyValue, iterable: PyValue) => new PyIterator(advanceFilter, [test, iterate(iterable)]),
  ),
  iteratorType('enumerate', 'iterable start?', (iterable: PyValue, start: PyValue = 0) =>
    enumerate(iterable, indexOf(start)),
  ),
  native('reversed', 'sequence /', (value: PyValue) => viaSpecial(value, ['__reversed__']) ?? reversed(value)),
  native('iter', 'value sentinel? /', (value: PyValue, sentinel?: PyValue) => {
    if (sentinel === undefined) return viaSpecial(value, ['__iter__']) ?? iterate(value);
    return isCallable(value)
      ? new PyIterator(advanceCalls, [value, sentinel])
      : fail('TypeError', 'iter(v, w): v must be callable');
  }),
  native('next', 'iterator default? /', next),
  native('isinstance', 'value types /', (value: PyValue, types: PyValue) =>
    derives(typeOf(value), types, 'isinstance'),
  ),
  native('issubclass', 'type types /', (type: PyValue, types: PyValue) =>
    type instanceof PyClass
      ? derives(type, types, 'issubclass')
      : fail('TypeError', 'issubclass() arg 1 must be a class'),
  ),
  native(
    'hasattr',
    'value name /',
    (value: PyValue, name: PyValue) => findAttribute(value, nameOf(name)) !== undefined,
  ),
  native('getattr', 'value name default? /', (value: PyValue, name: PyValue, fallback?: PyValue) => {
    if (fallback === undefined) return getAttribute(value, nameOf(name));
    const found = findAttribute(value, nameOf(name));
    return found === undefined ? fallback : found;
  }),
  native('setattr', 'value name item /', (value: PyValue, name: PyValue, item: PyValue) => {
    setAttribute(value, nameOf(name), item);
    return null;
  }),
  native('delattr', 'value name /', (value: PyValue, name: PyValue) => {
    deleteAttribute(value, nameOf(name));
    return null;
  }),
  native('callable', 'value /', isCallable),
  native('vars', 'value? /', vars),
  native('hash', 'value /', hash),
  native('chr', 'code /', (code: PyValue) => characterOf(code, 'ValueError', 'chr()')),
  native('ord', 'character /', ord),
  native('eval', 'text *scopes', evaluate),
  native('__import__', 'name *rest', (name: PyValue, rest: PyValue[]) => {
    if (rest.length > 0 || !/^\w+$/.test(nameOf(name))) throw new Unsupported('__import__() of a package');
    return importNow(nameOf(name));
  }),
  ...NUMBER_FUNCTIONS,
  ...lacking('aiter anext breakpoint compile copyright credits dir exec globals help id license locals'),
  ...lacking('bytearray bytes complex memoryview BaseExceptionGroup ExceptionGroup').map((construct) =>
    Object.assign(new PyClass(construct.name, [TYPES.object]), { construct }),
  ),
];

/** Exceptions that the machine never raises, but that a program may name, under their bases. */
const RARE_EXCEPTIONS = {
  Exception: 'BufferError ReferenceError StopAsyncIteration',
  ArithmeticError: 'FloatingPointError',
  OSError:
    'BlockingIOError BrokenPipeError ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError ConnectionResetError InterruptedError IsADirectoryError NotADirectoryError ProcessLookupError',
  UnicodeError: 'UnicodeTranslateError',
  Warning:
    'BytesWarning DeprecationWarning EncodingWarning FutureWarning ImportWarning PendingDeprecationWarning ResourceWarning RuntimeWarning SyntaxWarning UnicodeWarning UserWarning',
};

const NAMED_TYPES =
  'bool classmethod dict float frozenset int list object property range set slice staticmethod str super tuple type'.split(
    ' ',
  );

export const BUILTINS = new Map<string, PyValue>([
  ...[...FUNCTIONS, ...Object.values(TYPES).filter(({ name }) => NAMED_TYPES.includes(name))].map(
    (value) => [value.name, value] as const,
  ),
  ...Object.entries(RARE_EXCEPTIONS).flatMap(([base, names]) =>
    names.split(' ').map((name) => [name, new PyClass(name, [EXCEPTIONS.get(base) as PyClass])] as const),
  ),
  ...EXCEPTIONS,
  ['IOError', exceptionType('OSError')],
  ['EnvironmentError', exceptionType('OSError')],
  ['Ellipsis', ELLIPSIS],
  ['NotImplemented', NOT_IMPLEMENTED],
  ['__debug__', true],
]);
