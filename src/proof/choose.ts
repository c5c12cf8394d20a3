/**
 * Chooses between the two searches. Going state by state gives the shortest traces, and is the faster
 * way through one long chain of states. Diagrams are the only way through a model with many independent
 * slots. Which kind a model is shows only by trying, so each gets short tries.
 */
import { searchDiagrams } from './diagrams/search.js';
import { type SearchOptions, type SearchResult, type SlotModel, type StateVector, sizeOf } from './model.js';
import { searchStates } from './states/search.js';

/** Any of the searches, on a model that suits them all. */
export type Search = <A, M>(model: SlotModel<A, M>, options: SearchOptions) => Result<A, M>;

/** What a search of a model with slots has learnt. */
export type Result<Action, Mark> = SearchResult<StateVector, Action, Mark>;

/** A model with no more states than this is searched state by state, for the sake of its replays. */
const SMALL = 50_000;
/** The first glance at a model visits this many states, and as many again for each of its chains. */
const GLANCE = 250;
/** More states than this cannot be visited within the memory allowed. */
const HOPELESS = 4_000_000;

/** What an unfinished visit has found stays in memory while the diagrams run, so it gets less than usual. */
const MOST_BYTES = 256 * 1024 * 1024;

/** Both searches ask `shouldStop` about once a millisecond, in which about this many states can be visited. */
const STATES_PER_QUESTION = 250;
/** How many questions the diagrams may ask before their pace is first judged. A larger model takes longer to learn. */
const FIRST_PATIENCE = { atLeast: 500, perBit: 15 };

/** Searches a model by whichever search suits it. */
export const searchEither: Search = (model, options) => {
  const bits = bitsOfState(model);
  if (2 ** bits <= SMALL) return searchStates(model, options);
  let known = searchStates(model, { ...options, maxStates: GLANCE * (1 + (model.chains ?? 0)) });
  const firstPatience = Math.max(FIRST_PATIENCE.atLeast, FIRST_PATIENCE.perBit * bits);
  // Each round is four times as long as the last, so all those that fail cost less than the one that finishes.
  for (let patience = firstPatience; known.gaveUp === 'memory'; patience *= 4) {
    const { found, fellBehind } = diagramsWhileAhead(model, options, patience);
    if (!found.gaveUp) {
      // A model that turned out to be small is searched again for the shortest traces, if there is time.
      const again = found.states <= SMALL ? searchStates(model, options) : undefined;
      return again && !again.gaveUp ? again : found;
    }
    known = pooled(known, found);
    if (!fellBehind && (found.gaveUp === 'time' || found.states > HOPELESS)) return known;

    const limits = {
      maxBytes: Math.min(MOST_BYTES, options.maxBytes ?? Infinity),
      ...(fellBehind && { maxStates: 2 * patience * STATES_PER_QUESTION }),
    };
    known = pooled(known, searchStates(model, { ...options, ...limits }));
    if (!fellBehind) return known;
  }
  return known;
};

/** If every mix of values could occur, there would be 2 to this power states. */
function bitsOfState(model: SlotModel): number {
  return model.slots.reduce(
    (bits, domain, slot) => bits + (model.isDerived?.(slot) ? 0 : Math.log2(sizeOf(domain))),
    0,
  );
}

/** Runs the diagrams, but once their patience is spent, only while they find states faster than visiting would. */
function diagramsWhileAhead<A, M>(model: SlotModel<A, M>, options: SearchOptions, patience: number) {
  let questions = 0;
  let states = 0;
  let isExplored = false;
  let fellBehind = false;
  const found = searchDiagrams(model, {
    ...options,
    onProgress(progress) {
      states = Math.max(states, Number(progress.states ?? 0));
      isExplored = progress.phase !== 'exploring';
      options.onProgress?.(progress);
    },
    shouldStop() {
      if (options.shouldStop()) return true;
      questions++;
      fellBehind = !isExplored && questions > patience && states < Math.min(HOPELESS, questions * STATES_PER_QUESTION);
      return fellBehind;
    },
  });
  return { found, fellBehind: fellBehind && found.gaveUp === 'time' };
}

/** A later search if it finished, and otherwise all that it and an earlier unfinished one have found between them. */
export function pooled<A, M>(earlier: Result<A, M>, later: Result<A, M>): Result<A, M> {
  if (!later.gaveUp) return later;
  const { method, states } = later.states > earlier.states ? later : earlier;
  const endless = earlier.endless ?? later.endless;
  const known = new Map(earlier.traps.map(({ location }) => [location, new Set<A>()]));
  for (const { location, action } of earlier.traps) known.get(location)?.add(action);
  const newTraps = later.traps.filter(({ location, action }) => !known.get(location)?.has(action));
  return {
    method,
    gaveUp: later.gaveUp,
    states,
    origins: earlier.origins.map((origin, at) => (origin.winnable === null ? (later.origins[at] ?? origin) : origin)),
    traps: [...earlier.traps, ...newTraps],
    gambles: [...new Map([...later.gambles, ...earlier.gambles].map((gamble) => [gamble.die, gamble])).values()],
    marks: new Set([...earlier.marks, ...later.marks]),
    ...(endless && { endless }),
    canWinFrom: (state) => earlier.canWinFrom(state) ?? later.canWinFrom(state),
  };
}
