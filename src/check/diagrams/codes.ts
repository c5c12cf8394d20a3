/**
 * Gives each value of each slot a small number, its code, and the diagrams hold only codes. A slot
 * may range over billions of values, so those of a wide one get their codes as play meets them.
 */
import { ROOM_SLOT, type Slot } from '../../engine/store.js';

/** A slot with more values than this is wide: nothing ever goes through all of them. */
const MOST_VALUES = 512;

/** The codes of one game's slots. */
export class Codes {
  /** The slots that need a level in the diagrams: all that can vary, but the player's room. */
  readonly varying: readonly number[];
  private readonly values: number[][];
  private readonly codes: Map<number, number>[];
  private readonly everyCode: (readonly number[] | undefined)[];

  constructor(slots: readonly Slot[], origins: readonly (readonly number[])[]) {
    this.values = slots.map(() => []);
    this.codes = slots.map(() => new Map());
    this.everyCode = slots.map(({ min, max, values }, slot) => {
      for (const origin of origins) this.codeOf(slot, origin[slot] as number);
      const count = values?.length ?? max - min + 1;
      if (count > MOST_VALUES) return undefined;
      for (let at = 0; at < count; at++) this.codeOf(slot, values?.[at] ?? min + at);
      return [...(this.codes[slot]?.values() ?? [])];
    });
    this.varying = [...slots.keys()].filter((slot) => slot !== ROOM_SLOT && !this.isFixed(slot));
  }

  /** The code of a value, which is made if it is new. A slot's value in the first origin has code 0. */
  codeOf(slot: number, value: number): number {
    const codes = this.codes[slot] as Map<number, number>;
    let code = codes.get(value);
    if (code === undefined) {
      code = codes.size;
      codes.set(value, code);
      this.values[slot]?.push(value);
    }
    return code;
  }

  /** The value that a code stands for. */
  valueFor(slot: number, code: number): number {
    return this.values[slot]?.[code] as number;
  }

  /** The codes of all the values that a slot can have, or undefined if it is wide. */
  allOf(slot: number): readonly number[] | undefined {
    return this.everyCode[slot];
  }

  /** Whether the slot has only one value. */
  isFixed(slot: number): boolean {
    return this.everyCode[slot]?.length === 1;
  }
}
