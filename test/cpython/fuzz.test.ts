/** What must hold of any program, and needs no CPython to judge: it ends, and JavaScript never shows through. */
import { describe, expect, it } from 'vitest';
import { BUILTINS } from '../../src/python/library/builtins.js';
import { Machine } from '../../src/python/machine/machine.js';
import { runProgram } from '../../src/python/machine/run.js';
import { TYPES } from '../../src/python/machine/values.js';
import { programMaker } from './generated-programs.js';

const SEED = Number(process.env.SEED ?? 1);
const ODD_VALUES = [
  ...[
    '<int>',
    '<big>',
    '<float>',
    "float('nan')",
    '<text>',
    '<sequence>',
    '<dict>',
    '<set>',
    'None',
    '...',
    "'__proto__'",
    "'{0.constructor}%(a)s'",
  ],
  ...[
    'len',
    'int',
    'list',
    'object',
    'object()',
    'Odd',
    'Odd()',
    'Pack()',
    'KeyError(1)',
    'ring',
    'slice(<value>)',
    'iter(<sequence>)',
    '(lambda *x: x)',
    '(x for x in [1])',
    '{}.keys()',
  ],
];
const PRELUDE = `class Odd:
 __len__ = __index__ = __iter__ = __repr__ = __bool__ = __hash__ = __add__ = __lt__ = __format__ = lambda *x: None
class Pack(list): pass
ring = []
ring.append(ring)
`;

/** How a program ends, or the JavaScript error that escaped. */
function endOf(program) {
  try {
    const { end, output } = runProgram(program, []);
    return /undefined|\[object |NaN|Infinity/.test(output) ? output : end;
  } catch (error) {
    return String(error?.stack ?? error).slice(0, 300);
  }
}

const ORDERLY = ['finished', 'crashed', 'unsupported', 'exhausted', 'waiting'];
const disorderly = (programs, prelude = '') =>
  programs.map((program) => [program, endOf(prelude + program)]).filter(([, end]) => !ORDERLY.includes(end));

describe('any program', () => {
  it('ends in an orderly way, whatever a built-in is given', () => {
    const members = Object.values(TYPES).flatMap((type) => [...type.members.keys()].map((name) => [type.name, name]));
    const samples = {
      str: '<text>',
      list: '<list>',
      dict: '<dict>',
      set: '{1, 2}',
      int: '(<int>)',
      float: '<float>',
      range: 'range(3)',
      slice: 'slice(2)',
      tuple: '(1, 2)',
    };
    const { expression } = programMaker(SEED, {
      odd: ODD_VALUES,
      callee: [
        ...[...BUILTINS.keys()].filter((name) => !/Error|Warning/.test(name)),
        ...members.map(([type, name]) => `${samples[type] ?? '(<odd>)'}.${name}`),
      ],
      arguments: [
        '',
        '<odd>',
        '<odd>',
        '<odd>',
        '<odd>, <odd>',
        '<odd>, <odd>',
        '<odd>, <odd>, <odd>',
        '<odd>, key=<odd>',
      ],
      expression: ['<callee>(<arguments>)', '<callee>(<arguments>)', '<callee>(<arguments>)', '<operation>'],
      operation: [
        '<odd> <arithmetic> <odd>',
        '<odd> <comparison> <odd>',
        '(<odd>)[<odd>]',
        '<odd> | <odd>',
        '[*<odd>]',
        '{<odd>: 1}',
      ],
    });
    expect(disorderly(Array.from({ length: 4000 }, expression), PRELUDE)).toEqual([]);
  });

  it('ends in an orderly way, whatever its statements', () => {
    expect(disorderly(Array.from({ length: 200 }, programMaker(SEED + 1).program))).toEqual([]);
  });

  it.each(['__proto__', 'constructor', 'prototype', 'toString', 'hasOwnProperty', 'valueOf', 'length'])(
    'may use the name %s',
    (name) => {
      const program = `class A:
    def m(self, ${name}=1, **more): return ${name}, more
a = A()
a.${name} = ${name} = 2
d = {'${name}': 3}
print(a.${name}, ${name}, a.m(${name}=4), a.m(**d), dict(${name}=5), '{${name}}'.format(**d), '%(${name})s' % d, '${name}' in {})`;
      expect(runProgram(program, [])).toEqual({
        end: 'finished',
        output: `2 2 (4, {}) (3, {}) {'${name}': 5} 3 3 False\n`,
      });
      expect(runProgram(`{}['${name}']`, []).exception).toBe('KeyError');
      expect(runProgram(name, [])).toMatchObject({ exception: 'NameError' });
      expect(runProgram(`object().${name}`, []).exception).toBe('AttributeError');
      // The native types have only some of their double-underscore names, so no program is blamed for one.
      const missing = name === '__proto__' ? { end: 'unsupported' } : { exception: 'AttributeError' };
      for (const owner of ["''", '[]', '{}', 'len', 'int'])
        expect(runProgram(`${owner}.${name}`, [])).toMatchObject(missing);
    },
  );

  it('is found endless if it only waits', () => {
    expect(endOf('while True: pass')).toBe('endless');
  });

  it.each([
    ...[
      "'a' * 10**10",
      '2**10**9',
      "import re\nre.match('(a+)+$', 'a' * 50 + 'b')",
      'class A: pass\nfor _ in range(3000):\n    class A(A): pass',
      '1 << 10**10',
      '[0] * 10**10',

      "''.center(10**10)",
      "f'{1:9999999999}'",
      "'%.9999999999f' % 1",
    ],
    ...[
      'round(1, -10**9)',
      "'\\t'.expandtabs(10**10)",
      "('a' * 10**5).replace('', 'b' * 10**5)",
      "('a' * 10**5).join('b' * 10**5)",
    ],
    ...[
      "s = 'a'\nwhile True: s += s",

      'n = 3\nwhile True: n *= n',
      "for _ in range(10**9): print('a' * 1000)",
    ],
  ])('is stopped at %j', (program) => {
    expect(endOf(program)).toBe('exhausted');
  });

  it.each([
    'list(range(10**10))',
    'sum(iter(int, 1))',
    'next(filter(None, iter(int, 1)))',
    'a = [0]\nwhile True: a.extend(a)',
    'a = [0]\nfor _ in range(60): a = [a, a]\nprint(a)',
  ])('has the work of %j counted in its steps', (text) => {
    expect(new Machine({ file: 'game.py', text }, { steps: 40_000 }).play(undefined)).toMatchObject({
      end: 'exhausted',
      what: 'steps',
    });
  });

  it.each(['print(a)', 'a == b', 'a < b', '{a}', 'list(m)'])('survives %s on what is nested very deeply', (use) => {
    expect(ORDERLY).toContain(
      endOf(`a = b = m = ()\nfor _ in range(20000): a, b, m = (a,), (b,), map(abs, m)\n${use}`),
    );
  });
});
