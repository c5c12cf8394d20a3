/**
 * The ways in which one turn can go. They form a tree: each roll is a branch point, and each leaf an outcome. Where a
 * leaf has no win left, the blame lies at the last branch point from which some other leaf has one:
 *
 *     cross bridge ─ die 0: holds ─ die 1: quiet    a win is left
 *                  │              └ die 1: thief    none is, and die 1 is to blame
 *                  └ die 0: breaks                  none is, and die 0 is to blame
 *
 * If no leaf has a win left, the action itself is to blame, and is a trap.
 */
import type { Outcome, Roll, SlotModel, StateVector } from './model.js';

/** One way in which a turn goes. `to` is where it leads, in whatever form a search keeps states. */
export interface Way<To> {
  readonly rolls: readonly Roll[];
  readonly to: To;
}

/** What an action led to. */
export interface Result {
  readonly outcome: Outcome;
  readonly state: StateVector;
}

/** In place of a die: it is the action that is to blame. */
export const NO_DIE = -1;

export const NO_ROLLS: readonly Roll[] = [];

/** Gives a step each run of luck in turn, as an odometer would. */
export class Roller {
  private readonly made: { readonly die: number; readonly results: readonly number[]; at: number }[] = [];
  private next = 0;

  /** Those of the run under way. */
  get rolls(): readonly Roll[] {
    return this.made.length === 0 ? NO_ROLLS : this.made.map(({ die, results, at }) => [die, results[at] as number]);
  }

  roll(die: number, results: readonly number[]): number {
    const made = this.made[this.next++];
    if (!made) this.made.push({ die, results, at: 0 });
    return results[made?.at ?? 0] as number;
  }

  /** Forgets an action whose runs were not all made. */
  reset(): void {
    this.made.length = this.next = 0;
  }

  /** Moves on to the next run, if there is one. If not, it is ready for another action. */
  advance(): boolean {
    this.next = 0;
    for (let last = this.made.at(-1); last; last = this.made.at(-1)) {
      if (++last.at < last.results.length) return true;
      this.made.pop();
    }
    return false;
  }
}

/** Every way in which an action can go, whatever rolls it has itself. */
export function waysOf<Action>(
  model: Pick<SlotModel<Action>, 'step' | 'luck'>,
  from: StateVector,
  action: Action,
): Way<Result>[] {
  const roller = new Roller();
  const ways: Way<Result>[] = [];
  do {
    const state = [...from];
    const store = {
      get: (slot: number) => state[slot] as number,
      set(slot: number, value: number) {
        state[slot] = value;
      },
      roll: (die: number, results: readonly number[]) => roller.roll(die, results),
    };
    const outcome = model.step(store, model.luck?.plain(action) ?? action);
    ways.push({ rolls: roller.rolls, to: { outcome, state } });
  } while (roller.advance());
  return ways;
}

/** An action with some rolls. */
export function rolled<Action>({ luck }: Pick<SlotModel<Action>, 'luck'>, action: Action, rolls: readonly Roll[]) {
  return luck && rolls.length > 0 ? luck.withRolls(action, rolls) : action;
}

/** How many rolls two ways of one turn begin with alike. */
export function sharedRolls(one: readonly Roll[], other: readonly Roll[]): number {
  const parting = one.findIndex(([die, result], at) => die !== other[at]?.[0] || result !== other[at]?.[1]);
  return parting === -1 ? one.length : parting;
}

/** The die that is to blame for the `bad` rolls of a turn, or `NO_DIE`. Undefined if that hangs on what is not known. */
export function culpritOf<To>(
  bad: readonly Roll[],
  ways: readonly Way<To>[],
  hasWin: (to: To) => boolean | null,
): number | undefined {
  let [saved, doubtful] = [-1, -1];
  for (const { rolls, to } of ways) {
    const [shared, isWinLeft] = [sharedRolls(bad, rolls), hasWin(to)];
    if (isWinLeft) saved = Math.max(saved, shared);
    else if (isWinLeft === null) doubtful = Math.max(doubtful, shared);
  }
  return doubtful > saved ? undefined : (bad[saved]?.[0] ?? NO_DIE);
}
