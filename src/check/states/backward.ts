/** Walks a game's graph against its moves, to learn from which states a win is left and how far off it is. */
import type { StateGraph } from './graph.js';

/** No win is left. */
export const DOOMED = 0;
/** No win is known, but a state that was never visited can be reached. */
export const UNKNOWN = -1;

/** For each state: the fewest commands that win, or `DOOMED`, or `UNKNOWN`. */
export function distancesToWin(graph: StateGraph): Int32Array {
  const { firstSource, sources } = reverseMoves(graph);
  const distances = new Int32Array(graph.size).fill(DOOMED);
  const queue = new Int32Array(graph.size);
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

  for (let index = 0; index < graph.lastSteps.length; index++) reach(graph.lastSteps.at(index), 1);
  spread();
  for (let state = graph.visited; state < graph.size; state++) reach(state, UNKNOWN);
  spread();
  return distances;
}

/** The moves into state `s` come from `sources`, from `firstSource[s]` up to `firstSource[s + 1]`. */
function reverseMoves({ size, visited, targets, firstMove }: StateGraph): {
  firstSource: Int32Array;
  sources: Int32Array;
} {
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
