/**
 * Runs the exact searches and the scout under one time limit. The scout works in the pauses at which an exact
 * search asks whether to stop, so neither ever starts again. If the exact search finishes, only its answers count.
 */
import { pooled, type Result, searchEither } from './choose.js';
import type { Task } from './directed/operators.js';
import { advance, Scout } from './directed/scout.js';
import { type SearchOptions, type SlotModel, type StateVector, sizeOf, type Trace } from './model.js';
import { type Reduction, reduce } from './reduce.js';

/** What is asked of the searches. */
export interface Request<Action, Mark> extends SearchOptions {
  /** `win`: a large model is searched only until its first origin is settled. `all`: an unfinished result is of no use. */
  readonly wanted?: 'win' | 'all' | undefined;
  /** Plays that are said to win. */
  readonly wins?: readonly Trace<Action>[] | undefined;
  /** Told all that is known whenever the scout has found more. */
  readonly onFound?: ((found: Result<Action, Mark>) => void) | undefined;
}

/**
 * How many questions the exact search has to itself before the scout looks for a win, and before it looks for traps.
 * A loose model, where things can lie in many places, is seldom finished. Small ones never get this far.
 */
const HEAD_START = { forWin: 25, watched: 100, loose: 250, other: 2500, traps: 1000 };
const LOOSE_VALUES = 16;

/** How many questions the scout then gets for each of the exact search's: more while it is likely to find much. */
const SHARE = { eager: 20, even: 1, modest: 1 / 4 };
const EAGER_QUESTIONS = 12_000;

/**
 * With a win in hand and this many questions used, the scout rests until the exact search has had its own number.
 * A proof that takes only seconds would otherwise wait for the whole hunt, and then make it needless.
 */
const REST = { after: 3000, until: 5000 };

/** An exact search that has had this many questions starts again on the reduced model, if there is one. */
const REDUCE_AFTER = 900;

/** A search for a win alone goes on for this many questions in a model that may be small, for its shortest win. */
const MAY_BE_SMALL = { questions: 1500, states: 50_000 };

/** The questions that `canWinFrom` may use: for one state, and in all once time is up. */
const RATION = { each: 250, overtime: 750 };

/** Searches a model in every way that suits it. */
export function searchTogether<A, M>(model: SlotModel<A, M>, request: Request<A, M>): Result<A, M> {
  if (request.wanted === 'all') return searchEither(model, request);
  const together = new Together(model, request);
  return together.withPlanner(together.run());
}

class Together<A, M> {
  private readonly scout: Scout;
  private readonly task: Task;
  private readonly isLoose: boolean;
  private questions = 0;
  private scouted = 0;
  private states = 0n;
  private isExploring = true;
  private isScouting = true;
  private isWinSought = true;
  private isStraying = false;
  private reduction: Reduction<A, M> | undefined;
  private isReduced = false;
  private told = '';
  private overtime = RATION.overtime;

  constructor(
    private readonly model: SlotModel<A, M>,
    private readonly request: Request<A, M>,
  ) {
    this.scout = new Scout(model, request.maxBytes);
    for (const { origin, actions } of request.wins ?? []) this.scout.adopt(origin, actions);
    this.task = this.scouting();
    this.isLoose = model.slots.some(
      (domain, slot) => slot !== model.locationSlot && !model.isFigure?.(slot) && sizeOf(domain) > LOOSE_VALUES,
    );
  }

  run(): Result<A, M> {
    const { request } = this;
    const options: SearchOptions = {
      ...request,
      shouldStop: () => request.shouldStop() || this.pause(),
      onProgress: (progress) => {
        if (progress.states !== undefined && progress.states > this.states) this.states = progress.states;
        this.isExploring = progress.phase === 'exploring';
        request.onProgress?.(progress);
      },
    };
    let found = searchEither(this.model, options);
    // Out of memory, the exact search leaves its time to the scout, and then to the reduced model.
    const isCutOff = found.gaveUp === 'memory' && request.maxStates === undefined;
    while (isCutOff && this.isScouting && !this.reduction && !this.isEnough() && !request.shouldStop())
      this.scoutFor(SHARE.eager);
    const { reduction } = this;
    if (found.gaveUp && reduction && !this.isEnough() && !request.shouldStop()) {
      this.isReduced = true;
      const merged = searchEither(reduction.model, options);
      // A shorter win may take an action that was left out.
      const reduced = { ...merged, origins: merged.origins.map((origin) => ({ ...origin, shortest: false })) };
      const canWinFrom = (state: StateVector) => reduced.canWinFrom(reduction.standIn(state));
      if (!reduced.gaveUp)
        return { ...reduced, isMerged: true, canWinFrom: (state) => canWinFrom(state) ?? this.canWinFrom(state) };
      found = pooled(found, { ...reduced, canWinFrom });
      while (this.isScouting && !this.isEnough() && !request.shouldStop()) this.scoutFor(SHARE.eager);
    }
    return found.gaveUp ? pooledWithGuide(found, this.known(found.gaveUp)) : found;
  }

  /** Where luck upsets a walkthrough, another is wanted from wherever that has led. Only some searches keep the means. */
  withPlanner(found: Result<A, M>): Result<A, M> {
    if (!this.model.luck) return found;
    const { scout, task } = this;
    const winFrom = (state: StateVector, shouldStop: () => boolean): readonly A[] | undefined => {
      const known = found.winFrom?.(state, shouldStop);
      while (!known && !scout.operators && !shouldStop()) advance(task, 1, shouldStop);
      return known ?? (scout.anyWinFrom(state, shouldStop) as readonly A[] | undefined);
    };
    return { ...found, winFrom };
  }

  private *scouting(): Task {
    const { scout, model } = this;
    const firstWin = scout.findFirstWin();
    let next = firstWin.next();
    for (; !next.done && !scout.operators; next = firstWin.next()) yield next.value;
    // A win is the more urgent, but may never be found.
    for (; !next.done && this.scouted < 2 * REDUCE_AFTER; next = firstWin.next()) yield next.value;
    this.isWinSought = !next.done;
    this.reduction = scout.operators && (yield* reduce(model, scout.operators));
    yield* firstWin;
    this.isWinSought = false;
    yield* scout.findTheRest();
    this.isStraying = true;
    yield* scout.stray();
  }

  /** Gives the scout its turn. Returns whether the exact search should stop. */
  private pause(): boolean {
    const { wanted, onFound } = this.request;
    const forWin = HEAD_START[wanted ? 'forWin' : onFound ? 'watched' : this.isLoose ? 'loose' : 'other'];
    const headStart = this.isWinSought ? forWin : HEAD_START[this.isLoose ? 'traps' : 'other'];
    const isEager =
      this.scouted < EAGER_QUESTIONS && !this.isStraying && (this.isLoose || (this.isWinSought && (wanted || onFound)));
    const share = SHARE[isEager ? 'eager' : this.isLoose ? 'even' : 'modest'];
    const isResting = this.isLoose && !this.isWinSought && this.scouted >= REST.after && this.questions < REST.until;
    const isDue = ++this.questions > headStart && !isResting && (this.questions * share) % 1 === 0;
    if (isDue && this.isScouting && !this.isEnough()) this.scoutFor(Math.ceil(share));
    const isTimeToReduce = this.reduction && !this.isReduced && this.isExploring && this.questions > REDUCE_AFTER;
    return isTimeToReduce || this.isEnough() || this.request.shouldStop();
  }

  private scoutFor(questions: number): void {
    const { scout, request } = this;
    this.scouted += questions;
    this.isScouting = !advance(this.task, questions, request.shouldStop);
    if (!request.onFound) return;
    const settled = scout.origins.filter(({ winnable }) => winnable !== null).length;
    const news = `${settled} ${new Set(scout.traps.map(({ action }) => action)).size}`;
    if (news !== this.told && settled > 0) request.onFound(this.withPlanner(this.known('time')));
    this.told = news;
  }

  private isEnough(): boolean {
    if (this.request.wanted !== 'win' || this.scout.origins[0]?.winnable === null) return false;
    const mayBeSmall = this.states <= MAY_BE_SMALL.states && this.questions < MAY_BE_SMALL.questions;
    return this.isLoose || !mayBeSmall;
  }

  /** What the scout knows. It never looks inside an action, and hands back only those that the model gave it. */
  private known(gaveUp: 'time' | 'memory'): Result<A, M> {
    const { scout, states } = this;
    const found: Result<unknown, M> = {
      method: 'states',
      gaveUp,
      states,
      origins: [...scout.origins],
      traps: [...scout.traps],
      gambles: [...scout.gambles],
      marks: new Set(),
      canWinFrom: (state) => this.canWinFrom(state),
      ...(scout.operators && { guide: scout }),
    };
    return found as Result<A, M>;
  }

  private canWinFrom(state: StateVector): boolean | null {
    if (this.scout.isDead(state)) return false;
    let left = RATION.each;
    const isSpent = (): boolean => --left < 0 || (this.request.shouldStop() && --this.overtime < 0);
    return this.scout.anyWinFrom(state, isSpent) ? true : null;
  }
}

/** The exact search's answers come first, since they take no work. */
function pooledWithGuide<A, M>(exact: Result<A, M>, scouted: Result<A, M>): Result<A, M> {
  const { guide } = scouted;
  return { ...pooled(exact, { ...scouted, states: exact.states }), ...(guide && { guide }) };
}
