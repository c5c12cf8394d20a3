/** `str` and its methods. Positions and lengths count code points. */
import { defineMembers, native } from '../machine/calls.js';
import { fail, isRaised } from '../machine/errors.js';
import { heap, revealed } from '../machine/heap.js';
import { unorderedItems } from '../machine/iteration.js';
import { characters, getItem, indexOf } from '../machine/operators.js';
import { dictGet, dictOf, entriesOf } from '../machine/tables.js';
import {
  type Keywords,
  type Native,
  PyDict,
  PyList,
  PyTuple,
  type PyValue,
  TYPES,
  typeName,
  WrappedMethod,
} from '../machine/values.js';
import { braceFormat, characterOf, joined, padded, str } from './format.js';
import { lacking } from './numbers.js';

/** An argument that must be a string, and is needed exactly. */
export function textOf(value: PyValue, rule = 'must be str'): string {
  return typeof value === 'string' ? value : fail('TypeError', `${rule}, not ${typeName(value)}`);
}

type Body = (self: string, a: PyValue, b: PyValue, c: PyValue) => PyValue;

/** A method of up to three arguments, whose work grows with the length of its string. */
function method(name: string, signature: string, body: Body, discretion?: 'shows'): Native {
  const run = (self: PyValue, a: PyValue, b: PyValue, c: PyValue): PyValue => {
    const text = revealed(self) as string;
    heap.reserve(text.length);
    return body(text, a, b, c);
  };
  return native(name, `self ${signature}`, run, discretion);
}

const SPACES =
  '\t\n\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000';
const WORD = new RegExp(`[^${SPACES}]+`, 'g');
const LINE_ENDS = '\n\v\f\r\x1c\x1d\x1e\x85\u2028\u2029';
const LINE = new RegExp(`(?!$)([^${LINE_ENDS}]*)(?:\r\n|[${LINE_ENDS}]|$)`, 'g');

const sliced = (all: string | string[], start: number, end: number): string =>
  typeof all === 'string' ? all.slice(start, end) : all.slice(start, end).join('');

function stripped(text: string, unwanted: string, left: boolean, right: boolean): string {
  const all = unwanted === SPACES ? text : characters(text);
  let [start, end] = [0, all.length];
  while (left && start < end && unwanted.includes(all[start] as string)) start++;
  while (right && start < end && unwanted.includes(all[end - 1] as string)) end--;
  return sliced(all, start, end);
}

function capitalized(text: string): string {
  const [first = ''] = text;
  const [capital = '', ...rest] = first.toUpperCase();
  return capital + rest.join('').toLowerCase() + text.toLowerCase().slice(first.toLowerCase().length);
}

const titled = (text: string): string => text.replace(/\p{Cased}+/gu, capitalized);

/** A search types the same lines in every state. */
function remembering(recase: (text: string) => string): (text: string) => string {
  const known = new Map<string, string>();
  return (text) => {
    const result = known.get(text) ?? recase(text);
    if (known.size > 5000) known.clear();
    if (text.length < 100) known.set(text, result);
    return result;
  };
}

const RECASINGS: Record<string, (text: string) => string> = {
  upper: (text) => text.toUpperCase(),
  lower: (text) => text.toLowerCase(),
  casefold: (text) => text.toLowerCase().replace(/[^\p{ASCII}ı]/gu, (letter) => letter.toUpperCase().toLowerCase()),
  swapcase: (text) =>
    text.replace(/(\p{Uppercase}+)|\p{Lowercase}+/gu, (run, upper) => (upper ? run.toLowerCase() : run.toUpperCase())),
  capitalize: remembering(capitalized),
  title: remembering(titled),
};

/** Each test of a string's characters, and what a search must be told, if the lines that it always tries do not cover the test. */
const TESTS: [name: string, test: RegExp, how?: 'number' | 'case' | 'other'][] = [
  ['isdecimal', /^\p{Nd}+$/u, 'number'],
  ['isdigit', /^[\p{Nd}²³¹⁰⁴-⁹₀-₉①-⑨]+$/u, 'number'],
  ['isnumeric', /^[\p{N}〇一二三四五六七八九十百千万]+$/u, 'number'],
  ['isalpha', /^\p{L}+$/u],
  ['isalnum', /^[\p{L}\p{N}]+$/u],
  ['isspace', new RegExp(`^[${SPACES}]+$`)],
  ['isupper', /^(?=.*\p{Uppercase})[^\p{Lowercase}\p{Lt}]*$/su, 'case'],
  ['islower', /^(?=.*\p{Lowercase})[^\p{Uppercase}\p{Lt}]*$/su, 'case'],
  ['istitle', /^(?=.*\p{Cased})(?!.*(?:\p{Cased}[\p{Uppercase}\p{Lt}]|(?<!\p{Cased})\p{Lowercase}))/su, 'case'],
  ['isascii', /^\p{ASCII}*$/u, 'other'],
  ['isidentifier', /^[\p{XID_Start}_]\p{XID_Continue}*$/u, 'other'],
  ['isprintable', /^(?!.*(?! )[\p{C}\p{Z}])/su, 'other'],
];

/** The part of a text between two positions, and where it starts. There is none if they cross. */
function between(text: string, from: PyValue = null, to: PyValue = null): [part: string | undefined, start: number] {
  if (from === null && to === null) return [text, 0];
  const all = characters(text);
  const position = (index: number): number => (index < 0 ? Math.max(0, index + all.length) : index);
  const start = from === null ? 0 : position(indexOf(from));
  const end = Math.min(all.length, to === null ? all.length : position(indexOf(to)));
  return [start > end ? undefined : sliced(all, start, end), start];
}

/** Where `other` first or last is in a text, in UTF-16 units, or -1. */
function search(text: string, other: string, last = false): number {
  const at = last ? text.lastIndexOf(other) : text.indexOf(other);
  if (at < 0) heap.watcher?.compared(text, other, 'contains');
  return at;
}

function hasAffix(text: string, affix: string, how: 'starts' | 'ends'): boolean {
  const has = how === 'starts' ? text.startsWith(affix) : text.endsWith(affix);
  if (!has) heap.watcher?.compared(text, affix, how);
  return has;
}

/** A text cut at a separator no more than `most` times, unless that is negative. An empty one is found around each character. */
function cut(text: string, separator: string, most: number): string[] {
  if (search(text, separator) < 0) return [text];
  const parts = separator ? text.split(separator) : ['', ...text, ''];
  heap.spend(parts.length);
  return most < 0 || most >= parts.length ? parts : [...parts.slice(0, most), parts.slice(most).join(separator)];
}

const separatorOf = (value: PyValue, rule?: string): string =>
  textOf(value, rule) || fail('ValueError', 'empty separator');
const backwards = (text: string): string => [...text].reverse().join('');

function words(text: string, most: number): string[] {
  const all = text.match(WORD) ?? [];
  heap.spend(all.length);
  if (most < 0 || most >= all.length) return all;
  return [...all.slice(0, most), text.slice([...text.matchAll(WORD)][most]?.index)];
}

function split(text: string, separator: PyValue = null, limit: PyValue = -1, fromRight = false): PyList {
  const most = indexOf(limit);
  const at = separator === null ? undefined : separatorOf(separator, 'must be str or None');
  if (at !== undefined && search(text, at) < 0) return new PyList([text]);
  if (!fromRight) return new PyList(at === undefined ? words(text, most) : cut(text, at, most));
  const parts = at === undefined ? words(backwards(text), most) : cut(backwards(text), backwards(at), most);
  return new PyList(parts.map(backwards).reverse());
}

function fillOf(fill: PyValue = ' '): string {
  const text = textOf(fill, 'The fill character must be a unicode character');
  return characters(text).length === 1
    ? text
    : fail('TypeError', 'The fill character must be exactly one character long');
}

function join(self: PyValue, iterable: PyValue): string {
  const { items, shuffledBy } = unorderedItems(revealed(iterable));
  if (shuffledBy && items.length > 1) heap.show(shuffledBy);
  const texts = items.map((given, index) => {
    const item = revealed(given);
    return typeof item === 'string'
      ? item
      : fail('TypeError', `sequence item ${index}: expected str instance, ${typeName(item)} found`);
  });
  return joined(texts, revealed(self) as string);
}

function translated(character: string, table: PyValue): string {
  const code = character.codePointAt(0) as number;
  let other: PyValue | undefined;
  try {
    other = table instanceof PyDict && table.type.isNative ? dictGet(table, code) : getItem(table, code);
  } catch (thrown) {
    if (!isRaised(thrown, 'LookupError')) throw thrown;
  }
  if (other === undefined) return character;
  return other === null ? '' : typeof other === 'string' ? other : characterOf(other, 'ValueError', 'translate()');
}

function makeTranslation(from: PyValue, to?: PyValue, dropped: PyValue = ''): PyDict {
  const codes = (text: PyValue): number[] => [...textOf(text)].map((character) => character.codePointAt(0) as number);
  if (to === undefined) {
    if (!(from instanceof PyDict)) fail('TypeError', 'if you give only one argument to maketrans it must be a dict');
    const codeOf = (key: PyValue): number =>
      typeof key !== 'string'
        ? indexOf(key)
        : codes(key).length === 1
          ? (codes(key)[0] as number)
          : fail('ValueError', 'string keys in translate table must be of length 1');
    return dictOf(entriesOf(from).map(([key, value]) => [codeOf(key), value]));
  }
  const [keys, values] = [codes(from), codes(to)];
  if (keys.length !== values.length) fail('ValueError', 'the first two maketrans arguments must have equal length');
  return dictOf([...keys, ...codes(dropped)].map((key, index) => [key, values[index] ?? null]));
}

TYPES.str.construct = native('str', 'object?', (value: PyValue = '') => str(value), 'shows');
TYPES.str.members.set(
  'maketrans',
  new WrappedMethod(TYPES.staticmethod, native('maketrans', 'x y? z? /', makeTranslation)),
);

defineMembers(TYPES.str, [
  ...Object.entries(RECASINGS).map(([name, recase]) => method(name, '/', recase, 'shows')),
  ...TESTS.map(([name, test, how]) =>
    method(name, '/', (text) => {
      if (how) heap.watcher?.examined(text, how);
      return test.test(text);
    }),
  ),
  ...['strip', 'lstrip', 'rstrip'].map((name) =>
    method(
      name,
      'chars? /',
      (text, chars = null) =>
        stripped(
          text,
          chars === null ? SPACES : textOf(chars, `${name} arg must be None or str`),
          name !== 'rstrip',
          name !== 'lstrip',
        ),
      'shows',
    ),
  ),
  ...['find', 'rfind', 'index', 'rindex'].map((name) =>
    method(name, 'sub start? end? /', (text, sub, from, to) => {
      const other = textOf(sub);
      const [part, start] = between(text, from, to);
      const at = part === undefined ? -1 : search(part, other, name.startsWith('r'));
      if (at >= 0) return start + characters((part as string).slice(0, at)).length;
      return name.endsWith('find') ? -1 : fail('ValueError', 'substring not found');
    }),
  ),
  ...(['starts', 'ends'] as const).map((how) =>
    method(`${how}with`, 'affix start? end? /', (text, affix, from, to) => {
      const [part] = between(text, from, to);
      return (affix instanceof PyTuple ? affix.items : [affix]).some((each) => {
        const other = textOf(each, `${how}with first arg must be str or a tuple of str`);
        return part !== undefined && hasAffix(part, other, how);
      });
    }),
  ),
  method('removeprefix', 'prefix /', (text, prefix) =>
    hasAffix(text, textOf(prefix), 'starts') ? text.slice(textOf(prefix).length) : text,
  ),
  method('removesuffix', 'suffix /', (text, suffix) =>
    hasAffix(text, textOf(suffix), 'ends') ? text.slice(0, text.length - textOf(suffix).length) : text,
  ),
  method('count', 'sub start? end? /', (text, sub, from, to) => {
    const [other, [part]] = [textOf(sub), between(text, from, to)];
    return part === undefined ? 0 : cut(part, other, -1).length - 1;
  }),
  method('replace', 'old new / count?', (text, old, other, most = -1) =>
    joined(
      cut(text, textOf(old, 'replace() argument 1 must be str'), indexOf(most)),
      textOf(other, 'replace() argument 2 must be str'),
    ),
  ),
  ...['partition', 'rpartition'].map((name) =>
    method(name, 'sep /', (text, given) => {
      const separator = separatorOf(given);
      const at = search(text, separator, name === 'rpartition');
      if (at < 0) return new PyTuple(name === 'partition' ? [text, '', ''] : ['', '', text]);
      return new PyTuple([text.slice(0, at), separator, text.slice(at + separator.length)]);
    }),
  ),
  method('split', '/ sep? maxsplit?', (text, separator, most) => split(text, separator, most)),
  method('rsplit', '/ sep? maxsplit?', (text, separator, most) => split(text, separator, most, true)),
  method('splitlines', '/ keepends?', (text, keepsEnds = false) => {
    const part = indexOf(keepsEnds) ? 0 : 1;
    heap.spend(text.length);
    return new PyList(Array.from(text.matchAll(LINE), (line) => line[part] as string));
  }),
  method('ljust', 'width fill? /', (text, width, fill) => padded(text, indexOf(width), fillOf(fill), '<'), 'shows'),
  method('rjust', 'width fill? /', (text, width, fill) => padded(text, indexOf(width), fillOf(fill), '>'), 'shows'),
  method(
    'center',
    'width fill? /',
    (text, wide, fill) => {
      const [width, length] = [indexOf(wide), characters(text).length];
      // The odd character of the margin goes on the left when the width is odd.
      const leaning = width > length && width % 2 === 1 && length % 2 === 0 ? fillOf(fill) + text : text;
      return padded(leaning, width, fillOf(fill), '^');
    },
    'shows',
  ),
  method(
    'zfill',
    'width /',
    (text, width) => {
      const sign = /^[-+]/.test(text) ? text.charAt(0) : '';
      return sign + padded(text.slice(sign.length), indexOf(width) - sign.length, '0', '>');
    },
    'shows',
  ),
  method('expandtabs', '/ tabsize?', (text, given = 8) => {
    const size = indexOf(given);
    let column = 0;
    return joined(
      [...text].map((character) => {
        const width = character !== '\t' ? 1 : size > 0 ? size - (column % size) : 0;
        column = character === '\n' || character === '\r' ? 0 : column + width;
        return character === '\t' ? padded('', width, ' ', '<') : character;
      }),
    );
  }),
  method('translate', 'table /', (text, table) => {
    heap.watcher?.examined(text, 'other');
    return joined([...text].map((character) => translated(character, table)));
  }),
  native('join', 'self iterable /', join, 'shows'),
  native(
    'format',
    'self / *args **keywords',
    (self: PyValue, args: PyValue[], named: Keywords | undefined) =>
      braceFormat(textOf(self), args, (name) =>
        named?.has(name) ? (named.get(name) as PyValue) : fail('KeyError', name),
      ),
    'shows',
  ),
  native(
    'format_map',
    'self mapping /',
    (self: PyValue, mapping: PyValue) => braceFormat(textOf(self), [], (name) => getItem(mapping, name)),
    'shows',
  ),
  ...lacking('encode', 'str.'),
]);
