import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { play, world } from '../../test/play.js';
import { readGame } from '../read/yaml/read-game.js';
import { historyIn, stepsOf } from '../web/player/place.js';
import { writeGame } from '../write/write-game.js';
import { diceOf, draw } from './dice.js';

const fixture = (name) => readFileSync(new URL(`../../test/fixtures/formats/${name}`, import.meta.url), 'utf8');
const BRIDGE = fixture('game-1-chance.yaml');
const COIN = 'rules: { command: toss, do: { chance: 50, then: { say: H }, else: { say: T } } }';
const tosses = ({ type }, count = 24) => Array.from({ length: count }, () => type('toss')).join('');

test('dice fall as often as they should, and take no notice of other dice, turns or seeds', () => {
  const [chance, twin, oneOf] = diceOf(
    world('everyTurn: { do: [{ chance: 30, then: win }, { chance: 30, then: win }, { oneOf: [win, lose, []] }] }'),
  );
  const pairs = Array.from({ length: 20_000 }, (_, at) => [at % 100, Math.floor(at / 100)]);
  const shareOf = (holds) => pairs.filter(([seed, turn]) => holds(seed, turn)).length / pairs.length;
  const hits = (die, seed, turn) => draw(die, seed, turn) === 0;
  const shares = [
    [0.3, (seed, turn) => hits(chance, seed, turn)],
    [0.09, (seed, turn) => hits(chance, seed, turn) && hits(twin, seed, turn)],
    [0.09, (seed, turn) => hits(chance, seed, turn) && hits(chance, seed, turn + 1)],
    [0.09, (seed, turn) => hits(chance, seed, turn) && hits(chance, seed + 1, turn)],
    ...[0, 1, 2].map((branch) => [1 / 3, (seed, turn) => draw(oneOf, seed, turn) === branch]),
  ];
  for (const [expected, holds] of shares) expect(Math.abs(shareOf(holds) - expected)).toBeLessThan(0.012);
});

test('a seed has the same luck after undo, restart, load and a kept place, and another seed has other luck', () => {
  const first = tosses(play(COIN, { seed: 7 }));
  expect(tosses(play(COIN, { seed: 8 }))).not.toBe(first);

  const game = play(COIN, { seed: 7 });
  game.type('toss; look; toss; toss; undo; xyzzy');
  const [save, steps] = [game.session.save(), JSON.parse(JSON.stringify(stepsOf(game.session)))];
  expect(tosses(game, 22)).toBe(first.slice(2));
  game.type('restart');
  expect(tosses(game)).toBe(first);

  const [loaded, resumed] = [play(COIN, { seed: 8 }), play(COIN, { seed: 8 })];
  loaded.session.load(save);
  resumed.session.resume(historyIn(resumed.session.game, steps).history);
  expect([tosses(loaded, 22), tosses(resumed, 22)]).toEqual([first.slice(2), first.slice(2)]);
});

test('a save from before the game had dice goes on with the seed of the session', () => {
  const game = play(COIN, { seed: 7 });
  game.session.load(play('', { seed: 8 }).session.save());
  expect(tosses(game)).toBe(tosses(play(COIN, { seed: 7 })));
  const damaged = JSON.stringify({ ...JSON.parse(game.session.save()), seed: 'lucky' });
  expect(() => game.session.load(damaged)).toThrow('"seed" is missing or wrong');
});

test('the save with a seed opens, with the luck that it had, and is what is written today', () => {
  const [played, loaded] = [play(BRIDGE, { seed: 2026 }), play(BRIDGE)];
  played.type('fish');
  expect(played.session.save()).toBe(fixture('save-1-seed.json'));
  loaded.session.load(fixture('save-1-seed.json'));
  expect(Array.from({ length: 2 }, () => loaded.type('fish').replace('\n', ' '))).toMatchInlineSnapshot(`
    [
      "Nothing bites. The reeds hiss.",
      "A bite! The reeds hiss.",
    ]
  `);
});

test('a die that is met twice in a turn falls the same way', () => {
  const game = `
    rooms:
      hall: { exits: { north: yard } }
      yard: { enter: { do: { chance: 50, then: { say: H }, else: { say: T } } } }
    everyTurn: { do: { move: { player: yard } } }`;
  const said = [1, 2, 3, 4, 5, 6, 7, 8].map((seed) => play(game, { seed }).type('north'));
  expect(new Set(said)).toEqual(new Set(['H\nH', 'T\nT']));
});

test('a game with dice is written as it was read', () => {
  const plain = (game) => JSON.stringify(game, (key, value) => (/^at$|At$/.test(key) ? undefined : value));
  const odd = world('everyTurn: { do: [{ chance: 5, then: [] }, { chance: 5, else: win }] }');
  for (const game of [readGame(BRIDGE), odd])
    expect(JSON.parse(plain(readGame(writeGame(game))))).toEqual(JSON.parse(plain(game)));
});

test.each([
  ['do: { chance: 100, then: win }', '100 is out of range'],
  ['do: { chance: 30%, then: win }', '"30%" is not a whole number'],
  ['do: { chance: , then: win }', '"chance" has nothing after it'],
  ['do: { chance: 30 }', 'this "chance" has no effects'],
  ['do: { chance: 30, say: Hm. }', '"say" stands beside "chance"'],
  ['do: { chance: 30, if: at hall, then: win }', '"if" stands beside "chance"'],
  ['do: { oneOf: [win] }', '"oneOf" has no entries to choose between'],
  ['chance: 30, say: Hm.', '"chance" is an effect, and not a key of a trigger'],
])('"%s" is refused', (rule, message) => {
  expect(() => world(`everyTurn: { ${rule} }`)).toThrow(message);
});
