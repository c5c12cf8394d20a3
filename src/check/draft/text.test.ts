import { expect, test } from 'vitest';
import { guess, sketch, sure } from '../../../test/draft-sketch.js';
import { understoodRows } from './text.js';

const MAP = { Hall: 'north>Lair+key, east>Shed', Shed: 'west>Hall, key, axe' };
const rowsOf = (facts, source = '') => Object.fromEntries(understoodRows(sketch(MAP, facts), 96, source));

test('each fact is given with its line', () => {
  expect(rowsOf({})).toEqual({
    rooms: ['Hall (line 1), Shed (2)'],
    items: ['key (line 2), axe (2)'],
    locks: ['north from Hall takes key (line 1)'],
    start: ['Hall (line 90)'],
    villain: ['in Lair (line 90)'],
    'to win': ['reach Lair with 2 items (line 90)'],
  });
});

test('a guess, a correction and a gap each say what they are', () => {
  expect(rowsOf({ start: guess('Hall'), villain: undefined, needed: { value: 1, sure: true } })).toMatchObject({
    start: ['Hall (a guess, from line 90)'],
    villain: ['not found'],
    'to win': ['not found, but it seems to take 1 item (as you told me)'],
  });
});

test.each([
  [{ kind: 'last-pickup', exactly: true }, 'collect exactly 2 items'],
  [{ kind: 'villain-room', items: ['key', 'axe'] }, 'reach Lair with key and axe'],
  [{ kind: 'room', room: 'Shed', items: ['key'] }, 'reach Shed with 2 items, including key'],
])('the win %j is put in words', (win, words) => {
  expect(rowsOf({ win: sure(win) })['to win']).toEqual([`${words} (line 90)`]);
});

test('the first lines not understood are quoted, and the rest are listed', () => {
  const rows = rowsOf({ linesNotUnderstood: [10, 1, 2, 3, 4, 5, 6, 7, 8] }, `  a\nb\nc\nd\n${'e'.repeat(99)}`);
  expect(rows['not understood']).toEqual([
    'line 1: a',
    'line 2: b',
    'line 3: c',
    'line 4: d',
    `line 5: ${'e'.repeat(70)}…`,
    'lines 6-8, 10',
  ]);
});
