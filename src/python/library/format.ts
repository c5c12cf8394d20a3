/** Values as text: `str`, `repr`, format specs, `%` and `str.format`. */
import { getAttribute, memberOf, special } from '../machine/attributes.js';
import { call } from '../machine/calls.js';
import { exceptionType, fail } from '../machine/errors.js';
import { Concealed, heap, revealed, showing } from '../machine/heap.js';
import { characters, getItem, indexOf } from '../machine/operators.js';
import { entriesOf } from '../machine/tables.js';
import {
  BoundMethod,
  Collection,
  DictView,
  ELLIPSIS,
  HeapObject,
  isInstance,
  Native,
  NOT_IMPLEMENTED,
  PyClass,
  PyDict,
  PyFloat,
  PyFunction,
  PyList,
  PyRange,
  PySlice,
  PyTuple,
  type PyValue,
  TYPES,
  typeName,
  typeOf,
} from '../machine/values.js';

/** CPython will not turn a whole number of more digits into text, or read one. */
export const MOST_DIGITS = 4300;
const TOO_LONG = 10n ** BigInt(MOST_DIGITS);
const DEEPEST = 500;
/** Every object shows this address, since a real one would make equal states differ. */
const ADDRESS = '0x7f0000000000';

/** Joins texts, if there is room for the result. */
export function joined(parts: readonly string[], separator = ''): string {
  heap.spend(parts.length);
  heap.reserve(parts.reduce((sum, part) => sum + part.length + separator.length, 0));
  return parts.join(separator);
}

/** What a class's own `__str__`, `__repr__` or `__format__` makes of a value, if it has that method. */
function ownText(value: PyValue, name: string, args: PyValue[] = []): string | undefined {
  const method = value instanceof HeapObject ? special(value, name) : undefined;
  if (method === undefined) return undefined;
  const text = revealed(call(method, args));
  return typeof text === 'string' ? text : fail('TypeError', `${name} returned non-string (type ${typeName(text)})`);
}

export function str(given: PyValue): string {
  const value = revealed(given);
  return typeof value === 'string' ? value : (ownText(value, '__str__') ?? nativeStr(value));
}

/** `str`, leaving aside any `__str__` written in Python. */
export function nativeStr(value: PyValue): string {
  if (typeof value === 'string') return value;
  if (!isInstance(value, exceptionType('BaseException'))) return repr(value);
  const args = getAttribute(value, 'args');
  if (!(args instanceof PyTuple)) return str(args);
  const [first = '', second = '', path] = args.data;
  if (args.data.length === 1 && isInstance(value, exceptionType('KeyError'))) return repr(first);
  if (args.data.length < 2) return first instanceof HeapObject ? nested(str, first) : str(first);
  if (!isInstance(value, exceptionType('OSError'))) return repr(args);
  return `[Errno ${str(first)}] ${str(second)}${path === undefined ? '' : `: ${repr(path)}`}`;
}

/** The objects that are being turned into text, outermost first. Empty between calls. */
const enclosing: PyValue[] = [];

function nested(show: (value: PyValue) => string, value: PyValue): string {
  if (enclosing.length > DEEPEST)
    fail('RecursionError', 'maximum recursion depth exceeded while getting the repr of an object');
  enclosing.push(value);
  try {
    return show(value);
  } finally {
    enclosing.pop();
  }
}

export function repr(given: PyValue): string {
  const value = revealed(given);
  return ownText(value, '__repr__') ?? nativeRepr(value);
}

/** `repr`, leaving aside any `__repr__` written in Python. */
export function nativeRepr(value: PyValue): string {
  if (typeof value === 'string') return quoted(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'number' || typeof value === 'bigint') return decimal(value);
  if (value === null) return 'None';
  if (value instanceof PyFloat) return signOf(value.value) + floatText(Math.abs(value.value), '', undefined, false);
  if (!enclosing.includes(value) || !(value instanceof PyList || value instanceof PyDict))
    return nested(objectText, value);
  return value instanceof PyList ? '[...]' : '{...}';
}

const listed = (items: readonly PyValue[]): string => joined(items.map(repr), ', ');
const nameOf = (value: PyValue): string => str(getAttribute(value, '__name__'));
const fullName = (type: PyClass): string =>
  type.isNative ? type.name : `${str(memberOf([type], '__module__') ?? '__main__')}.${type.name}`;

/** A set's members in the order in which they are shown: ascending, if they are small whole numbers. */
function setOrder(items: readonly PyValue[]): readonly PyValue[] {
  return items.every((item) => typeof item === 'number') ? items.toSorted((a, b) => a - b) : items;
}

function objectText(value: PyValue): string {
  const type = typeOf(value);
  if (value instanceof PyList) return `[${listed(value.shownItems)}]`;
  if (value instanceof PyTuple) return `(${listed(value.shownItems)}${value.data.length === 1 ? ',' : ''})`;
  if (value instanceof Collection) {
    const members = value.data.length > 0 ? `{${listed(setOrder(value.shownItems))}}` : '';
    return type === TYPES.set && members ? members : `${type.name}(${members})`;
  }
  if (value instanceof PyDict)
    return `{${joined(
      entriesOf(value).map(([key, item]) => `${repr(key)}: ${repr(item)}`),
      ', ',
    )}}`;
  if (value instanceof DictView) {
    const items = entriesOf(value.parts[0]).map((entry) =>
      type === TYPES.items ? new PyTuple(entry) : entry[type === TYPES.keys ? 0 : 1],
    );
    return `${type.name}([${listed(items)}])`;
  }
  if (value instanceof PyRange) return `range(${listed(value.parts.slice(0, value.parts[2] === 1 ? 2 : 3))})`;
  if (value instanceof PySlice) return `slice(${listed(value.parts)})`;
  if (value instanceof PyClass) return `<class '${fullName(value)}'>`;
  if (value instanceof PyFunction) return `<function ${nameOf(value)} at ${ADDRESS}>`;
  if (value instanceof Native) {
    const quits = value.name === 'exit' || value.name === 'quit';
    return quits ? `Use ${value.name}() or Ctrl-D (i.e. EOF) to exit` : `<built-in function ${value.name}>`;
  }
  if (value instanceof BoundMethod) {
    const [method, self] = value.parts;
    if (method instanceof Native) return `<built-in method ${method.name} of ${typeName(self)} object at ${ADDRESS}>`;
    return `<bound method ${nameOf(method)} of ${repr(self)}>`;
  }
  if (value === ELLIPSIS) return 'Ellipsis';
  if (value === NOT_IMPLEMENTED) return 'NotImplemented';
  if (type === TYPES.module) return `<module '${nameOf(value)}'>`;
  if (!isInstance(value, exceptionType('BaseException'))) return `<${fullName(type)} object at ${ADDRESS}>`;
  const args = getAttribute(value, 'args');
  return `${type.name}(${listed(args instanceof PyTuple ? args.data : [args])})`;
}

const ESCAPES = new Map(Object.entries({ '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' }));

function escaped(character: string): string {
  const code = character.codePointAt(0) as number;
  const [letter, width] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
  return ESCAPES.get(character) ?? `\\${letter}${code.toString(16).padStart(width, '0')}`;
}

function quoted(text: string): string {
  heap.reserve(text.length);
  if (/^[ -&(-[\]-~]*$/.test(text)) return `'${text}'`;
  const body = text.replace(/\\|(?! )[\p{C}\p{Z}]/gu, escaped);
  return text.includes("'") && !text.includes('"') ? `"${body}"` : `'${body.replaceAll("'", "\\'")}'`;
}

export function ascii(value: PyValue): string {
  return repr(value).replace(/\P{ASCII}/gu, escaped);
}

function decimal(value: number | bigint): string {
  if (typeof value === 'bigint' && (value >= TOO_LONG || -value >= TOO_LONG)) {
    fail('ValueError', `Exceeds the limit (${MOST_DIGITS} digits) for integer string conversion`);
  }
  return String(value);
}

const signOf = (value: number | bigint): string => (value < 0 || Object.is(value, -0) ? '-' : '');

/** A finite float as a fraction in its lowest terms. */
export function ratioOf(value: number): [numerator: bigint, denominator: bigint] {
  let halvings = 0n;
  let whole = value;
  for (; !Number.isInteger(whole); whole *= 2) halvings++;
  return [BigInt(whole), 1n << halvings];
}

/** A fraction that is not negative, times ten to the power `places`, rounded exactly, with a half going to the even side. */
export function scaled([numerator, denominator]: readonly [bigint, bigint], places: number): bigint {
  heap.spend(Math.abs(places));
  const power = 10n ** BigInt(Math.abs(places));
  const [top, bottom] = places < 0 ? [numerator, denominator * power] : [numerator * power, denominator];
  const [whole, twiceRest] = [top / bottom, (top % bottom) * 2n];
  return twiceRest > bottom || (twiceRest === bottom && whole % 2n === 1n) ? whole + 1n : whole;
}

/** No float has a digit other than 0 this far along. */
const LAST_PLACE = 1100;

/** The first `count` digits of a float, or the fewest that tell it from all others, and the power of ten of the first. */
function digitsOf(value: number, count: number | undefined): [digits: string, exponent: number] {
  const [mantissa = '', power] = value.toExponential(count === undefined ? undefined : 30).split('e');
  if (count === undefined) return [mantissa.replace('.', ''), Number(power)];
  const exact = Math.min(count, LAST_PLACE);
  const digits = String(scaled(ratioOf(value), exact - 1 - Number(power)));
  return [digits.slice(0, exact).padEnd(count, '0'), Number(power) + (digits.length > exact ? 1 : 0)];
}

/** A float that is not negative, in the style `e`, `f` or `g`, or with none as `repr` shows it. */
function floatText(value: number, style: string, precision: number | undefined, keepsPoint: boolean): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : 'inf';
  const pointed = (whole: string, fraction: string): string =>
    fraction || keepsPoint ? `${whole}.${fraction}` : whole;
  const places = precision ?? 6;
  if (style === 'f') {
    const exact = Math.min(places, LAST_PLACE);
    const digits = String(scaled(ratioOf(value), exact)).padStart(exact + 1, '0');
    return pointed(digits.slice(0, digits.length - exact), digits.slice(digits.length - exact).padEnd(places, '0'));
  }
  const count = style === 'e' ? places + 1 : style === '' && precision === undefined ? undefined : places || 1;
  const [all, exponent] = digitsOf(value, count);
  const digits = style === 'e' || keepsPoint ? all : all.slice(0, LAST_PLACE).replace(/(?<=.)0+$/, '');
  const limit = count === undefined ? 16 : style === '' ? count - 1 : count;
  if (style === 'e' || exponent < -4 || exponent >= limit) {
    return `${pointed(digits.charAt(0), digits.slice(1))}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
  }
  if (exponent < 0) return `0.${'0'.repeat(-exponent - 1)}${digits}`;
  return pointed(
    digits.slice(0, exponent + 1).padEnd(exponent + 1, '0'),
    digits.slice(exponent + 1) || (style === '' ? '0' : ''),
  );
}

/** A format spec, taken apart. A part that was left out is empty. */
interface Spec {
  fill: string;
  align: string;
  sign: string;
  alternate: boolean;
  width: number;
  grouping: string;
  precision: number | undefined;
  style: string;
}

/** Text filled out to a width, and aligned by `<`, `>` or `^`. */
export function padded(text: string, width: number, fill: string, align: string): string {
  if (width <= 0) return text;
  heap.reserve(width);
  const room = Math.max(0, width - characters(text).length);
  const left = align === '<' ? 0 : align === '^' ? room >> 1 : room;
  return fill.repeat(left) + text + fill.repeat(room - left);
}

function textIn(text: string, { width, fill, align, precision }: Spec): string {
  return padded(precision === undefined ? text : [...text].slice(0, precision).join(''), width, fill, align || '<');
}

/** A number's sign, prefix, whole digits and the rest, grouped and aligned. */
function numberIn(sign: string, prefix: string, whole: string, rest: string, spec: Spec): string {
  const { width, fill, align, grouping } = spec;
  const start = (sign || spec.sign.replace('-', '')) + prefix;
  let digits = whole;
  if (grouping && whole) {
    const size = RADIXES.has(spec.style) ? 4 : 3;
    const room = fill === '0' && align === '=' ? width - start.length - rest.length : 0;
    const all = whole.padStart(room - Math.floor((room - 1) / (size + 1)), '0');
    const groups: string[] = [];
    for (let end = all.length; end > 0; end -= size) groups.push(all.slice(Math.max(0, end - size), end));
    digits = groups.reverse().join(grouping);
  }
  if (align === '=') return start + padded(digits + rest, width - start.length, fill, '>');
  return padded(start + digits + rest, width, fill, align || '>');
}

const RADIXES = new Map(Object.entries({ b: 2, o: 8, x: 16, X: 16 }));

function wholeIn(value: number | bigint, spec: Spec): string {
  const radix = RADIXES.get(spec.style);
  const size = value < 0 ? -value : value;
  const digits = (radix ? size.toString(radix) : decimal(size)).padStart(spec.precision ?? 0, '0');
  heap.reserve(digits.length);
  const prefix = radix && spec.alternate ? `0${spec.style}` : '';
  return numberIn(value < 0 ? '-' : '', prefix, spec.style === 'X' ? digits.toUpperCase() : digits, '', spec);
}

function floatIn(value: number | bigint, spec: Spec, dropsMinusZero = false): string {
  const { style, precision, alternate } = spec;
  const size = Math.abs(Number(value));
  if (typeof value === 'bigint' && size === Infinity) fail('OverflowError', 'int too large to convert to float');
  const lower =
    style === '%'
      ? `${floatText(size * 100, 'f', precision, alternate)}%`
      : floatText(size, style.toLowerCase().replace('n', 'g'), precision, alternate);
  const [, whole = '', rest = ''] = /^(\d*)(.*)$/.exec(/[EFG]/.test(style) ? lower.toUpperCase() : lower) ?? [];
  return numberIn(dropsMinusZero && !/[1-9i]/.test(lower) ? '' : signOf(value), '', whole, rest, spec);
}

/** The character with a code point. */
export function characterOf(code: PyValue, error: 'ValueError' | 'OverflowError', user: string): string {
  const point = indexOf(code);
  return point >= 0 && point < 0x110000
    ? String.fromCodePoint(point)
    : fail(error, `${user} arg not in range(0x110000)`);
}

const SPEC = /^(?:(.)?([<>=^]))?([-+ ])?(z)?(#)?(0)?(\d*)([,_])?(?:\.(\d+))?(.)?$/su;

export function format(given: PyValue, specText: string): string {
  const value = revealed(given);
  const own = ownText(value, '__format__', [specText]);
  if (own !== undefined) return own;
  if (specText === '') return str(value);
  const type = typeName(value);
  if (value === null || value instanceof HeapObject)
    fail('TypeError', `unsupported format string passed to ${type}.__format__`);
  const [, fill, align = '', sign = '', z, alternate, zero, width, grouping = '', precision, style = ''] =
    SPEC.exec(specText) ?? fail('ValueError', `Invalid format specifier '${specText}' for object of type '${type}'`);
  const spec: Spec = {
    fill: fill ?? zero ?? ' ',
    align,
    sign,
    alternate: !!alternate,
    width: Number(width),
    grouping,
    precision: precision ? Number(precision) : undefined,
    style,
  };
  const shownStyle = style || (typeof value === 'string' ? 's' : 'd');
  if (grouping && !(grouping === '_' ? 'deEfFgG%boxX' : 'deEfFgG%').includes(shownStyle))
    fail('ValueError', `Cannot specify '${grouping}' with '${shownStyle}'.`);
  const styles = typeof value === 'string' ? 's' : value instanceof PyFloat ? 'eEfFgGn%' : 'bcdoxXneEfFgG%';
  if (!styles.includes(style)) fail('ValueError', `Unknown format code '${style}' for object of type '${type}'`);
  if (typeof value === 'string') {
    if (sign || z || alternate || align === '=')
      fail(
        'ValueError',
        `${sign ? 'Sign' : align === '=' ? "'=' alignment" : 'Alternate form (#)'} not allowed in string format specifier`,
      );
    return textIn(value, spec);
  }
  heap.reserve(spec.width + (spec.precision ?? 0));
  if (zero && !align) spec.align = '=';
  if (value instanceof PyFloat) return floatIn(value.value, spec, !!z);
  const whole = typeof value === 'boolean' ? Number(value) : value;
  if (/[eEfFgG%]/.test(style)) return floatIn(whole, spec, !!z);
  if (precision || z)
    fail('ValueError', `${z ? 'Negative zero coercion (z)' : 'Precision'} not allowed in integer format specifier`);
  if (style !== 'c') return wholeIn(whole, spec);
  if (sign || alternate)
    fail('ValueError', `${sign ? 'Sign' : 'Alternate form (#)'} not allowed with integer format specifier 'c'`);
  return numberIn('', '', '', characterOf(given, 'OverflowError', '%c'), spec);
}

/** A float without its fraction. */
export function truncated(value: number): bigint {
  if (Number.isNaN(value)) fail('ValueError', 'cannot convert float NaN to integer');
  if (!Number.isFinite(value)) fail('OverflowError', 'cannot convert float infinity to integer');
  return BigInt(Math.trunc(value));
}

const CONVERSIONS = new Map(Object.entries({ s: str, r: repr, a: ascii }));

function percentField(given: PyValue, spec: Spec, index: number): string {
  const { style } = spec;
  const asText = { ...spec, fill: ' ', align: spec.align === '<' ? '<' : '>' };
  const convert = CONVERSIONS.get(style);
  if (convert) return textIn(convert(given), asText);
  if (style === 'c') {
    if (typeof given === 'string' && characters(given).length !== 1) fail('TypeError', '%c requires int or char');
    return padded(
      typeof given === 'string' ? given : characterOf(given, 'OverflowError', '%c'),
      spec.width,
      ' ',
      asText.align,
    );
  }
  if (!'diuoxXeEfFgG'.includes(style))
    fail(
      'ValueError',
      `unsupported format character '${style}' (0x${style.codePointAt(0)?.toString(16)}) at index ${index}`,
    );
  const shown = revealed(given);
  const method = shown instanceof HeapObject ? (special(shown, '__index__') ?? special(shown, '__int__')) : undefined;
  const value = method === undefined ? shown : revealed(call(method, []));
  const number = value instanceof PyFloat ? value.value : typeof value === 'boolean' ? Number(value) : value;
  const isNumber = typeof number === 'number' || typeof number === 'bigint';
  if ('eEfFgG'.includes(style))
    return isNumber ? floatIn(number, spec) : fail('TypeError', `must be real number, not ${typeName(value)}`);
  if (!isNumber || (value instanceof PyFloat && RADIXES.has(style))) {
    fail(
      'TypeError',
      `%${style} format: ${RADIXES.has(style) ? 'an integer' : 'a real number'} is required, not ${typeName(value)}`,
    );
  }
  return wholeIn(value instanceof PyFloat ? truncated(value.value) : number, spec);
}

const PERCENT_FIELD = /%(?:\(([^)]*)\))?([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?[hlL]?(.?)/gsu;

/** `template % values`. */
export function percentFormat(template: string, values: PyValue): string {
  const items = values instanceof PyTuple ? values.items : [values];
  const isMapping = values instanceof PyDict || values instanceof PyList || values instanceof PyRange;
  let used = 0;
  let length = template.length;
  const next = (): PyValue =>
    used < items.length ? (items[used++] as PyValue) : fail('TypeError', 'not enough arguments for format string');
  const text = template.replace(
    PERCENT_FIELD,
    (
      field,
      key: string | undefined,
      flags: string,
      wide: string,
      precise: string | undefined,
      style: string,
      at: number,
    ) => {
      if (field === '%%') return '%';
      if (key !== undefined && !isMapping) fail('TypeError', 'format requires a mapping');
      const width = wide === '*' ? indexOf(next()) : Number(wide);
      const precision =
        precise === '*' ? Math.max(0, indexOf(next())) : precise === undefined ? undefined : Number(precise);
      if (!style) fail('ValueError', 'incomplete format');
      const align = flags.includes('-') || width < 0 ? '<' : flags.includes('0') ? '=' : '>';
      const sign = flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
      const spec = {
        fill: align === '=' ? '0' : ' ',
        align,
        sign,
        alternate: flags.includes('#'),
        width: Math.abs(width),
        grouping: '',
        precision,
        style,
      };
      heap.reserve(precision ?? 0);
      if (key !== undefined) used = items.length;
      const filled = percentField(key === undefined ? next() : getItem(values, key), spec, at + field.length - 1);
      length += filled.length;
      heap.reserve(length);
      return filled;
    },
  );
  if (used < items.length && !isMapping) fail('TypeError', 'not all arguments converted during string formatting');
  return text;
}

const BRACE_FIELD = /\{\{|\}\}|\{((?:[^{}]|\{[^{}]*\})*)\}|[{}]/g;
const FIELD_PARTS = /^([^.[!:{]*)((?:\.[^.[!:]+|\[[^\]]+\])*)(?:!(.))?(?::(.*))?$/s;

/** `template.format(...)`, where `named` looks up a field that has a name. */
export function braceFormat(template: string, args: readonly PyValue[], named: (name: string) => PyValue): string {
  let counted = 0;
  let isNumbered = false;
  let length = template.length;
  const argument = (name: string): PyValue => {
    if (!/^\d*$/.test(name)) return named(name);
    if (name && counted > 0)
      fail('ValueError', 'cannot switch from automatic field numbering to manual field specification');
    if (!name && isNumbered)
      fail('ValueError', 'cannot switch from manual field specification to automatic field numbering');
    isNumbered = name !== '';
    const index = isNumbered ? Number(name) : counted++;
    return index < args.length
      ? (args[index] as PyValue)
      : fail('IndexError', `Replacement index ${index} out of range for positional args tuple`);
  };
  const fill = (text: string): string =>
    text.replace(BRACE_FIELD, (whole, field: string | undefined, at: number) => {
      if (whole === '{' && at < text.length - 1) fail('ValueError', "expected '}' before end of string");
      if (field === undefined)
        return whole.length === 2
          ? whole.charAt(0)
          : fail('ValueError', `Single '${whole}' encountered in format string`);
      const [, name = '', path = '', conversion, spec = ''] =
        FIELD_PARTS.exec(field) ?? fail('ValueError', 'Invalid field in format string');
      let value = argument(name);
      for (const [, attribute, key = ''] of path ? path.matchAll(/\.([^.[]+)|\[([^\]]+)\]/g) : []) {
        value = attribute ? getAttribute(value, attribute) : getItem(value, /^\d{1,15}$/.test(key) ? Number(key) : key);
      }
      if (conversion)
        value = (CONVERSIONS.get(conversion) ?? fail('ValueError', `Unknown conversion specifier ${conversion}`))(
          value,
        );
      const filled = format(value, spec.includes('{') ? exactly(() => fill(spec)) : spec);
      length += filled.length;
      heap.reserve(length);
      return filled;
    });
  heap.reserve(length);
  return fill(template);
}

/** Makes text that is not just for showing, so that nothing concealed may go into it. */
function exactly(make: () => string): string {
  const text = showing(make);
  return text instanceof Concealed ? text.isNeeded() : (text as string);
}
