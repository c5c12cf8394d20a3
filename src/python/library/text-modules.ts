/** The modules that make and read text: `string`, `textwrap` and `json`. */
import { native } from '../machine/calls.js';
import { exceptionType, fail, newException, Raised } from '../machine/errors.js';
import { heap, revealed, Unsupported } from '../machine/heap.js';
import { characters, indexOf, isTrue } from '../machine/operators.js';
import { dictOf, dictSet } from '../machine/tables.js';
import {
  type Keywords,
  PyClass,
  type PyDict,
  PyFloat,
  PyList,
  type PyValue,
  typeName,
  wholeNumber,
} from '../machine/values.js';
import type { ModuleDefinition } from './modules.js';

const STRING = String.raw`
ascii_lowercase = 'abcdefghijklmnopqrstuvwxyz'
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
digits, octdigits, hexdigits, whitespace = '0123456789', '01234567', '0123456789abcdefABCDEF', ' \t\n\r\x0b\x0c'
printable = digits + ascii_letters + punctuation + whitespace
def capwords(s, sep=None): return (sep or ' ').join([word.capitalize() for word in s.split(sep)])
`;

const [SPACE, LETTER, WORD] = ['[\\t-\\r ]', '[\\p{L}_]', '[\\p{L}\\p{N}_]'];
const BEFORE_DASH = `(?:${WORD}|[!"'&.,?])`;
/** Where a line may break: at either end of a run of spaces; and by default also after a hyphen and around a dash. */
const AT_SPACES = new RegExp(`(?<=${SPACE})(?!${SPACE})|(?<!${SPACE})(?=${SPACE})`, 'u');
const AT_HYPHENS = new RegExp(
  `${AT_SPACES.source}|(?<=${LETTER}-?${LETTER}-)(?=${LETTER}-?${LETTER})|(?<=${BEFORE_DASH})(?=--+${WORD})|(?=${WORD})(?<=${BEFORE_DASH}--+)`,
  'u',
);
const WRAP_OPTIONS =
  'initial_indent subsequent_indent expand_tabs replace_whitespace drop_whitespace break_long_words break_on_hyphens';

const sizeOf = (text: string): number => characters(text).length;
const isBlank = (text: string | undefined): boolean => text?.trim() === '';

function expandTabs(text: string): string {
  heap.reserve(text.length * (text.includes('\t') ? 8 : 1));
  return text.replace(/([^\t\n\r]*)(\t?)/g, (all, run: string, tab: string) =>
    tab ? run + ' '.repeat(8 - (sizeOf(run) % 8)) : all,
  );
}

/** The piece of a word that is too long for any line, which fits in the room that is left on this one. */
function headOf(word: string, room: number, atHyphens: boolean): string {
  const head = [...word.slice(0, 2 * room)].slice(0, room).join('');
  const hyphen = atHyphens ? head.lastIndexOf('-') : -1;
  return hyphen > 0 && /[^-]/.test(head.slice(0, hyphen)) ? head.slice(0, hyphen + 1) : head;
}

function wrap(value: PyValue, limit: PyValue = 70, options?: Keywords): string[] {
  for (const name of options?.keys() ?? []) {
    if (!WRAP_OPTIONS.split(' ').includes(name)) throw new Unsupported(`textwrap's option ${name}`);
  }
  const isOn = (name: string): boolean => !options?.has(name) || isTrue(options.get(name) as PyValue);
  const [first, later] = [options?.get('initial_indent') ?? '', options?.get('subsequent_indent') ?? ''];
  let text = revealed(value);
  if (typeof text !== 'string') fail('AttributeError', `'${typeName(text)}' object has no attribute 'expandtabs'`);
  if (typeof first !== 'string' || typeof later !== 'string' || limit instanceof PyFloat) {
    throw new Unsupported(`textwrap with a width of type ${typeName(limit)}, or an indent that is not text`);
  }
  const width = indexOf(limit);
  if (width <= 0) fail('ValueError', `invalid width ${width} (must be > 0)`);
  if (width <= Math.max(sizeOf(first), sizeOf(later))) throw new Unsupported('an indent as wide as the line');
  if (isOn('expand_tabs')) text = expandTabs(text);
  if (isOn('replace_whitespace')) text = text.replace(/[\t-\r]/g, ' ');
  const pending = text
    .split(isOn('break_on_hyphens') ? AT_HYPHENS : AT_SPACES)
    .filter(Boolean)
    .reverse();
  const lines: string[] = [];
  while (pending.length > 0) {
    const indent = lines.length > 0 ? later : first;
    const whole = width - sizeOf(indent);
    const pieces: string[] = [];
    let room = whole;
    heap.spend(1 + ((indent.length + (pending.at(-1) as string).length) >> 3));
    if (isOn('drop_whitespace') && lines.length > 0 && isBlank(pending.at(-1))) pending.pop();
    for (let next = pending.at(-1); next !== undefined && sizeOf(next) <= room; next = pending.at(-1)) {
      room -= sizeOf(next);
      pieces.push(pending.pop() as string);
    }
    const next = pending.at(-1) ?? '';
    if (sizeOf(next) > whole && isOn('break_long_words')) {
      const head = headOf(next, room, isOn('break_on_hyphens'));
      pieces.push(head);
      pending[pending.length - 1] = next.slice(head.length);
    } else if (sizeOf(next) > whole && pieces.length === 0) pieces.push(pending.pop() as string);
    if (isOn('drop_whitespace') && isBlank(pieces.at(-1))) pieces.pop();
    if (pieces.length > 0) lines.push(indent + pieces.join(''));
  }
  return lines;
}

function dedent(value: PyValue): string {
  const text = revealed(value);
  if (typeof text !== 'string') fail('TypeError', `expected string or bytes-like object, got '${typeName(text)}'`);
  heap.reserve(text.length);
  const lines = text.split('\n').map((line) => (/[^ \t]/.test(line) ? line : ''));
  const indents = lines.filter(Boolean).map((line) => line.slice(0, line.search(/[^ \t]/)));
  let margin = indents[0] ?? '';
  for (const indent of indents) while (!indent.startsWith(margin)) margin = margin.slice(0, -1);
  return lines.map((line) => line.slice(margin.length)).join('\n');
}

const TEXTWRAP = `
def indent(text, prefix, predicate=None):
    return ''.join([prefix + line if (predicate or str.strip)(line) else line for line in text.splitlines(True)])
class TextWrapper:
    def __init__(self, width=70, initial_indent='', subsequent_indent='', **options):
        self.width, self.initial_indent, self.subsequent_indent = width, initial_indent, subsequent_indent
        for name in options: setattr(self, name, options[name])
    def wrap(self, text): return wrap(text, **_namespace(self))
    def fill(self, text): return fill(text, **_namespace(self))
`;

const DECODE_ERROR = new PyClass('JSONDecodeError', [exceptionType('ValueError')]);
const JSON_WORDS = new Map<string, PyValue>([
  ...Object.entries({ null: null, true: true, false: false }),
  ...['NaN', 'Infinity', '-Infinity'].map((word) => [word, new PyFloat(Number(word))] as const),
]);
const DEEPEST_JSON = 500;

/** Reads one JSON document. `JSON.parse` will not do: it loses the order of keys, and 1.0, and long numbers. */
class JsonReader {
  private at = 0;

  constructor(private readonly text: string) {}

  document(): PyValue {
    const value = this.value(0);
    return this.take(/$/y) === undefined ? this.refuse('Extra data') : value;
  }

  /** Passes any space, and then the pattern if it is there. */
  private take(pattern: RegExp): string | undefined {
    while (/[ \t\n\r]/.test(this.text.charAt(this.at))) this.at++;
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private refuse(msg: string, pos = this.at): never {
    const lines = this.text.slice(0, pos).split('\n');
    const [lineno, colno] = [lines.length, (lines.at(-1) as string).length + 1];
    const error = newException(DECODE_ERROR, [`${msg}: line ${lineno} column ${colno} (char ${pos})`]);
    for (const [name, value] of Object.entries({ msg, pos, lineno, colno, doc: this.text })) {
      dictSet(error.attributes as PyDict, name, value);
    }
    throw new Raised(error);
  }

  private string(): string | undefined {
    const open = this.take(/"(?:[ !#-[\]-\uffff]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*/y);
    if (open === undefined) return undefined;
    const next = this.text[this.at];
    if (next === undefined) this.refuse('Unterminated string starting at', this.at - open.length);
    if (next !== '"') this.refuse(next === '\\' ? 'Invalid \\escape' : 'Invalid control character at');
    this.at++;
    return JSON.parse(`${open}"`);
  }

  private series<Item>(close: RegExp, item: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.take(close)) {
      if (items.length > 0 && !this.take(/,/y)) this.refuse("Expecting ',' delimiter");
      items.push(item());
    }
    return items;
  }

  private pair(depth: number): [string, PyValue] {
    const key = this.string() ?? this.refuse('Expecting property name enclosed in double quotes');
    return this.take(/:/y) ? [key, this.value(depth)] : this.refuse("Expecting ':' delimiter");
  }

  private value(depth: number): PyValue {
    heap.spend(1);
    if (depth > DEEPEST_JSON) fail('RecursionError', 'maximum recursion depth exceeded while decoding JSON');
    if (this.take(/\[/y)) return new PyList(this.series(/]/y, () => this.value(depth + 1)));
    if (this.take(/{/y)) return dictOf(this.series(/}/y, () => this.pair(depth + 1)));
    const word = this.take(/null|true|false|NaN|-?Infinity|-?(?:0|[1-9]\d{0,4299})(?:\.\d+)?(?:[eE][-+]?\d+)?/y);
    if (word === undefined) return this.string() ?? this.refuse('Expecting value');
    if (JSON_WORDS.has(word)) return JSON_WORDS.get(word) as PyValue;
    return /[.eE]/.test(word) ? new PyFloat(Number(word)) : wholeNumber(BigInt(word));
  }
}

function loads(text: PyValue, options?: Keywords): PyValue {
  for (const name of options?.keys() ?? []) throw new Unsupported(`json.loads(${name}=...)`);
  if (typeof text === 'string') return new JsonReader(text).document();
  return fail('TypeError', `the JSON object must be str, bytes or bytearray, not ${typeName(text)}`);
}

function quote(text: string, asciiOnly: PyValue): string {
  heap.reserve(text.length);
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return isTrue(asciiOnly) ? JSON.stringify(text).replace(/[^ -~]/g, escaped) : JSON.stringify(text);
}

const JSON_SOURCE = String.raw`
import json.decoder as decoder
def _word(value):
    if value is None or isinstance(value, (int, float)):
        text = repr(value)
        return {'None': 'null', 'True': 'true', 'False': 'false', 'nan': 'NaN'}.get(text, text.replace('inf', 'Infinity'))
def dumps(obj, *, indent=None, separators=None, sort_keys=False, ensure_ascii=True, default=None, **options):
    _refuse('json.dumps', options)
    comma, colon = separators or (', ' if indent is None else ',', ': ')
    step = ' ' * indent if isinstance(indent, int) else indent or ''
    def key(name):
        text = name if isinstance(name, str) else _word(name)
        if text is None: raise TypeError('keys must be str, int, float, bool or None, not ' + type(name).__name__)
        return _quote(text, ensure_ascii) + colon
    def encode(value, margin, within):
        if isinstance(value, str): return _quote(value, ensure_ascii)
        if _word(value): return _word(value)
        if any([value is outer for outer in within]): raise ValueError('Circular reference detected')
        inner, within = margin + step, within + [value]
        if isinstance(value, dict):
            pairs = sorted(value.items()) if sort_keys else value.items()
            ends, parts = '{}', [key(name) + encode(item, inner, within) for name, item in pairs]
        elif isinstance(value, (list, tuple)): ends, parts = '[]', [encode(item, inner, within) for item in value]
        elif default: return encode(default(value), margin, within)
        else: raise TypeError(f'Object of type {type(value).__name__} is not JSON serializable')
        return ends[0] + inner + (comma + inner).join(parts) + margin + ends[1] if parts else ends
    return encode(obj, '' if indent is None else '\n', [])
def dump(obj, fp, **options): fp.write(dumps(obj, **options))
def load(fp, **options): return loads(fp.read(), **options)
`;

export const TEXT_MODULES: Record<string, ModuleDefinition> = {
  string: {
    source: STRING,
    constants: { punctuation: '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~' },
  },
  textwrap: {
    source: TEXTWRAP,
    natives: [
      native('wrap', 'text width? **options', (...args: Parameters<typeof wrap>) => new PyList(wrap(...args))),
      native('fill', 'text width? **options', (...args: Parameters<typeof wrap>) => wrap(...args).join('\n'), 'shows'),
      native('dedent', 'text', dedent, 'shows'),
    ],
  },
  json: {
    source: JSON_SOURCE,
    natives: [native('loads', 's **options', loads), native('_quote', 'text ascii', quote)],
    constants: { JSONDecodeError: DECODE_ERROR },
  },
  'json.decoder': { constants: { JSONDecodeError: DECODE_ERROR } },
};
