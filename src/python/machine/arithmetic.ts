/** Arithmetic on whole numbers of any size, and on floats. */
import type { BinaryOperator } from '../syntax/tree.js';
import { fail } from './errors.js';
import { heap, Unsupported } from './heap.js';
import { PyFloat, type PyValue, wholeNumber } from './values.js';

export type PyNumber = boolean | number | bigint | PyFloat;

/** A number with more bits than this is past any game's need, and slow to work with. */
const MOST_BITS = 200_000;

export function isNumber(value: PyValue | undefined): value is PyNumber {
  return (
    typeof value === 'number' || typeof value === 'boolean' || typeof value === 'bigint' || value instanceof PyFloat
  );
}

/** A number in a form that JavaScript's `<` and `==` compare exactly. */
export function magnitude(value: PyNumber): number | bigint {
  return value instanceof PyFloat ? value.value : typeof value === 'boolean' ? Number(value) : value;
}

/** The result, or undefined where the operator is not for such numbers. */
export function arithmetic(operator: BinaryOperator, a: PyNumber, b: PyNumber): PyValue | undefined {
  const [x, y] = [magnitude(a), magnitude(b)];
  const isFloat = a instanceof PyFloat || b instanceof PyFloat;
  if (!y && !Number.isNaN(y) && (operator === '/' || operator === '//' || operator === '%')) {
    fail(
      'ZeroDivisionError',
      operator === '/'
        ? `${isFloat ? 'float ' : ''}division by zero`
        : isFloat
          ? 'float modulo'
          : `integer ${operator === '%' ? '' : 'division or '}modulo by zero`,
    );
  }
  if (isFloat || operator === '/' || (operator === '**' && y < 0)) {
    const result = floatArithmetic(operator, asFloat(x), asFloat(y));
    return result === undefined ? undefined : new PyFloat(result);
  }
  if (typeof x === 'number' && typeof y === 'number') {
    const quick =
      operator === '+'
        ? x + y
        : operator === '-'
          ? x - y
          : operator === '*'
            ? x * y
            : operator === '%' && x >= 0 && y > 0
              ? x % y
              : Number.NaN;
    if (Number.isSafeInteger(quick)) return quick + 0;
  }
  const result = wholeArithmetic(operator, BigInt(x), BigInt(y));
  if (result === undefined) return undefined;
  return typeof a === 'boolean' && typeof b === 'boolean' && '&|^'.includes(operator)
    ? result === 1n
    : wholeNumber(result);
}

function asFloat(value: number | bigint): number {
  const float = Number(value);
  return typeof value === 'bigint' && !Number.isFinite(float)
    ? fail('OverflowError', 'int too large to convert to float')
    : float;
}

function floatArithmetic(operator: BinaryOperator, x: number, y: number): number | undefined {
  const isOffByOne = x % y !== 0 && x % y < 0 !== y < 0;
  switch (operator) {
    case '+':
      return x + y;
    case '-':
      return x - y;
    case '*':
      return x * y;
    case '/':
      return x / y;
    case '%':
      return isOffByOne ? (x % y) + y : x % y === 0 ? Math.sign(y) * 0 : x % y;
    case '//':
      return x % y === x && !isOffByOne ? (x / y) * 0 : Math.round((x - (x % y)) / y) - Number(isOffByOne);
    case '**': {
      if (x === 0 && y < 0) fail('ZeroDivisionError', '0.0 cannot be raised to a negative power');
      if (x < 0 && !Number.isInteger(y)) throw new Unsupported('complex numbers');
      const power = x === 1 ? 1 : x ** y;
      return [x, y].every(Number.isFinite) && !Number.isFinite(power)
        ? fail('OverflowError', 34, 'Numerical result out of range')
        : power;
    }
  }
  return undefined;
}

function wholeArithmetic(operator: BinaryOperator, x: bigint, y: bigint): bigint | undefined {
  const bitsOf = (value: bigint): number => (value >= -1n && value <= 1n ? 0 : value.toString(16).length * 4);
  const bits =
    operator === '**' ? bitsOf(x) * Number(y) : operator === '<<' ? bitsOf(x) + Number(y) : bitsOf(x) + bitsOf(y);
  heap.reserve(bits > MOST_BITS ? Infinity : Math.max(0, bits));
  if (y < 0n && (operator === '<<' || operator === '>>')) fail('ValueError', 'negative shift count');
  const isOffByOne = (): boolean => x % y !== 0n && x < 0n !== y < 0n;
  switch (operator) {
    case '+':
      return x + y;
    case '-':
      return x - y;
    case '*':
      return x * y;
    case '//':
      return x / y - BigInt(isOffByOne());
    case '%':
      return (x % y) + (isOffByOne() ? y : 0n);
    case '**':
      return x ** y;
    case '<<':
      return x << y;
    case '>>':
      return x >> y;
    case '&':
      return x & y;
    case '|':
      return x | y;
    case '^':
      return x ^ y;
  }
  return undefined;
}
