/** The machine beside CPython: the same output, and the same exception on the same line. */
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { differences, hasCPython, inCPython, inMachine } from './cpython.js';
import { programMaker } from './generated-programs.js';

const read = (name) => readFileSync(new URL(`programs/${name}.txt`, import.meta.url), 'utf8');
const TYPED = ['Hero', ' 41 ', 'go north', ''];
const SEED = Number(process.env.SEED ?? 1);

describe.skipIf(!hasCPython)('the machine, beside CPython', () => {
  const sections = read('statements').split(/^### /m).slice(1);
  const programs = sections.map((section) => `# ${section}`);
  const outcomes = hasCPython ? inCPython(programs, TYPED) : [];

  it.each(sections.map((section, index) => [section.split('\n')[0], index]))('%s', (_, index) => {
    expect(outcomes[index].end).not.toBe('syntax-error');
    expect(inMachine(programs[index], TYPED)).toEqual(outcomes[index]);
  });

  it('gives the same value or exception for each operator, function and method', () => {
    const lines = read('expressions').match(/^[^#\n].*/gm);
    expect(differences(lines.map((line) => `print(repr((${line})))`))).toEqual([]);
  });

  it('knows each built-in name, and each method of a built-in type', () => {
    const owners = [
      "''",
      '[]',
      '()',
      '{}',
      'set()',
      'frozenset()',
      '(0)',
      '(0.0)',
      'range(0)',
      'slice(0)',
      '{}.keys()',
    ];
    const listing = (owner) => `print(*[name for name in dir(${owner}) if name[0] != '_' and name != 'mapping'])`;
    const names = inCPython([`import builtins\n${listing('builtins')}`, ...owners.map(listing)]).flatMap(
      ({ output }, index) => output.match(/\w+/g).map((name) => (index === 0 ? name : `${owners[index - 1]}.${name}`)),
    );
    expect(names.length).toBeGreaterThan(200);
    expect(inMachine(names.filter((name) => name !== 'PythonFinalizationError').join('\n'))).toEqual({
      end: 'finished',
      output: '',
    });
  });

  it.each([
    ['expression', 3000],
    ['program', 300],
  ])('agrees on each generated %s', (kind, count) => {
    expect(differences(Array.from({ length: count }, programMaker(SEED)[kind]))).toEqual([]);
  });
});

describe('what the machine lacks', () => {
  it.each([
    '(x for x in []).close()',
    'StopIteration(1).value',
    'property(len).deleter',
    'int.mro()',
    'KeyError().__cause__',
    "type('A', (), {})",
    'int | None',
    'class A:\n def __getattribute__(self, name): pass',
    'f = lambda: 0\nf.calls = 0',
    'class A:\n __slots__ = ()',
    "eval('1 + 1')",
    'globals()',
    'id(1)',
    "hash('a')",
    "'a'.encode()",
    'bytes(1)',
    'range(10 ** 20)',
    "room = 'old hall'.title()\nprint(room is 'Old Hall')",
    "import re\nre.match(r'(a)\\1', 'aa')",
  ])('is not blamed on the program %j', (program) => {
    expect(inMachine(program).end).toBe('unsupported');
  });
});
