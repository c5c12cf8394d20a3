/** Hunts for traps: one action off a win; by dawdling; by aiming for each operator that destroys something; and by straying. */
import type { StateVector, Trap } from '../model.js';
import { bestFirst, changedSlots, type Means } from './best-first.js';
import { randomNumbers } from './errands.js';
import { admits, changesKey, needOf, type Operator, type Task } from './operators.js';
import { meets, soleValue } from './ranges.js';
import { actionsOf, type Play, stepsOf } from './tour.js';

/** An operator is weighed at so many states of a win, in so many of its forms, and aimed for from the best few. */
const MOST = { states: 24, forms: 3, starts: 3 };

/** In each round: how many states an aim may look at, and which chance of an action is given to the pairs, from 0 to 1. */
const ROUNDS = [
  { states: 60, chance: 0 },
  { states: 0, chance: 1 },
  { states: 300, chance: 1 / 2 },
];

/** The work for a win from just before a dead state: at once, and again after each round. */
const WORK = { first: 300_000, later: 6_000_000 };

/** It waits for up to so many turns, and searches for a win from so many of the states that this leads to. */
const DAWDLING = { turns: 2000, searches: 6 };

/** So many times it strays from a win, by so many deeds, each chosen from so many actions at so many locations. Most do harm. */
const STRAYING = { times: 400, deeds: 4, actions: 60, locations: 40, harm: 0.8 };

/** What a hunt asks of the scout. Both may go on for long. */
export interface Judge {
  winFrom(state: StateVector): Task<unknown>;
  /** Whether a play is proved to end in a dead state, by pairs of facts if need be. */
  isLost(play: Play): Task<boolean>;
}

/** An operator that destroys something, in its forms, and the states of a win from which to aim for it. */
interface Aim {
  readonly forms: readonly Operator[];
  readonly starts: Set<readonly [Play, Operator]>;
}

export class TrapHunt {
  /** By a slot and its value: the operators that need that, and change that slot alone. */
  private readonly waysOut = new Map<string, Operator[]>();
  /** By action: the locations at which it is a trap. */
  private readonly found = new Map<unknown, Set<number>>();
  /** The operators that have been seen to be traps. */
  private readonly guilty = new Set<Operator>();
  /** By origin, and then by operator: the plays one action off the win that could not be taken back. */
  private readonly doubts = new Map<number, Map<Operator | undefined, Play[]>>();

  /** By action: plays that end in a dead state, and before whose last action no win has been found yet. */
  private readonly suspects = new Map<unknown, Play[]>();

  /** It adds to `traps`. */
  constructor(
    private readonly means: Means,
    private readonly traps: Trap<unknown>[],
    private readonly judge: Judge,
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
    const doubts = new Map<Operator | undefined, Play[]>();
    this.doubts.set(origin, doubts);
    for (const { before: play, action: taken } of stepsOf(win)) {
      for (const action of play ? walker.model.actionsAt(walker.locationOf(play)) : []) {
        const next = play && action !== taken ? walker.take(play, action) : undefined;
        if (next && this.isOpen(next) && !walker.canGoBack(next)) {
          const operator = this.operatorOf(next);
          if (relaxation.isDead(next.state)) this.note(origin, next);
          else if (!doubts.get(operator)?.push(next)) doubts.set(operator, [next]);
        }
        yield walker.takeWork() + relaxation.takeWork();
      }
    }
  }

  /** Waits until something has run out. The later in a win, the likelier it is that one turn less would have done. */
  *dawdle(origin: number, win: Play): Task {
    const { walker, relaxation } = this.means;
    let searches = 0;
    for (const first of stepsOf(win).slice(0, -1).reverse()) {
      const waits = walker.waitsFrom(first, DAWDLING.turns);
      const isDead = ({ state }: Play): boolean => relaxation.isDead(state);
      const isNews = ({ state, before }: Play): boolean =>
        relaxation.facts.hashOf(state) !== relaxation.facts.hashOf((before as Play).state);
      const fatal = waits.slice(-1).some(isDead) ? waits.filter(isNews).find(isDead) : undefined;
      yield walker.takeWork() + relaxation.takeWork();
      if (fatal && ((yield* this.accuse(origin, fatal)) || ++searches === DAWDLING.searches)) return;
    }
  }

  /** Looks harder at what `along` left in doubt, and leaves the win to run each operator that would kill it. */
  *aside(origin: number, win: Play): Task {
    const steps = stepsOf(win).slice(0, -1);
    const aims: Aim[] = [];
    for (const forms of yield* this.destroyers()) {
      if (!this.isGuilty(forms)) aims.push({ forms, starts: new Set(yield* this.startsFor(forms, steps)) });
    }
    const doubts = [...(this.doubts.get(origin)?.values() ?? [])];
    const grave: Play[][] = [];
    for (const plays of doubts) if (yield* this.losesAFact(plays[0] as Play)) grave.push(plays);
    for (const [round, { states, chance }] of ROUNDS.entries()) {
      for (const aim of states > 0 ? aims : []) yield* this.aimFor(origin, aim, states);
      yield* this.settle(
        origin,
        grave.filter(({ length }) => length > round),
        chance,
      );
      for (const plays of this.suspects.values()) {
        const play = plays.shift();
        if (play && this.isNewDeed(play)) yield* this.confirm(origin, play, WORK.later);
      }
    }
    this.suspects.clear();
    yield* this.settle(
      origin,
      doubts.filter((plays) => !grave.includes(plays)),
      1 / 2,
    );
  }

  /** Gives one play of each list to the pairs. */
  private *settle(origin: number, doubts: readonly (readonly Play[])[], chance: number): Task {
    for (const plays of doubts) {
      const play = plays[Math.floor(chance * (plays.length - 1))] as Play;
      if (this.isNewDeed(play) && (yield* this.judge.isLost(play))) this.note(origin, play);
    }
  }

  /** Does a few things that put the win further off, such as leaving the lamp and locking a door, and looks for what is fatal then. */
  *astray(origin: number, win: Play): Task {
    const random = randomNumbers();
    const pick = <Item>(items: readonly Item[]): Item | undefined => items[Math.floor(random() * items.length)];
    const some = <Item>(items: readonly Item[], count: number): Item[] =>
      items.filter(() => random() * items.length < count);
    const steps = stepsOf(win).slice(0, -1);
    for (let time = 0; time < STRAYING.times; time++) {
      let play = pick(steps);
      for (let deed = 0; play && deed < STRAYING.deeds; deed++) {
        const stops = some(this.means.walker.tourFrom(play), STRAYING.locations);
        const { safe, risky } = yield* this.tryAllAt(origin, stops);
        const choices = some(safe, STRAYING.actions).flatMap((plays) => pick(plays) ?? []);
        const harmful: Play[] = [];
        for (const choice of choices) if (yield* this.isSetback(choice)) harmful.push(choice);
        for (const choice of risky.length > 0 ? harmful : []) yield* this.tryAgainAfter(origin, choice, risky);
        play = pick(random() < STRAYING.harm ? harmful : []) ?? pick(choices);
      }
    }
  }

  /** Tries every action at some stops. Returns, by action, the plays that were not fatal, and those with no way straight back. */
  private *tryAllAt(origin: number, stops: readonly Play[]): Task<{ safe: Play[][]; risky: Play[][] }> {
    const { walker, relaxation } = this.means;
    const [safe, risky] = [new Map<unknown, Play[]>(), new Map<unknown, Play[]>()];
    for (const stop of stops) {
      for (const action of walker.model.actionsAt(walker.locationOf(stop))) {
        const next = walker.take(stop, action);
        if (next?.outcome !== 'turn' || walker.differences(stop.state, next.state) === 0) continue;
        const isRisky = this.isNewDeed(next) && !this.hasWayOut(next);
        if (isRisky && relaxation.isDead(next.state)) {
          if (!(yield* this.confirm(origin, next, WORK.first))) break;
        } else
          for (const lists of isRisky ? [safe, risky] : [safe])
            if (!lists.get(action)?.push(next)) lists.set(action, [next]);
        yield 10 + walker.takeWork() + relaxation.takeWork();
      }
    }
    return { safe: [...safe.values()], risky: [...risky.values()] };
  }

  /** Takes each risky action again after a setback, at the first of its locations that is still in reach. */
  private *tryAgainAfter(origin: number, setback: Play, risky: readonly (readonly Play[])[]): Task {
    const { walker, relaxation } = this.means;
    const stops = new Map(walker.tourFrom(setback).map((stop) => [walker.placeOf(stop), stop]));
    for (const plays of risky) {
      const stop = plays.map(({ before }) => stops.get(walker.placeOf(before as Play))).find(Boolean);
      const next = stop && walker.take(stop, plays[0]?.action);
      if (next && this.isNewDeed(next) && relaxation.isDead(next.state)) yield* this.confirm(origin, next, WORK.first);
      yield walker.takeWork() + relaxation.takeWork();
    }
  }

  /** Whether a play's last action leaves more to be done, but not so much that it cannot be. */
  private *isSetback(play: Play): Task<boolean> {
    const { walker, relaxation } = this.means;
    const [before = Infinity, after = 0] = [play.before as Play, play].map(
      ({ state }) => relaxation.planFor(state)?.steps.filter((step) => walker.isDeed(step)).length,
    );
    yield relaxation.takeWork();
    return after > before;
  }

  private *aimFor(origin: number, { forms, starts }: Aim, most: number): Task {
    const { walker, relaxation } = this.means;
    for (const start of starts) {
      if (this.isGuilty(forms)) return;
      const [from, aim] = start;
      const play = yield* bestFirst(this.means, from, { aim, most });
      const next = typeof play === 'object' ? walker.take(play, aim.action) : undefined;
      if (play !== 'unfinished') starts.delete(start);
      if (next && this.isOpen(next) && relaxation.isDead(next.state)) yield* this.accuse(origin, next);
    }
  }

  /** Tries to confirm a play, and keeps it for later if that is not quickly done. */
  private *accuse(origin: number, play: Play): Task<boolean> {
    const isTrap = yield* this.confirm(origin, play, WORK.first);
    if (!isTrap && !this.suspects.get(play.action)?.push(play)) this.suspects.set(play.action, [play]);
    return isTrap;
  }

  /** Notes a play that ends in a dead state, if a win is found from just before its last action. */
  private *confirm(origin: number, play: Play, work: number): Task<boolean> {
    const win = yield* within(work, this.judge.winFrom((play.before as Play).state));
    if (win) this.note(origin, play);
    return win !== undefined;
  }

  /** Whether something that held before a play's last action can never hold again. */
  private *losesAFact({ before, state }: Play): Task<boolean> {
    const { walker, relaxation } = this.means;
    const [costs, earlier] = [relaxation.costsFrom(state), (before as Play).state];
    yield relaxation.takeWork();
    const isLost = (slot: number): boolean => costs[relaxation.facts.of(slot, earlier[slot] as number)] === Infinity;
    return [walker.model.locationSlot, ...walker.plainSlots].some(isLost);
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
    const { walker, relaxation } = this.means;
    const starts: [Play, Operator, distance: number][] = [];
    // A thing may be needed only from when it is found until a few steps later.
    const isTelling = ({ state, before }: Play, at: number): boolean =>
      at % Math.ceil(plays.length / MOST.states) === 0 ||
      (forms[0] as Operator).sets.some(({ slot }) => !walker.isToured(slot) && state[slot] !== before?.state[slot]);
    for (const play of plays
      .filter(isTelling)
      .slice(0, 2 * MOST.states)
      .reverse()) {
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

  /** Whether play goes on after a play's last action, which is not yet known as a trap there. */
  private isOpen({ outcome, before, action }: Play): boolean {
    return outcome === 'turn' && !this.found.get(action)?.has(this.means.walker.locationOf(before as Play));
  }

  /** An action that is a trap somewhere is no news elsewhere, unless it moves the player. */
  private isNewDeed(play: Play): boolean {
    const { walker } = this.means;
    const isMove = walker.locationOf(play) !== walker.locationOf(play.before as Play);
    return this.isOpen(play) && (isMove || !this.found.has(play.action));
  }

  /** Whether the operators show that a play's last action can be taken straight back. */
  private hasWayOut({ before, state }: Play): boolean {
    const { model } = this.means.walker;
    const earlier = (before as Play).state;
    const [slot, other] = changedSlots(earlier, state).filter((each) => !model.isFigure?.(each));
    const ways = slot === undefined || other !== undefined ? [] : this.waysOut.get(`${slot}=${state[slot]}`);
    return ways?.some((way) => way.sets[0]?.value === earlier[slot as number] && admits(way, state)) ?? false;
  }

  private operatorOf({ before, action }: Play): Operator | undefined {
    const operators = this.means.relaxation.operators.byAction.get(action);
    return operators?.find((operator) => admits(operator, (before as Play).state));
  }

  private note(origin: number, play: Play): void {
    const { action } = play;
    const [location, operator] = [this.means.walker.locationOf(play.before as Play), this.operatorOf(play)];
    this.found.set(action, (this.found.get(action) ?? new Set<number>()).add(location));
    if (operator) this.guilty.add(operator);
    this.traps.push({ location, action, replay: () => ({ origin, actions: actionsOf(play) }) });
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
