/**
 * The state-by-state search. It visits every state that can be reached, breadth first, and then goes
 * back from the wins: any state that it then misses is doomed. Its traces are the shortest there are,
 * but each independent choice doubles its work, so it suits small models only.
 */
import { IntList } from '../collections.js';
import type { Model, OriginResult, SearchOptions, SearchResult, Trace, Trap } from '../model.js';
import { type StateSpace, spaceFor } from './space.js';

/** Past either limit, the search gives up for want of memory. */
export interface StateLimits {
  readonly maxStates?: number;
  readonly maxBytes?: number;
}

const MAX_BYTES = 512 * 1024 * 1024;
/** What a state and a move cost, with the spare capacity of the lists and the backward pass's share. */
const BYTES = { state: 48, move: 10 };

/** How many actions are taken between two looks at the limits and the clock: about a millisecond's worth. */
const BATCH = 1200;

/** In place of a distance: no win is left. */
const DOOMED = 0;
/** In place of a distance: no win is known, but a state that was never visited can be reached. */
const UNKNOWN = -1;

const NO_PARENT = -1;

/** Searches any model by visiting its states one by one. */
export function searchStates<State, Action, Mark>(
  model: Model<State, Action, Mark>,
  options: SearchOptions,
  limits: StateLimits = {},
): SearchResult<State, Action, Mark> {
  const graph = new StateGraph(model);
  const gaveUp = graph.visitAll(options, limits);
  options.onProgress?.({ phase: 'proving', states: BigInt(graph.size) });
  const distances = graph.distancesToWin();
  // An unfinished search from several origins may have met one's long way round before its short way.
  const shortest = gaveUp === undefined || graph.origins.length === 1;
  return {
    method: 'states',
    ...(gaveUp && { gaveUp }),
    states: BigInt(graph.size),
    origins: graph.origins.map((origin) => graph.resultFor(origin, distances, shortest)),
    traps: graph.traps(distances),
    marks: graph.marks,
    ...(graph.endless && { endless: graph.traceThrough(...graph.endless) }),
    canWinFrom(state) {
      const distance = distances[graph.space.find(state) ?? graph.size] ?? UNKNOWN;
      return distance === UNKNOWN ? null : distance !== DOOMED;
    },
  };
}

/** The states found so far, and the moves between them. The way by which each was first met is a shortest one. */
class StateGraph<State, Action, Mark> {
  readonly space: StateSpace<State, Action, Mark>;
  /** The number of each origin's state. */
  readonly origins: readonly number[];
  readonly marks = new Set<Mark>();
  endless: [state: number, action: Action] | undefined;
  /** The states below this have had all their actions tried. */
  private visited = 0;
  private readonly parents = new IntList();
  /** The states in which a single action wins. */
  private readonly lastSteps = new IntList();
  /** The moves of state `s` lead to `targets` from `firstMove[s]` up to `firstMove[s + 1]`. */
  private readonly targets = new IntList();
  private readonly firstMove = new IntList();
  private readonly note = (mark: Mark) => this.marks.add(mark);

  constructor(model: Model<State, Action, Mark>) {
    this.space = spaceFor(model);
    this.firstMove.push(0);
    this.origins = model.origins.map((origin) => {
      for (const mark of model.marksOf?.(origin) ?? []) this.marks.add(mark);
      return this.met(this.space.add(origin), NO_PARENT);
    });
  }

  get size(): number {
    return this.parents.length;
  }

  /** Visits states until none is waiting. Returns what ran out, if that happens first. */
  visitAll(options: SearchOptions, { maxStates = Infinity, maxBytes = MAX_BYTES }: StateLimits) {
    for (let work = BATCH; this.visited < this.size; work += this.visitNext()) {
      for (; work >= BATCH; work -= BATCH) {
        if (options.shouldStop()) return 'time';
        const bytes = this.space.bytes + this.size * BYTES.state + this.targets.length * BYTES.move;
        if (this.size > maxStates || bytes > maxBytes) return 'memory';
        options.onProgress?.({ phase: 'exploring', states: BigInt(this.size) });
      }
    }
    return undefined;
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
        for (let move = firstSource[state] as number; move < end; move++) reach(sources[move] as number, further);
      }
    };

    for (let index = 0; index < this.lastSteps.length; index++) reach(this.lastSteps.at(index), 1);
    spread();
    for (let state = this.visited; state < this.size; state++) reach(state, UNKNOWN);
    spread();
    return distances;
  }

  /** Follows the distances down from an origin to a win. */
  resultFor(origin: number, distances: Int32Array, shortest: boolean): OriginResult<Action> {
    const distance = distances[origin] as number;
    if (distance <= DOOMED) return { winnable: distance === UNKNOWN ? null : false, shortest: false };
    const walkthrough: Action[] = [];
    for (let [state, left] = [origin, distance - 1]; left >= 0; left--) {
      const move = this.moveFrom(state, (to) => (left === 0 ? to === 'won' : distances[to as number] === left));
      walkthrough.push(move.action);
      state = move.to as number;
    }
    return { winnable: true, walkthrough, shortest };
  }

  /** States are numbered breadth first, so the first to show a trap has its shortest replay. */
  traps(distances: Int32Array): Trap<Action>[] {
    const traps: Trap<Action>[] = [];
    const seenAt = new Map<number, Set<Action>>();
    for (let state = 0; state < this.visited; state++) {
      if ((distances[state] as number) <= DOOMED || !this.canBeDoomed(state, distances)) continue;
      const { location, actions } = this.space.open(state);
      const seen = seenAt.get(location) ?? new Set();
      seenAt.set(location, seen);
      for (const action of actions) {
        const to = seen.has(action) ? undefined : this.space.take(action);
        if (typeof to !== 'number' || distances[to] !== DOOMED) continue;
        seen.add(action);
        traps.push({ location, action, replay: () => this.traceThrough(state, action) });
      }
    }
    return traps;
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

  /** Tries every action in the next state that is waiting. Returns the work that took. */
  private visitNext(): number {
    const state = this.visited;
    const { actions } = this.space.open(state);
    for (const action of actions) {
      const to = this.space.take(action, this.note);
      if (typeof to === 'number') this.targets.push(this.met(to, state));
      else if (to === 'won') this.lastSteps.push(state);
      else if (to === 'endless') this.endless ??= [state, action];
    }
    this.firstMove.push(this.targets.length);
    this.visited++;
    return (actions.length + 1) * this.space.stepCost;
  }

  private met(state: number, parent: number): number {
    if (state === this.parents.length) this.parents.push(parent);
    return state;
  }

  /** The first move of a visited state that leads where it should. Actions are not kept, so they are taken again. */
  private moveFrom(state: number, isWanted: (to: number | string) => boolean) {
    for (const action of this.space.open(state).actions) {
      const to = this.space.take(action);
      if (isWanted(to)) return { action, to };
    }
    throw new Error('An action did not do what it had done before.');
  }

  private canBeDoomed(state: number, distances: Int32Array): boolean {
    for (let move = this.firstMove.at(state); move < this.firstMove.at(state + 1); move++) {
      if (distances[this.targets.at(move)] === DOOMED) return true;
    }
    return false;
  }

  /** The moves into state `s` come from `sources`, from `firstSource[s]` up to `firstSource[s + 1]`. */
  private reverseMoves(): { firstSource: Int32Array; sources: Int32Array } {
    const { size, visited, targets, firstMove } = this;
    // A counting sort. Each entry first marks where its state's run ends, and moves down as the run fills.
    const firstSource = new Int32Array(size + 1);
    const moves = firstMove.at(visited);
    for (let move = 0; move < moves; move++) (firstSource[targets.at(move)] as number)++;
    for (let state = 1; state <= size; state++) (firstSource[state] as number) += firstSource[state - 1] as number;
    const sources = new Int32Array(moves);
    for (let state = 0; state < visited; state++) {
      for (let move = firstMove.at(state); move < firstMove.at(state + 1); move++) {
        sources[--(firstSource[targets.at(move)] as number)] = state;
      }
    }
    return { firstSource, sources };
  }
}
