/**
 * Finds out what an action does by running the model's own step, so the diagrams need no second
 * description of it. The step is given a store with nothing in it. When it first reads a slot, the store
 * picks a value and notes the others for later runs. For "if x is 1 and y is 1, set y to 0":
 *
 *     run 1   x is 0             nothing happens
 *     run 2   x is 1, y is 0     nothing happens
 *     run 3   x is 1, y is 1     y becomes 0
 *
 * Each run is a path. It holds for every state with those values, whatever the other slots are.
 * A roll of a die forks in the same way, but is no part of the path.
 */
import type { Budget } from '../budget.js';
import { Numbering } from '../collections.js';
import { NO_ROLLS } from '../luck.js';
import { type Outcome, type Roll, type SlotModel, type Store, sizeOf } from '../model.js';
import { ANY } from './relation.js';

/** A slot with more values than this is wide: nothing ever goes through all of them. */
const MOST_VALUES = 512;
const BYTES_PER_CODE = 60;
const NO_CODE = -2;

/**
 * Gives each value of each slot a small number, its code, and the diagrams hold only codes. A slot
 * may range over billions of values, so those of a wide one get their codes as the search meets them.
 */
export class Codes {
  /** The slots that need a level in the diagrams: all that can vary, but the location. */
  readonly varying: readonly number[];
  private readonly codes: Numbering<number>[];
  private readonly everyCode: (readonly number[] | undefined)[];

  constructor(
    { slots, origins, locationSlot }: SlotModel,
    private readonly budget: Budget,
  ) {
    this.codes = slots.map(() => new Numbering());
    for (const [, origin] of budget.each(origins))
      for (const slot of slots.keys()) this.learn(slot, origin[slot] as number);
    this.everyCode = slots.map((domain, slot) => {
      if (sizeOf(domain) > MOST_VALUES) return undefined;
      budget.spend(sizeOf(domain) / 2);
      for (let at = 0; at < sizeOf(domain); at++) this.learn(slot, domain.values?.[at] ?? domain.min + at);
      return this.codes[slot]?.values.map((_, code) => code);
    });
    this.varying = [...slots.keys()].filter((slot) => slot !== locationSlot && !this.isFixed(slot));
  }

  /** The code of a value, which is made if it is new. A slot's value in the first origin has code 0. */
  learn(slot: number, value: number): number {
    const known = this.codeOf(slot, value);
    if (known !== NO_CODE) return known;
    this.budget.allocate(BYTES_PER_CODE);
    return (this.codes[slot] as Numbering<number>).numberOf(value);
  }

  /** The code of a value. One that was never met gets a code that no diagram holds. */
  codeOf(slot: number, value: number): number {
    return this.codes[slot]?.numbers.get(value) ?? NO_CODE;
  }

  /** The value that a code stands for. */
  valueFor(slot: number, code: number): number {
    return this.codes[slot]?.values[code] as number;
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

/** What a run did to one slot, in codes. `from` is `ANY` if the slot was written before it was read. */
export interface Touch {
  readonly slot: number;
  readonly from: number;
  readonly to: number;
}

/** One run of the step. */
export interface Run {
  readonly path: readonly Touch[];
  readonly outcome: Outcome;
  /** The location at which it ended. */
  readonly to: number;
  /** Whether it read or changed the location. If not, it goes the same way everywhere. */
  readonly usedLocation: boolean;
  readonly marks: readonly unknown[];
  readonly rolls: readonly Roll[];
  /** How often the step read a slot or noted a mark. */
  readonly accesses: number;
}

/** The states over which to fork. */
export interface Candidates {
  /** The codes that a slot has among these states: at least one. */
  codesOf(slot: number): readonly number[];
  /** Those of the states in which the slot has this code. */
  given(slot: number, code: number): Candidates;
}

/** A slot's first read or a roll, and how far through its values the runs have come. */
interface Fork {
  readonly slot: number | undefined;
  readonly candidates: Candidates;
  readonly codes: readonly number[];
  at: number;
}

/** Runs commands over many states at once. */
export class Forker implements Store {
  private readonly values: number[];
  /** The code that each slot had when this run first touched it, or undefined if it has not. */
  private readonly from: (number | undefined)[];
  private touched: number[] = [];
  private forks: Fork[] = [];
  private usedLocation = false;
  private reads = 0;
  private accesses = 0;
  private rolls = NO_ROLLS;
  private candidates: Candidates | undefined;
  private marks: unknown[] = [];
  private readonly note = (mark: unknown) => this.marks.push(mark);

  constructor(
    private readonly model: SlotModel,
    private readonly codes: Codes,
  ) {
    this.values = model.slots.map((_, slot) => codes.valueFor(slot, 0));
    // The location and the fixed slots count as always touched, so they never fork and are in no path.
    this.from = model.slots.map((_, slot) => (slot === model.locationSlot || codes.isFixed(slot) ? 0 : undefined));
  }

  /** One run for each way in which the action can go at this location, among the candidates. */
  *runs(location: number, action: unknown, candidates: Candidates): Generator<Run> {
    this.forks = [];
    this.candidates = candidates;
    do yield this.run(location, action);
    while (this.advance());
  }

  get(slot: number): number {
    this.accesses++;
    this.usedLocation ||= slot === this.model.locationSlot;
    if (this.from[slot] === undefined) {
      const fork = this.forks[this.reads] ?? this.newFork(slot);
      const code = fork.codes[fork.at] as number;
      this.reads++;
      this.touch(slot, code);
      this.values[slot] = this.codes.valueFor(slot, code);
    }
    return this.values[slot] as number;
  }

  set(slot: number, value: number): void {
    this.usedLocation ||= slot === this.model.locationSlot;
    if (slot !== this.model.locationSlot && this.codes.isFixed(slot)) return;
    if (this.from[slot] === undefined) this.touch(slot, ANY);
    this.values[slot] = value;
  }

  roll(die: number, results: readonly number[]): number {
    const { codes, at } = this.forks[this.reads] ?? this.newFork(undefined, results);
    this.reads++;
    this.rolls = [...this.rolls, [die, codes[at] as number]];
    return codes[at] as number;
  }

  private run(location: number, action: unknown): Run {
    for (const slot of this.touched) this.from[slot] = undefined;
    this.touched = [];
    this.reads = 0;
    this.accesses = 0;
    this.usedLocation = false;
    this.marks = [];
    this.rolls = NO_ROLLS;
    this.values[this.model.locationSlot] = location;
    const outcome = this.model.step(this, action, this.note);
    const path = this.touched.map((slot) => ({
      slot,
      from: this.from[slot] as number,
      to: this.codes.learn(slot, this.values[slot] as number),
    }));
    const to = this.values[this.model.locationSlot] as number;
    const { usedLocation, marks, rolls } = this;
    return { path, outcome, to, usedLocation, marks, rolls, accesses: this.accesses + marks.length };
  }

  private touch(slot: number, from: number): void {
    this.from[slot] = from;
    this.touched.push(slot);
  }

  private newFork(slot: number | undefined, results?: readonly number[]): Fork {
    const last = this.forks.at(-1);
    const wider = (last?.candidates ?? this.candidates) as Candidates;
    const candidates = last?.slot === undefined ? wider : wider.given(last.slot, last.codes[last.at] as number);
    const fork = { slot, candidates, codes: results ?? candidates.codesOf(slot as number), at: 0 };
    this.forks.push(fork);
    return fork;
  }

  /** Moves on to the next value of the last fork that has one left, as an odometer does. */
  private advance(): boolean {
    for (let fork = this.forks.at(-1); fork; fork = this.forks.at(-1)) {
      if (++fork.at < fork.codes.length) return true;
      this.forks.pop();
    }
    return false;
  }
}
