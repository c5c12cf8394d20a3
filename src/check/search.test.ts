import { expect, test } from 'vitest';
import { compileGame, initialState } from '../engine/game.js';
import { searchDiagrams } from '../proof/diagrams/search.js';
import { readGame } from '../read/yaml/read-game.js';
import { checkWorld } from './check-world.js';
import { explore } from './search.js';
import { startStates } from './searcher.js';

function search(yaml) {
  const game = compileGame(readGame(`format: 1\ntitle: Test\nstart: hall\n${yaml}`));
  return explore(game, { origins: [initialState(game, 0)], shouldStop: () => false }, searchDiagrams);
}

const texts = (actions) => actions.map(({ text }) => text);
const coins = (count) => Array.from({ length: count }, (_, coin) => `coin${coin}: { in: hall }`).join(', ');

const VAULT = `
rooms:
  hall: { exits: { north: vault, down: cellar } }
  cellar: { exits: { up: hall } }
  vault: { exits: { north: { to: garden, if: has key } } }
  garden: { enter: { do: { win: Free. } } }
items: { key: { in: cellar }, ${coins(100)} }`;

test('it counts states exactly, far past what a number can hold', () => {
  expect(search(VAULT).states).toBe(3n * 2n ** 101n);
});

test('its plays leave out all that they do not need', () => {
  const { origins, pointsOfNoReturn } = search(VAULT);
  expect(texts(origins[0].walkthrough)).toEqual(['go down', 'get key', 'go up', 'go north', 'go north']);
  expect(pointsOfNoReturn.map(({ replay }) => texts(replay().actions))).toEqual([['go north']]);
});

test('gifts and their rewards are kept side by side, however far apart the file lists them', () => {
  const each = (write) => Array.from({ length: 40 }, (_, quest) => write(quest)).join(', ');
  const { states } = search(`
rooms: { hall: {} }
items: { ${each((n) => `gift${n}: { in: hall }`)}, ${each((n) => `reward${n}: {}`)} }
rules: [${each((n) => `{ command: offer gift${n}, if: has gift${n}, do: [{ remove: gift${n} }, { give: reward${n} }] }`)}]`);
  expect(states).toBe(3n ** 40n);
});

test('a tangle inside one region is sifted before it can fill the forest', () => {
  const each = (write) => Array.from({ length: 20 }, (_, lever) => write(lever)).join(', ');
  const { states } = search(`
rooms: { hall: {} }
vars: { ${each((n) => `lever${n}: false`)}, ${each((n) => `bell${n}: false`)} }
rules: [
  ${each((n) => `{ command: pull lever${n}, do: { set: { lever${n}: true } } }`)},
  ${each((n) => `{ command: ring bell${n}, if: lever${n}, do: { set: { bell${n}: true } } }`)} ]`);
  expect(states).toBe(3n ** 20n);
});

test('a win that waits on every turn for 60 things comes with the last of them', () => {
  const { states, origins } = search(`
rooms: { hall: {} }
items: { ${coins(60)}, anvil: { in: hall, fixed: true } }
everyTurn: { if: has all, do: { win: Rich. } }`);
  expect([states, origins[0].walkthrough.length]).toEqual([2n ** 60n - 1n, 60]);
});

test('a fight with figures in the hundreds of millions takes only the values that occur', () => {
  const { states, origins } = search(`
player: { health: 1000000000, attack: 100000000, speed: 1 }
rooms: { hall: {} }
characters: { giant: { in: hall, health: 500000000, attack: 7, speed: 2, defeated: { win: Down. } } }`);
  expect([states, origins[0].walkthrough.length]).toEqual([5n, 5]);
});

test('it notices when a move that it took for a plain walk can end the game', () => {
  const { states, roomsEntered } = search(`
vars: { cursed: false }
rooms: { hall: { exits: { north: study } }, study: { exits: { south: hall } } }
rules: { command: pray, if: at hall, do: { set: { cursed: true } } }
everyTurn: { if: cursed and at study, do: { lose: Struck down. } }`);
  expect([states, roomsEntered.size]).toEqual([3n, 2]);
});

test('thousands of starts are not all made before the clock is first asked', () => {
  const rooms = Array.from({ length: 2000 }, (_, room) => `r${room}`);
  const world = readGame(`format: 1\nstart: [${rooms}]\nrooms: { ${rooms.map((id) => `${id}: {}`)} }`);
  const game = compileGame(world);
  let made = 0;
  const layout = new Proxy(game.layout, {
    get: (target, key) => {
      if (key === 'initial') made++;
      return target[key];
    },
  });
  const { gaveUp } = explore(game, { origins: startStates({ ...game, layout }), shouldStop: () => true });
  expect([gaveUp, made]).toEqual(['time', 1]);
});

test('a proof that is cut short speaks only for the starts that it settled', () => {
  const world = readGame(`format: 1
start: [hall, pit]
rooms: { hall: {}, pit: {} }
vars: { count: { start: 0, max: 1000000 } }
rules:
  - { command: knock, if: at hall, do: { add: { count: 1 } } }
  - { command: leave, if: count = 1000000, do: { win: In. } }`);
  let questions = 0;
  const { gaveUp, summary } = checkWorld(world, { shouldStop: () => ++questions > 20 });
  expect(gaveUp).toBe('time');
  expect(summary).toContain('It cannot be won from at least one of its 2 starts.');
});
