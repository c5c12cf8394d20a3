/**
 * Tells how far a win hangs on luck. It needs no probabilities, only where each turn can lead.
 *
 * A turn is safe if a win is left however it goes, and a gamble if only some ways leave one. A gamble is forced if
 * it is the next on a way to win that has the fewest. A roll that can be tried again is safe, since it must come up.
 */
import type { Budget } from '../budget.js';
import { IntList } from '../collections.js';

/** In place of a state: an ending. */
export const WON = -1;
export const LOST = -2;

/** What an outcome takes, with its share of its turn and of the weighing, and the work of looking at it. */
const OUTCOME = { bytes: 24, work: 1 / 16 };

/** In place of a count of gambles: no win is reached. */
const NEVER = 2 ** 30;

/** What is known once every turn is. */
export interface Weighed {
  /** Whether a turn from a state to some targets is a forced gamble. */
  isForced(state: number, targets: Iterable<number>): boolean;
  /** The states that have one, in order. */
  readonly statesWithForced: readonly number[];
  /** Unless a win is certain or impossible from an origin: the first such state that careful play can come to. */
  neededIn(origin: number): number | undefined;
}

/** Every turn of a model, state by state in order, with the states that it can lead to. */
export class Odds {
  private readonly from = new IntList();
  /** The outcomes of turn `t` are `targets` from `ends[t - 1]` up to `ends[t]`. */
  private readonly ends = new IntList();
  private readonly targets = new IntList();
  /** The turns that lead to state `s` form a list: from `lastInto[s]`, through `earlier`, both indices of `targets`. */
  private lastInto = new Int32Array(0);
  private earlier = new Int32Array(0);
  private turnOf = new Int32Array(0);

  constructor(private readonly budget: Budget) {}

  addOutcome(target: number): void {
    this.budget.allocate(OUTCOME.bytes);
    this.targets.push(target);
  }

  /** Takes the outcomes since the last turn as those of one from this state. */
  endTurn(state: number): void {
    if (this.targets.length === this.startOf(this.from.length)) return;
    this.from.push(state);
    this.ends.push(this.targets.length);
  }

  /** `distances` is above 0 for just those states that have a win left. */
  weigh(distances: Int32Array): Weighed {
    this.linkBack(distances.length);
    const hasWin = (state: number): boolean => (distances[state] as number) > 0;
    const gambles = this.fewestGambles(hasWin);
    const isCertain = this.certainStates(gambles);
    const countAt = (target: number): number => (target === WON ? 0 : (gambles[target] ?? NEVER));
    /** 0 for a safe turn on a way with the fewest gambles, 1 for a gamble on one, and undefined for any other. */
    const stakeOf = (state: number, targets: Iterable<number>): number | undefined => {
      const counts = [...targets].map(countAt);
      const stake = Number(counts.includes(NEVER));
      return hasWin(state) && Math.min(...counts) + stake === countAt(state) ? stake : undefined;
    };
    const forced = new Set<number>();
    const firstTurn = new Int32Array(distances.length).fill(this.from.length);
    for (let turn = 0; turn < this.from.length; turn++) {
      const state = this.from.at(turn);
      firstTurn[state] = Math.min(turn, firstTurn[state] as number);
      if (countAt(state) > 0 && stakeOf(state, this.targetsOf(turn)) === 1) forced.add(state);
    }
    return {
      isForced: (state, targets) => stakeOf(state, targets) === 1,
      statesWithForced: [...forced],
      neededIn: (origin) => {
        const met = new Set(hasWin(origin) && !isCertain(origin) ? [origin] : []);
        for (const state of met) {
          if (forced.has(state)) return state;
          for (let turn = firstTurn[state] as number; turn < this.from.length && this.from.at(turn) === state; turn++) {
            const targets = this.targetsOf(turn);
            for (const to of stakeOf(state, targets) === 0 ? targets : []) if (to >= 0 && !isCertain(to)) met.add(to);
          }
        }
        return undefined;
      },
    };
  }

  /**
   * A win is certain where it is reached by turns that never leave the states in which it is. So those with no safe
   * way to win are struck out, which makes more turns unsafe, until none is left to strike.
   */
  private certainStates(gambles: Int32Array): (state: number) => boolean {
    for (let counts = gambles; ; ) {
      const isLeft = (state: number): boolean => counts[state] === 0;
      const next = this.fewestGambles(isLeft);
      if (counts.every((count, state) => count !== 0 || next[state] === 0)) return isLeft;
      counts = next;
    }
  }

  /** By state: on a way to win within some states, the fewest turns that can also lead out of them. */
  private fewestGambles(isInside: (state: number) => boolean): Int32Array {
    const counts = new Int32Array(this.lastInto.length - 1).fill(NEVER);
    const isRisky = new Uint8Array(this.from.length);
    for (let at = 0; at < this.targets.length; at++) {
      const target = this.targets.at(at);
      this.budget.spend(OUTCOME.work);
      if (target === LOST || (target !== WON && !isInside(target))) isRisky[this.turnOf[at] as number] = 1;
    }
    for (let [count, layer] = [0, [WON]]; layer.length > 0; count++) {
      const next: number[] = [];
      for (const target of layer) {
        if (target !== WON && counts[target] !== NEVER) continue;
        if (target !== WON) counts[target] = count;
        for (let at = this.lastInto.at(target) as number; at >= 0; at = this.earlier[at] as number) {
          const turn = this.turnOf[at] as number;
          const state = this.from.at(turn);
          this.budget.spend(OUTCOME.work);
          if (counts[state] === NEVER && isInside(state)) (isRisky[turn] ? next : layer).push(state);
        }
      }
      layer = next;
    }
    return counts;
  }

  /** The last entry of `lastInto` is that of `WON`. */
  private linkBack(states: number): void {
    this.lastInto = new Int32Array(states + 1).fill(-1);
    this.earlier = new Int32Array(this.targets.length);
    this.turnOf = new Int32Array(this.targets.length);
    for (let at = 0, turn = 0; at < this.targets.length; at++) {
      if (at === this.ends.at(turn)) turn++;
      const target = this.targets.at(at);
      this.turnOf[at] = turn;
      if (target === LOST) continue;
      this.earlier[at] = this.lastInto.at(target) as number;
      this.lastInto[target === WON ? states : target] = at;
    }
  }

  private startOf(turn: number): number {
    return turn === 0 ? 0 : this.ends.at(turn - 1);
  }

  private targetsOf(turn: number): number[] {
    const targets: number[] = [];
    for (let at = this.startOf(turn); at < this.ends.at(turn); at++) targets.push(this.targets.at(at));
    this.budget.spend(targets.length);
    return targets;
  }
}
