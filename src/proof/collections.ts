/** The small containers that both searches build on. */

/** Numbers values from 0, in the order in which they are met. */
export class Numbering<Key> {
  readonly values: Key[] = [];
  readonly numbers = new Map<Key, number>();

  /** The number of a value, which is added if it is new. */
  numberOf(value: Key): number {
    let number = this.numbers.get(value);
    if (number === undefined) {
      number = this.values.push(value) - 1;
      this.numbers.set(value, number);
    }
    return number;
  }
}

/** A growing list of whole numbers that takes four bytes for each, where an array would take eight. */
export class IntList {
  length = 0;
  private entries = new Int32Array(256);

  at(index: number): number {
    return this.entries[index] as number;
  }

  push(entry: number): void {
    if (this.length === this.entries.length) this.entries = resized(this.entries, this.length + (this.length >> 1));
    this.entries[this.length++] = entry;
  }
}

/** A longer copy. */
export function resized(numbers: Int32Array, length: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(length);
  larger.set(numbers);
  return larger;
}

/** Mixes `length` numbers into one that looks random. */
export function hashOf(numbers: Int32Array, start: number, length: number): number {
  let hash = length;
  for (let at = start; at < start + length; at++) {
    hash = Math.imul(hash ^ (numbers[at] as number), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}
