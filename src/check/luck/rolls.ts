/** Commands with their luck. The proof's plays say how each die falls, where a real play leaves that to its seed. */
import { type Die, draw } from '../../engine/dice.js';
import type { Action, Game } from '../../engine/game.js';
import { step } from '../../engine/step.js';
import { arrayStore, type Finish } from '../../engine/store.js';
import { type Result, waysOf } from '../../proof/luck.js';
import type { Luck, Roll, StateVector } from '../../proof/model.js';
import { memoised } from '../../world/lists.js';

/** One way in which a turn went. `action` has the rolls that make it go so. */
export interface RolledTurn extends Result {
  readonly action: Action;
  readonly finish?: Finish | undefined;
}

/** A seed, and how many turns have been played with it. */
export interface Fortune {
  readonly seed: number;
  readonly turns: number;
}

/** Whether any die of a game does more than vary its words. */
export const hasLuck = memoised(({ dice }: Game): boolean => dice.some(({ results }) => results.length > 1));

/** A command without its rolls. */
export function plain(action: Action): Action {
  return action.luck?.plain ?? action;
}

const formsOf = memoised((_: Action) => new Map<string, Action>());

/** A command with these rolls in place of its own. */
export function withRolls(action: Action, rolls: readonly Roll[] = []): Action {
  const own = plain(action);
  if (rolls.length === 0) return own;
  const form = formsOf(own).get(String(rolls)) ?? { ...own, luck: { rolls, plain: own } };
  formsOf(own).set(String(rolls), form);
  return form;
}

export const LUCK: Luck<Action> = { plain, withRolls };

/** Every way in which a command can go. */
export function waysIn(game: Game, from: StateVector, action: Action): RolledTurn[] {
  const ways = waysOf<Action>({ luck: LUCK, step: (store, own) => step(game, store, own) }, from, action);
  return ways.map(({ rolls, to }) => ({ ...to, action: withRolls(action, rolls) }));
}

/** Whether some of the ways of a turn win, or are known to leave a win. */
export function leavesAWin(
  found: { canWinFrom(state: StateVector): boolean | null },
  ways: readonly Result[],
): boolean {
  return ways.some(({ outcome, state }) => outcome === 'won' || (outcome === 'turn' && found.canWinFrom(state)));
}

/** Plays a command with the luck that a player has, or without `fortune`, with its own rolls. */
export function playRolled(game: Game, from: StateVector, action: Action, fortune?: Fortune): RolledTurn {
  const state = [...from];
  const own = new Map(action.luck?.rolls);
  const rolls: Roll[] = [];
  const roll = (number: number, [first = 0]: readonly number[]): number => {
    const result = fortune ? resultOf(game.dice[number] as Die, fortune) : (own.get(number) ?? first);
    rolls.push([number, result]);
    return result;
  };
  let finish: Finish | undefined;
  const outcome = step(game, { ...arrayStore(state), roll }, plain(action), { ended: (by) => (finish = by) });
  return { state, outcome, finish, action: withRolls(action, rolls) };
}

/** The turns of a play, each with its own rolls. */
export function playAll(game: Game, from: StateVector, actions: readonly Action[]): RolledTurn[] {
  const turns: RolledTurn[] = [];
  for (const action of actions) turns.push(playRolled(game, turns.at(-1)?.state ?? from, action));
  return turns;
}

/** Which of its `results` a die has in a real turn. */
export function resultOf(die: Die, { seed, turns }: Fortune): number {
  const branch = draw(die, seed, turns);
  return die.results.includes(branch) ? branch : (die.results[0] as number);
}
