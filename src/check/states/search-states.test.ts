import { expect, test } from 'vitest';
import { compileGame } from '../../engine/game.js';
import { readGame } from '../../read/yaml/read-game.js';
import { startStates } from '../searcher.js';
import { searchStates } from './search-states.js';

/** A hall with some coins in it, and a chute to a cellar that is won in with all of them. */
function search(coins, limits = {}, shouldStop = () => false) {
  const game = compileGame(
    readGame(`format: 1
start: hall
rooms:
  hall: { exits: { down: cellar } }
  cellar: { enter: { if: has all, do: { win: Rich. } } }
items: { ${Array.from({ length: coins }, (_, coin) => `coin${coin}: { in: hall }`)} }`),
  );
  const origins = startStates(game);
  return { origins, found: searchStates(game, { origins, shouldStop }, limits) };
}

const words = (actions) => actions.map(({ text }) => text);

test('it counts every state but the endings', () => {
  expect(search(3).found.states).toBe(2n ** 3n + 2n ** 3n - 1n);
});

test('its walkthrough and its replays are the shortest', () => {
  const { origins, pointsOfNoReturn } = search(2).found;
  expect(words(origins[0].walkthrough)).toEqual(['get coin0', 'get coin1', 'go down']);
  expect(pointsOfNoReturn.map((point) => words(point.replay().actions))).toEqual([['go down']]);
});

test('it knows for each state that it reached whether a win is left', () => {
  const { origins, found } = search(1);
  const [start] = origins;
  expect(found.canWinFrom(start)).toBe(true);
  expect(found.canWinFrom(start.with(0, 1))).toBe(false);
  expect(found.canWinFrom(start.with(1, 1))).toBeNull();
});

test('states that take several words are kept apart', () => {
  const game = compileGame(
    readGame(`format: 1
start: hall
rooms: { hall: {} }
vars: { ${['a', 'b', 'c'].map((id) => `${id}: { start: 999990, min: -1000000, max: 1000000 }`)} }
rules: [${['a', 'b', 'c'].map((id) => `{ command: raise ${id}, do: { add: { ${id}: 1 } } }`)}]`),
  );
  expect(searchStates(game, { origins: startStates(game), shouldStop: () => false }).states).toBe(11n ** 3n);
});

test.each([
  ['memory', { maxStates: 500 }, () => false],
  ['memory', { maxBytes: 20_000 }, () => false],
  ['time', {}, () => true],
])('out of %s, it gives up without guessing', (shortage, limits, shouldStop) => {
  expect(search(20, limits, shouldStop).found).toMatchObject({
    gaveUp: shortage,
    origins: [{ winnable: null }],
    pointsOfNoReturn: [],
  });
});
