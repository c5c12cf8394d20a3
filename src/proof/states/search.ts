/**
 * The state-by-state search. It visits every state that can be reached, breadth first, and then goes
 * back from the wins: any state that it then misses is doomed. Its traces are the shortest there are,
 * but each independent choice doubles its work, so it suits small models only.
 */
import { Budget, OutOf, RESULT_BYTES } from '../budget.js';
import { IntList } from '../collections.js';
import { culpritOf, NO_DIE, NO_ROLLS, rolled, type Way, waysOf } from '../luck.js';
import {
  type Gamble,
  type Model,
  type Outcome,
  type Risks,
  type SearchOptions,
  type SearchResult,
  type SlotModel,
  type StateVector,
  type Trace,
  type Trap,
  unknownResults,
} from '../model.js';
import { LOST, Odds, WON } from './odds.js';
import { type StateSpace, spaceFor } from './space.js';

/** What a state and a move cost, with the spare capacity of the lists and the backward pass's share. */
const BYTES = { state: 48, move: 10 };

/** The work of looking at one state or move that is already stored. */
const LOOK = 1 / 16;

/** In place of a distance: no win is left. */
const DOOMED = 0;
/** In place of a distance: no win is known, but a state that was never visited can be reached. */
const UNKNOWN = -1;

const NO_PARENT = -1;

/** Searches any model by visiting its states one by one. */
export function searchStates<State, Action, Mark>(
  model: Model<State, Action, Mark>,
  { shouldStop, onProgress, maxBytes, maxStates = Infinity }: SearchOptions,
): SearchResult<State, Action, Mark> {
  let isExploring = true;
  const budget = new Budget(() => {
    if (shouldStop()) return true;
    if (isExploring && graph.size > maxStates) throw new OutOf('memory');
    if (isExploring) onProgress?.({ phase: 'exploring', states: BigInt(graph.size) });
    return false;
  }, maxBytes);
  const graph = new StateGraph(model, budget);
  budget.stage(() => graph.visitAll());
  isExploring = false;
  onProgress?.({ phase: 'proving', states: BigInt(graph.size) });

  // An unfinished search from several origins may have met one's long way round before its short way.
  const shortest = !budget.gaveUp || model.origins.length === 1;
  const origins = unknownResults<Action>(model.origins);
  const traps: Trap<Action>[] = [];
  const gambles: Gamble<Action>[] = [];
  const distances = budget.stage(() => graph.distancesToWin());
  if (distances) {
    budget.stage(() => {
      for (const [origin, state] of graph.origins.entries()) {
        if (distances[state] === DOOMED) origins[origin] = { winnable: false, shortest: false };
      }
      for (const [origin, state] of graph.origins.entries()) {
        if ((distances[state] as number) <= DOOMED) continue;
        origins[origin] = { winnable: true, walkthrough: graph.walkthroughFrom(state, distances), shortest };
      }
    });
    budget.stage(() => graph.findTraps(distances, traps, gambles));
  } else {
    const win = budget.stage(() => graph.firstWin && graph.traceThrough(...graph.firstWin));
    if (win) origins[win.origin] = { winnable: true, walkthrough: win.actions, shortest };
  }
  const endless = budget.stage(() => graph.endless && graph.traceThrough(...graph.endless));
  return {
    method: 'states',
    ...(budget.gaveUp && { gaveUp: budget.gaveUp }),
    states: BigInt(graph.size),
    origins,
    traps,
    gambles,
    ...(graph.odds &&
      distances &&
      !budget.gaveUp && {
        risks: () => budget.ifAffordable(() => graph.risks(distances)),
        winFrom: (state) => graph.winFrom(state, distances),
      }),
    marks: graph.marks,
    ...(endless && { endless }),
    canWinFrom(state) {
      const distance = distances?.[graph.space.find(state) ?? graph.size] ?? UNKNOWN;
      return distance === UNKNOWN ? null : distance !== DOOMED;
    },
  };
}

/** The state that a turn leads to, which is its own if it changed nothing, or else `WON` or `LOST`. */
function targetOf(state: number, to: number | Outcome): number {
  if (typeof to === 'number') return to;
  return to === 'won' ? WON : to === 'turn' || to === 'free' ? state : LOST;
}

/** The states found so far, and the moves between them. The way by which each was first met is a shortest one. */
class StateGraph<State, Action, Mark> {
  readonly space: StateSpace<State, Action, Mark>;
  /** The number of each origin's state, as far as they have been taken in. */
  readonly origins: number[] = [];
  readonly marks = new Set<Mark>();
  firstWin: [state: number, action: Action] | undefined;
  endless: [state: number, action: Action] | undefined;
  /** Kept only for a model with luck. */
  readonly odds: Odds | undefined;
  /** The states below this have had all their actions tried. */
  private visited = 0;
  private readonly parents = new IntList();
  /** The states in which a single action wins. */
  private readonly lastSteps = new IntList();
  /** The moves of state `s` lead to `targets` from `firstMove[s]` up to `firstMove[s + 1]`. */
  private readonly targets = new IntList();
  private readonly firstMove = new IntList();
  private readonly note = (mark: Mark) => this.marks.add(mark);

  constructor(
    private readonly model: Model<State, Action, Mark>,
    private readonly budget: Budget,
  ) {
    this.space = spaceFor(model, budget);
    this.firstMove.push(0);
    this.odds = this.space.roller && new Odds(budget);
  }

  get size(): number {
    return this.parents.length;
  }

  /** Takes in the origins, and then tries every action in every state. */
  visitAll(): void {
    for (const [, origin] of this.budget.each(this.model.origins)) {
      for (const mark of this.model.marksOf?.(origin) ?? []) this.marks.add(mark);
      this.origins.push(this.met(this.space.numberOf(origin), NO_PARENT));
    }
    for (; this.visited < this.size; this.visited++) {
      const state = this.visited;
      for (const action of this.space.open(state).actions) {
        do this.visit(state, action);
        while (this.space.roller?.advance());
        this.odds?.endTurn(state);
      }
      this.firstMove.push(this.targets.length);
    }
  }

  private visit(state: number, action: Action): void {
    const to = this.space.take(action, this.note);
    if (typeof to === 'number') {
      this.targets.push(this.met(to, state));
      this.budget.allocate(BYTES.move);
    } else if (to === 'won') {
      this.firstWin ??= [state, this.asRolled(action)];
      this.lastSteps.push(state);
      this.budget.allocate(BYTES.move);
    } else if (to === 'endless') this.endless ??= [state, this.asRolled(action)];
    if (to !== 'free') this.odds?.addOutcome(targetOf(state, to));
  }

  /** For each state: the fewest actions that win, or `DOOMED`, or `UNKNOWN`. */
  distancesToWin(): Int32Array {
    const { firstSource, sources } = this.reverseMoves();
    const distances = new Int32Array(this.size).fill(DOOMED);
    const queue = new Int32Array(this.size);
    let [head, tail] = [0, 0];

    const reach = (state: number, distance: number): void => {
      if (distances[state] !== DOOMED) return;
      distances[state] = distance;
      queue[tail++] = state;
    };
    const spread = (): void => {
      for (; head < tail; head++) {
        const state = queue[head] as number;
        const further = distances[state] === UNKNOWN ? UNKNOWN : (distances[state] as number) + 1;
        const end = firstSource[state + 1] as number;
        this.budget.spend(LOOK * (1 + end - (firstSource[state] as number)));
        for (let move = firstSource[state] as number; move < end; move++) reach(sources[move] as number, further);
      }
    };

    for (let index = 0; index < this.lastSteps.length; index++) reach(this.lastSteps.at(index), 1);
    spread();
    for (let state = this.visited; state < this.size; state++) reach(state, UNKNOWN);
    spread();
    return distances;
  }

  /** Follows the distances down from a state with a win left. */
  walkthroughFrom(from: number, distances: Int32Array): Action[] {
    const distance = distances[from] as number;
    this.budget.allocate(distance * RESULT_BYTES.action);
    const walkthrough: Action[] = [];
    for (let [state, left] = [from, distance - 1]; left >= 0; left--) {
      const move = this.moveFrom(state, (to) => (left === 0 ? to === 'won' : distances[to as number] === left));
      walkthrough.push(move.action);
      state = move.to as number;
    }
    return walkthrough;
  }

  /** The same from any state, for whoever comes long after the search and so cannot draw on its budget. */
  winFrom(from: State, distances: Int32Array): Action[] | undefined {
    const model = this.slotModel;
    const distanceOf = (state: StateVector): number => distances[this.space.find(state as State) ?? -1] ?? DOOMED;
    const walkthrough: Action[] = [];
    let state = from as StateVector;
    for (let left = distanceOf(state) - 1; left >= 0; left--) {
      for (const action of model.actions(state)) {
        const way = waysOf(model, state, action).find(({ to }) =>
          left === 0 ? to.outcome === 'won' : to.outcome === 'turn' && distanceOf(to.state) === left,
        );
        if (!way) continue;
        walkthrough.push(rolled(model, action, way.rolls));
        state = way.to.state;
        break;
      }
    }
    return walkthrough.length > 0 ? walkthrough : undefined;
  }

  /** Adds to `traps` and `gambles`. States are numbered breadth first, so the first to show a trap has its shortest replay. */
  findTraps(distances: Int32Array, traps: Trap<Action>[], gambles: Gamble<Action>[]): void {
    const seenAt = new Map<number, Set<Action>>();
    for (let state = 0; state < this.visited; state++) {
      if ((distances[state] as number) <= DOOMED || !this.canBeDoomed(state, distances)) continue;
      const { location, actions } = this.space.open(state);
      const seen = seenAt.get(location) ?? new Set();
      seenAt.set(location, seen);
      for (const action of actions) {
        this.budget.spend(LOOK);
        if (seen.has(action) && !this.odds) continue;
        for (const { die, outcome, replay } of this.lossesOf(state, action, distances)) {
          const isKnown = die === NO_DIE ? seen.has(action) : gambles.some((gamble) => gamble.die === die);
          if (outcome === 'lost' || isKnown) continue;
          this.budget.allocate(RESULT_BYTES.trap);
          if (die === NO_DIE) {
            seen.add(action);
            traps.push({ location, action, replay });
          } else gambles.push({ location, action, replay, die, outcome });
        }
      }
    }
  }

  /** Which gambles cannot be avoided. The search must have been finished. */
  risks(distances: Int32Array): Risks<Action> {
    const { isForced, statesWithForced, neededIn } = (this.odds as Odds).weigh(distances);
    const forcedIn = (state: number): Gamble<Action>[] => {
      const { location, actions } = this.space.open(state);
      return actions.flatMap((action) => {
        const ways = this.waysOf(action);
        const isOne = isForced(
          state,
          ways.map(({ to }) => targetOf(state, to)),
        );
        return isOne ? this.lossesOf(state, action, distances).map((loss) => ({ ...loss, location, action })) : [];
      });
    };
    const forced = new Map<string, Gamble<Action>>();
    for (const gamble of statesWithForced.flatMap(forcedIn)) {
      const key = `${gamble.die} ${gamble.outcome}`;
      if (!forced.has(key)) forced.set(key, gamble);
    }
    const needed = this.origins.map(neededIn).map((state) => (state === undefined ? state : forcedIn(state)[0]?.die));
    return { forced: [...forced.values()], needed };
  }

  /** The ways in which an action takes the win away from the open state, each with what is to blame. */
  private lossesOf(state: number, action: Action, distances: Int32Array) {
    const ways = this.waysOf(action);
    const hasWin = (to: number | Outcome): boolean | null => {
      const target = targetOf(state, to);
      return target < 0 ? target === WON : distances[target] === UNKNOWN ? null : distances[target] !== DOOMED;
    };
    return ways.flatMap(({ rolls, to }) => {
      const die = to === 'lost' || distances[to as number] === DOOMED ? culpritOf(rolls, ways, hasWin) : undefined;
      const replay = () =>
        this.budget.ifAffordable(() => this.traceThrough(state, rolled(this.slotModel, action, rolls)));
      return die === undefined ? [] : [{ die, outcome: to === 'lost' ? to : ('turn' as const), replay }];
    });
  }

  private waysOf(action: Action): Way<number | Outcome>[] {
    const { space } = this;
    const ways: Way<number | Outcome>[] = [];
    do ways.push({ to: space.take(action), rolls: space.roller?.rolls ?? NO_ROLLS });
    while (space.roller?.advance());
    return ways;
  }

  /** An action, with the rolls that it has just been taken with. */
  private asRolled(action: Action): Action {
    return rolled(this.slotModel, action, this.space.roller?.rolls ?? NO_ROLLS);
  }

  /** Only a model with slots has luck. */
  private get slotModel(): SlotModel<Action, Mark> {
    return this.model as unknown as SlotModel<Action, Mark>;
  }

  /** A shortest trace that reaches `state` and then takes `last`. */
  traceThrough(state: number, last: Action): Trace<Action> {
    const actions = [last];
    let reached = state;
    for (; this.parents.at(reached) !== NO_PARENT; reached = this.parents.at(reached)) {
      actions.push(this.moveFrom(this.parents.at(reached), (to) => to === reached).action);
    }
    return { origin: this.origins.indexOf(reached), actions: actions.reverse() };
  }

  private met(state: number, parent: number): number {
    if (state < this.parents.length) return state;
    this.parents.push(parent);
    this.budget.allocate(BYTES.state);
    return state;
  }

  /** The first move of a visited state that leads where it should. Actions are not kept, so they are taken again. */
  private moveFrom(state: number, isWanted: (to: number | string) => boolean) {
    for (const action of this.space.open(state).actions) {
      do {
        const to = this.space.take(action);
        if (isWanted(to)) return { action: this.asRolled(action), to };
      } while (this.space.roller?.advance());
    }
    throw new Error('An action did not do what it had done before.');
  }

  private canBeDoomed(state: number, distances: Int32Array): boolean {
    for (let move = this.firstMove.at(state); move < this.firstMove.at(state + 1); move++) {
      this.budget.spend(LOOK);
      if (distances[this.targets.at(move)] === DOOMED) return true;
    }
    return false;
  }

  /** The moves into state `s` come from `sources`, from `firstSource[s]` up to `firstSource[s + 1]`. */
  private reverseMoves(): { firstSource: Int32Array; sources: Int32Array } {
    const { size, visited, targets, firstMove } = this;
    // A counting sort. Each entry first marks where its state's run ends, and moves down as the run fills.
    const firstSource = new Int32Array(size + 1);
    const eachMove = (visit: (from: number, to: number) => void): void => {
      for (let state = 0; state < visited; state++) {
        const end = firstMove.at(state + 1);
        this.budget.spend(LOOK * (1 + end - firstMove.at(state)));
        for (let move = firstMove.at(state); move < end; move++) visit(state, targets.at(move));
      }
    };
    eachMove((_, to) => (firstSource[to] as number)++);
    for (let state = 1; state <= size; state++) (firstSource[state] as number) += firstSource[state - 1] as number;
    const sources = new Int32Array(firstMove.at(visited));
    eachMove((from, to) => {
      sources[--(firstSource[to] as number)] = from;
    });
    return { firstSource, sources };
  }
}
