import { expect, test } from 'vitest';
import { Session } from '../engine/session.js';
import { readGame } from '../read/yaml/read-game.js';
import { Adviser } from './hint.js';

const CHUTE = `format: 1
start: hall
rooms:
  hall: { exits: { down: cellar } }
  cellar: { exits: { east: vault } }
  vault: { exits: { west: cellar, east: gate } }
  gate: { enter: [{ if: has all, do: { win: Yes. } }, { do: { lose: No. } }] }
items: { key: { in: hall } }`;

function after(commands, text = CHUTE) {
  const session = new Session(readGame(text));
  for (const command of commands) session.send(command);
  return { session, adviser: new Adviser(session) };
}

test.each([
  [[], { kind: 'step', command: 'get key' }],
  [['get key', 'down'], { kind: 'step', command: 'go east' }],
  [['down', 'east', 'look', 'west'], { kind: 'stuck', undos: 3 }],
  [['down', 'east', 'east'], { kind: 'stuck', undos: 3 }],
  [['get key', 'down', 'east', 'east'], { kind: 'won' }],
])('after %j the hint is %j', (commands, hint) => {
  expect(after(commands).adviser.hint()).toEqual(hint);
});

test('only the point of no return gets a warning, and it does again after an undo', () => {
  const { session, adviser } = after([]);
  const warnings = ['down', 'east', 'undo', 'undo', 'down', 'undo', 'get key', 'down'].map((command) => {
    session.send(command);
    return command !== 'undo' && adviser.hasJustLostTheWin();
  });
  expect(warnings).toEqual([true, false, false, false, true, false, false, false]);
});

test('a question that an earlier search has answered takes no new one', () => {
  const { session, adviser } = after(['get key']);
  adviser.hasJustLostTheWin();
  session.send('down');
  expect(adviser.hasJustLostTheWin(() => true)).toBe(false);
});

test('out of time, it does not guess', () => {
  const { adviser } = after(['down']);
  expect(adviser.hint(() => true)).toEqual({ kind: 'unknown' });
  expect(adviser.hasJustLostTheWin(() => true)).toBeNull();
});

test('hints win a game too large for the shortest walkthrough, without visiting a state twice', () => {
  const items = Array.from({ length: 24 }, (_, item) => `gem${item}: { in: ${(item * 7) % 25} }`);
  const { session, adviser } = after(
    ['east', 'south'],
    `format: 1\nstart: 0\ngrid: { width: 5, height: 5 }\nitems: { ${items} }\neveryTurn: { if: has all, do: { win: Yes. } }`,
  );
  const visited = new Set();
  while (!session.now.ending) {
    expect(visited).not.toContain(session.now.values.join());
    visited.add(session.now.values.join());
    session.send(adviser.hint().command);
  }
  expect(session.now.ending).toBe('won');
});
