/** Hunts for traps: one action off a win; by aiming for each operator that destroys something; and by straying. */
import type { StateVector, Trap } from '../model.js';
import { bestFirst, changedSlots, type Means } from './best-first.js';
import { randomNumbers } from './errands.js';
import { admits, changesKey, needOf, type Operator, type Task } from './operators.js';
import { meets, soleValue } from './ranges.js';
import { actionsOf, type Play, stepsOf } from './tour.js';

/** An operator is weighed at so many states of a win, in so many of its forms, and aimed for from the best few. */
const MOST = { states: 24, forms: 3, starts: 3 };

/** How many states an aim may look at, and the work for a win from where it ends. Each round allows more. */
const FIRST_ROUND = { states: 60, work: 500_000 };
const GROWTH = 5;
const ROUNDS = 3;

/** So many times it strays from a win, by so many deeds, each chosen at so many locations. */
const STRAYING = { times: 400, deeds: 5, locations: 40 };

export class TrapHunt {
  /** By a slot and its value: the operators that need that, and change that slot alone. */
  private readonly waysOut = new Map<string, Operator[]>();
  /** By action: the locations at which it is a trap. */
  private readonly found = new Map<unknown, Set<number>>();
  /** The operators that have been seen to be traps. */
  private readonly guilty = new Set<Operator>();

  /** It adds to `traps`. `winFrom` may go on for long. */
  constructor(
    private readonly means: Means,
    private readonly traps: Trap<unknown>[],
    private readonly winFrom: (state: StateVector) => Task<unknown>,
  ) {
    for (const operator of means.relaxation.operators.all) {
      const [only, other] = operator.sets;
      if (!only || other || operator.stage > 0) continue;
      const key = `${only.slot}=${soleValue(needOf(operator, only.slot) ?? [])}`;
      if (!this.waysOut.get(key)?.push(operator)) this.waysOut.set(key, [operator]);
    }
  }

  /** Tries each action in each state of a win. */
  *along(origin: number, win: Play): Task {
    const { walker, relaxation } = this.means;
    for (const play of stepsOf(win).slice(0, -1)) {
      for (const action of walker.model.actionsAt(walker.locationOf(play))) {
        if (this.isFatal(walker.take(play, action))) this.note(origin, play, action);
        yield walker.takeWork() + relaxation.takeWork();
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
          if (typeof play !== 'object' || !this.isFatal(this.means.walker.take(play, aim.action))) continue;
          const rest = yield* within(FIRST_ROUND.work * GROWTH ** round, this.winFrom(play.state));
          if (rest) this.note(origin, play, aim.action);
        }
      }
    }
  }

  /** Does a few things at random, such as leaving the lamp and locking a door, and looks for what is fatal then. */
  *astray(origin: number, win: Play): Task {
    const { walker, relaxation } = this.means;
    const random = randomNumbers();
    const pick = <Item>(items: readonly Item[]): Item | undefined => items[Math.floor(random() * items.length)];
    const steps = stepsOf(win).slice(0, -1);
    for (let time = 0; time < STRAYING.times; time++) {
      // Early states have fewer things to choose from, so that a telling mix is the more likely.
      let play = steps[Math.floor(random() ** 2 * steps.length)];
      for (let deed = 0; play && deed < STRAYING.deeds; deed++) {
        const stops = walker.tourFrom(play);
        const safe = new Map<unknown, Play[]>();
        for (const stop of stops.filter(() => random() * stops.length < STRAYING.locations)) {
          for (const action of walker.model.actionsAt(walker.locationOf(stop))) {
            const next = walker.take(stop, action);
            if (next?.outcome !== 'turn' || walker.differences(stop.state, next.state) === 0) continue;
            if (!this.isFatal(next)) safe.set(action, [...(safe.get(action) ?? []), next]);
            else if (!relaxation.isDead(stop.state) && (yield* within(FIRST_ROUND.work, this.winFrom(stop.state))))
              this.note(origin, stop, action);
            else break;
            yield 10 + walker.takeWork() + relaxation.takeWork();
          }
        }
        play = pick(pick([...safe.values()]) ?? []);
        if (play && relaxation.isDead(play.state)) break;
        yield walker.takeWork() + relaxation.takeWork();
      }
    }
  }

  /** The operators that no single one undoes, grouped by what they do. */
  private *destroyers(): Task<Operator[][]> {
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

  /** Of the states in which an operator's changes would be fatal, those from which it is nearest. */
  private *startsFor(forms: readonly Operator[], plays: readonly Play[]): Task<[Play, Operator][]> {
    const { relaxation } = this.means;
    const starts: [Play, Operator, distance: number][] = [];
    for (const play of plays.toReversed()) {
      const changed = [...play.state];
      for (const { slot, value } of forms[0]?.sets ?? []) changed[slot] = value;
      const isFatal = relaxation.isDead(changed);
      yield relaxation.takeWork();
      for (const form of isFatal ? forms.slice(0, MOST.forms) : []) {
        const plan = relaxation.planFor(play.state, form);
        if (plan) starts.push([play, form, plan.steps.length]);
        yield relaxation.takeWork();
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

  /** Whether a play's last action, which is not yet known as a trap there, has led to a dead state. */
  private isFatal(play: Play | undefined): boolean {
    const { walker, relaxation } = this.means;
    if (play?.outcome !== 'turn' || !play.before) return false;
    const { before, state, action } = play;
    if (this.found.get(action)?.has(walker.locationOf(before))) return false;
    // Most actions can be taken straight back, which is far quicker to see.
    const changed = changedSlots(before.state, state).filter((slot) => !walker.model.isDerived?.(slot));
    const [slot, other] = changed;
    if (slot === undefined) return false;
    const waysBack = other === undefined ? this.waysOut.get(`${slot}=${state[slot]}`) : undefined;
    if (waysBack?.some((way) => way.sets[0]?.value === before.state[slot] && admits(way, state))) return false;
    return relaxation.isDead(state);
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
