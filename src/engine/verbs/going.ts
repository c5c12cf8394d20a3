/** Going through an exit. */
import { lastRefusal, rulesIn } from '../../world/rule.js';
import type { Exit } from '../../world/world.js';
import { known } from '../catalogue.js';
import { holds, isHidden, readVariable, whereIs } from '../conditions.js';
import { movePlayer, setVariable } from '../effects.js';
import { type Action, currentRoom, type Turn, thingAt } from '../model.js';
import { type Outcome, ROOM_SLOT } from '../store.js';
import { exitsHere } from '../view.js';
import { did, refuse, refuseWith, type Verb } from './verb.js';

/** `go`, followed by the `nameKey` of an exit. */
export const GO: Verb = { pattern: 'go', run: go };

function go(turn: Turn, action: Action): Outcome {
  const { game, store } = turn;
  const exit = game.exits[store.get(ROOM_SLOT)]?.get(String(action.terms[1]));
  // An exit to a room that is not defined leads nowhere, so that such a game can still be checked.
  const destination = exit && game.catalogue.rooms.get(exit.to);
  if (!exit || destination === undefined) return refuseDirection(turn, action);

  if (isHidden(turn, exit))
    return exit.refusal === undefined ? refuseDirection(turn, action) : refuseWith(turn, exit.refusal, 'way-blocked');
  const guard = guardOf(turn, exit);
  if (guard !== undefined) return refuse(turn, 'way-barred', guard);
  if (!holds(turn, exit.condition)) return refuseWith(turn, exit.refusal, 'way-blocked');
  if (exit.door !== undefined) {
    const door = known(game.catalogue.things, exit.door);
    const state = readVariable(turn, exit.door);
    if (state === 'locked') return refuse(turn, 'locked', door);
    if (state === 'closed') {
      setVariable(turn, exit.door, 'open');
      did(turn, 'open', door);
    }
  }
  movePlayer(turn, destination);
  return 'turn';
}

function guardOf(turn: Turn, { direction }: Exit): number | undefined {
  const room = turn.store.get(ROOM_SLOT);
  return turn.game.guards[room]?.find(
    (guard) => thingAt(turn.game, guard).monster?.bars.includes(direction) && whereIs(turn, guard) === room,
  );
}

function refuseDirection(turn: Turn, { terms, rules }: Action): Outcome {
  if (!turn.narrator) return 'free';
  const word = String(terms[1]);
  const text = lastRefusal(rulesIn(rules, currentRoom(turn).id)) ?? borderText(turn, word);
  if (text !== undefined) return refuseWith(turn, text, 'no-exit');
  turn.narrator.tell({ kind: 'refused', reason: 'no-exit', word, exits: exitsHere(turn) });
  return 'free';
}

/** The grid's `border` text, when the player walks off its edge. */
function borderText({ game, store }: Turn, direction: string): string | undefined {
  const { grid } = game.world;
  const cell = store.get(ROOM_SLOT);
  if (!grid || cell >= grid.width * grid.height) return undefined;
  const [column, row] = [cell % grid.width, Math.floor(cell / grid.width)];
  const isOverEdge =
    (direction === 'north' && row === 0) ||
    (direction === 'south' && row === grid.height - 1) ||
    (direction === 'west' && column === 0) ||
    (direction === 'east' && column === grid.width - 1);
  return isOverEdge ? grid.border : undefined;
}
