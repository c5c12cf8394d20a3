/** Attributes and classes, and the types that are about them: `object`, `type`, `property`, `super` and the exceptions. */
import { call, defineMembers, native } from './calls.js';
import { EXCEPTIONS, exceptionType, fail, isRaised } from './errors.js';
import { heap, loaded, Unsupported } from './heap.js';
import { itemsOf } from './iteration.js';
import { nativeEquals } from './operators.js';
import { outside } from './outside.js';
import { attributeOf, dictDelete, dictSet } from './tables.js';
import {
  BoundMethod,
  HeapObject,
  Native,
  NativeProperty,
  Property,
  PyClass,
  PyDict,
  PyFunction,
  PyList,
  PySet,
  PyTuple,
  type PyValue,
  Scope,
  Super,
  TYPES,
  typeName,
  typeOf,
  WrappedMethod,
} from './values.js';

/** A member of the first of these classes that has it. */
export function memberOf(classes: readonly PyClass[], name: string, ownOnly = false): PyValue | undefined {
  for (const { attributes, members } of classes) {
    const member = attributes ? attributeOf(attributes, name) : ownOnly ? undefined : members.get(name);
    if (member !== undefined) return member;
  }
  return undefined;
}

/** A class's member, as it is got from an instance, or with none, from the class. */
function bound(member: PyValue, type: PyClass, self?: PyValue): PyValue {
  if (member instanceof WrappedMethod)
    return member.type === TYPES.classmethod ? new BoundMethod(TYPES.method, member.parts[0], type) : member.parts[0];
  if (self === undefined || !(member instanceof HeapObject)) return member;
  if (
    member instanceof PyFunction ||
    (member instanceof Native && type.mro.some(({ members }) => members.get(member.name) === member))
  )
    return new BoundMethod(TYPES.method, member, self);
  if (member instanceof NativeProperty) return member.read(self);
  if (member instanceof Property) return call(member.parts[0], [self]);
  if (special(member, '__get__') !== undefined) throw new Unsupported('descriptors');
  return member;
}

/** A dunder method that a class written in Python defines, bound to the value. On a class, it is one of the `__class_…__` methods. */
export function special(value: PyValue, name: string): PyValue | undefined {
  const isClass = value instanceof PyClass;
  const type = isClass && name.startsWith('__class_') ? value : typeOf(value);
  const member = type.isNative ? undefined : memberOf(type.mro, name, true);
  if (member === undefined) return undefined;
  return isClass && member instanceof PyFunction
    ? new BoundMethod(TYPES.method, member, value)
    : bound(member, type, value);
}

/** A module's variable, which may have come by `from … import *`. */
export function moduleVariable(module: Scope, name: string): PyValue | undefined {
  const own = loaded(module.data[module.code.slots.get(name) ?? -1]);
  if (own !== undefined || name.startsWith('_')) return own;
  const stars = module.data[module.code.starsSlot];
  heap.spend(1);
  return stars === undefined
    ? undefined
    : itemsOf(stars)
        .map((each) => moduleVariable(each as Scope, name))
        .findLast((value) => value !== undefined);
}

/** An attribute, without a class's own `__getattr__`. */
function plainAttribute(value: PyValue, name: string): PyValue | undefined {
  const type = typeOf(value);
  if (name === '__class__') return type;
  if (value instanceof Scope) {
    const own = moduleVariable(value, name);
    return own === undefined ? attributeOf(outside.surroundings.modules, `${value.code.name}.${name}`) : own;
  }
  if (value instanceof Super) {
    const [after, self] = value.parts;
    const own = self instanceof PyClass ? self : typeOf(self);
    const member = memberOf(own.mro.slice(own.mro.indexOf(after) + 1), name);
    return member === undefined
      ? undefined
      : bound(member, own, self instanceof PyClass || name === '__new__' ? undefined : self);
  }
  const inClass = value instanceof PyClass ? memberOf(value.mro, name) : undefined;
  if (inClass !== undefined && !(inClass instanceof NativeProperty && TYPES.type.members.has(name)))
    return bound(inClass, value as PyClass);
  const member = memberOf(type.mro, name);
  const attributes = value instanceof HeapObject ? value.attributes : undefined;
  const own = attributes && !(member instanceof Property) ? attributeOf(attributes, name) : undefined;
  if (own !== undefined) return own;
  if (member !== undefined) return bound(member, type, value);
  return name === '__dict__' ? attributes : undefined;
}

function lookUp(value: PyValue, name: string): PyValue | undefined {
  try {
    const found = plainAttribute(value, name);
    if (found !== undefined) return found;
  } catch (thrown) {
    if (!isRaised(thrown, 'AttributeError') || !special(value, '__getattr__')) throw thrown;
  }
  const fallback = special(value, '__getattr__');
  if (fallback !== undefined) return call(fallback, [name]);
  // The library and the dunders are only partly here, so one that is missing is not the program's fault.
  const isLibrary = value instanceof Scope && value.code.file === undefined;
  if (isLibrary || mayBeLeftOut(value, name)) throw new Unsupported(isLibrary ? `${value.code.name}.${name}` : name);
  heap.watcher?.examined(name, 'other');
  return undefined;
}

/** The dunders that Python gives every instance of a class statement, and those that it gives the native types that the machine has in full. */
const OF_EVERY_OBJECT =
  /^__(annotations|delattr|dict|dir|doc|format|[gl][et]|getattribute|getstate|hash|module|ne|reduce(_ex)?|sizeof|subclasshook|weakref)__$/;
const OF_CONTAINERS = /^__(contains|getitem|iter|len|next)__$/;

/** Whether Python may have an attribute that was not found. A slip such as `super().__int__()` is the program's own. */
function mayBeLeftOut(value: PyValue, name: string): boolean {
  const { mro } = typeOf(value instanceof Super ? value.parts[1] : value);
  if (mro.every((type) => !type.isNative || type === TYPES.object)) return OF_EVERY_OBJECT.test(name);
  if (/^__\w+__$/.test(name)) return !OF_CONTAINERS.test(name);
  return mro.some((type) => type.isNative && LEFT_OUT.get(type.name)?.test(name));
}

const LEFT_OUT = new Map(
  Object.entries({
    generator: /^(send|throw|close|gi_\w+)$/,
    property: /^(getter|deleter|f[gs]et|fdel)$/,
    type: /^(mro|register)$/,
    BaseException: /^(with_traceback|add_note)$/,
    StopIteration: /^value$/,
    OSError: /^(errno|strerror|filename2?)$/,
    AttributeError: /^(name|obj)$/,
    NameError: /^name$/,
    ImportError: /^(name|path|msg)$/,
  }),
);

/** An attribute, or undefined if there is none. */
export function findAttribute(value: PyValue, name: string): PyValue | undefined {
  try {
    return lookUp(value, name);
  } catch (thrown) {
    if (isRaised(thrown, 'AttributeError')) return undefined;
    throw thrown;
  }
}

export function getAttribute(value: PyValue, name: string): PyValue {
  const found = lookUp(value, name);
  return found === undefined ? lacks(value, name) : found;
}

function lacks(value: PyValue, name: string): never {
  const owner =
    value instanceof Scope
      ? `module '${value.code.name}'`
      : value instanceof PyClass
        ? `type object '${value.name}'`
        : `'${typeName(value)}' object`;
  return fail('AttributeError', `${owner} has no attribute '${name}'`);
}

export function setAttribute(value: PyValue, name: string, item: PyValue): void {
  const own = special(value, '__setattr__');
  if (own === undefined) setPlainly(value, name, item);
  else call(own, [name, item]);
}

function setPlainly(value: PyValue, name: string, item: PyValue): void {
  const member = memberOf(typeOf(value).mro, name);
  const slot = value instanceof Scope ? value.code.slots.get(name) : undefined;
  if (member instanceof Property) {
    if (member.parts[1] === null)
      fail('AttributeError', `property '${name}' of '${typeName(value)}' object has no setter`);
    call(member.parts[1], [value, item]);
  } else if (value instanceof Scope && slot && value.code.file !== undefined) value.write()[slot] = item;
  else if (
    value instanceof Scope ||
    (value instanceof PyFunction && !value.attributes) ||
    name === '__class__' ||
    name === '__dict__'
  )
    throw new Unsupported(`setting "${name}" on a ${typeName(value)}`);
  else if (value instanceof HeapObject && value.attributes) dictSet(value.attributes, name, item);
  else lacks(value, name);
}

export function deleteAttribute(value: PyValue, name: string): void {
  if (!(value instanceof HeapObject && value.attributes && dictDelete(value.attributes, name) !== undefined))
    lacks(value, name);
}

/** What a class statement makes. */
export function makeClass(name: string, given: readonly PyClass[], attributes: PyDict): PyClass {
  heap.spend(given.reduce((sum, { mro }) => sum + mro.length, 0) ** 2);
  const bases = given.length > 0 ? given : [TYPES.object];
  const closed = bases.find(
    (base) => base.isNative && !EXCEPTIONS.has(base.name) && !(base === TYPES.object || emptyOf(base)),
  );
  if (closed) throw new Unsupported(`a class derived from ${closed.name}`);
  const ignored = ['__getattribute__', '__delattr__', '__del__', '__set__', '__slots__'].find((each) =>
    attributeOf(attributes, each),
  );
  if (ignored) throw new Unsupported(ignored);
  const type = new PyClass(name, bases, false);
  type.attributes = attributes;
  // The C3 order: each class comes before its bases, and bases keep the order in which they are listed.
  const mro = [type];
  for (let lists = [...bases.map((base) => base.mro), bases]; lists.some(({ length }) => length > 0); ) {
    const next = lists
      .flatMap((list) => list.slice(0, 1))
      .find((head) => lists.every((list) => list.indexOf(head) <= 0));
    mro.push(next ?? fail('TypeError', 'Cannot create a consistent method resolution order (MRO)'));
    lists = lists.map((list) => list.filter((each) => each !== next));
  }
  type.mro = mro;
  const hook = memberOf(mro.slice(1), '__init_subclass__', true);
  if (hook !== undefined) call(hook instanceof WrappedMethod ? hook.parts[0] : hook, [type]);
  return type;
}

function emptyOf({ mro }: PyClass): HeapObject | undefined {
  if (mro.includes(TYPES.list)) return new PyList();
  if (mro.includes(TYPES.tuple)) return new PyTuple();
  return mro.includes(TYPES.dict) ? new PyDict() : mro.includes(TYPES.set) ? new PySet() : undefined;
}

/** An instance that `__init__` has not seen yet. An exception keeps its arguments, and a tuple takes its items from the first. */
export function newInstance(type: PyClass, args: readonly PyValue[]): HeapObject {
  const instance = emptyOf(type) ?? new HeapObject(type);
  if (instance instanceof PyTuple && args[0] !== undefined) instance.data = itemsOf(args[0]);
  instance.type = type;
  instance.attributes = new PyDict(
    type.mro.includes(exceptionType('BaseException')) ? ['args', new PyTuple([...args])] : [],
  );
  return instance;
}

/** Gives the types above their members. It is called once, after every module has loaded. */
export function defineObjectTypes(): void {
  const define = (type: PyClass, properties: Record<string, (self: never) => PyValue>): void => {
    for (const [name, read] of Object.entries(properties))
      type.members.set(name, new NativeProperty(read as (self: PyValue) => PyValue));
  };
  const wrap = (type: PyClass, method: PyValue): PyValue => new WrappedMethod(type, method);
  const asClass = (value: PyValue): PyClass =>
    value instanceof PyClass ? value : fail('TypeError', `${typeName(value)} is not a type`);
  TYPES.object.construct = native('object', '', () => new HeapObject(TYPES.object));
  defineMembers(TYPES.object, [
    native('__init__', 'self', () => null),
    native('__eq__', 'self other', nativeEquals),
    native(
      '__setattr__',
      'self name value',
      (self: PyValue, name: PyValue, value: PyValue) => setPlainly(self, String(name), value) ?? null,
    ),
  ]);
  TYPES.object.members.set(
    '__new__',
    wrap(
      TYPES.staticmethod,
      native('__new__', 'type *args **keywords', (type: PyValue, args: PyValue[]) => newInstance(asClass(type), args)),
    ),
  );
  TYPES.object.members.set(
    '__init_subclass__',
    wrap(
      TYPES.classmethod,
      native('__init_subclass__', 'type', () => null),
    ),
  );
  TYPES.type.construct = native('type', 'value / *rest', (value: PyValue, rest: PyValue[]) => {
    if (rest.length === 2) throw new Unsupported('making a class with type()');
    return rest.length === 0 ? typeOf(value) : fail('TypeError', 'type() takes 1 or 3 arguments');
  });
  define(TYPES.type, {
    __name__: (type: PyClass) => type.name,
    __qualname__: (type: PyClass) => type.name,
    __mro__: (type: PyClass) => new PyTuple([...type.mro]),
    __bases__: (type: PyClass) => new PyTuple([...type.data] as PyValue[]),
  });
  define(TYPES.function, { __name__: ({ code, data }: PyFunction) => data[code.parameters.length + 1] ?? code.name });
  define(TYPES.native, { __name__: ({ name }: Native) => name });
  define(TYPES.method, { __name__: ({ parts }: BoundMethod) => getAttribute(parts[0], '__name__') });
  TYPES.property.construct = native(
    'property',
    'fget? fset?',
    (getter?: PyValue, setter?: PyValue) => new Property(TYPES.property, getter ?? null, setter ?? null),
  );
  defineMembers(TYPES.property, [
    native(
      'setter',
      'self method',
      ({ parts }: Property, setter: PyValue) => new Property(TYPES.property, parts[0], setter),
    ),
  ]);
  for (const type of [TYPES.staticmethod, TYPES.classmethod])
    type.construct = native(type.name, 'method', (method: PyValue) => wrap(type, method));
  TYPES.super.construct = native('super', 'type? self?', (type?: PyValue, self?: PyValue) => {
    if (type === undefined || self === undefined) throw new Unsupported('super() outside a method');
    return new Super(TYPES.super, asClass(type), self);
  });
  defineMembers(exceptionType('BaseException'), [
    native(
      '__init__',
      'self *args',
      (self: PyValue, args: PyValue[]) => setPlainly(self, 'args', new PyTuple(args)) ?? null,
    ),
  ]);
  define(exceptionType('SystemExit'), { code: (self: PyValue) => itemsOf(getAttribute(self, 'args'))[0] ?? null });
}
