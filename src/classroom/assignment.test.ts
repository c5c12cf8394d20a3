import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readAssignment } from './assignment.js';

test('points are those that are listed, or else one each', () => {
  const text = 'title: Maze\nrequire:\n  rooms: { min: 2, max: 9 }\n  canWin: yes\n  canLose: false\n';
  const rooms = { key: 'rooms', min: 2, max: 9 };
  expect(readAssignment(text)).toEqual({
    title: 'Maze',
    goal: 'win',
    judge: 'program',
    requirements: [
      { ...rooms, points: 1 },
      { key: 'canWin', points: 1 },
    ],
  });
  expect(readAssignment(`\ufeff${text}points: { canWin: 2.5 }`.replaceAll('\n', '\r\n')).requirements).toEqual([
    { ...rooms, points: 0 },
    { key: 'canWin', points: 2.5 },
  ]);
});

test.each(readdirSync('assignments'))('the bundled %s is read', (file) => {
  expect(readAssignment(readFileSync(`assignments/${file}`, 'utf8')).requirements.length).toBeGreaterThan(4);
});

test.each([
  ['', '1:1: the file is empty'],
  ['format: 1\nrooms: {}', 'this is not an assignment'],
  ['requires:\n  canWin: true', '1:1: "requires" is not a key of an assignment (did you mean "require"?)'],
  ['require:\n  canwin: true', '2:3: "canwin" is not a requirement (did you mean "canWin"?)'],
  ['require:\n  canWin: maybe', '2:11: "maybe" is not true or false'],
  ['require:\n  canWin:', '"canWin" has nothing after it'],
  ['require:\n  rooms: 5', 'write: rooms: { min: 5 }'],
  ['require:\n  rooms: { min: many }', '"many" is not a whole number'],
  ['require:\n  rooms: { min: 5, max: 4 }', '"min" is more than "max"'],
  ['require: [canWin]', 'keys and values are needed here'],
  ['goal: walk', '"walk" is not a goal (use win or move)'],
  ['goal: move\nrequire: { canWin: true }', '"canWin" needs something to win'],
  ['points: { canWin: 1 }', '"canWin" has points, but is not required'],
  ['require: { canWin: true }\npoints: { canWin: -1 }', '"-1" is not a number of points'],
  ['require: { canWin: true', '1:'],
])('%j is refused', (text, message) => {
  expect(() => readAssignment(text)).toThrow(message);
});
