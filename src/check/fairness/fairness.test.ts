import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readGame } from '../../read/yaml/read-game.js';
import { checkWorld } from '../check-world.js';

const findingsOf = (yaml) => checkWorld(readGame(`format: 1\nstart: hall${yaml}`)).findings;
const codesOf = (yaml) => findingsOf(yaml).map(({ code }) => code);

test.each(['games/cloak.yaml', 'games/dragon.yaml', 'games/timeline.yaml', 'examples/starter.yaml'])(
  '%s is fair',
  (path) => {
    const { findings } = checkWorld(readGame(readFileSync(path, 'utf8')));
    expect(findings.filter(({ code }) => code !== 'dead-rule' && code !== 'soft-lock')).toEqual([]);
  },
);

describe('synonyms', () => {
  const game = (synonyms, description = 'Bare.') => `
rooms: { hall: { description: ${description} } }
items: { kettle: { in: hall } }
synonyms: ${synonyms}
rules: [{ command: zorkle, do: win }]`;

  test('are a clue if they are shown or everyday', () => {
    expect(codesOf(game('{ zorkle: frotz }'))).toEqual(['unclued-command']);
    expect(codesOf(game('{ zorkle: frotz }', 'Try frotz.'))).toEqual([]);
    expect(codesOf(game('{ zorkle: sing }'))).toEqual([]);
  });

  test('for a misspelt word are reported, and no others', () => {
    expect(findingsOf(game('{ zorkle: sing, ketle: pot, nort: fore }'))).toMatchObject([
      { code: 'unknown-word', line: 5, fix: 'write "kettle"' },
      { code: 'unknown-word', line: 5, fix: 'write "north"' },
    ]);
    const fine =
      '{ zorkle: sing, take: nab, all: lot, under: neath, undo: rewind, n: fore, get kettle: brew, then: next }';
    expect(codesOf(game(fine))).toEqual([]);
  });
});

describe('unknown-word', () => {
  const kitchen = (command, description = 'Warm.') => `
rooms: { hall: { description: ${description} } }
items: { kettle: { name: copper kettle, in: hall }, key: { in: hall } }
rules: [{ command: leave, do: win }, { command: ${command}, say: Done. }]`;

  test.each([
    ['polish ketle', 'kettle'],
    ['polish coppre kettle', 'copper'],
    ['polish kye', 'key'],
  ])('%s', (command, meant) => {
    expect(findingsOf(kitchen(command))).toMatchObject([{ code: 'unknown-word', label: `did you mean "${meant}"?` }]);
  });

  test.each([
    ['a word that the game shows', kitchen('polish settle', 'An oak settle.')],
    ['a short word', kitchen('tap keg')],
    ['a misspelling that is there on purpose', kitchen('[polish kettle, polish ketle]')],
    ['a verb', kitchen('settle')],
  ])('is not %s', (_, yaml) => {
    expect(codesOf(yaml)).toEqual([]);
  });
});

describe('same-name', () => {
  const cups = ({ second = 'in: hall', drink = 'do: lose', description = 'Bare.' } = {}) => `
rooms: { hall: { description: ${description}, exits: { up: loft } }, loft: { exits: { down: hall } } }
items: { red_cup: { name: cup, in: hall, fixed: true }, blue_cup: { name: cup, ${second} } }
rules: [{ command: drink red_cup, do: win }, { command: drink blue_cup, ${drink} }]`;

  test.each([['in: hall, fixed: true'], ['in: loft']])('two things that can be at hand together: %s', (second) => {
    expect(findingsOf(cups({ second }))).toMatchObject([
      { code: 'same-name', message: 'red_cup and blue_cup are both called "cup", and act differently' },
    ]);
  });

  test.each([
    ['never meet', { second: 'in: loft, fixed: true' }],
    ['act alike', { second: 'in: hall, fixed: true', drink: 'do: win' }],
    ['are told apart', { description: 'A red cup and a blue cup.' }],
  ])('but not two that %s', (_, options) => {
    expect(codesOf(cups(options))).toEqual([]);
  });

  test.each([
    [false, []],
    [true, ['same-name']],
  ])('bonuses differ to some purpose only if one can be left behind: allowDrop %s', (allowDrop, codes) => {
    const swords = `
allowDrop: ${allowDrop}
player: { health: 5 }
rooms: { hall: {} }
items: { one: { name: sword, in: hall, bonus: { attack: 1 } }, two: { name: sword, in: hall, bonus: { attack: 2 } } }
rules: [{ command: leave, do: win }]`;
    expect(codesOf(swords).filter((code) => code === 'same-name')).toEqual(codes);
  });
});

describe('a command with no clue', () => {
  const cave = ({ hall = 'Bare.', vault = 'Bare.', rules = '' } = {}) => `
rooms: { hall: { description: ${hall} }, vault: { description: ${vault} } }
rules:
  - { command: zamboo, do: { move: { player: vault } } }
  - { command: lift flagstone, if: at vault, do: win }${rules}`;
  const labels = (options) => findingsOf(cave(options)).map(({ code, label }) => `${code} ${label.split(' ').at(-1)}`);

  test('is a note if every win needs it', () => {
    expect(labels({ hall: 'It says ZAMBOO.' })).toEqual(['unclued-command "flagstone"']);
    expect(labels({ hall: 'It says ZAMBOO.', vault: 'Loose flagstones.' })).toEqual([]);
  });

  test('a clue that lies behind the command is none', () => {
    expect(labels({ hall: 'A flagstone.', vault: 'It says ZAMBOO.' })).toEqual(['unclued-command "zamboo"']);
  });

  test('is nothing if there is another way', () => {
    expect(labels({ vault: 'A flagstone.', rules: '\n  - { command: dig, do: { move: { player: vault } } }' })).toEqual(
      [],
    );
  });

  const tomb = (intro, allow = '') => `
intro: ${intro}
rooms: { hall: {} }
items: { coin: { in: player } }
rules:
  - { command: toss coin, do: { remove: coin } }
  - { command: pay, if: has coin, do: win }
  - { command: zamboo, do: reset${allow} }`;

  test('is a warning if nothing else undoes a mistake', () => {
    expect(findingsOf(tomb('Dust.'))).toMatchObject([
      { code: 'secret-rescue', severity: 'warning', line: 9, replay: ['toss coin'] },
    ]);
    expect(findingsOf(tomb('Dust.', ', allow: secret-rescue'))).toMatchObject([{ allowed: true }]);
    expect(codesOf(tomb('Say zamboo to start again.'))).toEqual([]);
  });
});

test('a score that no win has', () => {
  const scored = (most) => `
maxScore: ${most}
rooms: { hall: {} }
rules:
  - { command: dance, once: true, id: danced, do: { score: 2 } }
  - { command: dive, do: [{ score: 9 }, lose] }
  - { command: bow, do: [{ score: 1 }, win] }`;
  expect(findingsOf(scored(5))).toMatchObject([{ code: 'score-unreachable', label: 'the best score in a win is 3' }]);
  expect(codesOf(scored(3))).toEqual([]);
});

test('a command whose usual words an exit takes is a warning, where other words work', () => {
  const findings = findingsOf(`
rooms: { hall: { exits: { open chest: den } }, den: { exits: { out: hall } } }
items: { chest: { in: den, fixed: true, lid: closed, aliases: trunk } }
everyTurn: { if: chest = open, do: win }`);
  expect(findings).toMatchObject([
    { code: 'command-shadowed', severity: 'warning', label: expect.stringContaining('"open trunk"') },
  ]);
});

test.each([
  ['pick berry', 'Berries grow here.'],
  ['search shelf', 'Bare shelves.'],
  ['count knife', 'A rack of knives.'],
  ['tug', 'The rope wants tugging.'],
  ['dial 471', 'A note reads 4-7-1.'],
])('"%s" has a clue in "%s"', (command, description) => {
  const game = (text) =>
    `{ format: 1, start: a, rooms: { a: { description: ${text} } }, rules: { command: ${command}, do: win } }`;
  expect(checkWorld(readGame(game('Bare.'))).findings).toMatchObject([{ code: 'unclued-command' }]);
  expect(checkWorld(readGame(game(description))).findings).toEqual([]);
});
