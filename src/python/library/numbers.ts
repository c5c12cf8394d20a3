/** `int`, `bool` and `float`, and the built-in functions of numbers. */
import { special } from '../machine/attributes.js';
import { call, defineMembers, native } from '../machine/calls.js';
import { fail } from '../machine/errors.js';
import { heap, Unsupported } from '../machine/heap.js';
import { binary, indexOf, isTrue, numberOf } from '../machine/operators.js';
import {
  type Native,
  NativeProperty,
  PyFloat,
  PyTuple,
  type PyValue,
  TYPES,
  typeName,
  wholeNumber,
} from '../machine/values.js';
import { format, MOST_DIGITS, ratioOf, repr, scaled, truncated } from './format.js';

/** Functions or methods that Python has and the machine lacks. Each says so when it is called. */
export function lacking(names: string, prefix = ''): Native[] {
  return names.split(' ').map((name) =>
    native(name, '*args **keywords', (): never => {
      throw new Unsupported(`${prefix}${name}()`);
    }),
  );
}

/** What the first of these methods that the value's class defines gives, if it defines any. */
export function viaSpecial(value: PyValue, names: readonly string[], args: PyValue[] = []): PyValue | undefined {
  for (const name of names) {
    const method = special(value, name);
    if (method !== undefined) return call(method, args);
  }
  return undefined;
}

export function isWhole(value: PyValue | undefined): value is number | bigint | boolean {
  return typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean';
}

/** A whole number of any size, for arithmetic. */
function bigOf(value: PyValue): bigint {
  if (typeof value !== 'bigint') return BigInt(indexOf(value));
  heap.watcher?.measured(value);
  heap.spend(value.toString(16).length >> 3);
  return value;
}

const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);

/** Text that is to be read as a number: trimmed, in lower case, with ASCII digits and no single `_` between them. */
function numeral(text: string): string {
  heap.watcher?.examined(text, 'number');
  heap.reserve(text.length);
  const asciiDigit = (digit: string): string => {
    let before = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint((digit.codePointAt(0) as number) - before - 1))) before++;
    return String(before % 10);
  };
  return text
    .trim()
    .toLowerCase()
    .replace(/(?![0-9])\p{Nd}/gu, asciiDigit);
}

const PREFIXES = new Map(Object.entries({ '0b': 2, '0o': 8, '0x': 16 }));

function readWhole(text: string, base: number): PyValue {
  if (base !== 0 && (base < 2 || base > 36)) fail('ValueError', 'int() base must be >= 2 and <= 36, or 0');
  const signed = numeral(text);
  const body = signed.replace(/^[-+]/, '');
  const prefixed = PREFIXES.get(body.slice(0, 2));
  const radix = base || (prefixed ?? 10);
  const spaced = prefixed === radix ? body.replace(/^.._?/, '') : body;
  const digits = [...spaced.replace(/(?<=[^_])_(?=[^_])/g, '')].map((digit) => Number.parseInt(digit, radix));
  if (digits.length === 0 || digits.some(Number.isNaN) || (base === 0 && /^0[0_]*[1-9]/.test(body))) {
    fail('ValueError', `invalid literal for int() with base ${base}: ${repr(text).slice(0, 200)}`);
  }
  if (digits.length > MOST_DIGITS) {
    if (radix & (radix - 1))
      fail('ValueError', `Exceeds the limit (${MOST_DIGITS} digits) for integer string conversion`);
    heap.spend(digits.length ** 2 / 64);
  }
  const value = digits.reduce((sum, digit) => sum * BigInt(radix) + BigInt(digit), 0n);
  return wholeNumber(signed.startsWith('-') ? -value : value);
}

function readFloat(text: string): number {
  const plain = numeral(text).replace(/(?<=\d)_(?=\d)/g, '');
  if (/^[-+]?inf(inity)?$/.test(plain)) return plain.startsWith('-') ? -Infinity : Infinity;
  if (!/^[-+]?(nan|(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?)$/.test(plain))
    fail('ValueError', `could not convert string to float: ${repr(text)}`);
  const value = Number(plain);
  // No comparison of a float is watched, so a typed number is lost to the search here.
  if (Number.isInteger(value) && !Number.isSafeInteger(value) && /^\d+$/.test(plain))
    heap.watcher?.measured(BigInt(plain));
  return value;
}

TYPES.bool.construct = native('bool', 'value? /', (value: PyValue = false) => isTrue(value));

TYPES.int.construct = native('int', 'value? / base?', (value: PyValue = 0, base?: PyValue) => {
  if (typeof value === 'string') return readWhole(value, base === undefined ? 10 : indexOf(base));
  if (base !== undefined) fail('TypeError', "int() can't convert non-string with explicit base");
  if (value instanceof PyFloat) return wholeNumber(truncated(value.value));
  const whole = isWhole(value) ? value : viaSpecial(value, ['__int__', '__index__']);
  if (isWhole(whole)) return typeof whole === 'boolean' ? Number(whole) : whole;
  if (whole !== undefined) fail('TypeError', `__int__ returned non-int (type ${typeName(whole)})`);
  return fail(
    'TypeError',
    `int() argument must be a string, a bytes-like object or a real number, not '${typeName(value)}'`,
  );
});

TYPES.float.construct = native('float', 'value? /', (value: PyValue = 0) => {
  if (typeof value === 'string') return new PyFloat(readFloat(value));
  const number = numberOf(viaSpecial(value, ['__float__', '__index__']) ?? value);
  if (number === undefined)
    fail('TypeError', `float() argument must be a string or a real number, not '${typeName(value)}'`);
  if (typeof value === 'bigint' && !Number.isFinite(number)) fail('OverflowError', 'int too large to convert to float');
  return new PyFloat(number);
});

const bits = (value: PyValue): string => magnitude(bigOf(value)).toString(2).replace(/^0/, '');

defineMembers(TYPES.int, [
  native('bit_length', 'self /', (self: PyValue) => bits(self).length),
  native('bit_count', 'self /', (self: PyValue) => bits(self).replaceAll('0', '').length),
  native('as_integer_ratio', 'self /', (self: PyValue) => new PyTuple([binary('+', self, 0), 1])),
  native('is_integer', 'self /', () => true),
  ...['conjugate', '__int__', '__index__'].map((name) =>
    native(name, 'self /', (self: PyValue) => binary('+', self, 0)),
  ),
  ...lacking('to_bytes from_bytes', 'int.'),
]);
defineMembers(TYPES.float, [
  native('is_integer', 'self /', (self: PyFloat) => Number.isInteger(self.value)),
  native('as_integer_ratio', 'self /', ({ value }: PyFloat) => {
    truncated(value);
    return new PyTuple(ratioOf(value).map(wholeNumber));
  }),
  native('conjugate', 'self /', (self: PyFloat) => self),
  ...lacking('hex fromhex', 'float.'),
]);
for (const name of ['real', 'numerator'])
  TYPES.int.members.set(name, new NativeProperty((self) => binary('+', self, 0)));
TYPES.int.members.set('imag', 0).set('denominator', 1);
TYPES.float.members.set('real', new NativeProperty((self) => self)).set('imag', new PyFloat(0));

function round(value: PyValue, digits: PyValue = null): PyValue {
  if (!(value instanceof PyFloat || isWhole(value))) {
    const own = viaSpecial(value, ['__round__'], digits === null ? [] : [digits]);
    return own === undefined ? fail('TypeError', `type ${typeName(value)} doesn't define __round__ method`) : own;
  }
  const places = digits === null ? 0 : indexOf(digits);
  if (!(value instanceof PyFloat)) {
    if (places >= 0) return typeof value === 'boolean' ? Number(value) : value;
    const whole = bigOf(value);
    heap.reserve(-places * 100);
    return wholeNumber(scaled([magnitude(whole), 1n], places) * 10n ** BigInt(-places) * (whole < 0n ? -1n : 1n));
  }
  const near = Math.max(-400, Math.min(400, places));
  const size = Math.abs(value.value);
  const rounded = Number.isFinite(size)
    ? Number(`${scaled(ratioOf(size), near)}e${-near}`) * Math.sign(value.value)
    : value.value;
  return digits === null ? wholeNumber(truncated(rounded)) : new PyFloat(rounded);
}

function modularPower(base: bigint, exponent: bigint, modulus: bigint): bigint {
  if (modulus === 0n) fail('ValueError', 'pow() 3rd argument cannot be 0');
  if (exponent < 0n) throw new Unsupported('pow() with a negative power and a modulus');
  const cost = Math.ceil(bits(modulus).length / 64) ** 2;
  let result = 1n;
  for (const bit of exponent.toString(2)) {
    heap.spend(cost);
    result = (result * result * (bit === '1' ? base : 1n)) % modulus;
  }
  return (result + modulus) % modulus;
}

export const NUMBER_FUNCTIONS: readonly Native[] = [
  native('round', 'number ndigits?', round),
  native('abs', 'value /', (value: PyValue) => {
    if (value instanceof PyFloat) return new PyFloat(Math.abs(value.value));
    const size = isWhole(value) ? wholeNumber(magnitude(bigOf(value))) : viaSpecial(value, ['__abs__']);
    return size === undefined ? fail('TypeError', `bad operand type for abs(): '${typeName(value)}'`) : size;
  }),
  native(
    'divmod',
    'a b /',
    (a: PyValue, b: PyValue) =>
      viaSpecial(a, ['__divmod__'], [b]) ?? new PyTuple([binary('//', a, b), binary('%', a, b)]),
  ),
  native('pow', 'base exp mod?', (base: PyValue, exponent: PyValue, modulus: PyValue = null) =>
    modulus === null
      ? binary('**', base, exponent)
      : wholeNumber(modularPower(bigOf(base), bigOf(exponent), bigOf(modulus))),
  ),
  ...Object.entries({ bin: '#b', oct: '#o', hex: '#x' }).map(([name, spec]) =>
    native(name, 'value /', (value: PyValue) => format(wholeNumber(bigOf(value)), spec)),
  ),
];
