import { expect, test } from 'vitest';
import { actionsIn } from '../../engine/actions.js';
import { Session } from '../../engine/session.js';
import { readGame } from '../../read/yaml/read-game.js';
import { contextOf } from '../check-world.js';
import { Searcher } from '../searcher.js';
import { survey } from '../survey.js';
import { blameFor } from './blame.js';

const MINE = readGame(`format: 1
start: hall
vars: { fuel: { start: 4, max: 4 } }
rooms: { hall: { exits: { down: seam } }, seam: { dark: true, exits: { up: hall } } }
items: { lamp: { in: player, light: on }, gem: { in: seam } }
rules:
  - { command: leave, if: at hall and has gem, do: win }
  - { command: turn on lamp, if: fuel = 0, say: Dry. }
  - { command: crush gem, do: { remove: gem } }
everyTurn:
  - { if: lamp = on, do: { add: { fuel: -1 } } }
  - { if: lamp = on and fuel = 0, do: { set: { lamp: off } } }
`);

/** The drain that is blamed for a command on the last of the fuel, when no search can tell where a win is left. */
function drainBlamedFor(command) {
  const searcher = new Searcher({ shouldStop: () => true });
  const proof = searcher.prove(MINE);
  const found = { ...proof.found, gaveUp: 'time' as const, canWinFrom: () => null };
  const session = new Session(MINE);
  for (const line of ['down', 'wait', 'wait']) session.send(line);
  const action = actionsIn(proof.game, 1).find(({ text }) => text === command);
  const context = contextOf(searcher, survey(searcher, { ...proof, found }));
  return blameFor(context, session.now.values, action, []).drain?.variable.id;
}

test('with no time left, a lamp that goes out is still blamed on its fuel, and a deed in that turn is not', () => {
  expect(['wait', 'crush gem'].map(drainBlamedFor)).toEqual(['fuel', undefined]);
});
