import { expect, test } from 'vitest';
import { compileGame, initialState } from '../engine/game.js';
import { readGame } from '../read/yaml/read-game.js';
import { explore } from './explore.js';

function run(yaml, shouldStop = () => false) {
  const game = compileGame(readGame(`format: 1\ntitle: Test\nstart: hall\nrooms: { hall: {} }\n${yaml}`));
  const { method, gaveUp, states, origins } = explore(game, { origins: [initialState(game, 0)], shouldStop });
  return { method, gaveUp, states, winnable: origins[0].winnable, shortest: origins[0].shortest };
}

function collecting(count, wanted = 'has all') {
  const coins = Array.from({ length: count }, (_, coin) => `coin${coin}: { in: hall }`);
  return `items: { ${coins.join(', ')} }\nrules: { command: leave, if: ${wanted}, do: { win: Rich. } }`;
}

function counting(most) {
  return `
vars: { count: { start: 0, max: ${most} } }
rules: [{ command: knock, do: { add: { count: 1 } } }, { command: leave, if: count = 3, do: { win: In. } }]`;
}

test('a small game is searched state by state, for its shortest walkthrough', () => {
  expect(run(collecting(5))).toEqual({ method: 'states', states: 32n, winnable: true, shortest: true });
});

test('so is one that only turns out to be small', () => {
  const idle = 'vars: { idle: { start: 0, max: 1000 } }';
  expect(run(`${idle}\n${collecting(12)}`)).toEqual({
    method: 'states',
    states: 4096n,
    winnable: true,
    shortest: true,
  });
});

test('a game with many things to carry is left to the diagrams', () => {
  expect(run(collecting(40))).toEqual({ method: 'diagrams', states: 2n ** 40n, winnable: true, shortest: false });
});

test('one long line of states, on which diagrams are slow, is searched state by state after all', () => {
  expect(run(counting(100_000))).toEqual({ method: 'states', states: 100_001n, winnable: true, shortest: true });
});

test('out of time, it keeps the win that its first glance found', () => {
  let questions = 0;
  expect(run(counting(1_000_000), () => questions++ > 20)).toMatchObject({ gaveUp: 'time', winnable: true });
});
