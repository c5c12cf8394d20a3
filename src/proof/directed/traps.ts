/** The traps that have been proved: each leads from a state with a played win to one that is proved dead. */
import { culpritOf, NO_DIE, type Result, waysOf } from '../luck.js';
import type { Gamble, StateVector, Trap } from '../model.js';
import { changedSlots, type Means } from './best-first.js';
import { admits, changesKey, needOf, type Operator, type Task } from './operators.js';
import { meets, soleValue } from './ranges.js';
import { actionsOf, type Play, stepsOf } from './tour.js';

/** The work for a win from just before a dead state: at a first try, and at a later one. */
export const WORK = { first: 300_000, later: 6_000_000 };

/** What a hunt asks of the scout. Both may go on for long. */
export interface Judge {
  winFrom(state: StateVector): Task<unknown>;
  /** Whether a play is proved to end in a dead state, by pairs of facts if need be. */
  isLost(play: Play): Task<boolean>;
}

export class TrapBook {
  /** By a slot and its value: the operators that need that, and change that slot alone. */
  private readonly waysOut = new Map<string, Operator[]>();
  /** By action: the locations at which it is a trap. */
  private readonly found = new Map<unknown, Set<number>>();
  /** The operators that have been seen to be traps. */
  private readonly guilty = new Set<Operator>();

  /** It adds to `traps` and `gambles`. `origins` gives the index of the origin with which a play begins. */
  constructor(
    readonly means: Means,
    readonly judge: Judge,
    private readonly traps: Trap<unknown>[],
    private readonly gambles: Gamble<unknown>[],
    private readonly origins: ReadonlyMap<Play, number>,
  ) {
    for (const operator of means.relaxation.operators.all) {
      const [only, other] = operator.sets;
      if (!only || other || operator.stage > 0) continue;
      const key = `${only.slot}=${soleValue(needOf(operator, only.slot) ?? [])}`;
      if (!this.waysOut.get(key)?.push(operator)) this.waysOut.set(key, [operator]);
    }
  }

  /** Notes a play that ends in a dead state, if a win is found from just before its last action. */
  *confirm(play: Play, work: number): Task<boolean> {
    const win = this.isOpen(play) && (yield* within(work, this.judge.winFrom((play.before as Play).state)));
    if (win) yield* this.note(play);
    return Boolean(win);
  }

  /** The operators that no single one undoes, grouped by what they do. */
  *destroyers(): Task<Operator[][]> {
    const { byAction } = this.means.relaxation.operators;
    const groups: Operator[][] = [];
    for (const operators of byAction.values()) {
      const byChange = new Map<string, Operator[]>();
      for (const operator of operators) {
        const [first, other] = operator.sets;
        const [key, before] = [changesKey(operator.sets), first && needOf(operator, first.slot)];
        const isUndone =
          !other && before && this.waysOut.get(key)?.some(({ sets: [back] }) => back && meets(before, back.value));
        if (first && !isUndone && !byChange.get(key)?.push(operator)) byChange.set(key, [operator]);
        yield 4;
      }
      groups.push(...byChange.values());
    }
    return groups;
  }

  isGuilty(forms: readonly Operator[]): boolean {
    return forms.some((form) => this.guilty.has(form));
  }

  /** Whether play goes on after a play's last action, which is not yet known as a trap there. */
  isOpen({ outcome, before, action }: Play): boolean {
    return outcome === 'turn' && !this.found.get(action)?.has(this.means.walker.locationOf(before as Play));
  }

  /** An action that is a trap somewhere is no news elsewhere, unless it moves the player. */
  isNewDeed(play: Play): boolean {
    const { walker } = this.means;
    const isMove = walker.locationOf(play) !== walker.locationOf(play.before as Play);
    return this.isOpen(play) && (isMove || !this.found.has(play.action));
  }

  /** Whether the operators show that a play's last action can be taken straight back. */
  hasWayOut({ before, state }: Play): boolean {
    const { model } = this.means.walker;
    const earlier = (before as Play).state;
    const [slot, other] = changedSlots(earlier, state).filter((each) => !model.isFigure?.(each));
    const ways = slot === undefined || other !== undefined ? [] : this.waysOut.get(`${slot}=${state[slot]}`);
    return ways?.some((way) => way.sets[0]?.value === earlier[slot as number] && admits(way, state)) ?? false;
  }

  operatorOf({ before, action }: Play): Operator | undefined {
    const operators = this.means.relaxation.operators.byAction.get(action);
    return operators?.find((operator) => admits(operator, (before as Play).state));
  }

  /** Notes a play whose last action is proved to lead from a state with a win left to a dead one. */
  *note(play: Play): Task {
    const { walker } = this.means;
    const [location, operator] = [walker.locationOf(play.before as Play), this.operatorOf(play)];
    const action = walker.model.luck?.plain(play.action) ?? play.action;
    const die = walker.model.luck ? yield* this.culpritOf(play) : NO_DIE;
    const isKnown =
      die === NO_DIE ? this.found.get(action)?.has(location) : this.gambles.some((each) => each.die === die);
    for (const each of die === NO_DIE ? [action, play.action] : [play.action])
      this.found.set(each, (this.found.get(each) ?? new Set<number>()).add(location));
    if (operator) this.guilty.add(operator);
    if (die === undefined || isKnown) return;
    const origin = this.origins.get(stepsOf(play)[0] as Play) as number;
    const trap = { location, action, replay: () => ({ origin, actions: actionsOf(play) }) };
    if (die === NO_DIE) this.traps.push(trap);
    else this.gambles.push({ ...trap, die, outcome: 'turn' });
  }

  /** Settles the other ways in which that turn could have gone, as far as it can. */
  private *culpritOf({ before, action, state: dead }: Play): Task<number | undefined> {
    const { walker, relaxation } = this.means;
    const ways = waysOf(walker.model, (before as Play).state, action);
    const isPlayed = ({ outcome, state }: Result): boolean =>
      outcome === 'turn' && changedSlots(dead, state).length === 0;
    const hasWin = new Map<Result, boolean | null>();
    for (const { to } of ways) {
      if (to.outcome !== 'turn' || isPlayed(to) || relaxation.isDead(to.state)) hasWin.set(to, to.outcome === 'won');
      else if (yield* within(WORK.first, this.judge.winFrom(to.state))) hasWin.set(to, true);
      else hasWin.set(to, (yield* this.judge.isLost({ ...to, cost: 0 })) ? false : null);
    }
    const played = ways.find(({ to }) => isPlayed(to));
    return played && culpritOf(played.rolls, ways, (to) => hasWin.get(to) ?? null);
  }
}

/** The result of a task, unless it takes more work than this. */
export function* within<Result>(work: number, task: Task<Result>): Task<Result | undefined> {
  for (let left = work; left > 0; ) {
    const next = task.next();
    if (next.done) return next.value;
    left -= next.value;
    yield next.value;
  }
  return undefined;
}
