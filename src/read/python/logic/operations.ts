/**
 * Folds one operation on constants into its result. Only operations without effects are here, and
 * anything else is unknown.
 */
import type { Span } from '../syntax/tree.js';
import { builtinFunction, collectionMethod } from './collections.js';
import { joined, LONGEST_TEXT, stringMethod } from './strings.js';
import {
  allOf,
  areEqual,
  type Box,
  type Crash,
  contains,
  isBox,
  isCrash,
  isKeyed,
  itemsOf,
  keyOf,
  type Look,
  makeRow,
  negated,
  truthOf,
  UNKNOWN,
  type Value,
} from './values.js';

const ARITHMETIC = new Map<string, (left: number, right: number) => number>([
  ['+', (left, right) => left + right],
  ['-', (left, right) => left - right],
  ['*', (left, right) => left * right],
  ['/', (left, right) => left / right],
  ['//', (left, right) => Math.floor(left / right)],
  ['%', (left, right) => left - right * Math.floor(left / right)],
]);

/** An operation on known values. Most have use only for the first two operands. */
type Operation = (left: Value, right: Value, look: Look, at: Span, all: readonly Value[]) => Value;

const OPERATIONS = new Map<string, Operation>([
  ['not', (left, _right, look) => negated(truthOf(left, look)) ?? UNKNOWN],
  ['==', (left, right, look) => areEqual(left, right, look) ?? UNKNOWN],
  ['!=', (left, right, look) => negated(areEqual(left, right, look)) ?? UNKNOWN],
  ['is', (left, right) => left === right],
  ['is not', (left, right) => left !== right],
  ['in', isIn],
  ['not in', isNotIn],
  ['<', (left, right, look) => isBelow(left, right, false, look)],
  ['<=', (left, right, look) => isBelow(left, right, true, look)],
  ['>', (left, right, look) => isBelow(right, left, false, look)],
  ['>=', (left, right, look) => isBelow(right, left, true, look)],
  ['index', index],
  ['.__getitem__', index],
  ['attribute', attribute],
  ['getattr', getAttribute],
  ['hasattr', hasAttribute],
  ['slice', (left, _right, look, at, all) => slice(left, all.slice(1), look, at)],
  ['format', (_left, _right, _look, _at, all) => joined(all)],
  ['negate', (left) => (typeof left === 'number' ? -left : UNKNOWN)],
  ['nth', (left, right, look) => nth(itemsOf(left, look), Number(right))],
  ['unpack', (left, right, look, at, all) => unpack(left, Number(right), all[2] === true, look, at)],
]);

const MOST_RECENT = 1000;
const recent = new Map<string, Operation>();

/**
 * The result of an operation. `operator` is one of Python's, or `.method`, or `function()`, or one
 * of the reader's own: `index`, `attribute`, `getattr`, `hasattr`, `slice`, `format`, `negate`, `nth` and `unpack`.
 */
export function operate(operator: string, operands: readonly Value[], look: Look, at: Span): Value {
  const left = operands[0] ?? null;
  const right = operands[1] ?? null;
  let isKnown = true;
  for (const operand of operands) {
    if (isCrash(operand)) return operand;
    // What `get` falls back on does not matter until it is needed.
    if (operand === UNKNOWN) isKnown = operator === '.get' && left !== UNKNOWN && right !== UNKNOWN;
  }
  if (!isKnown) return UNKNOWN;
  return operationFor(operator)(left, right, look, at, operands);
}

/** Finding an operation by its name costs more than doing it, so each is kept once it is found. */
function operationFor(operator: string): Operation {
  const known = OPERATIONS.get(operator) ?? recent.get(operator);
  if (known) return known;
  const operation = namedOperation(operator);
  if (recent.size >= MOST_RECENT) recent.clear();
  recent.set(operator, operation);
  return operation;
}

function namedOperation(operator: string): Operation {
  if (operator.startsWith('.')) {
    const name = operator.slice(1);
    return (left, _right, look, at, all) => method(left, name, all.slice(1), look, at);
  }
  if (operator.endsWith('()')) {
    const name = operator.slice(0, -2);
    return (_left, _right, look, at, all) => builtinFunction(name, all, look, at);
  }
  return (left, right, look, at) => arithmetic(operator, left, right, look, at);
}

function isNotIn(wanted: Value, whole: Value, look: Look, at: Span): Value {
  const found = isIn(wanted, whole, look, at);
  return typeof found === 'boolean' ? !found : found;
}

function hasAttribute(object: Value, name: Value, look: Look): Value {
  const member = isBox(object, 'object') ? memberAt(object, name, look) : UNKNOWN;
  return member === UNKNOWN ? UNKNOWN : member !== undefined;
}

function getAttribute(object: Value, name: Value, look: Look, at: Span, [, , fallback]: readonly Value[]): Value {
  const member = isBox(object, 'object') ? memberAt(object, name, look) : UNKNOWN;
  return [member, fallback, failure('AttributeError', at)].find((value) => value !== undefined) ?? null;
}

function failure(error: Crash['error'], at: Span, key: Value = null): Crash {
  return { kind: 'crash', error, at, key };
}

function nth(items: readonly Value[] | undefined, place: number): Value {
  const item = items?.at(place);
  return item === undefined ? UNKNOWN : item;
}

function method(receiver: Value, name: string, args: readonly Value[], look: Look, at: Span): Value {
  if (typeof receiver === 'string') return stringMethod(receiver, name, args, look, at);
  if (isBox(receiver)) return collectionMethod(receiver, name, args, look, at);
  return receiver === null ? failure('AttributeError', at) : UNKNOWN;
}

function isIn(wanted: Value, whole: Value, look: Look, at: Span): Value {
  if (isBox(whole)) return contains(whole, wanted, look) ?? UNKNOWN;
  if (typeof whole === 'string' && typeof wanted === 'string') return whole.includes(wanted);
  return whole === null || wanted === null ? failure('TypeError', at) : UNKNOWN;
}

function isBelow(low: Value, high: Value, orEqual: boolean, look: Look): Value {
  if (typeof low === 'number' && typeof high === 'number') return orEqual ? low <= high : low < high;
  const items = isBox(low, 'set') && orEqual ? itemsOf(low, look) : undefined;
  return (items && isBox(high) ? allOf(items, (item) => contains(high, item, look)) : undefined) ?? UNKNOWN;
}

function index(base: Value, key: Value, look: Look, at: Span): Value {
  if (base === null) return failure('TypeError', at);
  if (isBox(base) && isKeyed(base)) {
    const contents = base.type === 'dict' ? look(base) : undefined;
    const entry = contents?.get(keyOf(key));
    if (entry) return entry.value;
    return contents && !contents.has(UNKNOWN) ? failure('KeyError', at, key) : UNKNOWN;
  }
  const items = itemsOf(base, look);
  if (!items) return UNKNOWN;
  if (typeof key !== 'number') return failure('TypeError', at, key);
  return key >= items.length || key < -items.length ? failure('IndexError', at, key) : nth(items, key);
}

function attribute(base: Value, name: Value, look: Look, at: Span): Value {
  if (base === null) return failure('AttributeError', at);
  // The members of an Enum are taken for their values.
  if (name === 'value' && !isBox(base)) return base;
  const member = isBox(base, 'object', 'class') ? memberAt(base, name, look) : undefined;
  return member === undefined ? UNKNOWN : member;
}

/** An attribute of an object or of its classes. Undefined when there is none. */
function memberAt(object: Box, name: Value, look: Look): Value | undefined {
  for (let box: Box | undefined = object; box; box = box.parent) {
    const contents = look(box);
    if (!contents) return UNKNOWN;
    if (contents.has(name)) return contents.get(name)?.value;
  }
  return undefined;
}

function slice(base: Value, bounds: readonly Value[], look: Look, at: Span): Value {
  const [from, to, step] = bounds.map((bound) => (typeof bound === 'number' ? bound : undefined));
  if (step !== undefined && step !== 1) return UNKNOWN;
  if (typeof base === 'string') return base.slice(from, to);
  const items = itemsOf(base, look);
  return items ? makeRow(isBox(base, 'tuple') ? 'tuple' : 'list', items.slice(from, to), at) : UNKNOWN;
}

/** The row itself, if it has as many items as the names that it is assigned to. */
function unpack(row: Value, count: number, orMore: boolean, look: Look, at: Span): Value {
  const items = itemsOf(row, look);
  if (!items) return UNKNOWN;
  return items.length === count || (orMore && items.length > count) ? row : failure('ValueError', at, items.length);
}

function arithmetic(operator: string, left: Value, right: Value, look: Look, at: Span): Value {
  if (typeof left === 'number' && typeof right === 'number') return ARITHMETIC.get(operator)?.(left, right) ?? UNKNOWN;
  if (typeof left === 'string' && typeof right === 'string' && operator === '+') return joined([left, right]);
  if (typeof left === 'string' && operator === '%') {
    const args = isBox(right, 'tuple') ? (itemsOf(right, look) ?? []) : [right];
    return stringMethod(left.replace(/%[sd]/g, '{}'), 'format', args, look, at);
  }
  if (!isBox(left, 'list', 'tuple', 'set') || !isBox(right)) return UNKNOWN;
  if (operator === '-') return collectionMethod(left, 'difference', [right], look, at);
  if (operator === '&') return collectionMethod(left, 'intersection', [right], look, at);
  const [ours, theirs] = [itemsOf(left, look), itemsOf(right, look)];
  if (!ours || !theirs || ours.length + theirs.length > LONGEST_TEXT || !['+', '|'].includes(operator)) return UNKNOWN;
  return makeRow(left.type === 'set' ? 'set' : 'list', [...ours, ...theirs], at);
}
