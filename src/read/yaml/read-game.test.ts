import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { bundled, world } from '../../../test/play.js';
import { conditionText } from '../../world/condition.js';
import { InputError } from '../../world/source.js';
import { readGame } from './read-game.js';
import { GAME_SCHEMA, SHAPES } from './schema.js';

const fixture = (name) => readFileSync(new URL(`../../../test/fixtures/formats/${name}`, import.meta.url), 'utf8');
const EVERY_KEY = fixture('game-1.yaml');
const ADDED_KEYS = fixture('game-1-endings.yaml');

/** Each problem as "line:column message -> remedy". */
function problems(read) {
  try {
    read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.problems.map(({ at, message, remedy }) => `${at?.line}:${at?.column} ${message} -> ${remedy}`);
  }
  return [];
}
const problemsOf = (yaml) => problems(() => world(yaml));
const withoutPlaces = (value) => JSON.stringify(value, (key, each) => (/^at$|At$/.test(key) ? undefined : each));

describe('YAML’s traps', () => {
  const rule = (line) =>
    `vars: { lit: false, coins: { start: 0, max: 3 } }\nrules:\n  - command: x\n    do:\n      - ${line}\n`;

  it.each([
    ['say: Room #3 is dark', 'say: "Room #3 is dark"'],
    ['say: #1 fan', 'say: "#1 fan"'],
    ['{say: Hello, friend}', '{say: "Hello, friend"}'],
    ['say: He says: hi', 'say: "He says: hi"'],
    ['{ say: He says: hi }', '{ say: "He says: hi" }'],
    ['say: {coins} left', 'say: "{coins} left"'],
    ['say: {coins}', 'say: "{coins}"'],
    ['say: [sighs]', 'say: "[sighs]"'],
    ['say: *bang*', 'say: "*bang*"'],
    ['say: !bang', 'say: "!bang"'],
    ['say: &c and so on', 'say: "&c and so on"'],
    ['say: "C:\\quest"', "say: 'C:\\quest'"],
    ['say: @home', 'say: "@home"'],
    ['say: "Hi," he says', `say: '"Hi," he says'`],
    ["say: 'Tis late", `say: "'Tis late"`],
  ])('%s shows the line with quotes, which then reads', (line, mended) => {
    const found = problemsOf(rule(line));
    expect(found).toHaveLength(1);
    expect(found[0]).toMatch(/^5:/);
    expect(found[0]).toContain(`- ${mended}`);
    expect(problemsOf(rule(mended))).toEqual([]);
  });

  it('shows "if: !lit" with quotes, and then reads it as "not"', () => {
    const yaml = (condition) => `vars: { lit: false }\neveryTurn:\n  - if: ${condition}\n    say: Dark.`;
    expect(problemsOf(yaml('!lit'))).toEqual([expect.stringContaining('- if: "!lit"')]);
    expect(conditionText(world(yaml('"!lit"')).everyTurn[0].condition)).toBe('not lit');
  });

  it('keeps what looks like a number or a flag as the text that it is', () => {
    const { rooms } = world('rooms: { hall: { name: 0451 }, 007: { name: 1e3 }, no: { name: true } }');
    expect(rooms.map(({ id, name }) => `${id} ${name}`)).toEqual(['hall 0451', '007 1e3', 'no true']);
  });

  it('takes "# " as a comment, and reads a flow mapping with no space after its colon', () => {
    const { rules } = world(`${rule('say: Room # three')}      - add: {coins:2}`);
    expect(rules[0].effects).toMatchObject([{ text: 'Room' }, { variable: 'coins', amount: 2 }]);
  });

  it('reports tabs once, and goes on to the errors behind them', () => {
    expect(problemsOf('rooms:\n\thall:\n\t\tnmae: Hall')).toEqual([
      expect.stringMatching(/^2:1 .*tab.*1 other line/),
      expect.stringContaining('did you mean "name"?'),
    ]);
  });

  it('works out how wide a tab among spaces was meant to be', () => {
    expect(problemsOf('rooms:\n  hall:\n\tname: Hall\n    dark: true')).toEqual([
      expect.stringContaining('use 4 spaces'),
    ]);
  });

  it('points at the bracket that is never closed', () => {
    expect(problemsOf('rooms:\n  hall:\n    exits: { n: hall\n  yard:')[0]).toMatch(/^3:12 this is never closed/);
  });
});

describe('a wrong game', () => {
  it.each([
    ['start: hal', '1:8 "hal" is not a room -> did you mean "hall"?'],
    ['room: {}', '1:1 "room" is not a key of a game -> did you mean "rooms"?'],
    ['rooms:\n  hall:\n  hall:', '3:3 "hall" is written twice here'],
    ['rooms: { hall: { exits: { n: hall, North: hall } } }', 'two north exits'],
    ['rooms: { hall: , Great Hall: }', 'underscores: great_hall'],
    ['format: 2', 'reads only format 1'],
    ['format: one', 'write "format: 1"'],
    ['vars: { n: 3 }', 'n: { start: 3, min: 0, max: 10 }'],
    ['vars: { n: { start: 9, max: 3 } }', '9 is out of range -> use a whole number from 0 to 3'],
    ['vars: { n: { start: 0, max: 1e99 } }', 'is not a whole number'],
    ['items: { lamp: }\neveryTurn: [{ if: has lamb, say: x }]', '2:23 "lamb" is not an item -> did you mean "lamp"?'],
    ['everyTurn: [{ if: (at hall, say: x }]', 'stops too soon -> write ")"'],
    ['everyTurn: [{ if: has all gems, say: x }]', '"gems" is not the tag of any item'],
    ['everyTurn: [{ if: done dug, say: x }]', 'not the id of a once-only rule'],
    ['everyTurn: [{ once: true, say: x }]', 'needs an id'],
    ['vars: { coins: false }\nintro: You have {coin}', '2:18 "coin" is not a variable -> did you mean "coins"?'],
    ['rules: [{ say: x }]', 'has no "command"'],
    ['rules: [{ command: x }]', 'does nothing'],
    ['rules:\n  - command: jump, leap\n    say: x', 'write [jump, leap] for a list'],
    ['items:\n  lamp:\n    aliases: light, torch', 'write [light, torch] for a list'],
    ['rules: [{ any: [get, drop], say: x }]', '"any" takes one verb'],
    ['items: { lamp: { in: [hall] } }', 'write one text, not a list'],
    ['vars: { lit: { start: no, max: 3 } }', 'has no "min" or "max"'],
    ['vars: { mood: { start: calm, values: [calm], min: 1 } }', 'has no "min" or "max"'],
    ['items: { urn: { fixed: true, tags: art } }\neveryTurn: { if: has all art, do: win }', 'tagged "art" is fixed'],
    ['allow: [unwinnable]', 'not a finding that can be allowed'],
    ['items:\n  box: { in: box, container: true }', '2:14 "box" cannot be inside itself'],
    ['items:\n  box: { in: bag, container: true }\n  bag: { in: box, container: true }', '2:3 "box" is inside itself'],
    ['items:\n  key: { unlocks: gate }', '2:19 "gate" is not a door'],
    ['topics:\n  - { ask: sage, about: x, say: y }', '2:12 "sage" is not a character'],
    ['doors: { gate: }', 'stands in no exit'],
    ['characters: { rat: { health: 1 } }', 'the player has no figures'],
    ['player: { health: 1 }\nvars: { health: false }', 'already a variable'],
    ['rooms:\n  hall: { enter: [{ do: { move: { player: hall } } }] }', 'for ever'],
  ])('%j gets one clear error', (yaml, expected) => {
    expect(problemsOf(yaml)).toEqual([expect.stringContaining(expected)]);
  });

  it('gets all its errors at once, in file order', () => {
    const found = problemsOf('title: A: b\nitems: { cup: { in: hal } }\nintro: *x\nallowDrop: maybe');
    expect(found.map((each) => each.split(':')[0])).toEqual(['1', '2', '3', '4']);
  });

  it('may have an exit to an undefined room, which is left to check', () => {
    expect(world('rooms: { hall: { exits: { n: Nowhere Else } } }').rooms[0].exits[0].to).toBe('Nowhere Else');
  });

  it.each([
    ['', 'the file is empty'],
    ['just some words', 'not a Roomwright game'],
    ['start: hall\nrooms: { hall: }', 'has no "format"'],
  ])('%j is told what it lacks', (text, expected) => {
    expect(problems(() => readGame(text))).toEqual([expect.stringContaining(expected)]);
  });
});

describe('the limits', () => {
  const bomb = [...Array(12).keys()].map((n) => `k${n}: &k${n} [${Array(9).fill(n ? `*k${n - 1}` : 'x')}]`).join('\n');

  it.each([
    ['size', `# ${'x'.repeat(6 * 2 ** 20)}`, 'limit of 5 MB'],
    ['aliases', bomb, 'aliases pass the limit'],
    ['brackets', `title: ${'['.repeat(100_000)}`, 'nested more than 60'],
    ['dashes', `title:\n${'- '.repeat(100_000)}x`, 'nested more than 60'],
    ['indentation', [...Array(70).keys()].map((n) => `${' '.repeat(n)}a:`).join('\n'), 'nested more than 60'],
    ['parentheses', `everyTurn: [{ if: ${'('.repeat(5000)}, say: x }]`, 'nested more than 60'],
    ['grid', 'grid: { width: 9999, height: 9999 }', 'past the limit of 10,000'],
    ['range', 'vars: { n: { start: 0, max: 1000001 } }', 'to 1,000,000'],
  ])('refuse too much: %s', (_, yaml, expected) => {
    expect(problemsOf(yaml)).toEqual([expect.stringContaining(expected)]);
  });

  it('allow aliases, merges, and brackets in text', () => {
    const { things, intro } = world(
      `intro: "${'['.repeat(99)}"\nitems:\n  a1: &gem { in: hall, tags: [gem] }\n  b1: { <<: *gem, in: player }`,
    );
    expect([things[1].tags, things[1].place, intro.length]).toEqual([['gem'], 'player', 99]);
  });
});

describe('a game file', () => {
  it.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['a byte-order mark', (text) => `\ufeff${text}`],
    ['no-break indentation', (text) => text.replace(/^ +/gm, (spaces) => '\u00a0'.repeat(spaces.length))],
    ['a Markdown fence', (text) => `\`\`\`yaml\n${text}\`\`\`\n`],
    ['JSON', (text) => JSON.stringify(parse(text))],
  ])('reads the same with %s', (_, change) => {
    expect(withoutPlaces(readGame(change(bundled('dragon'))))).toBe(withoutPlaces(readGame(bundled('dragon'))));
  });

  it('joins a grid row by row, and lets a room add to its cell', () => {
    const { rooms } = world(
      'start: 0\ngrid: { width: 3, height: 2 }\nrooms: { 4: { name: Pond, exits: { n: 0, down: 5 } } }',
    );
    const exits = rooms.map((room) => room.exits.map(({ direction, to }) => direction[0] + to).join(' '));
    expect(exits).toEqual(['e1 s3', 'e2 s4 w0', 's5 w1', 'n0 e4', 'n0 e5 w3 d5', 'n2 w4']);
  });

  it('never throws anything but an InputError, however it is damaged', () => {
    const edit = fc.tuple(
      fc.nat(EVERY_KEY.length),
      fc.nat(12),
      fc.constantFrom('', ' ', '\n', ':', '{', ']', '"', '*', '- ', '#', '\t', '? ', '&a'),
    );
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      const text = edits.reduce((sofar, [at, cut, put]) => sofar.slice(0, at) + put + sofar.slice(at + cut), EVERY_KEY);
      expect(problems(() => readGame(text)).join()).not.toContain('undefined');
    });
    fc.assert(property, { seed: 7, numRuns: 150 });
  });
});

describe('nothing, as YAML writes it', () => {
  it.each(['~', 'null'])('is no text when it is written %s', (nothing) => {
    const game = (value) => `format: 1\nstart: a\ntitle: ${value}\nintro: ${value}\nrooms: { a: { name: ${value} } }
items: { cup: { name: ${value}, absent: ${value}, fixed: ${value}, description: [${nothing}], aliases: [${nothing}, Null] } }
rules: [{ command: x, say: ${value}, else: ${value}, do: { win: ${value} } }]`;
    expect(withoutPlaces(readGame(game(nothing)))).toBe(withoutPlaces(readGame(game(''))));
    expect(readGame(game(nothing)).things[0]).toMatchObject({ name: 'cup', aliases: [], description: [] });
  });

  it('may be the id of a flag that a condition tests', () => {
    const game = 'format: 1\nstart: a\nrooms: { a: {} }\nvars: { null: true }\nrules: { command: x, if: null, say: y }';
    expect(JSON.stringify(readGame(game).rules[0].condition)).toContain('"null"');
  });

  it('is text in quotes, and may be the id of a room', () => {
    const { rooms } = readGame(
      'format: 1\nstart: Null\nrooms: { Null: { name: Null, exits: { up: null } }, null: { name: "~" } }',
    );
    expect(rooms).toMatchObject([{ name: 'Null', exits: [{ to: 'null' }] }, { name: '~' }]);
  });
});

it.each(['bench', '[bench]', '[*a, bench]'])('a merge of %s is refused, with the mark that it lacks', (value) => {
  expect(problemsOf(`items: { bench: &a { fixed: true }, bin: { <<: ${value} } }`)).toEqual([
    expect.stringContaining('but this is text -> write "<<: *bench", and put "&bench"'),
  ]);
});

describe('the schema', () => {
  const isValid = new Ajv({ allowUnionTypes: true }).compile(GAME_SCHEMA);

  it.each(['dragon', 'timeline', 'cloak', 'showcase'])('accepts %s', (name) => {
    expect(isValid(parse(bundled(name))) || isValid.errors).toBe(true);
  });

  it.each([
    [/\btrue\b(?=[,\s])/g, ['yes', 'Yes', '"true"', 'no', '', '~']],
    [/(?<=: )-?\d+(?=[,\s])/g, ['"$&"', '$&.0', '']],
  ])(
    'accepts each way to write %s that the reader does',
    (value, spellings) => {
      const games = [...EVERY_KEY.matchAll(value)].flatMap(({ 0: old, index }) =>
        spellings.map(
          (each) => EVERY_KEY.slice(0, index) + each.replace('$&', old) + EVERY_KEY.slice(index + old.length),
        ),
      );
      const readable = games.filter((game) => problems(() => readGame(game)).length === 0);
      expect(readable.length).toBeGreaterThan(20);
      expect(readable.filter((game) => !isValid(parse(game)))).toEqual([]);
      expect(isValid(parse(EVERY_KEY.replace('fixed: true', 'fixed: maybe')))).toBe(false);
    },
    30_000,
  );

  it('accepts the fixtures, which use every key, and refuses a misspelt one', () => {
    const keys = Object.values(SHAPES).flatMap(({ properties }) => Object.keys(properties));
    const games = [
      EVERY_KEY,
      ADDED_KEYS,
      fixture('game-1-chance.yaml'),
      fixture('game-1-language.yaml'),
      fixture('game-1-short-forms.yaml'),
      fixture('game-1-synonyms.yaml'),
      fixture('game-1-page/game.yaml'),
    ];
    expect(keys.filter((key) => !games.join().includes(`${key}:`))).toEqual([]);
    for (const game of games) expect(isValid(parse(game)) || isValid.errors).toBe(true);
    expect(isValid(parse(EVERY_KEY.replace('oneWay', 'oneway')))).toBe(false);
  });
});

describe('endings, and what a part allows', () => {
  it('reads the fixture', () => {
    const { rules, rooms, things, variables } = readGame(ADDED_KEYS);
    expect(rules[1].effects).toMatchObject([{ kind: 'win', text: 'Three cheers.', ending: 'best' }]);
    const parts = [rules[0], rooms[1], rooms[0].exits[0], things[0], variables[0], variables[3]];
    expect(parts.map(({ allow }) => allow.length)).toEqual([1, 1, 2, 1, 1, 1]);
  });

  it.each([
    ['ending: best', 'ending: the best', '"the best" cannot name an ending'],
    ['ending: best', 'endign: best', 'did you mean "ending"?'],
    ['{ say: Three cheers., ending: best }', '{candles}', 'text is needed here'],
    ['allow: no-way-out', 'allow: no-way-ot', 'did you mean "no-way-out"?'],
    ['allow: no-way-out', 'allow: unwinnable', 'is not a finding that can be allowed here'],
  ])('refuses %s as %s', (good, bad, message) => {
    expect(() => readGame(ADDED_KEYS.replace(good, bad))).toThrow(message);
  });
});
