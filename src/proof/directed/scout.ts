/**
 * Learns what it can of a model that is too large to explore. A win is proved by playing it, and a state is proved
 * dead by the relaxation. So an action that leads from a state with a played win to a dead one is a true trap.
 * A good order for reading: `operators`, `relaxation`, `pairs`, `tour`, `best-first`, `errands`, this file,
 * `traps`, `hunt`, `stray`.
 */
import { RESULT_BYTES, WORK_PER_QUESTION } from '../budget.js';
import {
  type Gamble,
  type Guide,
  type OriginResult,
  type SlotModel,
  type StateVector,
  type Trap,
  unknownResults,
} from '../model.js';
import { bestFirst, type Means } from './best-first.js';
import { findWin } from './errands.js';
import { TrapHunt } from './hunt.js';
import { learnOperators, type Operators, type Task } from './operators.js';
import { type Pairs, pairsFor } from './pairs.js';
import { relax } from './relaxation.js';
import { stray } from './stray.js';
import { actionsOf, type Play, stepsOf, Walker } from './tour.js';
import { TrapBook } from './traps.js';
import { follow, trim } from './trim.js';

/** The memory for one search's states, and for all the wins that are kept. */
const MOST_BYTES = 64 * 1024 * 1024;

/** So many of the latest wins are tried again from a new state, before it is searched from. */
const MOST_REUSED = 3;

/** From each of those it tries to go on at so many steps. The way back to one may take so many states to find. */
const REJOINING = { steps: 8, states: 30 };

/** Runs a task for so many questions to `shouldStop`. Returns its result, if it gets that far. */
export function advance<Result>(
  task: Task<Result>,
  questions: number,
  shouldStop: () => boolean,
): { value: Result } | undefined {
  for (let [left, work] = [questions, 0]; left > 0; ) {
    const next = task.next();
    if (next.done) return next;
    for (work += next.value; work >= WORK_PER_QUESTION; work -= WORK_PER_QUESTION, left--)
      if (shouldStop()) return undefined;
  }
  return undefined;
}

/** All that it holds is true at any moment. */
export class Scout implements Guide<StateVector, unknown> {
  readonly origins: OriginResult<unknown>[];
  readonly traps: Trap<unknown>[] = [];
  readonly gambles: Gamble<unknown>[] = [];
  private means: Means | undefined;
  /** The steps of each win that was played. */
  private readonly wins: (readonly Play[])[] = [];
  private readonly firstWins = new Map<number, Play>();
  /** By the first step of each of those: its origin. */
  private readonly beginnings = new Map<Play, number>();
  /** By state: the win that goes through it, and where. */
  private readonly winning = new Map<string, [steps: readonly Play[], at: number]>();
  private pairs: Pairs | undefined;
  private readonly deadByPairs = new Set<string>();
  private book: TrapBook | undefined;
  private keptBytes = 0;

  constructor(
    private readonly model: SlotModel,
    private readonly maxBytes = MOST_BYTES,
  ) {
    this.origins = unknownResults(model.origins);
  }

  /** What the step can do, once that is learnt. */
  get operators(): Operators | undefined {
    return this.means?.relaxation.operators;
  }

  /** Takes a win that is already known. It counts only if it wins when it is played. */
  adopt(origin: number, actions: readonly unknown[]): void {
    const { model } = this;
    let play: Play = { state: model.origins[origin] as StateVector, outcome: 'turn', cost: 0 };
    for (const action of actions) {
      const { outcome, state } = play.outcome === 'turn' ? model.next(play.state, action) : play;
      if (play.outcome === 'turn' && outcome !== 'free') play = { state, outcome, before: play, action, cost: 0 };
    }
    if (play.outcome === 'won') this.noteWin(origin, play);
  }

  /** Learns the model, and settles its first origin. */
  *findFirstWin(): Task {
    const operators = yield* learnOperators(this.model);
    const relaxation = yield* relax(this.model, operators);
    const maxBytes = Math.min(this.maxBytes, MOST_BYTES);
    const walker = new Walker(this.model, operators);
    this.means = { relaxation, walker, maxBytes, isDeadByPairs: (state) => this.isDeadByPairs(state) };
    yield* this.settle(this.means, 0);
  }

  /** Hunts for traps along the way to each win, and settles the other origins. */
  *findTheRest(): Task {
    const { means } = this;
    if (!means) return;
    const judge = {
      winFrom: (state: StateVector) => this.search(state),
      isLost: (play: Play) => this.isLost(means, play),
    };
    this.book = new TrapBook(means, judge, this.traps, this.gambles, this.beginnings);
    // Starts are mostly much alike, so only the first that is won gets the long hunt.
    let first: TrapHunt | undefined;
    for (const origin of this.origins.keys()) {
      if (origin > 0) yield* this.settle(means, origin);
      const win = this.firstWins.get(origin);
      const hunt = win && new TrapHunt(this.book, win);
      first ??= hunt;
      if (hunt) yield* hunt.along();
    }
    if (first) yield* first.aside();
  }

  /** Hunts at random for traps that are further off. */
  *stray(): Task {
    const [win] = this.firstWins.values();
    if (win && this.book) yield* stray(this.book, win);
  }

  isDead(state: StateVector): boolean {
    return this.deadByPairs.has(this.model.key(state)) || (this.means?.relaxation.isDead(state) ?? false);
  }

  isDeadAfter(earlier: StateVector, state: StateVector, shouldStop: () => boolean): boolean {
    const { means } = this;
    if (!means || this.isDead(state)) return means !== undefined;
    const play: Play = { state, outcome: 'turn', cost: 0, before: { state: earlier, outcome: 'turn', cost: 0 } };
    return !means.walker.canGoBack(play) && advance(this.isLost(means, play), Infinity, shouldStop)?.value === true;
  }

  winFrom(state: StateVector, shouldStop: () => boolean): readonly unknown[] | undefined {
    return advance(this.search(state, true), Infinity, shouldStop)?.value;
  }

  /** The same, but sooner, since the win is not trimmed. */
  anyWinFrom(state: StateVector, shouldStop: () => boolean): readonly unknown[] | undefined {
    return advance(this.search(state), Infinity, shouldStop)?.value;
  }

  /** A win is far quicker to rejoin than the pairs are to work out. */
  private *isLost(means: Means, { state }: Play): Task<boolean> {
    return !(yield* this.rejoin(means, { state, outcome: 'turn', cost: 0 })) && (yield* this.isDeadByPairs(state));
  }

  private *isDeadByPairs(state: StateVector): Task<boolean> {
    const { facts, operators } = (this.means as Means).relaxation;
    this.pairs ??= pairsFor(this.model, facts, operators);
    const isDead = this.pairs !== undefined && (yield* this.pairs.isDead(state));
    if (isDead) this.deadByPairs.add(this.model.key(state));
    return isDead;
  }

  private *search(state: StateVector, isTrimmed = false): Task<readonly unknown[] | undefined> {
    const [steps, at = 0] = this.winning.get(this.model.key(state)) ?? [];
    if (steps) return steps.slice(at + 1).map(({ action }) => action);
    const win = this.means && (yield* this.playToWin(this.means, state, isTrimmed));
    if (win) this.keep(win);
    return win && actionsOf(win);
  }

  private *settle(means: Means, origin: number): Task {
    if (this.firstWins.has(origin)) return;
    const state = this.model.origins[origin] as StateVector;
    const win = this.keptBytes < means.maxBytes && (yield* this.playToWin(means, state, true));
    if (win) this.noteWin(origin, win);
    else if (this.isDead(state)) this.origins[origin] = { winnable: false, shortest: false };
    yield means.relaxation.takeWork();
  }

  private *playToWin(means: Means, state: StateVector, isTrimmed: boolean): Task<Play | undefined> {
    if (this.isDead(state)) return undefined;
    const first: Play = { state, outcome: 'turn', cost: 0 };
    const win = (yield* this.rejoin(means, first)) ?? (yield* findWin(means, first));
    return win && isTrimmed ? yield* trim(means.walker, win) : win;
  }

  /** Walks back to where an earlier win was most like this state, and goes on as that did. */
  private *rejoin(means: Means, first: Play): Task<Play | undefined> {
    const { walker, relaxation } = means;
    const recent = [...new Set([...this.wins.slice(0, 1), ...this.wins.slice(-MOST_REUSED)])].reverse();
    const stops = recent.length > 0 ? walker.tourFrom(first) : [];
    const goOn = (from: readonly Play[], steps: readonly Play[], at: number): Play | undefined => {
      const stop = from.find((each) => walker.placeOf(each) === walker.placeOf(steps[at] as Play));
      const play = stop && follow(walker, stop, steps, at + 1);
      return play?.outcome === 'won' ? play : undefined;
    };
    const nearest = recent.map((steps) => {
      const unlike = steps.slice(0, -1).map(({ state }) => walker.differences(first.state, state));
      const order = [...unlike.keys()].sort((a, b) => (unlike[a] as number) - (unlike[b] as number) || b - a);
      return [steps, order.slice(0, REJOINING.steps)] as const;
    });
    for (const [steps, order] of nearest) {
      for (const at of order) {
        const win = goOn(stops, steps, at);
        if (win) return win;
        yield walker.takeWork();
      }
    }
    // Things must first be put back as they were, as far as they can be.
    for (const [steps, [at = 0]] of nearest) {
      const [costs, { state }] = [relaxation.costsFrom(first.state), steps[at] as Play];
      const facts = walker.plainSlots.map((slot) => relaxation.facts.of(slot, state[slot] as number));
      const aim = facts.filter((fact) => costs[fact] !== Infinity);
      const back = yield* bestFirst(means, first, { aim, most: REJOINING.states });
      const win = typeof back === 'object' && goOn(walker.tourFrom(back), steps, at);
      if (win) return win;
    }
    return undefined;
  }

  private noteWin(origin: number, win: Play): void {
    this.origins[origin] = { winnable: true, walkthrough: actionsOf(win), shortest: false };
    this.firstWins.set(origin, win);
    this.beginnings.set(stepsOf(win)[0] as Play, origin);
    this.keep(win);
  }

  private keep(win: Play): void {
    if (this.keptBytes > MOST_BYTES) return;
    const steps = stepsOf(win);
    this.wins.push(steps);
    for (const [at, { state }] of steps.slice(0, -1).entries()) {
      this.keptBytes += RESULT_BYTES.action + 12 * state.length;
      if (this.keptBytes > MOST_BYTES) return;
      this.winning.set(this.model.key(state), [steps, at]);
    }
  }
}
