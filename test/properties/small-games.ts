/** The random games that the property tests share, each with the state-by-state search's answers. */
import type { Dice } from '../../bench/dice.js';
import { type Exploration, explore, type SearchRequest } from '../../src/check/search.js';
import { actionsIn } from '../../src/engine/actions.js';
import { compileGame, type Game, initialState } from '../../src/engine/game.js';
import { step } from '../../src/engine/step.js';
import { arrayStore, ROOM_SLOT } from '../../src/engine/store.js';
import { searchStates as visit } from '../../src/proof/states/search.js';
import { randomWorld } from './random-world.js';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const GAMES = Number(process.env.GAMES ?? 150);

/** The seeds of the games. */
export const SEEDS = Array.from({ length: GAMES }, (_, at) => FIRST_SEED + at);

/** A game with more states than this is skipped, to keep the tests quick. */
const MOST_STATES = 2000;

/** A game, and the truth about it. */
export interface SmallGame {
  readonly seed: number;
  readonly game: Game;
  readonly request: SearchRequest;
  readonly oracle: Exploration;
}

/** A request with no time limit. */
export function requestFor(origins: readonly (readonly number[])[]): SearchRequest {
  return { origins, shouldStop: () => false };
}

/** Explores a game state by state. */
export function searchStates(game: Game, request: SearchRequest): Exploration {
  return explore(game, request, visit);
}

let games: SmallGame[] | undefined;

/** The games, which are made once for all the tests of a file. */
export function smallGames(): readonly SmallGame[] {
  games ??= SEEDS.map((seed): SmallGame => {
    const game = compileGame(randomWorld(seed));
    const request = requestFor(startsOf(game));
    return { seed, game, request, oracle: searchStates(game, { ...request, maxStates: MOST_STATES }) };
  }).filter(({ oracle }) => !oracle.gaveUp);
  return games;
}

/** The state in which a play begins, for each start room. */
export function startsOf(game: Game): number[][] {
  return game.world.starts.map((start) => initialState(game, game.catalogue.rooms.get(start) as number));
}

/** The states of a random play that avoids every ending, from the start onward. */
export function wander(game: Game, dice: Dice, tries: number): number[][] {
  const states = [dice.pick(startsOf(game))];
  for (let tried = 0; tried < tries; tried++) {
    const next = [...(states.at(-1) as number[])];
    const actions = actionsIn(game, next[ROOM_SLOT] as number);
    if (actions.length > 0 && step(game, arrayStore(next), dice.pick(actions)) === 'turn') states.push(next);
  }
  return states;
}

/** The first `most` states of a game, breadth first. */
export function firstStates(game: Game, most: number): number[][] {
  const states = new Map(startsOf(game).map((state) => [state.join(), state]));
  for (const state of states.values()) {
    for (const action of actionsIn(game, state[ROOM_SLOT] as number)) {
      const next = [...state];
      if (states.size < most && step(game, arrayStore(next), action) === 'turn') states.set(next.join(), next);
    }
  }
  return [...states.values()];
}
