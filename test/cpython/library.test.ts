/** The library beside CPython's: the same output, the same exception on the same line, and the same random results. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Dice } from '../../bench/dice.js';
import { everyTurn } from '../every-turn.js';
import { differences, hasCPython, inCPython, inMachine } from './cpython.js';

const ATTEMPT = `
def attempt(*actions):
    for action in actions:
        try: print(action())
        except Exception as error: print(type(error).__name__, error)
`;
const TYPED = ['go north'];

/** CPython's files are real, so it runs in a folder of its own. */
function inEmptyFolder(program) {
  const folder = mkdtempSync(join(tmpdir(), 'roomwright-'));
  try {
    return inCPython([`import os\nos.chdir(${JSON.stringify(folder)})`, program], TYPED)[1];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

describe.skipIf(!hasCPython)('the library, beside CPython', () => {
  const sections = readFileSync(new URL('programs/library.txt', import.meta.url), 'utf8')
    .split(/^### /m)
    .slice(1);

  // These print messages and reprs, which change between releases of Python.
  const is311 = hasCPython && inCPython(['import sys\nprint(sys.version)'])[0].output.startsWith('3.11.');

  it.runIf(is311).each(sections.map((section) => [section.split('\n')[0], `${ATTEMPT}# ${section}`]))(
    '%s',
    (_, program) => {
      const theirs = inEmptyFolder(program);
      expect(theirs.output).not.toBe('');
      expect(inMachine(program, TYPED)).toEqual(theirs);
    },
  );

  it('matches generated patterns in the same way', () => {
    const dice = new Dice(Number(process.env.SEED ?? 1));
    const some = (most, make) => Array.from({ length: dice.roll(1, most) }, make).join('');
    const letters = ['a', 'b', 'A', ' ', '.', '\\w', '\\W', '\\d', '\\s', '\\.', '[a-b]', '[^a\\s]', '[-.]', 'é'];
    const repeat = () => dice.pick(['', '', '', '*', '+', '?', '*?', '+?', '{2}', '{1,2}']);
    const piece = (depth) =>
      dice.pick([
        () => dice.pick(letters) + repeat(),
        () => dice.pick(letters) + repeat(),
        () => dice.pick(['^', '$', '\\b', '(?=a)', '(?!b)']),
        () => (depth > 1 ? 'b' : `${dice.pick(['(', '(?:'])}${pattern(depth + 1)}|${dice.pick(letters)})${repeat()}`),
      ])();
    const pattern = (depth) => some(3, () => piece(depth));
    const programs = Array.from({ length: 400 }, () => {
      const text = JSON.stringify(some(8, () => dice.pick([...'aabbA .1\né'])));
      return `import re
each = re.compile(r'${pattern(0)}', ${dice.pick([0, 0, 're.I', 're.M | re.S'])})
print(each.match(${text}), each.fullmatch(${text}), each.findall(${text}), each.split(${text}), each.sub('_', ${text}))`;
    });
    expect(differences(programs)).toEqual([]);
  });

  it('wraps generated text at the same places', () => {
    const pieces = [
      'a',
      'be',
      'door',
      'é😀',
      'staircase',
      '7',
      '-',
      '-',
      '--',
      ' ',
      ' ',
      '  ',
      '\n',
      '\t',
      '.',
      '"',
      '_',
    ];
    const switches = ['expand_tabs', 'replace_whitespace', 'drop_whitespace', 'break_long_words', 'break_on_hyphens'];
    let seed = Number(process.env.SEED ?? 1);
    const below = (count) => {
      seed = (seed * 48271) % 2147483647;
      return seed % count;
    };
    const programs = Array.from({ length: 600 }, () => {
      const text = JSON.stringify(Array.from({ length: below(25) }, () => pieces[below(pieces.length)]).join(''));
      const options = switches.filter(() => below(5) === 0).map((name) => `, ${name}=False`);
      return `from textwrap import *\nprint(wrap(${text}, ${2 + below(14)}, subsequent_indent='>'${options.join('')}), [dedent(${text})])`;
    });
    expect(differences(programs)).toEqual([]);
  });

  it('gives each random result that CPython gives, once', () => {
    const setUp = 'from random import *\ndef shuffled(items): return shuffle(items) or items\n';
    const calls = [
      'randint(-2, 3)',
      'randrange(4)',
      'randrange(10, 0, -3)',
      'randrange(1, 10, 4)',
      'randint(10 ** 20, 10 ** 20 + 2)',
      'getrandbits(2)',
      "choice(['a', 'b', 'a', 1, 1.0, True, '1', None])",
      "choice('hello')",
      'choice(range(2, 9, 3))',
      "choice({0: 'a', 1: 'b'})",
      "choices('abca', k=2)",
      "choices('abc', [1, 0, 2.5], k=2)",
      "choices('abc', cum_weights=[0, 1, 2])",
      "sample('aabc', 3)",
      'sample(range(4), 2)',
      'shuffled([1, 2, 3, 4])',
      'shuffled([0] * 9 + [1])',
    ];
    const theirs = inCPython(calls.map((call) => `${setUp}seed(1)\nfor _ in range(1000): print([${call}])`));
    for (const [index, call] of calls.entries()) {
      const turns = everyTurn(`${setUp}print([${call}])`);
      expect(turns.map(({ output }) => output).sort(), call).toEqual(
        [...new Set(theirs[index].output.match(/.*\n/g))].sort(),
      );
      expect(
        turns.flatMap(({ inexact }) => inexact),
        call,
      ).toEqual([]);
    }
  });
});
