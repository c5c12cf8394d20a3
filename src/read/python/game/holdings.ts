/** States in which the player holds this many items, or these ones. */
import { AT_START, type State } from '../logic/supposition.js';
import type { Value } from '../logic/values.js';
import { type Bag, counters } from './bags.js';
import type { Game } from './game.js';
import type { Item } from './items.js';
import type { Place } from './places.js';

/** Fills the bag where only the count should matter. */
const FILLER = 'qqz';

/** What it is to have collected some of a game's items. */
export class Holdings {
  readonly items: readonly Item[];
  /** The state after none, one, two… of the items, with all that taking them changes. */
  private readonly chain: State[] = [AT_START];
  /** The places that go up by one with each item. */
  private readonly tallies: readonly Place[];
  private readonly filled = new Map<number, State>();
  private readonly bag: Bag | undefined;

  constructor(game: Game, bag: Bag | undefined, items: readonly Item[]) {
    this.items = items;
    this.bag = bag;
    let state = AT_START;
    for (const { from, answers, value } of items) {
      const held = bag?.read(state) ?? [];
      const outcome = game.inquiry.outcome(game.stateIn(from, state), answers);
      const after = outcome.next();
      // The last pickup may set the flag that ends the game, which is no part of holding things.
      state = outcome.ends() ? { cells: keepNumbers(state, after), boxes: after.boxes } : after;
      state = bag?.with(state, [...held, value]) ?? state;
      this.chain.push(state);
    }
    this.tallies = counters(game).filter((place) => items.length > 0 && place.read(state) === items.length);
  }

  /** How many things the bag holds before the first pickup. */
  get given(): number {
    return this.bag?.read(AT_START).length ?? 0;
  }

  /** Having collected everything. */
  get all(): State {
    return this.count(this.items.length);
  }

  /** Having collected so many items. Past the last real one, the bag is filled up. */
  count(count: number): State {
    const state = this.chain[Math.min(count, this.items.length)] ?? AT_START;
    const extra = Array.from({ length: count - this.items.length }, (_, place) => `${FILLER}${place}`);
    const filled =
      this.filled.get(count) ?? (extra.length === 0 ? state : this.with(state, [...this.read(state), ...extra]));
    this.filled.set(count, filled);
    return filled;
  }

  /** What the bag holds. */
  read(state: State): Value[] {
    return this.bag?.read(state) ?? [];
  }

  /** A state with these things in the bag. */
  with(state: State, values: readonly Value[]): State {
    const filled = this.bag?.with(state, values) ?? state;
    return this.tallies.reduce((now, tally) => tally.with(now, values.length - this.given), filled);
  }

  /**
   * The things in the bag that a test needs by name: it fails when one is swapped for something else.
   * Undefined when the names matter but no one of them does, as in "the sword or the axe".
   */
  namesNeeded(state: State, passes: (state: State) => boolean): Value[] | undefined {
    const held = this.read(state);
    const keeping = (keeps: (value: Value) => boolean): State =>
      this.with(
        state,
        held.map((value, place) => (place < this.given || keeps(value) ? value : `${FILLER}${-place}`)),
      );
    if (passes(keeping(() => false))) return [];
    const needed = held.slice(this.given).filter((one) => !passes(keeping((value) => value !== one)));
    return needed.length > 0 && passes(keeping((value) => needed.includes(value))) ? needed : undefined;
  }

  /** The name of the item that puts a value in the bag, or else the value's own text. */
  nameOf(value: Value): string {
    return this.items.find((item) => item.value === value)?.name ?? (typeof value === 'string' ? value : '?');
  }
}

function keepNumbers(before: State, after: State): State['cells'] {
  return new Map([...before.cells, ...[...after.cells].filter(([, value]) => typeof value === 'number')]);
}
