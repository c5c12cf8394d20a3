/** Finds what stands for the things that the player holds: a collection that play fills, a count, or a flag for each. */
import type { Frame } from '../../../python/machine/interpreter.js';
import { Collection, PyDict, PyTuple, type PyValue } from '../../../python/machine/values.js';
import { cellAt, cellsOf, nameIn } from '../../../read/python/values.js';
import type { Stop } from '../graph.js';
import type { Place } from './place.js';
import type { Sample, Variable } from './variables.js';

/** A way to tell from a state what is held, and in an experiment to change that. */
export interface Bag {
  readonly kind: 'things' | 'count' | 'flags';
  /** What the program calls it. */
  readonly name: string;
  readonly read: (top: Frame) => PyValue[];
  readonly fill?: (top: Frame, things: readonly PyValue[]) => void;
}

/** The name of each thing in a bag that is only a count. */
const COUNTED = 'item';
const BAG_NAME = /inv|bag|pack|pocket|held|carr|collect|items/i;
const MOST_CANDIDATES = 20;
const LARGEST_COUNT = 100;

/** The names of some things. */
export function namesOf(things: readonly PyValue[]): string[] {
  return things.map((thing) => nameIn(thing) ?? '');
}

/** The names that are new in `after`. A state may stand for others that hold some things more often, so repeats are not counted. */
export function gained(before: readonly string[], after: readonly string[]): string[] {
  return after[0] === COUNTED
    ? after.slice(before.length)
    : [...new Set(after)].filter((name) => !before.includes(name));
}

/** The bag of a program, if it has one. */
export function findBag(sample: Sample, place: Place): Bag | undefined {
  const { variables, moves } = sample;
  const holders = variables.filter(
    ({ value }) => value instanceof PyDict || (value instanceof Collection && !(value instanceof PyTuple)),
  );
  const counts = variables.filter(
    ({ value, changes, name }) => changes && (value === 0 || (typeof value === 'number' && BAG_NAME.test(name))),
  );
  const flags = variables.filter(
    ({ value, changes, matters, keys }) => changes && matters && value === false && keys.length < 3,
  );
  const candidates = [
    ...holders
      .filter(({ fills, matters, name }) => fills && (matters || BAG_NAME.test(name)))
      .slice(0, MOST_CANDIDATES)
      .map(thingsIn),
    ...counts.slice(0, MOST_CANDIDATES).map(countIn),
    ...(flags.length > 0 ? [flagsIn(flags)] : []),
  ];
  const [rooms = new Map<Stop, string | undefined>()] = sample.read([place], ({ read }, top) => read(top));
  // A list of the rooms that have been visited is no bag.
  const roomNames = new Set(
    moves.flatMap(({ from, to, line }) =>
      line?.oddness === 0 && rooms.get(from) !== rooms.get(to) ? rooms.get(from) : [],
    ),
  );
  const scores = sample
    .read(candidates, (bag, top) => namesOf(bag.read(top)))
    .map((held, at) => {
      const { kind, name } = candidates[at] as Bag;
      const [gains, losses] = [new Set<string>(), new Set<string>()];
      for (const { from, to } of moves) {
        const [before = [], after = []] = [held.get(from), held.get(to)];
        for (const each of gained(before, after)) if (!roomNames.has(each)) gains.add(each);
        if (rooms.get(from) !== rooms.get(to) && (after.length > 0 || !BAG_NAME.test(name)))
          for (const each of gained(after, before)) losses.add(each);
      }
      // A number with no telling name counts things only if it rises by ones, and only while the player stays put.
      const isOther = ({ from, to }: (typeof moves)[0]): boolean => {
        const rise = (held.get(to)?.length ?? 0) - (held.get(from)?.length ?? 0);
        return rise !== 0 && (rise !== 1 || rooms.get(from) !== rooms.get(to));
      };
      if (kind === 'count' && !BAG_NAME.test(name) && moves.some(isOther)) return 0;
      const kept = Math.min(gains.size, 10) - losses.size;
      return kept > 0 ? (kind === 'things' ? 1 : 0.1) * (kept + (BAG_NAME.test(name) ? 10 : 0)) : 0;
    });
  const best = Math.max(0, ...scores);
  const empty = holders.find(
    ({ name, value, keys }) => keys.length < 3 && /inv|bag|pack/i.test(name) && cellsOf(value).length === 0,
  );
  return best > 0 ? candidates[scores.indexOf(best)] : empty && thingsIn(empty);
}

function thingsIn(variable: Variable): Bag {
  const read = (top: Frame): PyValue[] => {
    const holder = cellAt(top, variable)?.value;
    return cellsOf(holder).flatMap(({ key, value }) => (holder instanceof PyDict ? (value ? [key] : []) : [value]));
  };
  const fill = (top: Frame, things: readonly PyValue[]): void => {
    const holder = cellAt(top, variable)?.value;
    if (holder instanceof Collection) holder.write().splice(0, Infinity, ...things);
  };
  return { kind: 'things', name: variable.name, read, ...(variable.value instanceof Collection && { fill }) };
}

function countIn(variable: Variable): Bag {
  return {
    kind: 'count',
    name: variable.name,
    read: (top) =>
      Array.from({ length: Math.min(LARGEST_COUNT, Number(cellAt(top, variable)?.value) || 0) }, () => COUNTED),
    fill: (top, things) => {
      const cell = cellAt(top, variable);
      if (cell) cell.owner.write()[cell.at] = things.length;
    },
  };
}

function flagsIn(flags: readonly Variable[]): Bag {
  const read = (top: Frame): PyValue[] => flags.flatMap((flag) => (cellAt(top, flag)?.value === true ? flag.name : []));
  return { kind: 'flags', name: 'inventory', read };
}
