/** Sets of whole numbers, as the first and the last of each run, in rising order: `[1, 3, 7, 7]` is 1, 2, 3 and 7. */
import type { Domain } from '../model.js';

export type Ranges = readonly number[];

/** All the values that a slot can have. */
export function rangesOf({ min, max, values }: Domain): Ranges {
  if (!values) return [min, max];
  const ranges: number[] = [];
  for (const value of values.toSorted((a, b) => a - b)) {
    if (ranges.at(-1) === value - 1) ranges[ranges.length - 1] = value;
    else ranges.push(value, value);
  }
  return ranges;
}

/** Whether any of the values is from `min` to `max`. */
export function meets(ranges: Ranges, min: number, max = min): boolean {
  for (let at = 0; at < ranges.length; at += 2) {
    if ((ranges[at] as number) <= max && (ranges[at + 1] as number) >= min) return true;
  }
  return false;
}

/** Those of the values that are from `min` to `max`. */
export function within(ranges: Ranges, min: number, max: number): Ranges {
  const kept: number[] = [];
  for (let at = 0; at < ranges.length; at += 2) {
    const first = Math.max(min, ranges[at] as number);
    const last = Math.min(max, ranges[at + 1] as number);
    if (first <= last) kept.push(first, last);
  }
  return kept;
}

/** The others. */
export function outside(ranges: Ranges, min: number, max: number): Ranges {
  return within(ranges, -Infinity, min - 1).concat(within(ranges, max + 1, Infinity));
}

/** The value, if there is just one. */
export function soleValue(ranges: Ranges): number | undefined {
  return ranges.length === 2 && ranges[0] === ranges[1] ? ranges[0] : undefined;
}

/** Each of the values. */
export function valuesOf(ranges: Ranges): number[] {
  const values: number[] = [];
  for (let at = 0; at < ranges.length; at += 2) {
    for (let value = ranges[at] as number; value <= (ranges[at + 1] as number); value++) values.push(value);
  }
  return values;
}
