/** Types a search's plays into the parser and runs them, so that no report shows a command on trust. */

import type { Action, Game } from '../engine/game.js';
import { wordsFor } from '../engine/spelling.js';
import { step } from '../engine/step.js';
import { arrayStore, type Outcome, ROOM_SLOT, type Tracer } from '../engine/store.js';
import type { StateVector } from '../proof/model.js';
import type { Room } from '../world/world.js';
import { plain, withRolls } from './luck/rolls.js';
import type { Trace } from './search.js';
import type { Proof } from './searcher.js';

/** What one action led to. */
export interface Played {
  readonly state: StateVector;
  readonly outcome: Outcome;
}

/** Plays one action on a copy of a state. */
export function playOne(game: Game, from: StateVector, action: Action, tracer?: Tracer): Played {
  const state = [...from];
  return { state, outcome: step(game, arrayStore(state), action, tracer) };
}

/** The state after the steps of a trace up to `end`, each of which must take a turn and leave the game going on. */
export function stateAfter({ game, origins }: Proof, { origin, actions }: Trace, end?: number): StateVector {
  const state = [...(origins[origin] as StateVector)];
  const store = arrayStore(state);
  for (const action of actions.slice(0, end)) expectOutcome(action, step(game, store, action), 'turn');
  return state;
}

/** A line that the parser reads as the action in this state, if there is one. */
export function wordsIn(game: Game, state: StateVector, action: Action): string | undefined {
  return wordsFor({ game, store: arrayStore(state as number[]) }, plain(action));
}

/** The lines of a play, with its own luck. The parser has read each as its action, and the last has ended as `expected`. */
export function confirmed({ game, origins }: Proof, { origin, actions }: Trace, expected: Outcome): string[] {
  const state = [...(origins[origin] as StateVector)];
  return actions.map((action, at) => {
    const words = wordsIn(game, state, action);
    if (words === undefined) throw new Error(`The proof and the parser disagree: no words give "${action.text}".`);
    expectOutcome(action, step(game, arrayStore(state), action), at === actions.length - 1 ? expected : 'turn');
    return words;
  });
}

/** The room that the player is in. */
export function roomIn(game: Game, state: StateVector): Room {
  return game.world.rooms[state[ROOM_SLOT] as number] as Room;
}

/** The id of the room in which a play starts. */
export function startOf({ game, origins }: Proof, { origin }: Pick<Trace, 'origin'>): string {
  return roomIn(game, origins[origin] as StateVector).id;
}

/** The same command in another version of a game, if that version understands it. */
export function sameAction({ grammar }: Game, action: Action): Action | undefined {
  const same =
    action.choices.length === 0
      ? grammar.actionFor(action.terms)
      : [...grammar.replies.values()].find(({ text }) => text === action.text);
  return same && withRolls(same, action.luck?.rolls);
}

function expectOutcome(action: Action, outcome: Outcome, expected: Outcome): void {
  if (outcome === expected) return;
  throw new Error(`The proof and the engine disagree: "${action.text}" gave "${outcome}" and not "${expected}".`);
}
