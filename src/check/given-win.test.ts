import { expect, test } from 'vitest';
import { compileGame } from '../engine/game.js';
import { readGame } from '../read/yaml/read-game.js';
import { solveWorld } from './check-world.js';
import { givenWin } from './given-win.js';

/** The idol takes the player to the vault, and the crown wins. Each has another item beside it. */
const TEMPLE = readGame(`format: 1
start: hall
rooms:
  yard: { exits: { north: hall } }
  hall: { exits: { south: yard, down: { to: pit, oneWay: true } } }
  pit: {}
  vault: { exits: { out: { to: hall, oneWay: true } } }
items: { idol: { in: hall }, coin: { in: hall }, crown: { in: vault }, ring: { in: vault } }
rules:
  - { command: get idol, do: [{ give: idol }, { move: { player: vault } }] }
  - { command: get crown, do: { win: Rich. } }
  - { command: jump, do: { lose: Splat. } }
`);

const WIN = ['get idol', 'get crown'];

const winOf = (walkthrough) => givenWin(compileGame(TEMPLE), walkthrough).actions.map(({ text }) => text);

test.each([
  ['"get all" that a move or the win cuts short', ['get all', 'get all']],
  ['a save that is loaded', ['save', 'down', 'load', ...WIN]],
  ['a named save that is loaded after a death', ['get idol', 'save Vault', 'jump', 'restore vault', 'get crown']],
  ['a restart that is undone', ['get idol', 'restart', 'undo', 'get crown']],
  ['a chain, with a save and a walk in it', ['save. go to yard. go back then take idol and coin', 'grab crown']],
  ['a detour', ['south', 'north', 'wait', ...WIN]],
])('a walkthrough counts with %s', (_, walkthrough) => {
  expect(winOf(walkthrough)).toEqual(WIN);
});

test('a walkthrough that loses is told where, though it slipped earlier', () => {
  expect(() => winOf(['frob', 'jump', ...WIN])).toThrow(
    'command 1, "frob", is not understood; command 2, "jump", loses the game',
  );
  expect(() => winOf(['jump', 'undo'])).toThrow('the game goes on after its last command');
});

test('solve starts where the walkthrough does', () => {
  const solution = solveWorld({ ...TEMPLE, starts: ['yard', 'hall'] }, { walkthrough: WIN });
  expect(solution).toMatchObject({ start: 'hall', commands: WIN });
});
