/** Plays: states with the way to each. And the tour, which walks from one state to every location that it can. */
import { rolled } from '../luck.js';
import type { Outcome, SlotModel, StateVector, Store } from '../model.js';
import { Heap } from './heap.js';
import { type Change, needOf, type Operator, type Operators } from './operators.js';
import { meets, soleValue } from './ranges.js';

/** A state, and the way to it. */
export interface Play {
  readonly state: StateVector;
  readonly outcome: Outcome;
  readonly before?: Play;
  readonly action?: unknown;
  /** Its turns, where those that use something up count for more. */
  readonly cost: number;
}

/** The states of a play, from its first on. */
export function stepsOf(play: Play): Play[] {
  const plays: Play[] = [];
  for (let each: Play | undefined = play; each; each = each.before) plays.push(each);
  return plays.reverse();
}

/** The actions of a play. */
export function actionsOf(play: Play): unknown[] {
  return stepsOf(play)
    .slice(1)
    .map(({ action }) => action);
}

/** A slot with two values, at one of which a figure runs down by itself, as a lamp's fuel does. */
interface Switch {
  readonly slot: number;
  readonly draining: number;
}

/** An action that may change the location or a switch, and where it may lead. */
interface Move {
  readonly action: unknown;
  readonly to: readonly number[];
}

/** How often an action may be repeated: to let a tide come in, and to finish a fight. */
const MOST_WAITS = 30;
const MOST_BLOWS = 300;

/** Each switch doubles a tour. */
const MOST_SWITCHES = 2;

/** What a turn costs beyond 1 for each switch that drains and for luck, and a walk for each slot that it changes on the side. */
const COST = { drain: 4, luck: 12, sideEffect: 12 };

/** Takes actions in a model, and counts the work. */
export class Walker implements Store {
  private work = 0;
  private values: readonly number[] = [];
  private written: number[] | undefined;
  private readonly switches: Switch[] = [];
  private readonly moves: Move[][] = [];
  private readonly moversOf = new Map<unknown, readonly Operator[]>();
  /** All but the location, the switches and the figures. */
  readonly plainSlots: readonly number[];
  /** By action: the one that last took it back. */
  private readonly undoers = new Map<unknown, unknown>();
  /** An action that does nothing, anywhere; and those that test a figure which changes by itself. */
  private readonly idle: unknown;
  private readonly timed: ReadonlySet<unknown>;
  /** The actions that change a figure themselves. */
  private readonly counting = new Set<unknown>();
  /** The operators that take luck, and by location, the model's actions together with those that set them off. */
  private readonly lucky: readonly Operator[];
  private readonly actions: (readonly unknown[])[] = [];

  constructor(
    readonly model: SlotModel,
    { all, byAction }: Operators,
  ) {
    const { slots, locationSlot } = model;
    this.lucky = all.filter(({ luck }) => luck.length > 0);
    for (const { stage, needs, adds } of all) {
      for (const { slot, values } of stage > 0 && adds.some(({ slot }) => !model.isDerived?.(slot)) ? needs : []) {
        const [{ min = 0, max = 0 } = {}, draining] = [slots[slot], soleValue(values)];
        const isNew = slot !== locationSlot && this.switches.length < MOST_SWITCHES && !this.isSwitch(slot);
        if (isNew && draining !== undefined && max - min === 1 && isSetBothWays(all, slot))
          this.switches.push({ slot, draining });
      }
    }
    const isMover = ({ sets }: Operator): boolean =>
      sets.some(({ slot }) => slot === locationSlot || (sets.length === 1 && this.isSwitch(slot)));
    for (const [action, operators] of byAction) this.moversOf.set(action, operators.filter(isMover));
    const clocks = new Set(
      all.flatMap(({ stage, needs, adds }) => (stage > 0 && needs.length === 0 ? adds.map(({ slot }) => slot) : [])),
    );
    this.timed = new Set(
      all.filter(({ needs }) => needs.some(({ slot }) => clocks.has(slot))).map(({ action }) => action),
    );
    this.idle = all.find(
      ({ stage, needs, sets, adds, isRolled }) => stage + needs.length + sets.length + adds.length === 0 && !isRolled,
    )?.action;
    const isCounted = ({ slot }: Change): boolean => model.isFigure?.(slot) === true && !model.isDerived?.(slot);
    for (const { action, sets, adds } of all)
      if (sets.some(isCounted) || adds.some(isCounted)) this.counting.add(action);
    this.plainSlots = [...slots.keys()].filter(
      (slot) => slot !== locationSlot && !this.isSwitch(slot) && !model.isFigure?.(slot),
    );
  }

  /** The actions to try. Dice have their first results, but for one run of luck with each operator that takes some. */
  actionsAt(location: number): readonly unknown[] {
    const { model, lucky, actions } = this;
    if (lucky.length === 0) return model.actionsAt(location);
    const isHere = (operator: Operator): boolean =>
      meets(needOf(operator, model.locationSlot) ?? [location, location], location);
    actions[location] ??= [
      ...new Set([...model.actionsAt(location), ...lucky.filter(isHere).flatMap((each) => this.actionFor(each) ?? [])]),
    ];
    return actions[location];
  }

  /** The action that sets an operator off. The luck of a later stage is waited for. */
  actionFor({ stage, action, luck }: Operator): unknown {
    return stage > 0 && luck.length > 0 && this.idle !== undefined ? rolled(this.model, this.idle, luck) : action;
  }

  /** Whether the tour sets this slot as it needs to. */
  isSwitch(slot: number): boolean {
    return this.switches.some((each) => each.slot === slot);
  }

  /** Whether a step of a plan does more than a tour would. */
  isDeed({ sets, adds }: Operator): boolean {
    return sets.length === 0 || adds.length > 0 || sets.some(({ slot }) => !this.isToured(slot));
  }

  isToured(slot: number): boolean {
    return slot === this.model.locationSlot || this.isSwitch(slot);
  }

  /** How many times in a row it can make sense to take an action. */
  mostRepeats(action: unknown): number {
    if (this.counting.has(action) || action === this.idle) return MOST_BLOWS;
    return this.timed.has(action) ? MOST_WAITS : 1;
  }

  locationOf({ state }: Play): number {
    return state[this.model.locationSlot] as number;
  }

  /** The work that has been done since this was last asked. */
  takeWork(): number {
    const { work } = this;
    this.work = 0;
    return work;
  }

  /** A play with one more action, unless that is refused or loses. The action must be one of its location's. */
  take(before: Play, action: unknown): Play | undefined {
    if (before.outcome !== 'turn') return undefined;
    this.values = before.state;
    this.written = undefined;
    const outcome = this.model.step(this, action);
    this.work += 2;
    if (outcome !== 'turn' && outcome !== 'won') return undefined;
    const state = this.values;
    let cost = before.cost + 1;
    for (const { slot, draining } of this.switches) if (state[slot] === draining) cost += COST.drain;
    if (this.model.luck && this.model.luck.plain(action) !== action) cost += COST.luck;
    return { state, outcome, before, action, cost };
  }

  /** Takes the last action of another play. If what it does depends on the time, it waits until it does as it did. */
  takeWhenDue(before: Play, step: Play): Play | undefined {
    const { action } = step;
    const first = this.take(before, action);
    if (this.idle === undefined || this.timed.size === 0) return first;
    const isTimed = this.timed.has(action);
    const isDue = (from: Play, next: Play | undefined): boolean =>
      next?.outcome === 'won' ||
      (next !== undefined &&
        this.locationOf(next) === this.locationOf(step) &&
        (!isTimed ||
          this.differences(from.state, next.state) >= this.differences((step.before as Play).state, step.state)));
    if (isDue(before, first) || !(first || isTimed)) return first;
    let play = this.take(before, this.idle);
    for (let waits = 0; play && this.locationOf(play) === this.locationOf(before) && waits < MOST_WAITS; waits++) {
      const next = this.take(play, action);
      if (isDue(play, next)) return next;
      play = this.take(play, this.idle);
    }
    return first;
  }

  /** A play with one more wait, with two, and so on, for as long as waiting changes anything. */
  waitsFrom(first: Play, most: number): Play[] {
    const plays: Play[] = [];
    const seen = new Set([this.model.key(first.state)]);
    for (let play: Play | undefined = first; this.idle !== undefined && plays.length < most; ) {
      play = this.take(play, this.idle);
      if (play?.outcome !== 'turn' || seen.size === seen.add(this.model.key(play.state)).size) break;
      this.work += play.state.length / 4;
      plays.push(play);
    }
    return plays;
  }

  /** Whether one action or a walk takes back a play's last action, in all but the figures that pass with time. */
  canGoBack(play: Play): boolean {
    const before = play.before as Play;
    const isBack = (other: Play | undefined): boolean =>
      other !== undefined &&
      this.placeOf(other) === this.placeOf(before) &&
      this.differences(before.state, other.state) === 0;
    if (this.counting.has(play.action)) return false;
    if (isBack(play)) return true;
    const [actions, last] = [this.actionsAt(this.locationOf(play)), this.undoers.get(play.action)];
    if (actions.includes(last) && isBack(this.take(play, last))) return true;
    const undoer = actions.find((action) => isBack(this.take(play, action)));
    if (undoer !== undefined) this.undoers.set(play.action, undoer);
    return (
      undoer !== undefined ||
      (this.locationOf(play) !== this.locationOf(before) && this.tourFrom(play, this.placeOf(before)).some(isBack))
    );
  }

  get(slot: number): number {
    this.work += 1 / 3;
    return this.values[slot] as number;
  }

  set(slot: number, value: number): void {
    if (!this.written) {
      this.work += 1 + this.values.length / 100;
      this.values = this.written = this.values.slice();
    }
    this.written[slot] = value;
  }

  /** The cheapest way to each location with each setting of the switches, the nearest first. A win or `goal` ends the list. */
  tourFrom(first: Play, goal?: number): Play[] {
    const stops: Play[] = [];
    const best = new Map([[this.placeOf(first), first]]);
    const queue = new Heap<Play>();
    queue.push(first, first.cost);
    for (let play = queue.pop(); play; play = queue.pop()) {
      const key = this.placeOf(play);
      if (best.get(key) !== play) continue;
      stops.push(play);
      if (key === goal) break;
      const [here, { cost }] = [this.locationOf(play), play];
      const isKnown = (to: number): boolean => (best.get(key - here + to)?.cost ?? Infinity) <= cost + 1;
      for (const { action, to } of this.movesAt(here)) {
        this.work += 1 / 2;
        const next = to.length > 0 && to.every(isKnown) ? undefined : this.take(play, action);
        if (!next) continue;
        if (next.outcome === 'won') return [...stops, next];
        const priced = { ...next, cost: next.cost + COST.sideEffect * this.differences(play.state, next.state) };
        if (priced.cost >= (best.get(this.placeOf(next))?.cost ?? Infinity)) continue;
        best.set(this.placeOf(next), priced);
        queue.push(priced, priced.cost);
      }
    }
    return stops;
  }

  /** In how many slots two states differ, apart from the location, the switches and the figures. */
  differences(before: StateVector, after: StateVector): number {
    let changes = 0;
    for (const slot of this.plainSlots) if (before[slot] !== after[slot]) changes++;
    this.work += 3 + before.length / 100;
    return changes;
  }

  /** The same number for the same location and setting of the switches. */
  placeOf(play: Play): number {
    let setting = 0;
    for (const { slot, draining } of this.switches) setting = 2 * setting + Number(play.state[slot] === draining);
    return setting * 2 ** 24 + this.locationOf(play);
  }

  private movesAt(location: number): readonly Move[] {
    const { locationSlot } = this.model;
    this.moves[location] ??= this.actionsAt(location).flatMap((action) => {
      const movers = this.moversOf.get(action) ?? [];
      this.work += (1 + movers.length) / 8;
      const here = movers.filter((mover) => meets(needOf(mover, locationSlot) ?? [location, location], location));
      const to = new Set(here.map(({ sets }) => sets.find(({ slot }) => slot === locationSlot)?.value ?? -1));
      return here.length === 0 ? [] : [{ action, to: to.has(-1) ? [] : [...to] }];
    });
    return this.moves[location];
  }
}

function isSetBothWays(operators: readonly Operator[], slot: number): boolean {
  const setters = operators.filter(({ stage, sets }) => stage === 0 && sets.length === 1 && sets[0]?.slot === slot);
  return new Set(setters.map(({ sets }) => sets[0]?.value)).size === 2;
}
