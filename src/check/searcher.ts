/**
 * Runs the searches of one check. The proof itself must be run. Further searches only explain a
 * hole or try a fix, so they are rationed: a large game is not proved fifty times over.
 */

import { known } from '../engine/catalogue.js';
import type { Action } from '../engine/game.js';
import { compileGame, type Game, initialState } from '../engine/game.js';
import type { StateVector } from '../proof/model.js';
import type { World } from '../world/world.js';
import { givenWin } from './given-win.js';
import { Limits, sizeOf } from './limits.js';
import type { CheckOptions } from './report.js';
import { type Exploration, explore, type Remodel, type SearchRequest } from './search.js';

/** A game, and all that can happen in it from some states on. */
export interface Proof {
  readonly game: Game;
  readonly origins: readonly StateVector[];
  readonly found: Exploration;
  /** The seed to try first for a play that takes luck. */
  readonly seed?: number | undefined;
}

/** What a proof may be asked besides. */
export interface Wishes extends Pick<SearchRequest, 'wanted' | 'remodel'> {
  /** Lines that are said to win, and with which seed. */
  readonly seed?: number | undefined;
  readonly walkthrough?: readonly string[] | undefined;
  /** Given all that is known whenever a long search has found more. */
  readonly onFound?: ((proof: Proof) => void) | undefined;
}

/** What a rationed search is for. Each purpose has a ration of its own. */
export type Purpose = 'explaining' | 'blaming' | 'mending' | 'fairness' | 'ending' | 'luck';

/** Work is counted in questions to `shouldStop`, so the same game gets the same report on any machine. */
const RATION = 300;

/** Setting up a search costs about one unit of work for this many rooms, or for this many parts of any kind. */
const ROOMS_PER_UNIT = 20;
const PARTS_PER_UNIT = 100;

/**
 * The state in which a play begins, for each of a game's start rooms. Each is made when it is read:
 * those of 10,000 starts in a game with 10,000 things would take 800 MB.
 */
export function startStates(game: Game): readonly StateVector[] {
  const states: StateVector[] = [];
  for (const start of new Set(game.world.starts)) {
    const room = known(game.catalogue.rooms, start);
    Object.defineProperty(states, states.length, { enumerable: true, get: () => initialState(game, room) });
  }
  return states;
}

/** The searches of one check. */
export class Searcher extends Limits {
  private readonly onProgress: CheckOptions['onProgress'];
  private readonly left: Record<Purpose, number> = {
    explaining: RATION,
    blaming: RATION,
    mending: RATION,
    fairness: RATION,
    ending: RATION,
    luck: RATION,
  };
  /** What the first proof cost, and so what another is likely to. */
  private price: number | undefined;

  constructor(options: CheckOptions) {
    super(options);
    this.onProgress = options.onProgress;
  }

  /** Searches for as long as there is time. The origins are the world's starts, unless others are given. */
  prove(world: World, from?: readonly StateVector[], wishes: Wishes = {}): Proof {
    let work = 0;
    const shouldStop = (): boolean => {
      work++;
      return this.shouldStop();
    };
    const proof = this.search(world, from, shouldStop, wishes);
    if (this.price === undefined) this.size = sizeOf(world);
    this.price ??= work + this.setUpCost(world);
    this.gaveUp ??= proof.found.gaveUp;
    return proof;
  }

  /** Searches a game as if every action, or every one that is `untyped`, had words that give it. */
  proveUntyped(game: Game, origins: readonly StateVector[], untyped = (_: Action) => true): Exploration {
    const found = explore(game, { origins, shouldStop: this.shouldStop, untyped, wanted: 'all' });
    this.gaveUp ??= found.gaveUp;
    return found;
  }

  /** A finished search, or undefined if the ration for `purpose` does not stretch to one. The world is made only if it does. */
  proveIfCheap(purpose: Purpose, makeWorld: () => World, from?: readonly StateVector[]): Proof | undefined {
    if (this.left[purpose] < (this.price ?? 0) || this.shouldStop()) return undefined;
    const world = makeWorld();
    this.left[purpose] -= this.setUpCost(world);
    const proof = this.search(world, from, () => --this.left[purpose] < -RATION || this.shouldStop(), {
      wanted: 'all',
    });
    return proof.found.gaveUp ? undefined : proof;
  }

  /** A search for a win alone, which in a large game costs far less than a proof. It may be unfinished. */
  seekIfCheap(
    purpose: Purpose,
    makeWorld: () => World,
    from?: readonly StateVector[],
    remodel?: Remodel,
  ): Proof | undefined {
    if (this.left[purpose] <= 0 || this.shouldStop()) return undefined;
    const world = makeWorld();
    this.left[purpose] -= this.setUpCost(world);
    return this.search(world, from, () => --this.left[purpose] < -RATION || this.shouldStop(), {
      wanted: 'win',
      remodel,
    });
  }

  /** Adds enough to a ration for `searches` more proofs of this game. */
  allow(purpose: Purpose, searches: number): void {
    this.left[purpose] += searches * (this.price ?? 1);
  }

  private setUpCost({ rooms }: World): number {
    return Math.max(rooms.length / ROOMS_PER_UNIT, Math.floor(this.size / PARTS_PER_UNIT));
  }

  private search(
    world: World,
    from: readonly StateVector[] | undefined,
    shouldStop: () => boolean,
    wishes: Wishes,
  ): Proof {
    const game = compileGame(world);
    const origins = from ?? startStates(game);
    const { wanted, remodel, walkthrough, seed, onFound } = wishes;
    const found = explore(game, {
      origins,
      shouldStop,
      wanted,
      remodel,
      onProgress: this.onProgress,
      wins: walkthrough && [givenWin(game, walkthrough, seed)],
      onFound: onFound && ((found) => onFound({ game, origins, found, seed })),
    });
    return { game, origins, found, seed };
  }
}
