/**
 * The state-by-state search. It visits every state that can be reached, breadth first, and then goes
 * back from the wins: any state that it then misses is doomed. Its traces are the shortest there are,
 * but each independent choice doubles its work, so it suits small models only.
 */
import { Budget, OutOf } from '../budget.js';
import { type Gamble, type Model, type SearchOptions, type SearchResult, type Trap, unknownResults } from '../model.js';
import { DOOMED, StateGraph, UNKNOWN } from './graph.js';
import { Losses } from './losses.js';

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
    budget.stage(() => new Losses(graph, distances, budget).findTraps(traps, gambles));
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
        risks: () => budget.ifAffordable(() => new Losses(graph, distances, budget).risks()),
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
