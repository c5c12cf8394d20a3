import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readMaze } from '../read/maze/index.js';
import { mazeToWorld } from '../read/maze/to-world.js';
import { readGame } from '../read/yaml/read-game.js';
import { writeGame } from './write-game.js';

const GAMES = new URL('../../games/', import.meta.url);
const bundled = (name) => readFileSync(new URL(name, GAMES), 'utf8');

/** A world without its places in a file, and with its things grouped by kind, as a file groups them. */
function bare(world) {
  const things = world.things.toSorted((a, b) => a.kind.localeCompare(b.kind));
  const withoutPlaces = (key, value) => (/^(at|toAt|conditionAt)$/.test(key) ? undefined : value);
  return JSON.parse(JSON.stringify({ ...world, things }, withoutPlaces));
}

const expectToSurvive = (world, notes = []) => expect(bare(readGame(writeGame(world, notes)))).toEqual(bare(world));

test('a small game is written tidily, without what goes without saying', () => {
  const text = `format: 1
title: Two Rooms
start: hall

rooms:
  hall:
    exits:
      north: { to: top_floor, if: has lamp, else: Too dark. }
  top_floor:
    name: The Attic
    enter:
      - if: carrying >= 1
        do:
          - win: Done.

items:
  lamp: { in: hall }
`;
  expect(writeGame(readGame(text))).toBe(text);
});

test.each(readdirSync(GAMES).filter((name) => name.endsWith('.yaml')))('%s reads back as it was', (name) => {
  expectToSurvive(readGame(bundled(name)));
});

test('a converted maze keeps its monsters, its bonuses and the bounds of its figures', () => {
  expectToSurvive(mazeToWorld(readMaze(bundled('maze.txt'))));
  expectToSurvive(mazeToWorld(readMaze('Hero,5,0,1\nPit,Moss,3,0,0,2,true,Curse,-9,-1,-4\nPit,Moss,1,1,1,0,false')));
});

test('every other part of the format reads back as it was', () => {
  expectToSurvive(
    readGame(`
format: 1
start: ['0', '1']
grid: { width: 2, height: 1, border: Ouch. }
maxScore: 5
allowDrop: true
allow: [dead-rule]
player: { health: { start: 5, show: false }, attack: 1, speed: 1 }
vars: { lit: false, seen: { start: true, show: true }, n: { start: 1, max: 3 }, mood: { start: sad, values: [sad, glad] } }
rooms:
  1:
    dark: not lit
    description: [Plain., { if: lit, text: Bright., else: Dim. }]
    exits: { rope ladder: { to: cave, door: gate, oneWay: true } }
  cave: { dark: true }
items:
  box: { in: cave, lid: locked, accepts: [], fixed: true }
  shelf: { in: cave, supporter: true, accepts: [key] }
  key: { in: box, unlocks: [gate, box], aliases: [pin], tags: [a, b], absent: No key. }
  hat: { worn: true, light: true }
  lamp: { in: player, light: 'off', wearable: true }
characters: { owl: { in: cave, shrug: Who? } }
doors: { gate: { starts: locked } }
rules:
  - { any: action, except: [wait, go], if: dark, say: No., else: Never. }
  - command: [hum, sing]
    id: sang
    once: true
    do: [{ give: key }, { remove: hat }, { move: { player: cave } }, { set: { mood: glad, lamp: 'on' } }, { score: 2 }]
topics: [{ ask: owl, about: [key, the weather], do: { menu: chat } }]
menus: { chat: { with: owl, say: Hello., choices: [{ text: Bye, ends: true }] } }
everyTurn: [{ if: done sang and (lit or n > 1), do: { if: seen, then: { reset: Again. }, else: [lose] } }]
`),
  );
});

test('any name and any note reads back as it was', () => {
  const traps = [
    'null',
    '0451',
    'No',
    '~',
    '',
    ' a ',
    'Room #3',
    'a: b',
    '{x}',
    '*a',
    '!a',
    'a, b',
    '- a',
    'a\n\nb',
    '\r',
  ];
  const names = fc.oneof(fc.constantFrom(...traps), fc.string(), fc.string({ unit: 'binary' }));
  const base = readGame('format: 1\nstart: a\nrooms: { a: {} }\nitems: { b: { in: a } }');
  fc.assert(
    fc.property(names, (text) => {
      // The reader drops white space from the end of every text.
      const name = text.trimEnd();
      const room = { ...base.rooms[0], name };
      const world = { ...base, title: name, rooms: [room], things: [{ ...base.things[0], name }] };
      expectToSurvive(world, [{ text }, { text, part: room }]);
    }),
    { seed: 1, numRuns: 300, examples: traps.map((trap) => [trap]) },
  );
});

test('a note stands above the part that it is about', () => {
  const world = readGame('format: 1\nstart: a\nrooms: { a: { enter: [{ do: { win: Yes. } }] }, b: {} }');
  const text = writeGame(world, [
    { text: 'About all.' },
    { text: 'A win.', part: world.rooms[0].enter[0] },
    { text: 'A room.', part: world.rooms[1] },
  ]);
  expect(text).toMatch(/^# About all\.\n\nformat: 1\n/);
  expect(text).toContain('      # A win.\n      - do:\n');
  expect(text).toContain('  # A room.\n  b: {}\n');
});

test('what each part allows, and the names of endings, read back as they were', () => {
  const world = readGame(`
format: 1
start: hall
player: { health: { start: 5, allow: soft-lock } }
vars: { lit: { start: false, allow: dead-rule }, n: { start: 1, max: 3, allow: [soft-lock, dead-rule] } }
rooms:
  hall:
    allow: no-way-out
    exits: { down: { to: hall, allow: one-way-exit } }
    enter: { do: { lose: { ending: dizzy } }, allow: dead-rule }
items: { cup: { allow: unreachable-item } }
rules: { command: sing, allow: soft-lock, do: { win: { say: Bravo., ending: best } } }`);
  expect(world.rules[0]).toMatchObject({ allow: ['soft-lock'], effects: [{ text: 'Bravo.', ending: 'best' }] });
  expect(JSON.stringify(world).match(/"allow":\["/g)).toHaveLength(8);
  expectToSurvive(world);
});
