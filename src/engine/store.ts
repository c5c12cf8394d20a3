/**
 * The seam between the engine and the proof. A game's state is a row of whole numbers, called
 * slots, and the step touches them only through `get` and `set`. Play hands it an array; the proof
 * hands it a store that tries every value of a slot at its first read.
 */
import type { Effect, Rule } from '../world/rule.js';
import type { Player } from '../world/world.js';

/** Reads and writes the slots of one state. */
export interface Store {
  get(slot: number): number;
  set(slot: number, value: number): void;
  /** A store that stands for many states has these two, so that it need not settle on one value. */
  isBetween?(slot: number, min: number, max: number): boolean;
  add?(slot: number, amount: number): void;
  /** The branch that a die takes. With a store that lacks this, it takes the first of its `results`. */
  roll?(die: number, results: readonly number[]): number;
}

/** Whether a slot's value is from `min` to `max`. */
export function isBetween(store: Store, slot: number, min: number, max = min): boolean {
  if (store.isBetween) return store.isBetween(slot, min, max);
  const value = store.get(slot);
  return value >= min && value <= max;
}

/** Adds to a slot, within its bounds. */
export function addToSlot(store: Store, slot: number, { min, max }: Slot, amount: number): void {
  if (store.add) store.add(slot, amount);
  else store.set(slot, Math.min(max, Math.max(min, store.get(slot) + amount)));
}

/** The slot that holds the player's room, as an index into `world.rooms`. */
export const ROOM_SLOT = 0;

/** One slot of the state. */
export interface Slot {
  /**
   * A `place` slot says where a thing is (see `catalogue.ts`). A `tally` is a running total, such as
   * the number of items carried, that always follows from the other slots.
   */
  readonly kind: 'room' | 'start' | 'place' | 'variable' | 'once' | 'menu' | 'monster' | 'bonus-taken' | 'tally';
  /** The id of the thing, variable or rule that the slot belongs to. */
  readonly id: string;
  readonly min: number;
  readonly max: number;
  /** Where only some values from `min` to `max` can occur: those, in rising order. */
  readonly values?: readonly number[];
}

/**
 * How a step ended. After `free` (looking, or a refusal) nothing has been written. After `endless`
 * (`enter` rules that pass the player on for ever) the caller must discard what was written.
 */
export type Outcome = 'free' | 'turn' | 'won' | 'lost' | 'endless';

/** What ends a game: a `win` or a `lose`, or the player's death. */
export type Finish = Extract<Effect, { kind: 'win' | 'lose' | 'reset' }> | Player;

/** Told what a step does on its way, including what an ending or a reset then hides. */
export interface Tracer {
  ran?(rule: Rule): void;
  /** `room` is an index into `world.rooms`. */
  entered?(room: number): void;
  /** `thing` is an index into `world.things`. */
  gained?(thing: number): void;
  /** `score` is given for a win, in a game that keeps one. */
  ended?(by: Finish, score?: number): void;
}

/** A store over an array, which it changes in place. */
export function arrayStore(values: number[]): Store {
  return {
    get: (slot) => values[slot] as number,
    set: (slot, value) => {
      values[slot] = value;
    },
  };
}
