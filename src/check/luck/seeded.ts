/** Turns one of the proof's plays, in which the dice fall as it pleases, into commands and a seed that really do it. */
import type { Die } from '../../engine/dice.js';
import { type Outcome, ROOM_SLOT } from '../../engine/store.js';
import type { StateVector } from '../../proof/model.js';
import { memoised } from '../../world/lists.js';
import type { Limits } from '../limits.js';
import { confirmed, startOf } from '../play-out.js';
import type { Exploration, Trace } from '../search.js';
import type { Proof } from '../searcher.js';
import { hasLuck, leavesAWin, plain, playAll, type RolledTurn, resultOf, waysIn } from './rolls.js';
import { type Aim, type Allowance, steer } from './steer.js';

/** What to type, and where. Only a play that rolls dice has a seed. */
export interface Typed {
  readonly start: string;
  readonly commands: string[];
  readonly seed?: number;
}

/** What to type, and the play that this makes. */
export type Seeded = { readonly typed: Typed; readonly play: Trace };

/** So many seeds are tried for one with just the luck that a play has. Most are ruled out by a roll or two. */
const SIFTED_SEEDS = 20_000;

/** Failing that, so many are steered through, each with so many turns of work for each command, and some to spare. */
const STEERING = {
  win: { seeds: 40, perCommand: 500, spare: 10_000 },
  other: { seeds: 8, perCommand: 100, spare: 500 },
};

/** What all the steering for one proof may take: a few seconds' work for its wins, and about two for the rest. */
const allowancesOf = memoised((_: Exploration['origins']) => ({
  win: { turns: 500_000 },
  other: { turns: 150_000 },
  questions: 1500,
}));

/** The questions that a search for a new plan may ask, about a millisecond's work each: for one, and for all of a play's. */
const REPLANNING = { each: 300, all: 2000 };

/** A win that can be typed, if a seed for one is found. With `seed`, no other is tried. */
export function seededWin(proof: Proof, play: Trace, seed?: number): Seeded | undefined {
  return seeded(proof, play, 'won', () => winning(proof.found), seed);
}

/** A play that ends as this one does, if a seed for one is found. */
export function typedPlay(proof: Proof, play: Trace, outcome: Outcome): Typed | undefined {
  return seeded(proof, play, outcome, (before, last) => endingLike(proof, before, last))?.typed;
}

/** The same, as the part of a hole that shows it. It counts against the memory of a check. */
export function replayOf(context: Proof & { readonly searcher: Limits }, play: Trace, outcome: Outcome = 'turn') {
  const typed = typedPlay(context, play, outcome);
  return { start: startOf(context, play), replay: typed && context.searcher.keep(typed.commands), seed: typed?.seed };
}

/** The aim of any win. `shouldStop` ends the making of new plans. */
export function winning(found: Exploration | undefined, shouldStop = (): boolean => false): Aim {
  let left = REPLANNING.all;
  return {
    isMet: (_, { outcome }) => outcome === 'won',
    replan(state) {
      const floor = Math.max(0, left - REPLANNING.each);
      if (!found?.gaveUp && found?.canWinFrom(state) === false) return undefined;
      return found?.winFrom?.(state, () => --left < floor || shouldStop());
    },
  };
}

function seeded(
  proof: Proof,
  play: Trace,
  outcome: Outcome,
  aimOf: (before: StateVector, last: RolledTurn) => Aim,
  onlySeed?: number,
): Seeded | undefined {
  const { game, origins, found } = proof;
  const typed = { start: startOf(proof, play), commands: confirmed(proof, play, outcome) };
  const state = origins[play.origin] as StateVector;
  const played = hasLuck(game) ? playAll(game, state, play.actions) : [];
  const rolls = played.flatMap(
    ({ action }, turns) => action.luck?.rolls.map((roll) => [turns, ...roll] as const) ?? [],
  );
  if (rolls.length === 0) return { typed, play };

  function* seeds(count: number): Generator<number> {
    const first = onlySeed ?? proof.seed;
    if (first !== undefined) yield first;
    for (let seed = 0; seed < count && onlySeed === undefined; seed++) if (seed !== first) yield seed;
  }
  for (const seed of seeds(SIFTED_SEEDS)) {
    if (rolls.every(([turns, die, result]) => resultOf(game.dice[die] as Die, { seed, turns }) === result))
      return { typed: { ...typed, seed }, play };
  }

  const aim = aimOf(played.at(-2)?.state ?? state, played.at(-1) as RolledTurn);
  const purpose = aim.replan ? 'win' : 'other';
  const [{ seeds: count, perCommand, spare }, all] = [STEERING[purpose], allowancesOf(found.origins)[purpose]];
  // One hard replay must leave some for the others.
  const floor = aim.replan ? 0 : 0.6 * all.turns;
  for (const seed of seeds(count)) {
    const share = onlySeed === undefined ? Math.min(all.turns - floor, spare + perCommand * played.length) : all.turns;
    const own: Allowance = { turns: share };
    const lines = share > 0 ? steer(game, { state, seed, turns: 0 }, play.actions, aim, own) : undefined;
    all.turns -= share - own.turns;
    if (!lines) continue;
    const [commands, actions] = [lines.map(({ words }) => words), lines.map(({ action }) => action)];
    return { typed: { ...typed, commands, seed }, play: { ...play, actions } };
  }
  return undefined;
}

/**
 * The aim of a turn like this one: the same command in the same room, with the same end. A win must be left before
 * it, after it and with other luck just where that is so of this one.
 */
function endingLike({ game, found }: Proof, before: StateVector, last: RolledTurn): Aim {
  const isAlike = (from: StateVector, { action, outcome, finish, state }: RolledTurn): boolean =>
    outcome === last.outcome &&
    finish === last.finish &&
    plain(action) === plain(last.action) &&
    from[ROOM_SLOT] === before[ROOM_SLOT] &&
    (outcome !== 'turn' || state[ROOM_SLOT] === last.state[ROOM_SLOT]);
  /** Whether a turn is alike, and gives the same answer to each question. */
  const agreesOn = (...questions: ((from: StateVector, turn: RolledTurn) => unknown)[]): Aim['isMet'] => {
    const answers = questions.map((question) => question(before, last));
    return (from, turn) =>
      isAlike(from, turn) && questions.every((question, at) => question(from, turn) === answers[at]);
  };
  const { gaveUp, guide } = found;
  if (gaveUp && last.outcome !== 'turn') return { isMet: isAlike };
  const canWinFrom = gaveUp ? (state: StateVector) => isWinFound(found, state) : found.canWinFrom;
  const isMet = agreesOn(
    (_, { outcome, state }) => outcome === 'turn' && canWinFrom(state),
    (from) => canWinFrom(from),
    (from, { action }) => leavesAWin({ canWinFrom }, waysIn(game, from, action)),
  );
  if (!gaveUp) return { isMet };
  const seemsMet = agreesOn(
    (_, { state }) => guide?.isDead(state),
    (from) => guide?.isDead(from),
  );
  return {
    seemsMet,
    isMet: (from, turn) => isMet(from, turn) && canWinFrom(from) === true && canWinFrom(turn.state) === false,
  };
}

/** Asks an unfinished proof whether a win is left. That may take a search, for which steering has a ration of its own. */
function isWinFound(found: Exploration, state: StateVector): boolean | null {
  if (found.guide?.isDead(state)) return false;
  const ration = allowancesOf(found.origins);
  const floor = Math.max(0, ration.questions - REPLANNING.each);
  return found.winFrom?.(state, () => --ration.questions < floor) ? true : found.canWinFrom(state);
}
