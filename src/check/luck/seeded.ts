/** Turns one of the proof's plays, in which the dice fall as it pleases, into commands and a seed that really do it. */
import type { Die } from '../../engine/dice.js';
import type { Action, Game } from '../../engine/game.js';
import { type Outcome, ROOM_SLOT } from '../../engine/store.js';
import type { StateVector } from '../../proof/model.js';
import { confirmed, startOf } from '../play-out.js';
import type { Exploration, Trace } from '../search.js';
import type { Proof } from '../searcher.js';
import { hasLuck, leavesAWin, plain, playRolled, type RolledTurn, resultOf, waysIn } from './rolls.js';
import { type Aim, steer } from './steer.js';

/** What to type, and where. Only a play that rolls dice has a seed. */
export interface Typed {
  readonly start: string;
  readonly commands: string[];
  readonly seed?: number;
}

/** So many seeds are tried for one with just the luck that a play has. Each takes a multiplication or two. */
const SIFTED_SEEDS = 20_000;

/** Failing that, so many are steered through, each with so many turns of work for each command, and some to spare. */
const STEERING = {
  win: { seeds: 40, perCommand: 300, spare: 10_000 },
  other: { seeds: 12, perCommand: 60, spare: 1000 },
};

/** The questions that a search for a new plan may ask, about a millisecond's work each: for one, and for all of a play's. */
const REPLANNING = { each: 300, all: 4000 };

/** How often an unfinished proof is asked whether a win is left, for one replay. */
const MOST_QUESTIONS = 60;

/** A win that can be typed, if a seed for one is found. With `seed`, no other is tried. */
export function typedWin(proof: Proof, play: Trace, seed?: number): Typed | undefined {
  return typedFor(proof, play, 'won', () => winning(proof.found), seed);
}

/** A play that ends as this one does, if a seed for one is found. */
export function typedPlay(proof: Proof, play: Trace, outcome: Outcome): Typed | undefined {
  return typedFor(proof, play, outcome, (before, last) => endingLike(proof, before, last));
}

/** The same, as the part of a hole that shows it. It counts against the memory of a check. */
export function replayOf(
  context: Proof & { searcher: { keep(commands: string[]): string[] } },
  play: Trace,
  outcome: Outcome = 'turn',
) {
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

function typedFor(
  proof: Proof,
  play: Trace,
  outcome: Outcome,
  aimOf: (before: StateVector, last: RolledTurn) => Aim,
  onlySeed?: number,
): Typed | undefined {
  const { game, origins } = proof;
  const typed = { start: startOf(proof, play), commands: confirmed(proof, play, outcome) };
  if (!hasLuck(game)) return typed;
  const state = origins[play.origin] as StateVector;
  const turns = turnsOf(game, state, play.actions);
  const rolls = turns.flatMap(({ action }, turn) => action.luck?.rolls.map((roll) => [turn, ...roll] as const) ?? []);
  if (rolls.length === 0) return typed;

  const seeds = function* (count: number): Generator<number> {
    if ((onlySeed ?? proof.seed) !== undefined) yield (onlySeed ?? proof.seed) as number;
    for (let seed = 0; seed < count && onlySeed === undefined; seed++) yield seed;
  };
  for (const seed of seeds(SIFTED_SEEDS)) {
    const isAsPlanned = rolls.every(
      ([turns, die, result]) => resultOf(game.dice[die] as Die, { seed, turns }) === result,
    );
    if (isAsPlanned) return { ...typed, seed };
  }
  const aim = aimOf(turns.at(-2)?.state ?? state, turns.at(-1) as RolledTurn);
  const { seeds: count, perCommand, spare } = STEERING[aim.replan ? 'win' : 'other'];
  const work = (spare + perCommand * turns.length) * (onlySeed === undefined ? 1 : count);
  for (const seed of seeds(count)) {
    const lines = steer(game, { state, seed, turns: 0 }, play.actions, aim, work);
    if (lines) return { ...typed, commands: lines.map(({ words }) => words), seed };
  }
  return undefined;
}

function turnsOf(game: Game, first: StateVector, actions: readonly Action[]): RolledTurn[] {
  const turns: RolledTurn[] = [];
  for (const action of actions) turns.push(playRolled(game, turns.at(-1)?.state ?? first, action));
  return turns;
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
  const by = (hasWin: (state: StateVector) => boolean | null): Aim['isMet'] => {
    const stakesOf = (from: StateVector, turn: RolledTurn): string =>
      String([
        hasWin(from),
        turn.outcome === 'turn' && hasWin(turn.state),
        leavesAWin({ canWinFrom: hasWin }, waysIn(game, from, turn.action)),
      ]);
    const stakes = stakesOf(before, last);
    return (from, turn) => isAlike(from, turn) && stakesOf(from, turn) === stakes;
  };
  if (!found.gaveUp) return { isMet: by(found.canWinFrom) };
  // After an unfinished proof, each question may cost a search.
  if (last.outcome !== 'turn') return { isMet: isAlike };
  let questions = MOST_QUESTIONS;
  const isMet = by((state) => (questions-- > 0 ? found.canWinFrom(state) : null));
  return {
    isMet: (from, turn) => isMet(from, turn) && questions > 0,
    seemsMet: by((state) => !found.guide?.isDead(state)),
  };
}
