/** `random`. Each result that CPython can give is one way for the rolls to fall, unless there are too many to try. */
import { native } from '../machine/calls.js';
import { fail } from '../machine/errors.js';
import { Concealed, heap, Unsupported } from '../machine/heap.js';
import { itemsOf } from '../machine/iteration.js';
import { binary, getItem, indexOf, lengthOf, numberOf, setItem } from '../machine/operators.js';
import { outside } from '../machine/outside.js';
import { isInstance, PyFloat, PyList, type PyValue, TYPES, typeName, wholeNumber } from '../machine/values.js';
import type { ModuleDefinition } from './modules.js';

/** A call with more results than this is only sampled. */
const MOST_OUTCOMES = 120;
const SAMPLES = 7;
const FRACTIONS = [0, 0.15, 0.35, 0.5, 0.65, 0.85, 1 - 2 ** -53];

/** A number below `count`: any if there are at most `most`, or else one of a few that are spread from end to end. */
function below(count: bigint, most = MOST_OUTCOMES): bigint {
  if (count <= most) return BigInt(outside.roll(Number(count)));
  outside.markInexact('a random choice among very many');
  return ((count - 1n) * BigInt(outside.roll(SAMPLES))) / BigInt(SAMPLES - 1);
}

const position = (count: number, most?: number): number => Number(below(BigInt(count), most));

function fraction(): PyFloat {
  outside.markInexact('a random fraction');
  return new PyFloat(FRACTIONS[outside.roll(FRACTIONS.length)] as number);
}

/** The items, with those that nothing can tell apart in one group. */
function grouped(items: readonly PyValue[]): PyValue[][] {
  heap.spend(items.length);
  const groups = new Map<unknown, PyValue[]>();
  for (const item of items) {
    const value = item instanceof Concealed ? item.value : item;
    const key = value instanceof PyFloat ? `float ${value.value}` : typeof value === 'string' ? `str ${value}` : value;
    const group = groups.get(key) ?? [];
    for (const twin of group.length > 0 ? [group[0], item] : []) if (twin instanceof Concealed) twin.isNeeded();
    group.push(item);
    groups.set(key, group);
  }
  return [...groups.values()];
}

const distinct = (items: readonly PyValue[]): PyValue[] => grouped(items).map((group) => group[0] as PyValue);

/** Whether there are too many different rows of `length` items from these groups. */
function hasTooManyRows(groups: readonly PyValue[][], length: number): boolean {
  if (Math.max(length, groups.length) > MOST_OUTCOMES) return length > 0 && groups.length > 1;
  let rows = Array.from({ length: length + 1 }, (_, size): number => (size === 0 ? 1 : 0));
  for (const group of groups) {
    rows = rows.map((_, size, before) => {
      let total = 0;
      for (let taken = 0, places = 1; taken <= Math.min(size, group.length); taken++) {
        total += places * (before[size - taken] as number);
        places = (places * (size - taken)) / (taken + 1);
      }
      return total;
    });
  }
  return (rows[length] as number) > MOST_OUTCOMES;
}

/** The sample of rows that stands for too many: the items in their own order, round and round from some start. */
function rotation(items: readonly PyValue[], length: number): PyValue[] {
  outside.markInexact('a random choice among very many');
  const start = position(items.length, 2 * SAMPLES);
  return Array.from({ length }, (_, index) => items[(start + index) % items.length] as PyValue);
}

/** `length` of the items, drawn without putting any back. */
function draw(items: readonly PyValue[], length: number): PyValue[] {
  const groups = grouped(items);
  if (hasTooManyRows(groups, length)) return rotation(items, length);
  return Array.from({ length }, () => {
    const left = groups.filter((group) => group.length > 0);
    return left[outside.roll(left.length)]?.pop() as PyValue;
  });
}

/** An argument of `randrange`, which takes a float that is whole. */
function bound(value: PyValue, name: string): bigint {
  const number = numberOf(value);
  if (typeof value === 'bigint') return value;
  if (number !== undefined && Number.isInteger(number)) return BigInt(number);
  if (number === undefined && typeof value !== 'string') indexOf(value);
  return fail('ValueError', `non-integer ${name} for randrange()`);
}

function randrange(start: PyValue, stop: PyValue = null, step: PyValue = 1): PyValue {
  const first = bound(start, 'arg 1');
  if (stop === null && step !== 1) fail('TypeError', 'Missing a non-None stop argument');
  const [from, to, by] = stop === null ? [0n, first, 1n] : [first, bound(stop, 'stop'), bound(step, 'step')];
  if (by === 0n) fail('ValueError', 'zero step for randrange()');
  const count = (to - from + by + (by > 0n ? -1n : 1n)) / by;
  const detail = stop !== null && by === 1n ? ` (${from}, ${to}, ${count})` : '';
  if (count <= 0n) fail('ValueError', `empty range for randrange()${detail}`);
  return wholeNumber(from + by * below(count));
}

const isSequence = (value: PyValue): boolean =>
  [TYPES.list, TYPES.tuple, TYPES.str].some((type) => isInstance(value, type));

function choice(sequence: PyValue): PyValue {
  const length = lengthOf(sequence);
  if (length === 0) fail('IndexError', 'Cannot choose from an empty sequence');
  if (!isSequence(sequence)) return getItem(sequence, position(length));
  const options = distinct(itemsOf(sequence));
  return options[position(options.length)] as PyValue;
}

/** How much weight each item has, given either the weights or their running totals. */
function sharesOf(weights: PyValue, areTotals: boolean, count: number): number[] {
  const numbers = itemsOf(weights).map((each) => numberOf(each) ?? fail('TypeError', 'weights must be numbers'));
  const shares = numbers.map((each, index) => each - (areTotals ? (numbers[index - 1] ?? 0) : 0));
  if (shares.length !== count) fail('ValueError', 'The number of weights does not match the population');
  if (count === 0) fail('IndexError', 'list index out of range');
  if (shares.some((share) => !(share >= 0 && share < Infinity))) throw new Unsupported('a negative or endless weight');
  if (shares.every((share) => share === 0)) fail('ValueError', 'Total of weights must be greater than zero');
  return shares;
}

function choices(population: PyValue, weights: PyValue = null, totals: PyValue = null, k: PyValue = 1): PyValue {
  const count = lengthOf(population);
  if (weights !== null && totals !== null) fail('TypeError', 'Cannot specify both weights and cumulative weights');
  const shares = (weights ?? totals) === null ? undefined : sharesOf(weights ?? totals, totals !== null, count);
  const length = indexOf(k);
  if (length <= 0) return new PyList();
  heap.reserve(Math.max(length, count));
  const places = Array.from({ length: count || 1 }, (_, index) => index).filter((index) => shares?.[index] !== 0);
  const options = distinct(places.map((index) => getItem(population, index)));
  if (options.length ** length > MOST_OUTCOMES) return new PyList(rotation(options, length));
  return new PyList(Array.from({ length }, () => options[outside.roll(options.length)] as PyValue));
}

function sample(population: PyValue, k: PyValue, counts: PyValue = null): PyValue {
  if (counts !== null) throw new Unsupported('random.sample(counts=...)');
  if (!isSequence(population) && !isInstance(population, TYPES.range)) {
    if (typeName(population) === 'deque') throw new Unsupported('random.sample of a deque');
    fail('TypeError', 'Population must be a sequence.  For dicts or sets, use sorted(d).');
  }
  const length = indexOf(k);
  if (length < 0 || length > lengthOf(population)) fail('ValueError', 'Sample larger than population or is negative');
  return new PyList(draw(itemsOf(population), length));
}

function shuffle(list: PyValue): null {
  const length = lengthOf(list);
  if (length < 2) return null;
  if (!(list instanceof PyList)) setItem(list, length - 1, getItem(list, length - 1));
  for (const [index, item] of draw(itemsOf(list), length).entries()) setItem(list, index, item);
  return null;
}

export const RANDOM: ModuleDefinition = {
  natives: [
    native('random', '', fraction),
    native('uniform', 'a b', (a: PyValue, b: PyValue) => binary('+', a, binary('*', binary('-', b, a), fraction()))),
    native('randrange', 'start stop? step?', randrange),
    native('randint', 'a b', (a: PyValue, b: PyValue) => randrange(a, binary('+', b, 1))),
    native('getrandbits', 'k /', (k: PyValue) => randrange(binary('<<', 1, indexOf(k)))),
    native('choice', 'seq', choice),
    native('choices', 'population weights? * cum_weights? k?', choices),
    native('sample', 'population k * counts?', sample),
    native('shuffle', 'x', shuffle),
    native('seed', 'a? version?', (seed: PyValue = null) => {
      if (seed !== null) outside.markInexact('a fixed random seed');
      return null;
    }),
  ],
};
