/** No control character, and no mark that reorders text, gets from an input to any output as it is. */
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readGame } from '../src/index.js';
import { workspace } from './cli.js';

const RAW = /(?![\t\n]|\r\n)[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const raw = (text) => [...new Set(text.match(RAW))].map((character) => character.charCodeAt(0).toString(16));

/** All of them, and those that a file can hold as they are and still be text. */
const EVERY = String.fromCharCode(...Array(0x2070).keys())
  .match(RAW)
  .join('');
const ESCAPED = [...EVERY].map((each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`).join('');
const SOME = '\u001b\u007f\u0085\u009b\u061c\u200e\u200f\u2028\u202e\u2067';
const ODD_NAME = 'g\u009b\u202e';

const GAME = `format: 1
title: "T@"
intro: "I@"
start: hall
player: { name: "P@", health: 9, death: "D@" }
rooms:
  hall: { name: "H@", description: "D@", exits: { "up@": loft, down: { to: pit, if: has cup, else: "E@" } } }
  loft: { name: "L@", exits: { down: hall }, enter: [{ if: has cup, do: { win: "W@" } }] }
  pit: { name: "P@" } # ${SOME}
items: { cup: { in: hall, name: "cup@", aliases: ["mug@"], absent: "A@" } }
characters: { cat: { in: hall, name: "cat@", shrug: "S@" }, rat: { in: loft, name: "rat@", health: 1 } }
rules: [{ command: "sing@", say: "S@" }]
topics: [{ ask: cat, about: "fish@", say: "F@" }]
menus: { chat: { with: cat, say: "G@", choices: [{ text: "Bye@", ends: true }] } }
`.replaceAll('@', () => ESCAPED);

const FILES = {
  'game.yaml': GAME,
  [`${ODD_NAME}.yaml`]: GAME.replace('down: hall', `down: "hal${ESCAPED.slice(-6)}"`),
  'wrong.yaml': `${GAME}"key${ESCAPED}": a\nallow: a${SOME}\n`,
  'maze.txt': `He${SOME}ro,20,5,5\nHa${SOME}ll,R${SOME}at,5,1,1,0,no,Sw${SOME}ord,1,1,1\n`,
  'draft.py': `rooms = {'Ha@ll': {'North': 'Lo@ft', 'item': 'C@up'}, 'Lo@ft': {'Ea@st': 'Pit@', 'South': 'Ha@ll'}}
room = 'Ha@ll'
while True:
    way = input('Way@?')
    if way in rooms[room]:
        room = rooms[room][way]
`.replaceAll('@', SOME.slice(1)),
};
const TYPED = `look\nx cup\ntake cup\ni\nask cat about fish\ntalk to cat\n1\nwhat${SOME}\nhint\nmap\nsave place.json\nsave ${ODD_NAME}\nup\n`;

test.each([
  'check .',
  'check . --format json',
  'check . --format csv',
  `check ${ODD_NAME}.yaml --fix --dry-run`,
  `check missing${SOME}`,
  `check game.yaml --format ${ODD_NAME}`,
  `check draft.py --villain ${ODD_NAME}`,
  `${ODD_NAME}`,
  'solve game.yaml',
  'play game.yaml --record out.transcript',
  'play game.yaml --tv json',
  ...['console', 'classic', 'json'].map((tv) => `battle maze.txt --tv ${tv}`),
  'battle maze.txt --summary',
  ...['text', 'svg', 'mermaid', 'dot'].map((format) => `map game.yaml --format ${format}`),
  ...['svg', 'mermaid', 'dot'].map((format) => `flowchart game.yaml --format ${format}`),
  'pseudocode game.yaml',
  'pseudocode draft.py --mended',
  'convert draft.py',
  `convert maze.txt -o ${ODD_NAME}.out`,
  `export game.yaml -o ${ODD_NAME}.html`,
  'export maze.txt -o -',
  `init new${ODD_NAME}`,
])(
  '%j',
  (command) => {
    const space = workspace(FILES);
    const { stdout, stderr } = space.run(command.split(' '), TYPED);
    const written = readdirSync(space.folder).filter((name) => !(name in FILES) && name !== '.saves');
    if (!command.includes(ODD_NAME) && !command.startsWith('check')) expect(stderr).not.toMatch(/^error/m);
    expect(stdout + stderr).not.toBe('');
    expect([stdout, stderr, ...written.map(space.read)].flatMap(raw)).toEqual([]);
  },
  30_000,
);

test('JSON and a converted game still hold the very text', () => {
  const { run } = workspace(FILES);
  expect(readGame(run(['convert', 'maze.txt']).stdout).rooms.map(({ name }) => name)).toContain(`Ha${SOME}ll`);
  expect(JSON.parse(run(['check', `${ODD_NAME}.yaml`, '--format', 'json']).stdout).reports[0].file).toBe(
    `${ODD_NAME}.yaml`,
  );
});

test('a transcript’s header holds none, and still leads to its game', () => {
  const { run, read, write } = workspace({ [`${ODD_NAME}.yaml`]: GAME });
  run(['play', `${ODD_NAME}.yaml`, '--record', 'a.transcript'], 'look\n');
  expect(raw(read('a.transcript'))).toEqual([]);
  write('a.transcript', `# c:\\u0041 ${SOME}\n${read('a.transcript')}> up\n`);
  expect(run(['test', 'a.transcript', '--update']).stdout).toContain('1 updated');
  expect(raw(read('a.transcript'))).toEqual([]);
  expect(run(['test', 'a.transcript']).stdout).toContain('1 passed');
});
