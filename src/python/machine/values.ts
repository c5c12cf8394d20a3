/**
 * Python's values. `None`, booleans, whole numbers and strings are JavaScript's own. Everything that
 * can change is a `HeapObject`, which keeps all that can change in one array, `data`, and changes it
 * only through `write()`. That is what makes a paused program cheap to copy, to undo and to compare.
 */
import type { Code } from './code.js';
import { type Concealed, heap, type Source, Unsupported } from './heap.js';

/** A whole number is a `bigint` only when it is not a safe integer. */
export type PyValue = null | boolean | number | bigint | string | PyFloat | HeapObject | Concealed;

/** A float, which must not be taken for a whole number. */
export class PyFloat {
  constructor(readonly value: number) {}
}

/** Anything with an identity. An instance of a student's class is a plain one. */
export class HeapObject<Item extends PyValue | undefined = PyValue | undefined> {
  // The fields are only declared, since assigning them is several times faster than defining them in so many subclasses.
  declare type: PyClass;
  declare data: Item[];
  /** The turn in which `data` was last copied, and so may be changed in place. */
  declare turn: number;
  /** Counts up as objects are made. */
  declare readonly serial: number;
  /** Only an instance of a student's class has these. It may be a list, a dict, a set or a tuple as well. */
  declare attributes: PyDict | undefined;

  constructor(type: PyClass, data: Item[] = []) {
    this.type = type;
    this.data = data;
    this.turn = heap.turn;
    this.serial = heap.made++;
  }

  /** What tells this object from another with the same type and data, such as a function's code. */
  get shape(): object | undefined {
    return undefined;
  }

  /** `data`, ready to be changed. Do not keep it across a call of Python code. */
  write(): Item[] {
    if (this.turn !== heap.turn || heap.loops.length > 0) heap.willWrite(this);
    return this.data;
  }
}

/** A type: a native one, which is shared and never changes, or a class statement's. */
export class PyClass extends HeapObject {
  /** Itself, and then its bases in the order in which they are searched. */
  mro: readonly PyClass[];
  /** A native type's methods, class attributes and `NativeProperty`s. */
  readonly members = new Map<string, PyValue>();
  /** What calling a native type does. */
  construct: Native | undefined;

  constructor(
    readonly name: string,
    bases: readonly PyClass[],
    readonly isNative = true,
  ) {
    super(undefined as never, [...bases]);
    this.mro = [this, ...(bases[0]?.mro ?? [])];
  }
}

const OBJECT = new PyClass('object', []);
const nativeType = (name: string, base = OBJECT): PyClass => new PyClass(name, [base]);
const INT = nativeType('int');

/** The native types. `library/` gives them their members. */
export const TYPES = {
  object: OBJECT,
  type: nativeType('type'),
  none: nativeType('NoneType'),
  int: INT,
  bool: nativeType('bool', INT),
  float: nativeType('float'),
  str: nativeType('str'),
  list: nativeType('list'),
  tuple: nativeType('tuple'),
  dict: nativeType('dict'),
  set: nativeType('set'),
  frozenset: nativeType('frozenset'),
  keys: nativeType('dict_keys'),
  values: nativeType('dict_values'),
  items: nativeType('dict_items'),
  range: nativeType('range'),
  slice: nativeType('slice'),
  function: nativeType('function'),
  native: nativeType('builtin_function_or_method'),
  method: nativeType('method'),
  module: nativeType('module'),
  iterator: nativeType('iterator'),
  generator: nativeType('generator'),
  property: nativeType('property'),
  staticmethod: nativeType('staticmethod'),
  classmethod: nativeType('classmethod'),
  super: nativeType('super'),
  frame: nativeType('frame'),
  /** What a module that the machine lacks is imported as, and each name from it. Any use is unsupported. */
  absent: nativeType('absent'),
} as const;

/** The two values that are only ever compared by identity. */
export const ELLIPSIS = new HeapObject(nativeType('ellipsis'));
export const NOT_IMPLEMENTED = new HeapObject(nativeType('NotImplementedType'));

/**
 * A list, a tuple or a set. A search may take two lists that differ only in order for the same. Such a
 * list is `shuffledBy` a source, and whatever depends on its order must read it through `items`.
 */
export class Collection extends HeapObject<PyValue> {
  shuffledBy: Source | undefined = undefined;
  /** The instruction that made it. */
  readonly site = heap.site;

  /** The items, for a use that depends on their order. Where the order makes no difference, read `data`. */
  get items(): readonly PyValue[] {
    if (this.shuffledBy && this.data.length > 1) heap.needs(this.shuffledBy, 'exact');
    return this.data;
  }

  /** The items, for turning into text. See `showing`. */
  get shownItems(): readonly PyValue[] {
    if (this.shuffledBy && this.data.length > 1) heap.show(this.shuffledBy);
    return this.data;
  }
}

export class PyList extends Collection {
  constructor(items: PyValue[] = [], shuffledBy?: Source) {
    super(TYPES.list, items);
    if (shuffledBy) heap.shuffle(this, shuffledBy);
  }
}

export class PyTuple extends Collection {
  constructor(items: PyValue[] = []) {
    super(TYPES.tuple, items);
  }
}

/** Its `data` is its members. `tables.ts` looks them up and changes them. */
export class PySet extends Collection {
  constructor(type: PyClass = TYPES.set) {
    super(type, []);
  }
}

/** Its `data` is each key and then its value, in order. `tables.ts` looks them up and changes them. */
export class PyDict extends HeapObject<PyValue> {
  constructor(data: PyValue[] = []) {
    super(TYPES.dict, data);
  }
}

/** An object that never changes, and is made of a few values. */
class Composite<Parts extends PyValue[]> extends HeapObject<PyValue> {
  constructor(type: PyClass, ...parts: Parts) {
    super(type, parts);
  }

  get parts(): Parts {
    return this.data as Parts;
  }
}

/** What `keys()`, `values()` or `items()` gives. Its type says which. */
export class DictView extends Composite<[dict: PyDict]> {}
export class PyRange extends Composite<[start: number, stop: number, step: number]> {}
export class PySlice extends Composite<[start: PyValue, stop: PyValue, step: PyValue]> {}
export class BoundMethod extends Composite<[method: PyValue, self: PyValue]> {}
export class Property extends Composite<[getter: PyValue, setter: PyValue]> {}
/** What `staticmethod` or `classmethod` gives. Its type says which. */
export class WrappedMethod extends Composite<[method: PyValue]> {}
export class Super extends Composite<[after: PyClass, self: PyValue]> {}

/** The variables of a module, a class body or one call. `data` is the enclosing scope, and then a value for each of `code.names`. */
export class Scope extends HeapObject {
  constructor(
    readonly code: Code,
    outer: Scope | null,
  ) {
    super(code.kind === 'module' ? TYPES.module : TYPES.frame, code.emptyScope.slice());
    this.data[0] = outer;
  }

  override get shape(): object {
    return this.code;
  }
}

/** A function written in Python. `data` is the scope that it was defined in, and then each parameter's default, if any. */
export class PyFunction extends HeapObject {
  constructor(
    readonly code: Code,
    data: (PyValue | undefined)[],
  ) {
    super(TYPES.function, data);
  }

  override get shape(): object {
    return this.code;
  }
}

/** Keyword arguments, by name. */
export type Keywords = ReadonlyMap<string, PyValue>;

/**
 * How a native function treats a value that a search has concealed. By default it needs the value
 * itself. One that `stores` only keeps its arguments, after the first. One that `shows` only makes
 * text of them, and fails or not by their types alone. One that `prints` does so and returns none of it.
 */
export type Discretion = 'stores' | 'shows' | 'prints';

/** A function written in TypeScript. It is shared between programs, so it holds no state. Make one with `native`. */
export class Native extends HeapObject {
  constructor(
    readonly name: string,
    readonly run: (args: readonly PyValue[], keywords: Keywords | undefined) => PyValue,
    readonly discretion?: Discretion,
  ) {
    super(TYPES.native);
  }
}

/** An attribute of a native type that is read without a call, such as a range's `start`. */
export class NativeProperty extends HeapObject {
  constructor(readonly read: (self: PyValue) => PyValue) {
    super(TYPES.property);
  }
}

/** How an iterator gets its next item, or undefined at its end. It must keep its position in the iterator's `data`. */
export type Advance = (iterator: PyIterator) => PyValue | undefined;

/** Any iterator. `advance` must be a function that is made once, and not a closure, since it is not part of the state. */
export class PyIterator extends HeapObject {
  /** Set when the items come in an order that a search has left out. */
  shuffledBy: Source | undefined = undefined;

  constructor(
    readonly advance: Advance,
    data: (PyValue | undefined)[],
    type: PyClass = TYPES.iterator,
  ) {
    super(type, data);
  }

  override get shape(): object {
    return this.advance;
  }
}

/** A value's type. */
export function typeOf(value: PyValue): PyClass {
  switch (typeof value) {
    case 'string':
      return TYPES.str;
    case 'number':
    case 'bigint':
      return TYPES.int;
    case 'boolean':
      return TYPES.bool;
  }
  if (value === null) return TYPES.none;
  if (value instanceof HeapObject) {
    if (value.type === TYPES.absent) throw new Unsupported(`the module ${value.data[0]}`);
    return value.type ?? TYPES.type;
  }
  return value instanceof PyFloat ? TYPES.float : value.isNeeded();
}

/** The name of a value's type, for a message. */
export function typeName(value: PyValue): string {
  return typeOf(value).name;
}

/** Whether a value is of a type, or of one derived from it. */
export function isInstance(value: PyValue, type: PyClass): boolean {
  return typeOf(value).mro.includes(type);
}

/** A whole number in its one right form. */
export function wholeNumber(value: bigint): number | bigint {
  return value >= -Number.MAX_SAFE_INTEGER && value <= Number.MAX_SAFE_INTEGER ? Number(value) : value;
}
