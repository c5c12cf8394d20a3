/** Runs a search's plays through the engine, so that no report shows a command on trust. */
import type { Action, Game } from '../engine/game.js';
import { step } from '../engine/step.js';
import { arrayStore, type Outcome, ROOM_SLOT, type Tracer } from '../engine/store.js';
import type { Room } from '../world/world.js';
import type { Play } from './search.js';
import type { Proof, State } from './searcher.js';

/** What one action led to. */
export interface Played {
  readonly state: State;
  readonly outcome: Outcome;
}

/** Plays one action on a copy of a state. */
export function playOne(game: Game, from: State, action: Action, tracer?: Tracer): Played {
  const state = [...from];
  return { state, outcome: step(game, arrayStore(state), action, tracer) };
}

/** The state after some actions, each of which must take a turn and leave the game going on. */
export function stateAfter(game: Game, from: State, actions: readonly Action[]): State {
  const state = [...from];
  const store = arrayStore(state);
  for (const action of actions) expectOutcome(action, step(game, store, action), 'turn');
  return state;
}

/** The words of a play, once the engine has confirmed that it ends as `expected`. */
export function confirmed({ game, origins }: Proof, { origin, actions }: Play, expected: Outcome): string[] {
  const before = stateAfter(game, origins[origin] as State, actions.slice(0, -1));
  const last = actions.at(-1);
  if (last) expectOutcome(last, playOne(game, before, last).outcome, expected);
  return actions.map(({ text }) => text);
}

/** The room that the player is in. */
export function roomIn(game: Game, state: State): Room {
  return game.world.rooms[state[ROOM_SLOT] as number] as Room;
}

/** The id of the room in which a play starts. */
export function startOf({ game, origins }: Proof, { origin }: Pick<Play, 'origin'>): string {
  return roomIn(game, origins[origin] as State).id;
}

/** The same command in another version of a game, if that version understands it. */
export function sameAction({ grammar }: Game, action: Action): Action | undefined {
  if (action.choices.length === 0) return grammar.actionFor(action.terms);
  return [...grammar.replies.values()].find(({ text }) => text === action.text);
}

function expectOutcome(action: Action, outcome: Outcome, expected: Outcome): void {
  if (outcome === expected) return;
  throw new Error(`The proof and the engine disagree: "${action.text}" gave "${outcome}" and not "${expected}".`);
}
