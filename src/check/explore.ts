/**
 * Chooses between the two searches. Going state by state gives the shortest replays, and is the
 * faster way through a game that is one long line of fights. Diagrams are the only way through a
 * game with many things to carry. Which kind a game is shows only by trying, so each gets short tries.
 */
import type { Game } from '../engine/game.js';
import { searchDiagrams } from './diagrams/search.js';
import type { Exploration, Search, SearchRequest } from './search.js';
import { searchStates } from './states/search-states.js';

/** A game with no more states than this is searched state by state, for the sake of its replays. */
const SMALL = 50_000;
/** The first glance at a game visits this many states, and as many again for each monster's fight. */
const GLANCE = 250;
/** More states than this cannot be visited within the memory allowed. */
const HOPELESS = 4_000_000;

/** What an unfinished visit has found stays in memory while the diagrams run, so it gets less than usual. */
const MOST_BYTES = 256 * 1024 * 1024;

/** Both searches ask `shouldStop` about once a millisecond, in which about this many states can be visited. */
const STATES_PER_QUESTION = 250;
/** How many questions the diagrams may ask before their pace is first judged. A larger game takes longer to learn. */
const FIRST_PATIENCE = { atLeast: 500, perBit: 15 };

/** Explores every play of a game, by whichever search suits it. */
export const explore: Search = (game, request) => {
  const bits = bitsOfState(game);
  if (2 ** bits <= SMALL) return searchStates(game, request);
  let known = searchStates(game, request, { maxStates: GLANCE * (1 + game.layout.monsters.size) });
  const firstPatience = Math.max(FIRST_PATIENCE.atLeast, FIRST_PATIENCE.perBit * bits);
  // Each round is four times as long as the last, so all those that fail cost less than the one that finishes.
  for (let patience = firstPatience; known.gaveUp === 'memory'; patience *= 4) {
    const { found, fellBehind } = diagramsWhileAhead(game, request, patience);
    if (!found.gaveUp) return withShortestPlays(game, request, found);
    known = pooled(known, found);
    if (!fellBehind && (found.gaveUp === 'time' || found.states > HOPELESS)) return known;

    const limits = { maxBytes: MOST_BYTES, ...(fellBehind && { maxStates: 2 * patience * STATES_PER_QUESTION }) };
    known = pooled(known, searchStates(game, request, limits));
    if (!fellBehind) return known;
  }
  return known;
};

/** If every mix of values could occur, there would be 2 to this power states. */
function bitsOfState({ slots }: Game): number {
  return slots
    .filter(({ kind }) => kind !== 'tally')
    .reduce((bits, { min, max, values }) => bits + Math.log2(values?.length ?? max - min + 1), 0);
}

/** Runs the diagrams, but once their patience is spent, only while they find states faster than visiting would. */
function diagramsWhileAhead(game: Game, request: SearchRequest, patience: number) {
  let questions = 0;
  let states = 0;
  let isExplored = false;
  let fellBehind = false;
  const found = searchDiagrams(game, {
    origins: request.origins,
    onProgress(progress) {
      states = Math.max(states, Number(progress.states ?? 0));
      isExplored = progress.phase !== 'exploring';
      request.onProgress?.(progress);
    },
    shouldStop() {
      if (request.shouldStop()) return true;
      questions++;
      fellBehind = !isExplored && questions > patience && states < Math.min(HOPELESS, questions * STATES_PER_QUESTION);
      return fellBehind;
    },
  });
  return { found, fellBehind };
}

/** A game that turned out to be small is searched again, state by state, if there is time. */
function withShortestPlays(game: Game, request: SearchRequest, found: Exploration): Exploration {
  const again = found.states <= SMALL ? searchStates(game, request) : undefined;
  return again && !again.gaveUp ? again : found;
}

/** A later search if it finished, and otherwise all that it and an earlier unfinished one have found between them. */
function pooled(earlier: Exploration, later: Exploration): Exploration {
  if (!later.gaveUp) return later;
  const { method, states } = later.states > earlier.states ? later : earlier;
  const endless = earlier.endless ?? later.endless;
  const newPoints = later.pointsOfNoReturn.filter(
    ({ room, action }) => !earlier.pointsOfNoReturn.some((point) => point.room === room && point.action === action),
  );
  return {
    method,
    gaveUp: later.gaveUp,
    states,
    origins: earlier.origins.map((origin, at) => (origin.winnable === null ? (later.origins[at] ?? origin) : origin)),
    pointsOfNoReturn: [...earlier.pointsOfNoReturn, ...newPoints],
    roomsEntered: new Set([...earlier.roomsEntered, ...later.roomsEntered]),
    thingsGained: new Set([...earlier.thingsGained, ...later.thingsGained]),
    rulesRun: new Set([...earlier.rulesRun, ...later.rulesRun]),
    ...(endless && { endless }),
    canWinFrom: (state) => earlier.canWinFrom(state) ?? later.canWinFrom(state),
  };
}
