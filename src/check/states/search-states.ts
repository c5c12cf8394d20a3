/**
 * The state-by-state search. It visits every state that a play can reach, and then walks back from
 * the wins: any state that the walk misses is a soft lock. Its replays are the shortest there are,
 * but each item that can be left or taken doubles its work, so it suits small games only.
 */
import type { Action, Game } from '../../engine/game.js';
import type { Exploration, OriginResult, PointOfNoReturn, SearchRequest } from '../search.js';
import { DOOMED, distancesToWin, UNKNOWN } from './backward.js';
import { type Move, StateGraph, WON } from './graph.js';

/** Past either limit, the search gives up for want of memory. */
export interface StateLimits {
  readonly maxStates?: number;
  readonly maxBytes?: number;
}

const MAX_BYTES = 512 * 1024 * 1024;

/** How many steps are played between two looks at the limits and the clock: about a millisecond's worth. */
const BATCH = 1200;

/** A `Search` that visits states one by one. */
export function searchStates(game: Game, request: SearchRequest, limits: StateLimits = {}): Exploration {
  const graph = new StateGraph(game, request.origins);
  const gaveUp = visitAll(graph, request, limits);
  request.onProgress?.({ phase: 'proving', states: BigInt(graph.size) });
  const distances = distancesToWin(graph);
  // An unfinished search from several origins may have met one's long way round before its short way.
  const shortest = gaveUp === undefined || graph.origins.length === 1;
  return {
    method: 'states',
    ...(gaveUp && { gaveUp }),
    states: BigInt(graph.size),
    origins: graph.origins.map((origin) => resultFor(graph, distances, origin, shortest)),
    pointsOfNoReturn: pointsOfNoReturn(graph, distances),
    roomsEntered: graph.roomsEntered,
    thingsGained: graph.thingsGained,
    rulesRun: graph.rulesRun,
    ...(graph.endless && { endless: graph.endless }),
    canWinFrom(state) {
      const distance = distances[graph.find(state) ?? graph.size] ?? UNKNOWN;
      return distance === UNKNOWN ? null : distance !== DOOMED;
    },
  };
}

function visitAll(graph: StateGraph, request: SearchRequest, limits: StateLimits): Exploration['gaveUp'] {
  const { maxStates = Infinity, maxBytes = MAX_BYTES } = limits;
  for (let work = BATCH; graph.visited < graph.size; work += graph.visitNext()) {
    for (; work >= BATCH; work -= BATCH) {
      if (request.shouldStop()) return 'time';
      if (graph.size > maxStates || graph.bytes > maxBytes) return 'memory';
      request.onProgress?.({ phase: 'exploring', states: BigInt(graph.size) });
    }
  }
  return undefined;
}

function resultFor(graph: StateGraph, distances: Int32Array, origin: number, shortest: boolean): OriginResult {
  if (distances[origin] === UNKNOWN) return { winnable: null, shortest: false };
  if (distances[origin] === DOOMED) return { winnable: false, shortest: false };
  const walkthrough: Action[] = [];
  for (let state = origin; state !== WON; ) {
    const left = (distances[state] as number) - 1;
    const move = graph.movesFrom(state).find(({ to }) => (left === 0 ? to === WON : distances[to] === left)) as Move;
    walkthrough.push(move.action);
    state = move.to;
  }
  return { winnable: true, walkthrough, shortest };
}

/** States are numbered breadth first, so the first to show a point of no return has its shortest replay. */
function pointsOfNoReturn(graph: StateGraph, distances: Int32Array): PointOfNoReturn[] {
  const points: PointOfNoReturn[] = [];
  const seenIn = new Map<number, Set<Action>>();
  for (let state = 0; state < graph.visited; state++) {
    if ((distances[state] as number) <= DOOMED || !canBeDoomed(graph, distances, state)) continue;
    const room = graph.roomOf(state);
    const seen = seenIn.get(room) ?? new Set();
    seenIn.set(room, seen);
    for (const { action, to } of graph.movesFrom(state)) {
      if (distances[to] !== DOOMED || seen.has(action)) continue;
      seen.add(action);
      points.push({ room, action, replay: () => graph.playThrough(state, action) });
    }
  }
  return points;
}

function canBeDoomed({ firstMove, targets }: StateGraph, distances: Int32Array, state: number): boolean {
  for (let move = firstMove.at(state); move < firstMove.at(state + 1); move++) {
    if (distances[targets.at(move)] === DOOMED) return true;
  }
  return false;
}
