import { describe, expect, it } from 'vitest';
import { draftOf, faultsOf, GAME, MAP, mapOf, rulesOf, varied } from '../../../../test/python-game.js';
import { looksLikePython } from '../../../read/python/index.js';

const SOUND = 'Hall, Den, 2, villain-room';

describe('the syntax of a Python game', () => {
  it.each([
    ['CRLF', GAME.replaceAll('\n', '\r\n')],
    ['CR', GAME.replaceAll('\n', '\r')],
    ['tabs', GAME.replaceAll('    ', '\t')],
    ['tabs mixed with spaces', GAME.replace(/^ {4}(?= {4}\S)/gm, '\t')],
    ['non-breaking spaces', GAME.replaceAll(' ', '\u00a0')],
    ['curly single quotes', GAME.replace(/'([^']*)'/g, '‘$1’')],
    ['curly double quotes', GAME.replace(/'([^']*)'/g, '“$1”')],
    ['a byte-order mark and no last line end', `\ufeff${GAME.trimEnd()}`],
    ['the f-strings of Python 3.12', varied("'No.'", "f'{'-' * 9!r:>{len(bag)}} {{no}} {rooms['Hall']['North']}'")],
  ])('reads a file with %s like a clean one', (_what, text) => {
    expect(mapOf(text)).toEqual(MAP);
    expect(rulesOf(text)).toBe(SOUND);
    expect(faultsOf(text)).toEqual([]);
    expect(draftOf(text).needed?.at?.line).toBe(12);
  });

  it.each([
    ["'Attic', 'East'", "'Attic' 'East'", 2, 'add a comma after this'],
    ["'Old Lamp'},", "'Old Lamp'}", 3, 'add a comma after this'],
    ["'Old Lamp'},", "'Old Lamp',", 3, 'add } after'],
    ["'Troll'},\n}", "'Troll'},\n", 1, 'add } after'],
    ["'Old Lamp'},", "'Old Lamp'],", 3, 'change it to }'],
    ["'Old Lamp'},", "'Old Lamp},", 3, "add ' where the text ends"],
    ["'South': 'Hall'", "'South' 'Hall'", 3, 'add a colon'],
    ["'South': 'Hall'", "'South', 'Hall'", 3, 'change , to a colon'],
    ["'Attic': {", "'Attic' = {", 3, 'change = to a colon'],
    ["print('You win!')", "print('You win!'", 13, 'add ) after'],
    ["print('You win!')", "print('You win!'))", 13, 'remove it'],
    ["print('You win!')", "print('You win!)", 13, "add ' where the text ends"],

    ["print('No.')", "print 'No.'", 23, 'write print(…)'],
    ["room == 'Den':", "room == 'Den'", 11, 'add : at the end'],
    ["room == 'Den':", "room = 'Den':", 11, 'write =='],
    ['len(bag) == 2', 'len(bag) => 2', 12, 'write >='],
    ['elif', 'else if', 20, 'write elif'],
    ['while', 'While', 9, 'write while'],
    ['        break', '       break', 16, 'indent it as far as'],
  ])('reports the slip when %j becomes %j, and still reads the game', (old, replacement, line, fix) => {
    const text = varied(old, replacement);
    expect(draftOf(text).faults).toMatchObject([
      { code: 'syntax-error', severity: 'error', line, fix: expect.stringContaining(fix) },
    ]);
    expect(mapOf(text)).toEqual(MAP);
    expect(rulesOf(text)).toBe(SOUND);
  });

  it.each([
    'def f(a, /, *b, c: int = 1, **d) -> None: yield from b',
    'type Pair[T] = tuple[T, T]',
    'with (open(a) as b, open(c) as d): pass',
    'f = lambda a=1, *b: {a: lambda: b, 2: 3}',
    "x = {'a' 'b': 1, 2: 'c' 'd', **e}",
    'x = a[1:, ::2], a[*b], 1., .5e3, 0xff, 1if a else 2, rb"\\""',
    'match = case = print',
    'async def f():\n    async with a as b:\n        await b',
    'try: pass\nexcept* OSError as e: raise A from e',
    'x = 1 + \\\n    2',
    "x = f'''{\n    a # note\n}''' f'{a=}' f'{a:{'>'}9}' f'\\N{BULLET}'",
    'for x, in y: pass',
    'match a:\n    case {"k": [1, *_]} | B(c=2) as d if d: pass',
  ])('never calls valid Python a syntax error: %j', (code) => {
    expect(faultsOf(`${GAME}${code}\n`)).toEqual([]);
  });

  it('points at an apostrophe that ends a string', () => {
    const { faults } = draftOf(varied("'No.'", "'You can't.'"));
    expect(faults).toMatchObject([{ line: 23, column: 23, fix: expect.stringContaining('double quotes') }]);
  });

  it('keeps the rest of a map that has an entry which it cannot read', () => {
    const text = varied("'item': 'Rope'", "'item': 'Rope', 'size': * 2");
    expect(mapOf(text)).toEqual(MAP);
    expect(draftOf(text)).toMatchObject({ faults: [], mapIsComplete: false, linesNotUnderstood: [4] });
  });

  it('binds "not" more tightly than "and"', () => {
    expect(rulesOf(varied('len(bag) == 2', 'not len(bag) < 2 and len(bag) > 0'))).toBe(SOUND);
  });
});

describe('telling Python from pseudocode', () => {
  it.each([GAME, varied("'Den':\n", "'Den'\n"), "rooms = {'A': {'N': 'B'} 'B': {}}", "print('hello')"])(
    'takes %j for Python',
    (text) => {
      expect(looksLikePython(text)).toBe(true);
    },
  );

  it.each([
    '',
    'The player wakes up in the cellar.',
    "room = 'Hall'\nWHILE room != 'Den'\n    INPUT move\n    IF move == 'North' THEN\n        room = 'Attic'\n    ENDIF\nENDWHILE",
    "while the game is on:\n    ask for a direction\n    if direction is valid:\n        move to that room\n    else:\n        print('No')",
    "room = 'Hall'\nwhile room != 'Den'\n    move = input()\n    if move = 'north'\n        room = 'Attic'\n    else\n        print 'No'",
    'Hero,100,10,5\nCave,Rat,10,2,3',
  ])('does not take %j for Python', (text) => {
    expect(looksLikePython(text)).toBe(false);
    expect(looksLikePython(text.replaceAll('\n', '\r'))).toBe(false);
  });
});
