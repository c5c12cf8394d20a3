/** The states of a model with the moves between them, and the ways through those: from an origin, and to a win. */
import { type Budget, RESULT_BYTES } from '../budget.js';
import { IntList } from '../collections.js';
import { NO_ROLLS, rolled, waysOf } from '../luck.js';
import type { Model, Outcome, SlotModel, StateVector, Trace } from '../model.js';
import { LOST, Odds, WON } from './odds.js';
import { type StateSpace, spaceFor } from './space.js';

/** What a state and a move cost, with the spare capacity of the lists and the backward pass's share. */
const BYTES = { state: 48, move: 10 };

/** The work of looking at one state or move that is already stored. */
export const LOOK = 1 / 16;

/** In place of a distance: no win is left. */
export const DOOMED = 0;
/** In place of a distance: no win is known, but a state that was never visited can be reached. */
export const UNKNOWN = -1;

const NO_PARENT = -1;

/** The state that a turn leads to, which is its own if it changed nothing, or else `WON` or `LOST`. */
export function targetOf(state: number, to: number | Outcome): number {
  if (typeof to === 'number') return to;
  return to === 'won' ? WON : to === 'turn' || to === 'free' ? state : LOST;
}

/** The states found so far, and the moves between them. The way by which each was first met is a shortest one. */
export class StateGraph<State, Action, Mark> {
  readonly space: StateSpace<State, Action, Mark>;
  /** The number of each origin's state, as far as they have been taken in. */
  readonly origins: number[] = [];
  readonly marks = new Set<Mark>();
  firstWin: [state: number, action: Action] | undefined;
  endless: [state: number, action: Action] | undefined;
  /** Kept only for a model with luck. */
  readonly odds: Odds | undefined;
  /** The states below this have had all their actions tried. */
  visited = 0;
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

  /** An action, with the rolls that it has just been taken with. */
  private asRolled(action: Action): Action {
    return rolled(this.slotModel, action, this.space.roller?.rolls ?? NO_ROLLS);
  }

  /** Only a model with slots has luck. */
  get slotModel(): SlotModel<Action, Mark> {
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

  /** Whether some move of a visited state leads to one with no win left. */
  canBeDoomed(state: number, distances: Int32Array): boolean {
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
