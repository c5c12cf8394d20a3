/** The page's buttons must reach every state that the proof can: then any game that can be won can be won by tapping. */
import { expect, test } from 'vitest';
import { Dice } from '../../bench/dice.js';
import { actionsIn } from '../../src/engine/actions.js';
import { Session } from '../../src/engine/session.js';
import { ROOM_SLOT } from '../../src/engine/store.js';
import { offersOf } from '../../src/web/player/offers.js';
import { randomWorld } from './random-world.js';

function buttonCommands(session) {
  const { byThing, others } = offersOf(session);
  const { exits, choices } = session.status;
  const numbers = choices.map((_, index) => String(index + 1));
  return [...exits.map((exit) => `go ${exit}`), ...numbers, ...[...byThing.values()].flat(), ...others];
}

/** The states to which the commands lead, each tried from where the session is now. */
function outcomes(session, commands) {
  const before = session.now;
  return commands.flatMap((command) => {
    session.send(command);
    if (session.now === before) return [];
    const outcome = `${session.now.ending} ${session.now.values}`;
    session.send('undo');
    return [outcome];
  });
}

test('every move of the proof has a button, all along random plays of random games', () => {
  let movesCompared = 0;
  for (let seed = 0; seed < 150; seed++) {
    const session = new Session(randomWorld(seed), { seed });
    const dice = new Dice(seed);
    for (let turn = 0; turn < 12 && !session.now.ending; turn++) {
      const buttons = buttonCommands(session);
      const room = session.now.values[ROOM_SLOT];
      // A rule may answer the words of a hidden exit, which still gets no button.
      const isHidden = ({ terms: [, way] }) => session.game.exits[room].has(way) && !session.status.exits.includes(way);
      const moves = actionsIn(session.game, room)
        .filter((action) => !isHidden(action))
        .map(({ text }) => text);
      const byProof = outcomes(session, moves);
      expect(outcomes(session, buttons), `game ${seed}`).toEqual(expect.arrayContaining(byProof));
      movesCompared += byProof.length;
      session.send(dice.pick(buttons));
    }
  }
  expect(movesCompared).toBeGreaterThan(2000);
});
