import { describe, expect, it } from 'vitest';
import { parse } from './parse.js';
import { childrenOf, PythonSyntaxError } from './tree.js';

const expression = (text) => parse(text)[0].value;

/** A tree in brackets, without its spans. */
function shape(node) {
  if (Array.isArray(node)) return `[${node.map(shape).join(' ')}]`;
  if (typeof node !== 'object' || node === null) return String(node);
  if (node.kind === 'name') return node.name;
  if (node.kind === 'constant') return JSON.stringify(node.value);
  const fields = Object.entries(node).filter(
    ([key, value]) => value !== undefined && !/^(from|to|line|nameLine|at)$/.test(key),
  );
  return `(${fields.map(([, value]) => shape(value)).join(' ')})`;
}

function refusal(text) {
  try {
    parse(text);
    return undefined;
  } catch (error) {
    if (!(error instanceof PythonSyntaxError)) throw error;
    return `${error.at.line} ${error.exception}: ${error.message}`;
  }
}

describe('expressions', () => {
  it.each([
    ['a - b - c * d', '(binary - (binary - a b) (binary * c d))'],
    ['-a ** -b ** c * d', '(binary * (unary - (binary ** a (unary - (binary ** b c)))) d)'],
    ['a | b ^ c & d << e + f', '(binary | a (binary ^ b (binary & c (binary << d (binary + e f)))))'],
    ['not a == b and c or d or e', '(or [(and [(unary not (compare [==] [a b])) c]) d e])'],
    ['a < b not in c is not d', '(compare [< not in is not] [a b c d])'],
    ['a if b else c if d else e', '(conditional b a (conditional d c e))'],
    ['a.b(c, *d, e=1, **f)', '(call (attribute a b) [c (starred d)] [(e 1) (f)])'],
    ['a[1:, ::2]', '(subscript a (tuple [(slice 1) (slice 2)]))'],
    ['{a: b for a in c if d}', '(comprehension dict (tuple [a b]) [(a c [d])])'],
    ['{**a, 1: 2}', '(dict [(a) (1 2)])'],
    ['lambda a, /, b=1, *, c, **d: 0', '(lambda [(a positional-only) (b ordinary 1) (c keyword-only) (d keywords)] 0)'],
    ['ﬁ', 'fi'],
    [`'a' f'{{{b!r:>{c}}' 'd' 'e'`, '(joined ["a{" (field b r (joined [">" (field c)])) "de"])'],
    [`f'{a['b'] = }{c=:3}'`, `(joined ["a['b'] = " (field (subscript a "b") r) "c=" (field c (joined ["3"]))])`],
    [`rf'\\n\\{a}'`, '(joined ["\\\\n\\\\" (field a)])'],
    [`b'a'`, '(unsupported bytes)'],
    ['1j', '(unsupported complex numbers)'],
  ])('reads %s', (text, expected) => expect(shape(expression(text))).toBe(expected));

  it.each([
    ['0x_fE', 'constant', 254],
    ['0o17', 'constant', 15],
    ['0B11', 'constant', 3],
    ['9_007_199_254_740_991', 'constant', 9007199254740991],
    ['9007199254740993', 'constant', 9007199254740993n],
    ['1.', 'float', 1],
    ['1e3', 'float', 1000],
    ['.5E-1', 'float', 0.05],
    ["''", 'constant', ''],
    [String.raw`'\a\b\f\n\r\t\v\\\'\"\101\0\x41\u00e9\U0001F600\q'`, 'constant', '\x07\b\f\n\r\t\v\\\'"A\0Aé😀\\q'],
    ["'''a\r\nb\rc\\\r\nd'''", 'constant', 'a\nb\ncd'],
    [String.raw`r'\'\n'`, 'constant', String.raw`\'\n`],
  ])('gives the value of %s', (text, kind, value) => expect(expression(text)).toMatchObject({ kind, value }));

  it('does not guess at the name of a character', () => {
    expect(expression("'\\N{BULLET}'").kind).toBe('unsupported');
  });

  it.each([
    ['( a + b )', 'a + b'],
    ['(a) + (b)', '(a) + (b)'],
    ['( a, b )', '( a, b )'],
    ['a, b, # c', 'a, b,'],
    ['(a for a in b)', '(a for a in b)'],
    [`'a' "b"`, `'a' "b"`],
  ])('spans %s', (text, expected) => {
    const { from, to } = expression(text);
    expect(text.slice(from, to)).toBe(expected);
  });
});

describe('statements', () => {
  it.each([
    ['a = b, *c = d', '(assign [a (tuple [b (starred c)])] d)'],
    ['a //= 1', '(augmented a // 1)'],
    ['if a: b\nelif c: d\nelse: pass', '(if a [(expression b)] [(if c [(expression d)] [(pass)])])'],
    ['with (a as b, c): pass', '(with a b [(with c [(pass)])])'],
    ['with (a, b) as c: pass', '(with (tuple [a b]) c [(pass)])'],
    ['from ..a.b import c as d', '(import-from ..a.b [(c d)])'],
    ['match(a)', '(expression (call match [a] []))'],
    [
      'match a:\n case [1, *_] | B(2, c=-3) as d if e: pass',
      '(match a [((capture (alternatives [(sequence [(value 1) (star)]) (instance B [(value 2) (value (unary - 3))] [c])]) d) e [(pass)])])',
    ],
  ])('reads %j', (text, expected) => expect(shape(parse(text)[0])).toBe(expected));

  it.each(['\n', '\r\n', '\r'])('keeps offsets and lines with a BOM and %j', (end) => {
    const text = ['\ufeffif a:', '\t(b', '  .c)  # remark', '', '\fd \\', '+ 1'].join(end);
    const [first, second] = parse(text);
    expect(text.slice(first.from, first.to)).toBe(['if a:', '\t(b', '  .c)'].join(end));
    expect(first.body[0].value).toMatchObject({ line: 2, nameLine: 3 });
    expect(second.line).toBe(5);
  });
});

describe('refusals', () => {
  it.each([
    ['print "x"', "1 SyntaxError: Missing parentheses in call to 'print'. Did you mean print(...)?"],
    ['if a:\n\tb\n        c', '3 TabError: inconsistent use of tabs and spaces in indentation'],
    ['if a:\nb', "2 IndentationError: expected an indented block after 'if' statement on line 1"],
    ['a\n b', '2 IndentationError: unexpected indent'],
    ['a = (1,\nb = 2\n', "1 SyntaxError: '(' was never closed"],
    ['a = [1\n2]', '1 SyntaxError: invalid syntax. Perhaps you forgot a comma?'],
    ["a b\n'c", '2 SyntaxError: unterminated string literal (detected at line 2)'],
    ['a = “b”', "1 SyntaxError: invalid character '“' (U+201C)"],
    ['a\n\0', '2 SyntaxError: source code cannot contain null bytes'],
    ['if a = 1: b', "1 SyntaxError: invalid syntax. Maybe you meant '==' or ':=' instead of '='?"],
    ['if a:\n break', "2 SyntaxError: 'break' outside loop"],
    ['return\ndef f():\n a = 1\n global a', "4 SyntaxError: name 'a' is assigned to before global declaration"],
    ['def f():\n nonlocal a', "2 SyntaxError: no binding for nonlocal 'a' found"],
    ['['.repeat(201), '1 SyntaxError: too many nested parentheses'],
  ])('refuses %j', (text, expected) => expect(refusal(text)).toBe(expected));

  it('throws nothing else, whatever it is given', () => {
    const pieces = [
      ...'()[]{}\'"\\:=!,*#.1a \t\n\r\f\ud800',
      "f'",
      'f"""',
      ...'if for in lambda not async match def'.split(' ').map((word) => `${word} `),
    ];
    let seed = 1;
    const below = (limit) => {
      seed = (seed * 48271) % 2147483647;
      return seed % limit;
    };
    for (let round = 0; round < 5000; round++) {
      const text = Array.from({ length: 1 + below(12) }, () => pieces[below(pieces.length)]).join('');
      expect(refusal(text) ?? '1 accepted').toMatch(/^[1-9]/);
    }
  });
});

describe('depth', () => {
  const depthOf = (node) => 1 + Math.max(0, ...childrenOf(node).map(depthOf));
  const chains = {
    sums: (count) => `a${' + a'.repeat(count)}`,
    powers: (count) => `a${' ** a'.repeat(count)}`,
    attributes: (count) => `a${'.a'.repeat(count)} = 1`,
    nots: (count) => `${'not '.repeat(count)}a`,
    conditionals: (count) => `${'a if a else '.repeat(count)}a`,
    lambdas: (count) => `${'lambda a='.repeat(count)}a${': a'.repeat(count)}`,
    elifs: (count) => `if a: a\n${'elif a:\n a\n'.repeat(count)}else: a`,
    decorated: (count) => `@a\ndef f():\n a${'()'.repeat(count)}\n ${'-'.repeat(count)}a`,
  };

  it.each(Object.entries(chains))('keeps %s that can be walked, and sets aside the others', (_, chain) => {
    expect(depthOf(parse(chain(380))[0])).toBeGreaterThan(380);
    for (const count of [450, 20000])
      expect(parse(`pass\n${chain(count)}\nb = 1`).map(({ kind }) => kind)).toEqual(['pass', 'unsupported', 'assign']);
  });

  it('reads 200 brackets', () => {
    expect(depthOf(expression(`${'f(['.repeat(100)}${'])'.repeat(100)}`))).toBe(200);
  });
});
