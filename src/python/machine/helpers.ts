/** The parts of statements that need no instruction of their own. */
import { findAttribute, special } from './attributes.js';
import { call } from './calls.js';
import { exceptionType, fail, newException } from './errors.js';
import { Concealed } from './heap.js';
import { isIterable, itemsOf, iterate, unorderedItems } from './iteration.js';
import { extend, getItem, lengthOf } from './operators.js';
import { dictDelete, dictOf, entriesOf, setOf } from './tables.js';
import {
  isInstance,
  PyClass,
  type PyDict,
  PyList,
  PyRange,
  PyTuple,
  type PyValue,
  TYPES,
  typeName,
  typeOf,
} from './values.js';

/** A `case` of one of these types matches its one pattern against the whole value. */
const SELF_MATCHING: readonly PyClass[] = [
  TYPES.str,
  TYPES.int,
  TYPES.float,
  TYPES.bool,
  TYPES.list,
  TYPES.tuple,
  TYPES.dict,
  TYPES.set,
];

function catches(exception: PyValue, type: PyValue): boolean {
  if (type instanceof PyTuple) return type.data.map((each) => catches(exception, each)).includes(true);
  const isException = typeOf(type) === TYPES.type && (type as PyClass).mro.includes(exceptionType('BaseException'));
  return isException
    ? isInstance(exception, type as PyClass)
    : fail('TypeError', 'catching classes that do not inherit from BaseException is not allowed');
}

function managerMethod(manager: PyValue, name: string): PyValue {
  return (
    special(manager, name) ??
    fail('TypeError', `'${typeName(manager)}' object does not support the context manager protocol`)
  );
}

/** Splits items into `count` parts. The one at `star`, unless that is -1, is a list of the spare ones. */
function split(items: PyValue[], count: number, star: number): PyValue[] | undefined {
  if (star === -1 ? items.length !== count : items.length < count - 1) return undefined;
  const spare = items.length - count + 1;
  return star === -1 ? items : items.toSpliced(star, spare, new PyList(items.slice(star, star + spare)));
}

/** The parts for an assignment to several targets. */
export function unpack(value: PyValue, count: number, star: number): PyValue[] {
  const items = isIterable(value)
    ? itemsOf(value)
    : fail('TypeError', `cannot unpack non-iterable ${typeName(value)} object`);
  const expected = star === -1 ? count : `at least ${count - 1}`;
  const trouble =
    items.length > count
      ? `too many values to unpack (expected ${count})`
      : `not enough values to unpack (expected ${expected}, got ${items.length})`;
  return split(items, count, star) ?? fail('ValueError', trouble);
}

function partsOrFalse(parts: readonly (PyValue | undefined)[] | undefined): PyValue {
  return parts?.includes(undefined) === false && new PyTuple(parts as PyValue[]);
}

/** Each takes values from the stack, and gives one. The `match…` ones give a tuple of the parts to match next, or `False`. */
export const HELPERS = {
  iterate,
  catches,
  list: (list: PyValue) => extend(new PyList(), list),
  dict: (pairs: PyValue) => dictOf(itemsOf(pairs).map((pair) => itemsOf(pair) as [PyValue, PyValue])),
  tuple: (list: PyValue) => new PyTuple(itemsOf(list)),
  set: (list: PyValue) => setOf(unorderedItems(list).items),
  assertion: (...message: PyValue[]) => newException(exceptionType('AssertionError'), message),
  /** A loop that does nothing, as a delay, needs only its last pass. */
  lastOfRange: (source: PyValue) =>
    source instanceof PyRange && lengthOf(source) > 0 ? new PyTuple([getItem(source, -1)]) : source,
  /** A loop that prints a text letter by letter needs only the first, for any error, the last, which it leaves behind, and the rest in one. */
  piecesOfText(source: PyValue) {
    const isHidden = source instanceof Concealed && source.level === 'shown';
    const text = isHidden ? source.value : source;
    if (typeof text !== 'string' || (text.length < 3 && !isHidden)) return source;
    const [, ...pieces] = /^(.?)(.*?)(.?)$/su.exec(text) as string[];
    return new PyTuple(
      isHidden ? pieces.map((each) => new Concealed(each, source.sources, 'shown')) : pieces.filter(Boolean),
    );
  },
  enter(manager: PyValue) {
    managerMethod(manager, '__exit__');
    return call(managerMethod(manager, '__enter__'), []);
  },
  exit: (manager: PyValue, exception?: PyValue) =>
    call(managerMethod(manager, '__exit__'), exception ? [typeOf(exception), exception, null] : [null, null, null]),
  matchSequence(subject: PyValue, count: number, star: number) {
    const isSequence = [TYPES.list, TYPES.tuple, TYPES.range].some((type) => isInstance(subject, type));
    return isSequence && partsOrFalse(split(itemsOf(subject), count, star));
  },
  matchMapping(subject: PyValue, keys: PyTuple) {
    const rest = isInstance(subject, TYPES.dict) && dictOf(entriesOf(subject as PyDict));
    return rest && partsOrFalse([...keys.data.map((key) => dictDelete(rest, key)), rest]);
  },
  matchInstance(subject: PyValue, type: PyValue, count: number, names: PyTuple) {
    if (!(type instanceof PyClass)) fail('TypeError', 'called match pattern must be a type');
    if (!isInstance(subject, type)) return false;
    const unnamed = count - names.data.length;
    const named = (name: PyValue): PyValue | undefined => findAttribute(subject, String(name));
    const first =
      unnamed === 0
        ? []
        : SELF_MATCHING.includes(type)
          ? [subject]
          : itemsOf(findAttribute(type, '__match_args__') ?? '').map(named);
    if (first.length < unnamed)
      fail('TypeError', `${type.name}() accepts ${first.length} positional sub-patterns (${unnamed} given)`);
    return partsOrFalse([...first.slice(0, unnamed), ...names.data.map(named)]);
  },
} satisfies Record<string, (...values: never[]) => PyValue>;

export type HelperName = keyof typeof HELPERS;
