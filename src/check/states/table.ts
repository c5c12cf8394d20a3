/** Numbers states in the order in which they are met. Each is kept whole, so two can never be confused. */
import { IntList } from './int-list.js';

/** What `find` returns for a state that is not in the table. */
export const MISSING = -1;

/** A hash table of packed states. */
export class StateTable {
  size = 0;
  private readonly width: number;
  private readonly words = new IntList();
  /** Open addressing: a state sits in the first free bucket from its hash on. */
  private buckets = new Int32Array(512).fill(MISSING);

  /** `width` is the number of words in a state. */
  constructor(width: number) {
    this.width = width;
  }

  /** The number of a state, or `MISSING`. */
  find(state: Int32Array): number {
    return this.buckets[this.bucketOf(state)] as number;
  }

  /** The number of a state, which is added if it is new. */
  add(state: Int32Array): number {
    const bucket = this.bucketOf(state);
    if (this.buckets[bucket] !== MISSING) return this.buckets[bucket] as number;
    for (let word = 0; word < this.width; word++) this.words.push(state[word] as number);
    this.buckets[bucket] = this.size++;
    if (this.size * 2 > this.buckets.length) this.grow();
    return this.size - 1;
  }

  /** Copies the state with this number into `state`. */
  read(number: number, state: Int32Array): void {
    for (let word = 0; word < this.width; word++) state[word] = this.words.at(number * this.width + word);
  }

  /** The bucket that holds a state, or the free one in which it belongs. */
  private bucketOf(state: Int32Array): number {
    const last = this.buckets.length - 1;
    for (let bucket = hash(state) & last; ; bucket = (bucket + 1) & last) {
      const number = this.buckets[bucket] as number;
      if (number === MISSING || this.matches(number, state)) return bucket;
    }
  }

  private matches(number: number, state: Int32Array): boolean {
    for (let word = 0; word < this.width; word++) {
      if (state[word] !== this.words.at(number * this.width + word)) return false;
    }
    return true;
  }

  private grow(): void {
    this.buckets = new Int32Array(this.buckets.length * 2).fill(MISSING);
    const state = new Int32Array(this.width);
    for (let number = 0; number < this.size; number++) {
      this.read(number, state);
      this.buckets[this.bucketOf(state)] = number;
    }
  }
}

function hash(state: Int32Array): number {
  let mixed = 0;
  for (let word = 0; word < state.length; word++) {
    mixed = Math.imul(mixed ^ (state[word] as number), 0x9e3779b1);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
    mixed ^= mixed >>> 13;
  }
  return mixed;
}
