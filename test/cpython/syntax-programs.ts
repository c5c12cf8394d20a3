/** Programs on which the parser is compared with CPython. They are compiled, never run. */

const ladder = (count, heading) =>
  `${Array.from({ length: count }, (_, depth) => `${' '.repeat(depth)}${heading}\n`).join('')}${' '.repeat(count)}pass\n`;

/** One program a line, with `¶` for a line break and `→` for a tab. */
const lines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => `${line.replaceAll('¶', '\n').replaceAll('→', '\t')}\n`);

/** Valid programs, from which mutants are made. */
export const VALID = String.raw`
import random, os.path as paths
from time import (sleep, time as clock,)
rooms = {
    'Hall': {'north': 'Attic', "item": None},
    'Attic': {'south': 'Hall',
              'item': 'Lamp'},
}
def show(room, bag=(), *more, wide: bool = False, **rest) -> None:
    """Says where
    the player is."""
    print('You are in the', room,
          end='\n')  # a remark
    return
while True:
    move = input('> ').strip().lower()
    if move in ('quit', 'q') or not move:
        break
    elif move[:3] == 'go ' and len(move) > 3:
        here = rooms[here][move[3:]]
        continue
    else:
        print("No.")
---
@register(1, key=2)
class Room(Base, metaclass=Meta):
    count: int = 0
    def visit(self, /, who, *, times=1):
        global total
        total += times ** -2 // 0x1F
        seen = 1.5e3
        def inner():
            nonlocal seen
            seen = yield seen
            yield from who
        try:
            del self.a, who[0]
        except (KeyError, IndexError) as error:
            raise ValueError('no') from error
        except:
            pass
        else:
            assert who is not None, 'nobody'
        finally:
            a, *b = c = 1, 2; d = ...
---
with open(a) as f, lock:
    for i, (j, k) in enumerate(f):
        x = [n * 2 for n in j if n if k for m in n]
        y = {n: m for n, m in k}, {1, *j}, {**a, 1: 2}
    else:
        z = sum(n for n in x) if x else lambda p, q=1: p
with (a as b,
      c as d):
    if (n := len(a)) > 1 > m: print(a[1:2, ::3], *b, **c)
total = 1 + \
    2
---
match command.split():
    case ['go', way] if way not in exits:
        match = 1
    case ('get' | 'take', *things):
        case = match(things)
    case {'a': -1, Key.b: 1 + 2j, **rest}:
        pass
    case Room(1, name=None) | Cave.dark as place:
        pass
    case _:
        pass
---
async def fetch(a):
    async with a as b:
        async for c in b:
            await c
    return [d async for d in a]
try:
    print(f'{a!r:>{b}} and {c=}', b'x', r'\d')
except* OSError:
    pass
`
  .split('---\n')
  .map((program) => program.trimStart());

/** Corners of the language, valid or not, on which Python 3.11 and 3.12 agree. */
export const CORNERS = [
  ...lines(String.raw`
if a:¶→b¶        c
if a:¶        b¶→c
if a:¶    if b:¶→c
if a:¶→b¶→  # remark¶→c
if a:¶    b¶  c
if a:¶b
if a:¶¶# nothing
def f():¶    if a:¶b
a¶  b
a¶  b¶'c
a b¶'c
a b¶if c:¶    d¶  e
class A:¶    @b¶c
try:¶    a¶b
if a:¶    try:¶        b¶c
if a¶    b
if a = 1:¶    b
else:¶    a
if a:¶    b¶else if c:¶    d
if a:¶    b¶else c:¶    d
a = 1 \ ¶b
a = 1 + \
if a:¶    \¶  b¶    c
\¶¶a
a = (1,¶2¶b = 3
a = {'b': 1¶'c': 2}
a = {'b': {}¶'c': 2}
a = {'b': 1,¶'c'¶}
a = {'b': 'x'¶'c': 2}
a = [1¶2]
a = (1]
a = [¶1)
a = 1)
print('a'¶print('b')
print "x"
print 'x', y
print x
exec "x"
print >>a, b
a = 'b¶c'
a = '''b¶c
a = 'b\¶c'
a = “b”
a = 1 ? 2
a = $b
a <> b
a = 5 €
ﬁ = ℌ = é = 名 = 1
a² = 1
0, 00, 0_0, 1_000, 0b1_0, 0O7, 0xFf, 1., .5, 1e5, 1E-5, 1.e+5, 09.5, 09j, 1_0.0_1j
012
1__0
1_
0x
0b2
0o8
0b12
1e
1.a
1a
1..a
0or 1
1if a else 2
[1for a in b]
1andy
u'a' R'b' F'c' fR'd' Rf'e'
b'a' Rb'b' bR'c'
ur'a'
b'a' 'b'
b'é'
'\x4'
'\u123'
'C:\Users'
'\U00110000'
'\N'
'\N{BULLET}', f'\N{BULLET}{a}', b'\N\u', '\777\8\q'
b'\xg'
r'\'
f'{}'
f'{a'
f'a}'
f'{{a}}{b}}}'
f'{a!x}'
f'{a!}'
f'{a! r}'
f'{a b}'
f'{a:{b}{c}}{d!=e}{f:=3}{(g:=1)}{h = !s:>3}'
f'{lambda a: 1}'
f'{*a}'
f'{*a,}'
f'{a:b'
rf'\{a}'
1 = a
a + 1 = b
f() = 1
a = 1 = b
None = 1
a, 1 = b
(a, [b, *c]), d.e, f[0] = g
() = [] = a
*a = b
*a, *b = c
a = *b
(*a), b = c
a, b += 1
f() += 1
(a) += 1
a, b: int
f(): int
(a): int = 1
(a).b: int
a := 1
(a.b := 1)
a[b := 1], {c := 1}, f(d := 1)
a[b := 1:2]
{a := 1: 2}
a[*b], a[*b or c, 1:]
a[]
del 1
del f()
del *a
del (a, [b]), c,
del
for 1 in a: pass
for f() in a: pass
for a, in b, *c: pass
with a as 1: pass
with (a, b) as c, (d): pass
with (a as b) as c: pass
with (): pass
with (a for a in b): pass
with (a, *b): pass
__debug__ = 1
a.__debug__ = 1
f(__debug__=1)
f(a=1,¶b¶)
f(**a, b)
f(**a, *b)
f(a=1, *b, c=2, **d, e=3)
f(a=1,¶a=2)
f(a.b=1)
f(True=1)
f(a=)
f(a for a in b, 1)
f(1, a for a in b)
f(a for a in b,)
f(*a for a in b)
f(,)
class A(a for a in b): pass
[a, b for a in c]
[*a for a in b]
{**a for a in b}
[a for a in b if c else d]
a if b
a not b
a == not b
def f(a,¶a): pass
lambda a, *a: 1
def f(a=1,¶b): pass
def f(a=1, /, b): pass
def f(a=1, *, b): pass
def f(*): pass
def f(*, **a): pass
def f(/): pass
def f(*a, /): pass
def f(*a, *b): pass
def f(**a, b): pass
def f(*a=1): pass
def f(*a: *b): pass
def f((a, b)): pass
def f: pass
break
continue
while a:¶    def f():¶        break
while a:¶    class B:¶        continue
while a:¶    pass¶else:¶    break
while a:¶    try: pass¶    finally: continue
while a:¶    try: pass¶    except* b: break
return
class A:¶    return
yield
class A:¶    yield
lambda: (yield)
def f():¶    [(yield) for a in b]
def f():¶    [a for a in (yield)]
await a
def f():¶    await a
def f():¶    async for a in b: pass
def f():¶    [a async for a in b]
def f():¶    (await a for a in b)
async def f():¶    yield¶    return 1
async def f():¶    yield from a
async def f():¶    lambda: await a
a = 1¶global a
def f():¶    print(a)¶    global a
def f():¶    for a in b: pass¶    global a
def f():¶    import a¶    global a
def f():¶    [a for b in c]¶    global a, b
def f(a):¶    global a
def f():¶    global a¶    a: int = 1
global a¶a: int = 1
return¶def f(a):¶    global a
nonlocal a
a = 1¶def f():¶    nonlocal a
def f():¶    def g():¶        nonlocal a¶    a = 1
def f():¶    global a¶    a = 1¶    def g():¶        nonlocal a
def f(a):¶    def g():¶        global a¶        nonlocal a
class A:¶    a = 1¶    def f():¶        nonlocal a
class A:¶    def f():¶        nonlocal __class__
def f():¶    [a := 1 for b in c]¶    def g():¶        nonlocal a
def f():¶    super()¶    global __class__
[a := 1 for a in b]
[a for a in (b := c)]
[a for a in b if (c := 1) for c in d]
class A:¶    [a := 1 for b in c]
def f():¶    from a import *
from a import b,
from a import ()
from ... import a
from . a import *
import a from b
import a.b as c.d
'doc'¶from __future__ import annotations, division
a¶from __future__ import annotations
from __future__ import braces
from __future__ import annotations¶def f(a: (b := 1)): pass
try: a¶except: b¶except C: d
try: a¶except B, C: d
try: a¶except B: c¶except* D: e
try: a¶else: b
match a:¶    case b: pass¶    case 1: pass
match a:¶    case _: pass¶    case 1: pass
match a:¶    case b if c: pass¶    case (_ as d): pass
match a:¶    case b | 1: pass
match a:¶    case [b] | [c]: pass
match a:¶    case [b, b]: pass
match a:¶    case *b, *c: pass
match a:¶    case *b: pass
match a:¶    case {1: b, True: c}: pass
match a:¶    case {**_}: pass
match a:¶    case {b: 1}: pass
match a:¶    case B(c=1, c=2): pass
match a:¶    case B(c=1, 2): pass
match a:¶    case 1 as _: pass
match a:¶    case 1 + 1: pass
match a:¶    case f'b': pass
match a:¶    b
match a:¶case 1: pass
match a¶    case 1: pass
match a: pass
match[a]: int = 1
match (a), -b:¶    case (): pass
type = case = _ = match
a;;
;
a; if b: c
`),
  '',
  'a',
  'if a:',
  'if a:\r\n    b\r\nc d\r\ne\n',
  'if a:\r    b\rc d\r',
  '\fif a:\n  \f    b\n    c\f\n',
  'a =\u00a01\n',
  'a = \x01\n',
  `a = ${'1'.repeat(4301)}\n`,
  ...[200, 201].map((count) => `${'['.repeat(count)}\n`),
  `${'('.repeat(150)}${')'.repeat(150)}\n`,
  ...[99, 100].map((count) => ladder(count, 'if a:')),
  ladder(20, 'while a:'),
];

/** Corners for which the referee must be Python 3.12 itself. */
export const CORNERS_OF_3_12 = [
  ...lines(String.raw`
f'{a['b']}{f'{f'{c}'}'}{'\n'.join(d)}'
f'{a # remark¶}'
f'{¶a¶+ b}'
f'{a:¶}'
f'{a:b¶c}'
f'{a:b¶{c}}'
f'''{a:b¶c}'''
f'{a:{b:{c}}}'
f'{a:{b:{c:{d}}}}'
f'{a:{{b}}}'
f'{a!r }'
f'{a)}'
f'{a¶b¶c
f'{a[}'
print(f'{a')¶print('b')
a b¶f'{c'
a b¶f'c
f'''¶{a}¶\x¶'''
a = '''¶\x¶'''
def f(a=¶): pass
type A = int
type A[T: int, *U, **V] = list[T]
type A = (yield)
type A
def f[T](a: T): pass
async def f[T](): await a
class A[T, T]: pass
class A[]: pass
def f[*T: int](): pass
def f[T]():¶    nonlocal T
`),
  ...[20, 21, 22].flatMap((count) => [ladder(count, 'while a:'), ladder(count, 'with a:')]),
];
