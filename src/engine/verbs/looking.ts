/** The verbs that only show things. They are free. */
import { type Action, nouns, type Turn, thingAt, type Verb } from '../model.js';
import type { Outcome } from '../store.js';
import { describe, inventoryOf, roomEvent, see, statusOf } from '../view.js';

function look(turn: Turn): Outcome {
  turn.narrator?.tell(roomEvent(turn, true));
  turn.narrator?.tell({ kind: 'status', ...statusOf(turn) });
  return 'free';
}

function inventory(turn: Turn): Outcome {
  turn.narrator?.tell({ kind: 'inventory', inventory: inventoryOf(turn) });
  return 'free';
}

function examine(turn: Turn, action: Action): Outcome {
  const [thing] = nouns(action);
  const { description } = thingAt(turn.game, thing);
  turn.narrator?.tell({ kind: 'examined', thing: see(turn, thing), description: describe(turn, description) });
  return 'free';
}

/** Looking at the room, the inventory or a thing. */
export const LOOKING_VERBS: readonly Verb[] = [
  { pattern: 'look', addsNoMove: true, means: () => true, run: look },
  { pattern: 'inventory', addsNoMove: true, means: () => true, run: inventory },
  { pattern: 'examine _', addsNoMove: true, means: () => true, run: examine },
  // These have no meaning of their own, so a rule's `else` comes first. With no rule, they examine.
  ...['read _', 'look _', 'look in _', 'look inside _', 'look on _', 'search _'].map(
    (pattern): Verb => ({ pattern, means: () => false, run: examine, decline: examine }),
  ),
];
