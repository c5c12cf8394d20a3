/** Hunts for traps: first one action off a win, and then by aiming for each operator that destroys something. */
import type { StateVector, Trap } from '../model.js';
import { bestFirst, type Means } from './best-first.js';
import { admits, changesKey, needOf, type Operator, type Task } from './operators.js';
import { meets, soleValue } from './ranges.js';
import { actionsOf, type Play, stepsOf } from './tour.js';

/** An operator is weighed at so many states of a win, in so many of its forms, and aimed for from the best few. */
const MOST = { states: 24, forms: 3, starts: 3 };

/** How many states an aim may look at, and the work for a win from where it ends. Each round allows more. */
const FIRST_ROUND = { states: 60, work: 500_000 };
const GROWTH = 5;
const ROUNDS = 3;

export class TrapHunt {
  /** By action: the locations at which it is a trap. */
  private readonly found = new Map<unknown, Set<number>>();
  /** The operators that have been seen to be traps. */
  private readonly guilty = new Set<Operator>();

  /** It adds to `traps`. `winFrom` may go on for ever. */
  constructor(
    private readonly means: Means,
    private readonly traps: Trap<unknown>[],
    private readonly winFrom: (state: StateVector) => Task<unknown>,
  ) {}

  /** Tries each action in each state of a win. */
  *along(origin: number, win: Play): Task {
    const { walker, relaxation } = this.means;
    for (const play of stepsOf(win).slice(0, -1)) {
      for (const action of walker.model.actionsAt(walker.locationOf(play))) {
        relaxation.work = 0;
        if (this.isFatal(play, action)) this.note(origin, play, action);
        yield walker.takeWork() + relaxation.work;
      }
    }
  }

  /** Leaves a win to run each operator that would kill it, and looks for another win from just before. */
  *aside(origin: number, win: Play): Task {
    const steps = stepsOf(win).slice(0, -1);
    const sample = steps.filter((_, at) => at % Math.ceil(steps.length / MOST.states) === 0);
    const aims: { forms: readonly Operator[]; starts: [Play, Operator][] }[] = [];
    for (const forms of yield* this.destroyers()) {
      if (!this.isGuilty(forms)) aims.push({ forms, starts: yield* this.startsFor(forms, sample) });
    }
    for (let round = 0; round < ROUNDS; round++) {
      for (const { forms, starts } of aims) {
        for (const [start, aim] of starts) {
          if (this.isGuilty(forms)) break;
          const play = yield* bestFirst(this.means, start, { aim, most: FIRST_ROUND.states * GROWTH ** round });
          if (typeof play !== 'object' || !this.isFatal(play, aim.action)) continue;
          const rest = yield* within(FIRST_ROUND.work * GROWTH ** round, this.winFrom(play.state));
          if (rest) this.note(origin, play, aim.action);
        }
      }
    }
  }

  /** The operators that no single one undoes, grouped by what they do. */
  private *destroyers(): Task<Operator[][]> {
    const { all, byAction } = this.means.relaxation.operators;
    const waysOut = new Map<string, number[]>();
    for (const operator of all) {
      const [only, other] = operator.sets;
      if (!only || other) continue;
      const key = `${only.slot}=${soleValue(needOf(operator, only.slot) ?? [])}`;
      if (!waysOut.get(key)?.push(only.value)) waysOut.set(key, [only.value]);
      yield 2;
    }
    const groups: Operator[][] = [];
    for (const operators of byAction.values()) {
      const byChange = new Map<string, Operator[]>();
      for (const operator of operators) {
        const [first, other] = operator.sets;
        const [key, before] = [changesKey(operator.sets), first && needOf(operator, first.slot)];
        const isUndone = !other && before && waysOut.get(key)?.some((value) => meets(before, value));
        if (first && !isUndone && !byChange.get(key)?.push(operator)) byChange.set(key, [operator]);
        yield 4;
      }
      groups.push(...byChange.values());
    }
    return groups;
  }

  /** Of the states in which an operator's changes would be fatal, those from which it is nearest. */
  private *startsFor(forms: readonly Operator[], plays: readonly Play[]): Task<[Play, Operator][]> {
    const { relaxation } = this.means;
    const starts: [Play, Operator, distance: number][] = [];
    for (const play of plays.toReversed()) {
      const changed = [...play.state];
      for (const { slot, value } of forms[0]?.sets ?? []) changed[slot] = value;
      const isFatal = relaxation.isDead(changed);
      yield relaxation.work;
      for (const form of isFatal ? forms.slice(0, MOST.forms) : []) {
        const plan = relaxation.planFor(play.state, form);
        if (plan) starts.push([play, form, plan.steps.length]);
        yield relaxation.work;
      }
    }
    const nearest = starts
      .sort((a, b) => a[2] - b[2])
      .filter(([play], at) => starts.findIndex(([other]) => other === play) === at);
    return nearest.slice(0, MOST.starts).map(([play, form]) => [play, form]);
  }

  private isGuilty(forms: readonly Operator[]): boolean {
    return forms.some((form) => this.guilty.has(form));
  }

  /** Whether an action that is not yet known as a trap here leads to a dead state. */
  private isFatal(play: Play, action: unknown): boolean {
    const { walker, relaxation } = this.means;
    const next = this.found.get(action)?.has(walker.locationOf(play)) ? undefined : walker.take(play, action);
    return next?.outcome === 'turn' && next.state !== play.state && relaxation.isDead(next.state);
  }

  private note(origin: number, play: Play, action: unknown): void {
    const { walker, relaxation } = this.means;
    const location = walker.locationOf(play);
    this.found.set(action, (this.found.get(action) ?? new Set<number>()).add(location));
    for (const operator of relaxation.operators.byAction.get(action) ?? []) {
      if (admits(operator, play.state)) this.guilty.add(operator);
    }
    this.traps.push({ location, action, replay: () => ({ origin, actions: [...actionsOf(play), action] }) });
  }
}

/** The result of a task, unless it takes more work than this. */
function* within<Result>(work: number, task: Task<Result>): Task<Result | undefined> {
  for (let left = work; left > 0; ) {
    const next = task.next();
    if (next.done) return next.value;
    left -= next.value;
    yield next.value;
  }
  return undefined;
}
