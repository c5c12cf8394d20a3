/**
 * A store that keeps its state packed into as few bits as will hold it. An item that can only lie
 * in one room or be held takes one bit, so most games fit a whole state into a word or two.
 */
import type { Slot, Store } from '../../engine/store.js';

const WORD_BITS = 31;

/** Where a slot's value is kept. A value is stored as its code: the order in which it was first met. */
interface Field {
  readonly word: number;
  readonly shift: number;
  readonly mask: number;
  readonly values: number[];
  readonly codes: Map<number, number>;
}

/** One state, both as slots for the step and as words for the table of states. */
export class PackedStore implements Store {
  /** The state as it stands, packed. */
  readonly words: Int32Array;
  private readonly fields: Field[] = [];
  private readonly values: number[];
  /** Pairs of a slot and the value that it had, for each write since the last `rewind`. */
  private readonly journal: number[] = [];

  constructor(slots: readonly Slot[]) {
    let [word, shift] = [0, 0];
    for (const { min, max, values } of slots) {
      // No search meets 2^30 states, so it cannot meet more values of one slot either.
      const bits = Math.min(WORD_BITS - 1, Math.ceil(Math.log2(values?.length ?? max - min + 1)));
      if (shift + bits > WORD_BITS) [word, shift] = [word + 1, 0];
      this.fields.push({ word, shift, mask: 2 ** bits - 1, values: [], codes: new Map() });
      shift += bits;
    }
    this.words = new Int32Array(word + 1);
    this.values = slots.map(() => 0);
  }

  /** Whether anything was changed since the last `rewind`. */
  get wasWritten(): boolean {
    return this.journal.length > 0;
  }

  get(slot: number): number {
    return this.values[slot] as number;
  }

  set(slot: number, value: number): void {
    if (value === this.values[slot]) return;
    this.journal.push(slot, this.get(slot));
    this.write(slot, value);
  }

  /** Takes back every `set`, which is quicker than loading the state again. */
  rewind(): void {
    while (this.journal.length > 0) {
      const value = this.journal.pop() as number;
      this.write(this.journal.pop() as number, value);
    }
  }

  /** Takes on a state given as slots. */
  load(state: readonly number[]): void {
    for (const [slot, value] of state.entries()) this.write(slot, value);
  }

  /** Whether every value of this state has been met, so that `load` would hand out no new code. */
  knows(state: readonly number[]): boolean {
    return this.fields.every(({ codes }, slot) => codes.has(state[slot] as number));
  }

  /** Takes on the state that has just been copied into `words`. */
  unpack(): void {
    for (let slot = 0; slot < this.fields.length; slot++) {
      const { word, shift, mask, values } = this.fields[slot] as Field;
      this.values[slot] = values[((this.words[word] as number) >> shift) & mask] as number;
    }
  }

  private write(slot: number, value: number): void {
    const { word, shift, mask, values, codes } = this.fields[slot] as Field;
    let code = codes.get(value);
    if (code === undefined) {
      code = values.push(value) - 1;
      codes.set(value, code);
      if (code > mask) throw new Error(`Slot ${slot} has taken more values than its layout allows.`);
    }
    this.values[slot] = value;
    this.words[word] = ((this.words[word] as number) & ~(mask << shift)) | (code << shift);
  }
}
