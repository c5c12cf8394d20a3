/** The interface behind which both searches stand: what is asked of one, and what it has learnt. */
import type { Action, Game } from '../engine/game.js';
import type { Rule } from '../world/rule.js';

/** Explores every play of a game. It never throws for want of time or memory: it says that it gave up. */
export type Search = (game: Game, request: SearchRequest) => Exploration;

/** What a search is asked to do. */
export interface SearchRequest {
  /** The states to explore from: one for each start room, or the state of a game in progress. */
  readonly origins: readonly (readonly number[])[];
  /** Asked often. Once it returns true, the search gives up with what it has. */
  readonly shouldStop: () => boolean;
  readonly onProgress?: (progress: Progress) => void;
}

/** How far a search has come. */
export interface Progress {
  readonly phase: 'exploring' | 'proving' | 'tracing';
  /** States found so far, if counting them is cheap. */
  readonly states?: bigint;
}

/** All that a search has learnt. When it gave up, everything here is still true, but may be incomplete. */
export interface Exploration {
  readonly method: 'states' | 'diagrams';
  readonly gaveUp?: 'time' | 'memory';
  /** The reachable states in which play goes on. Endings are not counted. */
  readonly states: bigint;
  /** One for each origin, in the same order. */
  readonly origins: readonly OriginResult[];
  /** One for each room and action that can lead from a state with a win left to a state without. */
  readonly pointsOfNoReturn: readonly PointOfNoReturn[];
  /** Indices into `world.rooms`, the origins' own rooms included. */
  readonly roomsEntered: ReadonlySet<number>;
  /** Indices into `world.things` of all that the player ever holds or wears. */
  readonly thingsGained: ReadonlySet<number>;
  readonly rulesRun: ReadonlySet<Rule>;
  /** A play whose last action sets off an endless chain of `enter` rules, if there is one. */
  readonly endless?: Play;
  /** Whether a win is left in a state. Null when the search did not reach it, or gave up before it knew. */
  readonly canWinFrom: (state: readonly number[]) => boolean | null;
}

/** Actions to take from one of the origins. */
export interface Play {
  /** An index into `request.origins`. */
  readonly origin: number;
  readonly actions: readonly Action[];
}

/** Whether a game can be won from one origin, and how. */
export interface OriginResult {
  /** Null when the search gave up before it knew. */
  readonly winnable: boolean | null;
  readonly walkthrough?: readonly Action[];
  /** Whether no walkthrough is shorter. */
  readonly shortest: boolean;
}

/** A command after which the win is gone and play still goes on. */
export interface PointOfNoReturn {
  /** The room in which it is given, as an index into `world.rooms`. */
  readonly room: number;
  readonly action: Action;
  /** A play that ends with it. Tracing one may be slow, so it is done on demand; undefined once time is up. */
  readonly replay: () => Play | undefined;
}
