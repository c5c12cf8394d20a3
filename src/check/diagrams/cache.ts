/**
 * Remembers the results of operations on diagrams. Many paths lead to the same node, so without it
 * an operation would take as long as the set has states, not as long as it has nodes.
 */

/** What `Cache.find` returns for a result that it does not have. */
export const UNKNOWN = -1;

/** The operations whose results are remembered. */
export const Operation = {
  union: 1,
  intersection: 2,
  difference: 3,
  restriction: 4,
  image: 5,
  sources: 6,
  saturate: 7,
  saturateBackward: 8,
  projection: 9,
  applies: 10,
} as const;

/** An entry is the operation and its third argument in one number, the other two arguments, and the result. */
const ENTRY = 4;
const OPERATIONS = 16;
const FIRST_ENTRIES = 1 << 11;
const MOST_ENTRIES = 1 << 21;

/** A table in which each question has one place. A new result overwrites an old one, which can be worked out again. */
export class Cache {
  private entries = new Int32Array(ENTRY * FIRST_ENTRIES);
  private writes = 0;

  /** The result stored for this operation and these arguments, or `UNKNOWN`. */
  find(operation: number, a: number, b: number, c: number): number {
    const key = c * OPERATIONS + operation;
    const at = this.placeOf(key, a, b);
    const { entries } = this;
    return entries[at] === key && entries[at + 1] === a && entries[at + 2] === b
      ? (entries[at + 3] as number)
      : UNKNOWN;
  }

  /** Stores a result, and returns it. */
  keep(operation: number, a: number, b: number, c: number, result: number): number {
    // Much work can make few nodes, so the cache grows with its own use as well as with the forest.
    if (++this.writes > 2 * this.entries.length) this.growTo((2 * this.entries.length) / ENTRY);
    this.write(c * OPERATIONS + operation, a, b, result);
    return result;
  }

  /** Makes room for `count` results, a power of two, up to a limit. */
  growTo(count: number): void {
    const old = this.entries;
    this.writes = 0;
    if (count > MOST_ENTRIES || ENTRY * count <= old.length) return;
    this.entries = new Int32Array(ENTRY * count);
    for (let at = 0; at < old.length; at += ENTRY) {
      if (old[at]) this.write(old[at] as number, old[at + 1] as number, old[at + 2] as number, old[at + 3] as number);
    }
  }

  /** Forgets everything. */
  clear(): void {
    this.entries.fill(0);
  }

  private write(key: number, a: number, b: number, result: number): void {
    const at = this.placeOf(key, a, b);
    this.entries[at] = key;
    this.entries[at + 1] = a;
    this.entries[at + 2] = b;
    this.entries[at + 3] = result;
  }

  private placeOf(key: number, a: number, b: number): number {
    const hash = Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b) + Math.imul(key, 0xc2b2ae35);
    return ((hash ^ (hash >>> 15)) * ENTRY) & (this.entries.length - 1);
  }
}
