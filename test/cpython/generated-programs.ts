/** Seeded Python programs. Many of their lines are wrong, since how a program fails matters as much as what it prints. */

import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

const methods = (owner, names) => names.split(' ').map((name) => `<${owner}>.${name}`);

/** Each `<kind>` is replaced by one of that kind's forms. `<block>` is an indented run of statements. */
const FORMS = {
  int: ['0', '1', '2', '3', '(-1)', '(-7)', '10', '255', 'True', 'False'],
  big: ['9007199254740991', '9007199254740993', '(-2 ** 64)', '(10 ** 21 + 5)'],
  float: [
    '0.0',
    '(-0.0)',
    '0.5',
    '2.5',
    '(-1.25)',
    '0.1',
    '1e16',
    '1.5e-7',
    '99.995',
    '123456.789',
    '1e300',
    "float('inf')",
  ],
  number: ['<int>', '<int>', '<float>', '<float>', '<big>', '(<number> <arithmetic> <number>)', '(<int> ** <int>)'],
  arithmetic: ['+', '-', '*', '/', '//', '%'],
  comparison: ['==', '!=', '<', '<=', '>', '>=', 'in', 'not in'],
  text: [
    "''",
    "'a'",
    "' '",
    "'an'",
    "'banana'",
    "' Go  North '",
    "'12'",
    "'-1.5'",
    "'αβγ Δεζ'",
    "'a😀b'",
    '"it\'s\\n\\tok"',
    "'a,b,,c'",
  ],
  list: ['[]', '[3, 1, 2]', "['b', 'a', 'b']", '[<value>, <value>]', '[<int>, <number>, <int>]', '<text>.split()'],
  dict: ['{}', "{'a': 1, 'b': None}", '{<int>: <value>, <text>: <value>}', '{1: 2, 2.5: 3, (1, 2): 4}'],
  set: ['set()', '{1}', '{1, 2, 3}', '{0, 2}', 'frozenset([2, 3])'],
  sequence: ['<text>', '<list>', '(<value>,)', '(1, 2, 3)', 'range(<int>)', 'range(<int>, <int>, <int>)'],
  iterable: ['<sequence>', '<sequence>', '<dict>', '<dict>.items()', '<dict>.values()'],
  value: ['<int>', '<float>', '<text>', '<sequence>', '<dict>', 'None'],
  bound: ['', '', '<int>', '<int>', 'None'],
  spec: ['<align><sign><width><grouping><precision><style>'],
  align: ['', '', '>', '*^', '_<', '='],
  sign: ['', '', '', '+', ' ', '#'],
  width: ['', '', '7', '09', '14'],
  grouping: ['', '', '', ',', '_'],
  precision: ['', '', '.0', '.2', '.17'],
  style: ['', '', 'd', 'f', 'f', 'e', 'g', 'G', '%', 'x', 'b', 's'],
  expression: [
    ...[
      '<number>',
      '<number> <comparison> <number>',
      '<value> <comparison> <value>',
      '<iterable> <comparison> <iterable>',
    ],
    ...[
      '<value> <arithmetic> <value>',
      '<int> << <int>',
      '<big> >> <int>',
      '<big> & <int>',
      '<big> ^ <big>',
      '-<value>',
      '~<number>',
    ],
    ...[
      '<sequence>[<int>]',
      '<sequence>[<bound>:<bound>:<bound>]',
      '<value>[<value>]',
      '<set> <comparison> <set>',
      '<set> - <set>',
      '<set> ^ <set>',
    ],
    ...[
      "format(<number>, '<spec>')",
      "format(<float>, '<spec>')",
      "format(<value>, '<spec>')",
      "'%<sign><width><precision><style>' % <number>",
      "'%s %r' % <value>",
    ],
    ...[
      'round(<number>)',
      'round(<number>, <int>)',
      'divmod(<number>, <number>)',
      'abs(<value>)',
      'int(<value>)',
      'float(<value>)',
      'len(<value>)',
    ],
    ...[
      'sorted(<iterable>)',
      'sorted(<iterable>, key=str, reverse=<int>)',
      'max(<iterable>)',
      'min(<value>, <value>)',
      'sum(<iterable>)',
      'all(<iterable>)',
    ],
    ...[
      'list(zip(<iterable>, <value>))',
      'list(enumerate(<iterable>, <int>))',
      'list(reversed(<value>))',
      'dict(<iterable>)',
      'len(set(<iterable>))',
    ],
    ...methods(
      'text',
      'title() swapcase() capitalize() istitle() islower() strip(<text>) split(<text>,<int>) rsplit(<text>,<int>) split(None,<int>) rsplit(None,<int>)',
    ),
    ...methods(
      'text',
      'find(<text>,<int>) rindex(<text>,<int>,<int>) count(<text>,<int>) endswith(<text>,<int>,<int>) replace(<text>,<text>,<int>) startswith(<value>)',
    ),
    ...methods(
      'text',
      'rpartition(<text>) center(<int>) zfill(<int>) join(<iterable>) splitlines(<int>) expandtabs(<int>) ljust(<value>,<value>)',
    ),
    ...methods('list', 'index(<value>) count(<value>) pop(<value>)'),
    ...methods('dict', 'get(<value>) pop(<value>,0) setdefault(<value>)'),
  ],
  name: ['a', 'b', 'c'],
  term: [
    '<name>',
    '<name>',
    '<int>',
    'len(items)',
    '(<term> + <term>) % 9',
    '(<term> // <term>)',
    'items[<term>]',
    '(<term> and <term>)',
    'f(<term>)',
    'sum(<name> for <name> in items if <test>) % 5',
  ],
  test: ['<term> < <term>', '<term> in items', 'not <term>', '<term> <= <term> < <term>', '<test> or <test>'],
  error: ['IndexError', 'ZeroDivisionError', '(ValueError, NameError)', 'Exception'],
  jump: ['break', 'continue', 'pass'],
  statement: [
    ...[
      '<name> = <term>',
      '<name> -= <term>',
      '<name>, <name> = <term>, <term>',
      'print(<term>, a, items)',
      'print(<term>)',
      'if <test>: raise ValueError',
    ],
    ...[
      'items.insert(<term>, <term>)',
      'items.remove(<term>)',
      'items[<term>] += 1',
      'del items[<bound>:<bound>]',
      'if <test>: return <term>',
    ],
    ...[
      'if <test>:<block>',
      'if <test>:<block>\nelse:<block>',
      'with Door(<term>) as <name>:<block>',
      'match <term>:\n case 0 | 1: print(0)\n case <name> if <test>: print(1)',
    ],
    ...[
      'try:<block>\nexcept <error>:<block>',
      'try:<block>\nexcept <error> as error:<block>\nelse:<block>\nfinally:<block>',
      'try:<block>\nfinally:<block>',
    ],
    ...[
      'for <name> in items[:3]:<passes>',
      'for <name> in upto(<term>):<passes>\nelse:<block>',
      'while fuel():<passes>',
    ],
    'def f(<name>):\n def f(x): return x<block>\n return <term>',
  ],
};

const PRELUDE = `class Door:
 def __init__(self, n): self.n = n
 def __enter__(self): return self.n
 def __exit__(self, kind, error, trace): return print('shut', kind) or self.n
def upto(n): yield from range(n % 4)
def fuel(left=[0] * 9): return left and not left.pop()
def main():
 a, b, c, items, f = 1, 2, 0, [2, 0, 1, 3], abs`;

/** Makes programs from a seed. `forms` replaces some kinds. */
export function programMaker(seed, forms = {}) {
  const random = xoroshiro128plus(seed);
  const all = { ...FORMS, ...forms };
  const pick = (choices) => choices[uniformInt(random, 0, choices.length - 1)];
  const indented = (text) => `\n${text}`.replaceAll('\n', '\n ');
  const expand = (form, depth, isInLoop) =>
    form.replace(/<([a-z]+)>/g, (_, kind) => {
      if (kind === 'block' || kind === 'passes') {
        const mayJump = kind === 'passes' || (isInLoop && !form.startsWith('def'));
        const lines = pick(['<statement>', '<statement>\n<statement>']) + (mayJump ? '\nif <test>: <jump>' : '');
        return indented(expand(lines, depth, mayJump));
      }
      const isShallow = (choice) => !choice.includes(`<${kind}>`) && !/<(block|passes)>/.test(choice);
      return expand(pick(depth > 2 ? all[kind].filter(isShallow) : all[kind]), depth + 1, isInLoop);
    });
  return {
    expression: () => `print(repr(${expand('<expression>', 0, false)}))`,
    program: () => `${PRELUDE}${expand('<block><block><block>', 0, false)}\nprint(main())`,
  };
}
