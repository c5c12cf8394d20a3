/** The modules that work on numbers, collections, classes and functions. */
import { special } from '../machine/attributes.js';
import { call, native } from '../machine/calls.js';
import { fail } from '../machine/errors.js';
import { Concealed, heap, Unsupported } from '../machine/heap.js';
import { numberOf } from '../machine/operators.js';
import { dictSet, entriesOf, setAdd } from '../machine/tables.js';
import {
  BoundMethod,
  Collection,
  HeapObject,
  type Native,
  Property,
  PyClass,
  PyDict,
  PyFloat,
  PyFunction,
  PyIterator,
  PyList,
  PySet,
  PyTuple,
  type PyValue,
  Scope,
  typeName,
  typeOf,
  WrappedMethod,
  wholeNumber,
} from '../machine/values.js';
import type { ModuleDefinition } from './modules.js';

function real(value: PyValue): number {
  const number = numberOf(value) ?? fail('TypeError', `must be real number, not ${typeName(value)}`);
  return typeof value === 'bigint' && !Number.isFinite(number)
    ? fail('OverflowError', 'int too large to convert to float')
    : number;
}

/** A function of floats. One that `grows` overflows where another would be outside its domain. */
function ofFloats(name: string, signature: string, compute: (...xs: number[]) => number, grows = false): Native {
  return native(name, signature, (...args: (PyValue | undefined)[]) => {
    const xs = args.filter((arg) => arg !== undefined).map(real);
    const result = compute(...xs);
    const isEndless = Math.abs(result) === Infinity && xs.every(Number.isFinite);
    if (isEndless && grows && xs[0] !== 0) fail('OverflowError', 'math range error');
    if (isEndless || (Number.isNaN(result) && !xs.some(Number.isNaN))) fail('ValueError', 'math domain error');
    return new PyFloat(result);
  });
}

function rounding(name: 'floor' | 'ceil' | 'trunc'): Native {
  return native(name, 'x /', (value: PyValue) => {
    if (typeof value === 'bigint') return value;
    const method = special(value, `__${name}__`);
    if (method) return call(method, []);
    const x = real(value);
    if (Number.isNaN(x)) fail('ValueError', 'cannot convert float NaN to integer');
    if (!Number.isFinite(x)) fail('OverflowError', 'cannot convert float infinity to integer');
    return wholeNumber(BigInt(Math[name](x)));
  });
}

const MATH: ModuleDefinition = {
  natives: [
    ...(['floor', 'ceil', 'trunc'] as const).map(rounding),
    ...(['sqrt', 'sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'log2', 'log10'] as const).map((name) =>
      ofFloats(name, 'x /', Math[name]),
    ),
    ofFloats('fabs', 'x /', Math.abs),
    ofFloats('exp', 'x /', Math.exp, true),
    ofFloats('pow', 'x y /', (x, y) => (x === 1 ? 1 : x ** y), true),
    ofFloats('log', 'x base? /', (x, base = Math.E) =>
      base === 1 && x > 0
        ? fail('ZeroDivisionError', 'float division by zero')
        : base > 0
          ? Math.log(x) / Math.log(base)
          : Number.NaN,
    ),
    ofFloats('atan2', 'y x /', Math.atan2),
    ofFloats('fmod', 'x y /', (x, y) => x % y),
    ofFloats('copysign', 'x y /', (x, y) => (y < 0 || Object.is(y, -0) ? -Math.abs(x) : Math.abs(x))),
    ofFloats('degrees', 'x /', (x) => x * (180 / Math.PI), true),
    ofFloats('radians', 'x /', (x) => x * (Math.PI / 180)),
    native('isnan', 'x /', (x: PyValue) => Number.isNaN(real(x))),
    native('isinf', 'x /', (x: PyValue) => Math.abs(real(x)) === Infinity),
    native('isfinite', 'x /', (x: PyValue) => Number.isFinite(real(x))),
  ],
  source: `
pi, e, tau, inf, nan = 3.141592653589793, 2.718281828459045, 6.283185307179586, float('inf'), float('nan')
def _whole(n):
    if not isinstance(n, int): raise TypeError(f"'{type(n).__name__}' object cannot be interpreted as an integer")
    return n
def hypot(*sides): return sqrt(sum([side * side for side in sides]))
def dist(p, q): return hypot(*[a - b for a, b in zip(p, q, strict=True)])
def isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0):
    return a == b or isfinite(a - b) and abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol)
def prod(numbers, *, start=1):
    for number in numbers: start = start * number
    return start
def factorial(n):
    if _whole(n) < 0: raise ValueError('factorial() not defined for negative values')
    return prod(range(2, n + 1))
def gcd(*numbers):
    a = 0
    for b in numbers:
        while _whole(b): a, b = b, a % b
    return abs(a)
`,
};

const DEEPEST_COPY = 330;

/** A copy of a value. It is deep if `copies` is given, which holds the copy of each object that has been met. */
function copyOf(value: PyValue, copies?: Map<PyValue, PyValue>, depth = 0): PyValue {
  // What is known to be a number or a string is its own copy, whatever its value.
  if (value instanceof Concealed && value.level !== 'unused' && !(value.value instanceof HeapObject)) return value;
  const type = typeOf(value);
  if (!(value instanceof HeapObject) || value instanceof PyClass) return value;
  const known = copies?.get(value);
  if (known) return known;
  const method = special(value, copies ? '__deepcopy__' : '__copy__');
  if (method) return call(method, copies ? [new PyDict()] : []);
  const isCustom = ['__getstate__', '__setstate__', '__reduce__'].some((name) => special(value, name));
  if (isCustom || value instanceof PyIterator || value instanceof Scope)
    throw new Unsupported(`a copy of a ${type.name}`);
  if (depth > DEEPEST_COPY) fail('RecursionError', 'maximum recursion depth exceeded');
  heap.spend(1 + value.data.length);
  const inner = (item: PyValue): PyValue => (copies ? copyOf(item, copies, depth + 1) : item);
  if (value instanceof BoundMethod) return new BoundMethod(value.type, value.parts[0], inner(value.parts[1]));
  const Kind = [PyList, PyTuple, PySet, PyDict].find((kind) => value instanceof kind);
  if (!Kind && (type.isNative || !value.attributes)) return value;
  const copy: HeapObject = Kind ? new Kind() : new HeapObject(type);
  copy.type = value.type;
  copies?.set(value, copy);
  const fill = (from: PyDict, to: PyDict): PyDict => {
    for (const [key, item] of entriesOf(from)) dictSet(to, inner(key), inner(item));
    return to;
  };
  if (value.attributes) {
    copy.attributes = new PyDict();
    fill(value.attributes, copy.attributes);
  }
  if (value instanceof PyDict) fill(value, copy as PyDict);
  if (value instanceof Collection) {
    for (const item of value.data.map(inner)) copy instanceof PySet ? setAdd(copy, item) : copy.write().push(item);
    if (value.shuffledBy) heap.shuffle(copy as Collection, value.shuffledBy);
  }
  return copy;
}

function deepcopy(value: PyValue, memo: PyValue = null): PyValue {
  if (memo !== null) throw new Unsupported('copy.deepcopy(memo=...)');
  return copyOf(value, new Map());
}

const COLLECTIONS = `
class defaultdict(dict):
    def __init__(self, factory=None, /, *args, **items):
        if factory is not None and not callable(factory): raise TypeError('first argument must be callable or None')
        self.default_factory = factory
        self.update(*args, **items)
    def __missing__(self, key):
        if self.default_factory is None: raise KeyError(key)
        self[key] = value = self.default_factory()
        return value
    def copy(self): return type(self)(self.default_factory, self)
    def __repr__(self): return f'{type(self).__name__}({self.default_factory!r}, {dict(self)!r})'
class OrderedDict(dict):
    def move_to_end(self, key, last=True):
        self[key] = self.pop(key)
        for other in [] if last else list(self)[:-1]: self[other] = self.pop(other)
    def popitem(self, last=True):
        if not self: raise KeyError('dictionary is empty')
        key = list(self)[-1 if last else 0]
        return key, self.pop(key)
    def copy(self): return type(self)(self)
    def __eq__(self, other): return dict(self) == other and (not isinstance(other, OrderedDict) or list(self) == list(other))
    def __repr__(self): return f'{type(self).__name__}({list(self.items()) or ""})'
class Counter(dict):
    def __init__(self, items=None, /, **counts): self.update(items, **counts)
    def __missing__(self, key): return 0
    def __delitem__(self, key): self.pop(key, None)
    def _count(self, items, sign):
        if isinstance(items, dict):
            for key, count in items.items(): self[key] = self.get(key, 0) + sign * count
        elif items is not None:
            for key in items: self[key] = self.get(key, 0) + sign
    def update(self, items=None, /, **counts):
        for each in items, counts: self._count(each, 1)
    def subtract(self, items=None, /, **counts):
        for each in items, counts: self._count(each, -1)
    def most_common(self, n=None): return sorted(self.items(), key=lambda pair: pair[1], reverse=True)[:n and max(n, 0)]
    def elements(self): return (key for key, count in self.items() for _ in range(count))
    def total(self): return sum(self.values())
    def copy(self): return type(self)(self)
    def _merge(self, other, combine):
        if not isinstance(other, Counter): return NotImplemented
        counts = {key: combine(self[key], other[key]) for key in [*self, *other]}
        return Counter({key: count for key, count in counts.items() if count > 0})
    def _become(self, other):
        self.clear()
        self.update(other)
        return self
    def __add__(self, other): return self._merge(other, lambda a, b: a + b)
    def __sub__(self, other): return self._merge(other, lambda a, b: a - b)
    def __or__(self, other): return self._merge(other, max)
    def __and__(self, other): return self._merge(other, min)
    def __iadd__(self, other): return self._become(self + Counter(other))
    def __isub__(self, other): return self._become(self - Counter(other))
    def __ior__(self, other): return self._become(self | Counter(other))
    def __iand__(self, other): return self._become(self & Counter(other))
    def __pos__(self): return self + Counter()
    def __neg__(self): return Counter() - self
    def __le__(self, other): return not self - other if isinstance(other, Counter) else NotImplemented
    def __lt__(self, other): return self <= other and self != other
    def __eq__(self, other): return self <= other <= self if isinstance(other, Counter) else dict(self) == other
    def __repr__(self): return f'{type(self).__name__}({dict(self.most_common()) or ""})'
class deque:
    def __init__(self, iterable=(), maxlen=None):
        if maxlen is not None and maxlen < 0: raise ValueError('maxlen must be non-negative')
        self._items, self.maxlen = [], maxlen
        self.extend(iterable)
    def _trim(self, end):
        if self.maxlen is not None and len(self._items) > self.maxlen: del self._items[end]
    def append(self, item):
        self._items.append(item)
        self._trim(0)
    def appendleft(self, item):
        self._items.insert(0, item)
        self._trim(-1)
    def extend(self, items):
        for item in list(items): self.append(item)
    def extendleft(self, items):
        for item in list(items): self.appendleft(item)
    def insert(self, index, item):
        if len(self) == self.maxlen: raise IndexError('deque already at its maximum size')
        self._items.insert(index, item)
    def _pop(self, end):
        if not self._items: raise IndexError('pop from an empty deque')
        return self._items.pop(end)
    def pop(self): return self._pop(-1)
    def popleft(self): return self._pop(0)
    def rotate(self, n=1):
        cut = -n % (len(self) or 1)
        self._items = self._items[cut:] + self._items[:cut]
    def copy(self): return type(self)(self._items, self.maxlen)
    __copy__ = copy
    def __getattr__(self, name):
        if name in ('clear', 'count', 'index', 'remove', 'reverse'): return getattr(self._items, name)
        raise AttributeError(f"'collections.deque' object has no attribute '{name}'")
    def _index(self, index):
        if not isinstance(index, int): raise TypeError(f"sequence index must be integer, not '{type(index).__name__}'")
        if not -len(self) <= index < len(self): raise IndexError('deque index out of range')
        return index
    def __getitem__(self, index): return self._items[self._index(index)]
    def __setitem__(self, index, item): self._items[self._index(index)] = item
    def __delitem__(self, index): del self._items[self._index(index)]
    def __len__(self): return len(self._items)
    def __contains__(self, item): return item in self._items
    def __iter__(self):
        before = self._items[:]
        for item in before:
            yield item
            if len(self._items) != len(before): raise RuntimeError('deque mutated during iteration')
    def __eq__(self, other): return isinstance(other, deque) and self._items == other._items
    def __add__(self, other): return deque(self._items + other._items, self.maxlen) if isinstance(other, deque) else NotImplemented
    def __iadd__(self, items): return self.extend(items) or self
    def __mul__(self, other): _unsupported('multiplying or ordering a deque')
    __rmul__ = __lt__ = __le__ = __mul__
    def __repr__(self): return f'deque({self._items}' + (')' if self.maxlen is None else f', maxlen={self.maxlen})')
def _bind(title, names, args, keywords, optional, keyword_only=()):
    if len(args) > len(names): raise TypeError(f'{title}() takes {len(names) + 1} positional arguments but {len(args) + 1} were given')
    given = dict(zip(names, args))
    for name in keywords:
        if name in given: raise TypeError(f"{title}() got multiple values for argument '{name}'")
        if name not in names and name not in keyword_only: raise TypeError(f"{title}() got an unexpected keyword argument '{name}'")
        given[name] = keywords[name]
    missing = [repr(name) for name in [*names, *keyword_only] if name not in given and name not in optional]
    if len(missing) > 2: missing[:-1] = [each + ',' for each in missing[:-1]]
    if len(missing) > 1: raise TypeError(f"{title}() missing {len(missing)} required positional arguments: {' '.join(missing[:-1])} and {missing[-1]}")
    if missing: raise TypeError(f'{title}() missing 1 required positional argument: {missing[0]}')
    return given
class _Row(tuple):
    def __new__(cls, /, *args, **keywords):
        given = {**cls._field_defaults, **_bind(cls.__name__ + '.__new__', cls._fields, args, keywords, cls._field_defaults)}
        return tuple.__new__(cls, [given[name] for name in cls._fields])
    @classmethod
    def _define(cls, names, defaults):
        cls._fields = cls.__match_args__ = tuple(names)
        cls._field_defaults = defaults
        for index, name in enumerate(names): setattr(cls, name, property(lambda self, index=index: self[index]))
        return cls
    @classmethod
    def _make(cls, items): return cls(*items)
    def _asdict(self): return dict(zip(self._fields, self))
    def _replace(self, /, **changes): return type(self)(**{**self._asdict(), **changes})
    def __repr__(self): return f"{type(self).__name__}({', '.join([f'{name}={item!r}' for name, item in zip(self._fields, self)])})"
def namedtuple(typename, field_names, *, defaults=None, **options):
    _refuse('namedtuple', options)
    names = field_names.replace(',', ' ').split() if isinstance(field_names, str) else list(field_names)
    for name in [typename, *names]:
        if not name.isidentifier(): raise ValueError(f'Type names and field names must be valid identifiers: {name!r}')
    defaults = list(defaults or ())
    return _derive(typename, _Row, {})._define(names, dict(zip(names[len(names) - len(defaults):], defaults)))
`;

const DATACLASSES = `
from collections import _bind
from copy import deepcopy as _deepcopy
class FrozenInstanceError(AttributeError): pass
class Field:
    def __init__(self, options):
        for name in options: setattr(self, name, options[name])
MISSING = Field({})
def field(*, default=MISSING, default_factory=MISSING, init=True, repr=True, compare=True, kw_only=MISSING, metadata=None, **options):
    _refuse('field', options)
    if default is not MISSING and default_factory is not MISSING: raise ValueError('cannot specify both default and default_factory')
    return Field(dict(default=default, default_factory=default_factory, init=init, repr=repr, compare=compare, kw_only=kw_only, metadata=metadata or {}))
def is_dataclass(obj): return hasattr(obj, '_dataclass_fields')
def fields(obj):
    if not is_dataclass(obj): raise TypeError('must be called with a dataclass type or instance')
    return tuple(obj._dataclass_fields.values())
def _collect(cls, kw_only):
    found = {}
    for base in cls.__mro__[::-1]: found.update(_namespace(base).get('_dataclass_fields', {}))
    for name, annotation in _namespace(cls).get('__annotations__', {}).items():
        if 'ClassVar' in annotation: continue
        if 'InitVar' in annotation or 'KW_ONLY' in annotation: _unsupported('a field of type ' + annotation)
        each = getattr(cls, name, MISSING)
        if each is MISSING or not isinstance(each, Field): each = field(default=each)
        if isinstance(each.default, (list, dict, set)) or is_dataclass(each.default) and each.default._is_mutable:
            raise ValueError(f'mutable default {type(each.default)} for field {name} is not allowed: use default_factory')
        if each.default is not MISSING: setattr(cls, name, each.default)
        elif name in _namespace(cls): delattr(cls, name)
        if each.kw_only is MISSING: each.kw_only = kw_only
        each.name, each.type, found[name] = name, annotation, each
    return found
def _initializer(cls):
    every = fields(cls)
    names, named = [[each.name for each in every if each.init and each.kw_only == only] for only in (False, True)]
    optional = [each.name for each in every if each.default is not MISSING or each.default_factory is not MISSING]
    for before, name in zip(names, names[1:]):
        if before in optional and name not in optional: raise TypeError(f'non-default argument {name!r} follows default argument')
    def __init__(self, /, *args, **keywords):
        given = _bind(cls.__name__ + '.__init__', names, args, keywords, optional, named)
        store = object.__setattr__ if cls._is_frozen else setattr
        for each in every:
            if each.name in given: store(self, each.name, given[each.name])
            elif each.name in optional: store(self, each.name, each.default if each.default_factory is MISSING else each.default_factory())
        if any(['__post_init__' in _namespace(base) for base in cls.__mro__]): self.__post_init__()
    return __init__
def _key(self): return tuple([getattr(self, each.name) for each in fields(self) if each.compare])
def _comparing(test): return lambda self, other: test(_key(self), _key(other)) if type(other) is type(self) else NotImplemented
_showing = []
def _show(self):
    if any([self is outer for outer in _showing]): return '...'
    _showing.append(self)
    try: return f"{type(self).__name__}({', '.join([f'{each.name}={getattr(self, each.name)!r}' for each in fields(self) if each.repr])})"
    finally: _showing.pop()
def dataclass(cls=None, /, *, init=True, repr=True, eq=True, order=False, unsafe_hash=False, frozen=False, kw_only=False, **options):
    _refuse('dataclass', options)
    def guard(self, name, value):
        if '_is_frozen' in _namespace(type(self)) or name in self._dataclass_fields:
            raise FrozenInstanceError(f'cannot assign to field {name!r}')
        object.__setattr__(self, name, value)
    def decorate(cls):
        own = _namespace(cls)
        cls._dataclass_fields = _collect(cls, kw_only)
        cls._is_frozen, cls._is_mutable = frozen, eq and not frozen and not unsafe_hash and not own.get('__hash__')
        made = {'__match_args__': tuple([each.name for each in fields(cls) if each.init and not each.kw_only])}
        if init: made['__init__'] = _initializer(cls)
        if repr: made['__repr__'] = _show
        if frozen: made['__setattr__'] = guard
        if eq: made['__eq__'] = _comparing(lambda a, b: a == b)
        if eq or unsafe_hash: made['__hash__'] = None if cls._is_mutable else _key
        if order:
            made['__lt__'], made['__le__'] = _comparing(lambda a, b: a < b), _comparing(lambda a, b: a <= b)
            made['__gt__'], made['__ge__'] = _comparing(lambda a, b: a > b), _comparing(lambda a, b: a >= b)
        for name in made:
            if own.get(name) is None: setattr(cls, name, made[name])
        return cls
    return decorate if cls is None else decorate(cls)
def _plain(value, pack):
    if is_dataclass(value): return pack({each.name: _plain(getattr(value, each.name), pack) for each in fields(value)})
    if type(value) in (list, tuple): return type(value)([_plain(item, pack) for item in value])
    return {key: _plain(item, pack) for key, item in value.items()} if isinstance(value, dict) else _deepcopy(value)
def asdict(obj, **options): return _refuse('asdict', options) or fields(obj) and _plain(obj, dict) or {}
def astuple(obj, **options): return _refuse('astuple', options) or fields(obj) and _plain(obj, lambda items: tuple(items.values()))
def replace(obj, /, **changes): return type(obj)(**{**{each.name: getattr(obj, each.name) for each in fields(obj) if each.init}, **changes})
`;

const ENUM = `
class auto: pass
class Enum:
    __members__ = {}
    def __init_subclass__(cls):
        if cls.__members__: raise TypeError(f'<enum {cls.__name__!r}> cannot extend an enum that has members')
        own = _namespace(cls)
        for name in '__new__', '_generate_next_value_', '_ignore_':
            if name in own: _unsupported('an enum with ' + name)
        cls.__members__, cls._members = {}, []
        for name, value in own.items():
            if name[0] == '_' == name[-1] or type(value).__name__ in ('function', 'property', 'classmethod', 'staticmethod'): continue
            if isinstance(value, auto): value = max([each.value for each in cls._members if isinstance(each.value, int)], default=0) + 1
            member = ([each for each in cls._members if each.value == value] or [None])[0]
            if member is None:
                member = object.__new__(cls)
                member._name_, member._value_ = name, value
                member.__init__(*(value if isinstance(value, tuple) else [value]))
                cls._members.append(member)
            cls.__members__[name] = member
            setattr(cls, name, member)
    def __init__(self, *values): pass
    name = property(lambda self: self._name_)
    value = property(lambda self: self._value_)
    @classmethod
    def __class_call__(cls, value, names=None, **options):
        _refuse('Enum', options)
        if isinstance(names, str): names = names.replace(',', ' ').split()
        if names is not None: return _derive(value, cls, dict(names if isinstance(names, dict) else [(each, auto()) if isinstance(each, str) else each for each in names]))
        for member in cls._members:
            if member is value or member._value_ == value: return member
        member = cls._missing_(value)
        if member is None: raise ValueError(f'{value!r} is not a valid {cls.__name__}')
        return member
    _missing_ = classmethod(lambda cls, value: None)
    __class_iter__ = classmethod(lambda cls: iter(cls._members))
    __class_len__ = classmethod(lambda cls: len(cls._members))
    __class_getitem__ = classmethod(lambda cls, name: cls.__members__[name])
    def __str__(self): return f'{type(self).__name__}.{self._name_}'
    def __repr__(self): return f'<{type(self).__name__}.{self._name_}: {self._value_!r}>'
    def __format__(self, spec): return format(str(self), spec)
    def __copy__(self, memo=None): return self
    __deepcopy__ = __copy__
def unique(cls):
    if len(cls.__members__) > len(cls): raise ValueError(f'duplicate values found in <enum {cls.__name__!r}>')
    return cls
`;

const ABC = `
_abstract = []
def abstractmethod(method):
    _abstract.append(method)
    return method
class ABCMeta: pass
class ABC:
    _unwritten = ()
    def __init_subclass__(cls):
        members = {}
        for base in cls.__mro__[::-1]: members.update(_namespace(base))
        cls._unwritten = sorted([name for name in members if any([_unwrapped(members[name]) is each for each in _abstract])])
    def __new__(cls, /, *args, **keywords):
        names = cls._unwritten
        if names: raise TypeError(f"Can't instantiate abstract class {cls.__name__} with abstract method{'s' * (len(names) > 1)} {', '.join(names)}")
        if (args or keywords) and cls.__init__ is object.__init__: raise TypeError(cls.__name__ + '() takes no arguments')
        return super().__new__(cls, *args)
`;

const HINTS = `
class _Hint:
    def __getitem__(self, other): return self
    __or__ = __ror__ = __getitem__
    def __instancecheck__(self, value): pass
Callable = Collection = Generator = Hashable = Iterable = Iterator = Mapping = MutableMapping = MutableSequence = Sequence = _Hint()
`;

const TYPING = `${HINTS}
from collections import _Row
Annotated = Any = ClassVar = DefaultDict = Deque = Final = Literal = NoReturn = Optional = Self = TextIO = TypeAlias = Union = Callable
Dict, FrozenSet, List, Set, Text, Tuple, Type, TYPE_CHECKING = dict, frozenset, list, set, str, tuple, type, False
def TypeVar(name, *bounds, **options): return Any
def NewType(name, base): return lambda value: value
def cast(kind, value): return value
def final(value): return value
overload = override = final
class Generic:
    __class_getitem__ = classmethod(lambda cls, parameters: cls)
class Protocol(Generic): pass
class TypedDict:
    def __init_subclass__(cls, total=True): pass
    def __new__(cls, /, *args, **items): return _unsupported('TypedDict as a function') if cls is TypedDict else dict(*args, **items)
class NamedTuple(_Row):
    def __init_subclass__(cls):
        own = _namespace(cls)
        names = list(own.get('__annotations__', ()))
        if not hasattr(cls, '_fields'): cls._define(names, {name: own[name] for name in names if name in own})
    def __new__(cls, /, *args, **items): return _unsupported('NamedTuple as a function') if cls is NamedTuple else _Row.__new__(cls, *args, **items)
`;

const FUNCTOOLS = `
def wraps(wrapped): return lambda wrapper: _renamed(wrapper, wrapped.__name__)
class partial:
    def __init__(self, func, /, *args, **keywords):
        if not callable(func): raise TypeError('the first argument must be callable')
        self.func, self.args, self.keywords = func, args, keywords
    def __call__(self, /, *args, **keywords): return self.func(*self.args, *args, **{**self.keywords, **keywords})
def reduce(function, items, *initial):
    items = [*initial, *items]
    if not items: raise TypeError('reduce() of empty iterable with no initial value')
    result = items[0]
    for item in items[1:]: result = function(result, item)
    return result
`;

const ITERTOOLS = `
def count(start=0, step=1):
    while True:
        yield start
        start += step
def cycle(items):
    items = list(items)
    while items: yield from items
def repeat(object, times=None): return cycle([object]) if times is None else (object for _ in range(times))
class chain:
    def __new__(cls, *sources): return cls.from_iterable(sources)
    from_iterable = staticmethod(lambda sources: (item for source in sources for item in source))
def islice(items, *bounds):
    bounds = slice(*bounds)
    start, step = bounds.start or 0, bounds.step or 1
    if min(start, step, bounds.stop or 0) < 0: raise ValueError('Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.')
    places = count() if bounds.stop is None else range(bounds.stop)
    return (item for place, item in zip(places, items) if place >= start and (place - start) % step == 0)
def zip_longest(*sources, fillvalue=None):
    rows = [list(source) for source in sources]
    return zip(*[row + [fillvalue] * (max(map(len, rows)) - len(row)) for row in rows])
def product(*sources, repeat=1):
    rows = [()]
    for items in [list(source) for source in sources] * repeat: rows = [row + (item,) for row in rows for item in items]
    return iter(rows)
def _rows(items, length, rest):
    if length < 0: raise ValueError('r must be non-negative')
    if length == 0: return iter([()])
    return ((item, *row) for place, item in enumerate(items) for row in _rows(rest(items, place), length - 1, rest))
def combinations(iterable, r): return _rows(list(iterable), r, lambda items, place: items[place + 1:])
def permutations(iterable, r=None):
    items = list(iterable)
    return _rows(items, len(items) if r is None else r, lambda items, place: items[:place] + items[place + 1:])
`;

const OPERATORS = { add: '+', sub: '-', mul: '*', truediv: '/', floordiv: '//', mod: '%', pow: '**' };
const COMPARISONS = { eq: '==', ne: '!=', lt: '<', le: '<=', gt: '>', ge: '>=' };
const OPERATOR = `
def _getter(get, keys): return lambda owner: get(owner, keys[0]) if len(keys) == 1 else tuple([get(owner, key) for key in keys])
def _follow(owner, path):
    for name in path.split('.'): owner = getattr(owner, name)
    return owner
def itemgetter(*keys): return _getter(lambda owner, key: owner[key], keys)
def attrgetter(*paths): return _getter(_follow, paths)
${Object.entries({ ...OPERATORS, ...COMPARISONS })
  .map(([name, sign]) => `def ${name}(a, b): return a ${sign} b\n`)
  .join('')}`;

const unwrapped = (member: PyValue): PyValue =>
  member instanceof Property || member instanceof WrappedMethod ? member.parts[0] : member;

/** A function's name follows its defaults, where it is not that of its code. */
function renamed(wrapper: PyValue, name: PyValue): PyValue {
  if (!(wrapper instanceof PyFunction)) throw new Unsupported(`functools.wraps on a ${typeName(wrapper)}`);
  wrapper.write()[wrapper.code.parameters.length + 1] = name;
  return wrapper;
}

export const DATA_MODULES: Record<string, ModuleDefinition> = {
  math: MATH,
  copy: { natives: [native('copy', 'x', (value: PyValue) => copyOf(value)), native('deepcopy', 'x memo?', deepcopy)] },
  collections: { source: COLLECTIONS },
  'collections.abc': { source: HINTS },
  dataclasses: { source: DATACLASSES },
  enum: { source: ENUM },
  abc: { source: ABC, natives: [native('_unwrapped', 'member', unwrapped)] },
  typing: { source: TYPING },
  functools: { source: FUNCTOOLS, natives: [native('_renamed', 'wrapper name', renamed)] },
  itertools: {
    source: ITERTOOLS,
  },
  operator: { source: OPERATOR },
  __future__: {
    source: 'annotations = absolute_import = division = print_function = unicode_literals = with_statement = None',
  },
};
