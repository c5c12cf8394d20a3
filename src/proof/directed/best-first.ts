/**
 * The directed search. It tries first the states whose relaxed plans are shortest, and takes long strides: to
 * wherever a step of the plan can be taken, and then that step. It proves nothing by failing.
 */
import type { StateVector } from '../model.js';
import { Heap } from './heap.js';
import { admits, needOf, type Operator, type Task } from './operators.js';
import { meets } from './ranges.js';
import type { Aim, Relaxation, RelaxedPlan } from './relaxation.js';
import type { Play, Walker } from './tour.js';

/** States with the same facts count as one, unless the newer has cost this much less. */
const CLEARLY_CHEAPER = 0.7;

/** A plan that counts on an unknown outcome is taken to be this much longer. */
const UNKNOWN_STEPS = 1000;

/** What a kept state takes, besides eight bytes a slot. */
const BYTES_PER_PLAY = 150;

/** What a search works with. */
export interface Means {
  readonly walker: Walker;
  readonly relaxation: Relaxation;
  readonly maxBytes: number;
  /** Whether pairs of facts prove a state dead. */
  isDeadByPairs(state: StateVector): Task<boolean>;
}

/** How one search goes. */
export interface Try {
  /** The win, by default. */
  readonly aim?: Aim | undefined;
  /** How many states it may look at without coming nearer. */
  readonly most: number;
  /** Gives numbers from 0 up to 1, to vary its order. */
  readonly roll?: (() => number) | undefined;
}

/** Carries a play on to its aim. Undefined if there was nothing left to try. */
export function bestFirst(means: Means, first: Play, { aim, most, roll }: Try): Task<Play | 'unfinished' | undefined> {
  return new BestFirst(means, aim, roll).run(first, most);
}

class BestFirst {
  private readonly walker: Walker;
  private readonly relaxation: Relaxation;
  /** Those that follow the plan; those that show a fact for the first time at their estimate; and all. */
  private readonly helpful = new Heap<Play>();
  private readonly novel = new Heap<Play>();
  private readonly all = new Heap<Play>();
  private readonly cheapest = new Map<number, number>();
  private readonly expanded = new Set<Play>();
  private readonly seenAt = new Map<number, Uint8Array>();
  private room: number;
  private order = 0;
  private best = { estimate: Infinity, at: 0 };
  /** That of the play that is being carried on. */
  private costSoFar = Infinity;
  private found: Play | undefined;

  constructor(
    { walker, relaxation, maxBytes }: Means,
    private readonly aim: Aim | undefined,
    private readonly roll = () => 0,
  ) {
    this.walker = walker;
    this.relaxation = relaxation;
    this.room = maxBytes / (BYTES_PER_PLAY + 8 * walker.model.slots.length);
  }

  *run(first: Play, most: number): Task<Play | 'unfinished' | undefined> {
    const { helpful, novel, all, relaxation, walker } = this;
    const turns = [helpful, novel, helpful, novel, helpful, all];
    this.offer(first, 0, true);
    for (let turn = 0; !this.found; turn++) {
      if (all.size === 0) return undefined;
      if (this.expanded.size - this.best.at > most || this.room < 0) return 'unfinished';
      const play = turns[turn % turns.length]?.pop();
      if (!play || this.expanded.has(play)) continue;
      this.expanded.add(play);
      this.costSoFar = play.cost;
      const plan = relaxation.planFor(play.state, this.aim);
      const { order } = this;
      if (plan) this.expand(play, plan);
      yield relaxation.takeWork() + walker.takeWork() + (this.order - order) * (4 + play.state.length / 10);
    }
    return this.found;
  }

  private expand(play: Play, plan: RelaxedPlan): void {
    const { walker } = this;
    const { locationSlot } = walker.model;
    const isDeed = (step: Operator): boolean => walker.isDeed(step);
    const estimate = plan.steps.filter(isDeed).length + (plan.steps.at(-1)?.outcome === 'unknown' ? UNKNOWN_STEPS : 0);
    if (estimate < this.best.estimate) this.best = { estimate, at: this.expanded.size };
    const isNovel = this.isNovel(play.state, estimate);
    const stops = walker.tourFrom(play);
    const stopsAt = new Map<number, Play[]>();
    for (const stop of stops) {
      if (!this.found && this.isGoal(stop)) this.found = stop;
      stopsAt.set(walker.locationOf(stop), [...(stopsAt.get(walker.locationOf(stop)) ?? []), stop]);
    }

    const strides: Play[] = [];
    const visits = new Set<Play>();
    for (const step of plan.steps) {
      const to = step.sets.find(({ slot }) => slot === locationSlot)?.value;
      if (walker.actionFor(step) === undefined || (!isDeed(step) && (to === undefined || stopsAt.has(to)))) continue;
      const where = needOf(step, locationSlot);
      const places = where ? stops.filter((stop) => meets(where, walker.locationOf(stop))) : stops;
      const stride = this.strideTo(step, places.slice(0, 4), plan);
      if (stride) strides.push(stride);
      else if (places[0] && this.isBlockedByFigures(step, play.state)) strides.push(places[0]);
      else if (places[0]) visits.add(places[0]);
    }
    const ranked = strides.map((stride) => [stride, (stride.cost - play.cost) * (1 + 3 * this.roll())] as const);
    for (const [stride] of ranked.sort((a, b) => a[1] - b[1])) this.offer(stride, estimate, true, isNovel);

    // With full hands, the first thing that can be dropped is, and it may be missed later. So each round tries another.
    const actions = walker.actionsAt(walker.locationOf(play)).map((action) => [action, this.roll()] as const);
    for (const [action] of actions.sort((a, b) => a[1] - b[1])) {
      let next: Play | undefined;
      for (const stop of stopsAt.get(walker.locationOf(play)) ?? [])
        next ??= this.repeated(stop, action, (after) => this.hasNewFact(stop, after));
      if (!next) continue;
      const isHelpful =
        walker.locationOf(next) === walker.locationOf(play) &&
        (this.gains(play, next, plan) || this.strengthens(play, next));
      this.offer(next, estimate, isHelpful, isNovel);
    }
    for (const visit of visits) this.offer(visit, estimate, false, isNovel);
  }

  /** The first of some plays in which a step's action brings about something that the plan wants, with that action. */
  private strideTo(step: Operator, places: readonly Play[], plan: RelaxedPlan): Play | undefined {
    for (const place of places) {
      const wanted = step.sets.filter(({ slot, value }) => plan.wanted.has(this.relaxation.facts.of(slot, value)));
      const isDone = (next: Play): boolean =>
        wanted.length === 0
          ? this.gains(place, next, plan)
          : wanted.some(({ slot, value }) => next.state[slot] === value && place.state[slot] !== value);
      const next = this.repeated(place, this.walker.actionFor(step), isDone);
      if (next) return next;
    }
    return undefined;
  }

  /** An action, taken until it wins or `isDone`, for as long as it changes figures and nothing else. */
  private repeated(from: Play, action: unknown, isDone: (play: Play) => boolean): Play | undefined {
    const { model } = this.walker;
    for (let [play, times] = [from, 0]; times < this.walker.mostRepeats(action); times++) {
      const next = this.walker.take(play, action);
      if (!next || next.outcome === 'won' || isDone(next)) return next;
      const changed = changedSlots(play.state, next.state);
      if (changed.length === 0 || !changed.every((slot) => model.isFigure?.(slot))) break;
      play = next;
    }
    return undefined;
  }

  private hasNewFact({ state: before }: Play, { state: after }: Play): boolean {
    const { facts } = this.relaxation;
    return changedSlots(before, after).some(
      (slot) => facts.of(slot, before[slot] as number) !== facts.of(slot, after[slot] as number),
    );
  }

  private gains({ state: before }: Play, { state: after }: Play, { wanted }: RelaxedPlan): boolean {
    return changedSlots(before, after).some((slot) =>
      wanted.has(this.relaxation.facts.of(slot, after[slot] as number)),
    );
  }

  private strengthens({ state: before }: Play, { state: after }: Play): boolean {
    const isRaised = (slot: number): boolean => (after[slot] as number) > (before[slot] as number);
    return changedSlots(before, after).some((slot) => this.walker.model.isAsset?.(slot) && isRaised(slot));
  }

  private isBlockedByFigures({ needs }: Operator, state: StateVector): boolean {
    return needs.every(
      ({ slot, values }) =>
        this.walker.isToured(slot) || this.walker.model.isFigure?.(slot) || meets(values, state[slot] as number),
    );
  }

  private isGoal({ state, outcome }: Play): boolean {
    const { aim, relaxation } = this;
    if (aim === undefined || outcome === 'won') return aim === undefined && outcome === 'won';
    return (
      ('needs' in aim ? admits(aim, state) : aim.every((fact) => relaxation.facts.holds(fact, state))) &&
      !relaxation.isDead(state)
    );
  }

  private isNovel(state: StateVector, estimate: number): boolean {
    const { facts } = this.relaxation;
    const seen = this.seenAt.get(estimate) ?? new Uint8Array(facts.count);
    this.seenAt.set(estimate, seen);
    let isNovel = false;
    for (let slot = 0; slot < state.length; slot++) {
      const fact = facts.of(slot, state[slot] as number);
      isNovel ||= seen[fact] === 0;
      seen[fact] = 1;
    }
    return isNovel;
  }

  /** Queues a play by the estimate of the one that it comes from. Its own is worked out only if it is taken up. */
  private offer(play: Play, estimate: number, isHelpful: boolean, isNovel = false): void {
    const rank = estimate * 2 ** 30 + this.order++;
    if (!this.found && this.isGoal(play)) this.found = play;
    const key = this.relaxation.facts.hashOf(play.state);
    if (play.outcome === 'won' || play.cost >= CLEARLY_CHEAPER * (this.cheapest.get(key) ?? Infinity)) return;
    this.cheapest.set(key, play.cost);
    for (let each: Play | undefined = play; each && each.cost > this.costSoFar; each = each.before) this.room--;
    this.all.push(play, rank);
    if (isHelpful) this.helpful.push(play, rank);
    if (isHelpful && isNovel) this.novel.push(play, rank);
  }
}

/** The slots in which two states differ. */
export function changedSlots(before: StateVector, after: StateVector): number[] {
  const slots: number[] = [];
  if (before !== after)
    for (let slot = 0; slot < after.length; slot++) if (before[slot] !== after[slot]) slots.push(slot);
  return slots;
}
