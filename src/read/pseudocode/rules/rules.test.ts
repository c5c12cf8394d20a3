import { expect, test } from 'vitest';
import { readPseudocode } from '../read.js';

const MAP = 'Hall: north -> Loft, east -> Den\nLoft: south -> Hall, item: lamp, item: rope\nDen: west -> Hall\n';
const turn = (condition) =>
  `WHILE ${condition}\n  INPUT direction\n  IF direction is valid\n    SET room TO the next room\n`;
const read = (ending, { before = 'SET room TO "Hall"\n', condition = 'playing' } = {}) =>
  readPseudocode(MAP + before + turn(condition) + ending);
const showdown = (test, otherwise = 'PRINT "You lose"') =>
  `  IF room is "Den"\n    IF ${test}\n      PRINT "You win"\n    ELSE\n      ${otherwise}`;

test('the start, the villain, the count and the win each come with their line', () => {
  expect(read(showdown('inventory has 2 items'))).toMatchObject({
    start: { value: 'Hall', at: { line: 4 }, sure: true },
    villain: { value: 'Den', at: { line: 9 }, sure: true },
    needed: { value: 2, at: { line: 10 }, sure: true },
    win: { value: { kind: 'villain-room' }, at: { line: 11 }, sure: true },
  });
});

test.each([
  ['inventory has 1 item', 1],
  ['len(inventory) > 2', 3],
  ['inventory count >= 4', 4],
  ['they hold all five (5) items', 5],
  ['the player has both items', 2],
  ['all items are collected', 2],
])('"%s" needs %i', (condition, needed) => {
  expect(read(showdown(condition)).needed.value).toBe(needed);
});

test('a count may be kept in a constant', () => {
  expect(read(showdown('len(inventory) == total_items'), { before: 'SET total_items TO 7\n' }).needed.value).toBe(7);
});

test('a win may name its items', () => {
  expect(read(showdown('inventory has the lamp')).win.value).toEqual({ kind: 'villain-room', items: ['lamp'] });
});

test('the test decides which ending is which, when the messages do not say', () => {
  const ending =
    '  IF room is "Den"\n    IF len(inventory) < 2\n      PRINT "Crunch."\n      EXIT\n    ELSE\n      PRINT "Dawn breaks."';
  expect(read(ending)).toMatchObject({ villain: { value: 'Den' }, win: { at: { line: 14 } } });
});

test('being sent back to the start is a loss that resets', () => {
  const draft = read(showdown('inventory has 2 items', 'SET room TO "Hall"'));
  expect(draft).toMatchObject({ villain: { value: 'Den' }, losingResets: true, mapIsComplete: true });
  expect(draft.faults.map(({ code }) => code)).not.toContain('no-lose-condition');
});

test.each(['room is not "Den"', 'room != Den'])('after "WHILE %s" the player is with the villain', (condition) => {
  const draft = read('IF inventory has 2 items\n  PRINT "You win"\nELSE\n  PRINT "You lose"', { condition });
  expect(draft.villain).toMatchObject({ value: 'Den', sure: true });
});

test('a win that asks only for the items comes on the last pickup', () => {
  expect(read('  IF inventory has 2 items\n    PRINT "You win"').win.value).toEqual({ kind: 'last-pickup' });
});

test('a win that depends on something else as well is a guess', () => {
  expect(read('  IF room is "Den"\n    IF the moon is full\n      PRINT "You win"').win.sure).toBe(false);
});

test.each([
  ['an alternative', showdown('inventory has 2 items OR luck is true')],
  ['a further clause', showdown('inventory has 2 items AND luck is true')],
  ['a second way to win', `${showdown('inventory has 2 items')}\n  IF room is "Loft"\n    PRINT "You win"`],
  ['a command', '  IF room is "Den"\n    IF command is "sing"\n      PRINT "You win"'],
])('a win with %s is a guess', (_, ending) => {
  expect(read(ending).win.sure).toBe(false);
});

test('a win in single quotes is a win', () => {
  expect(read(showdown('inventory has the lamp').replaceAll('"', "'")).win).toMatchObject({
    sure: true,
    at: { line: 11 },
  });
});

test('a call of a function that may hold the win turns the error into a question', () => {
  const { win, faults } = read('  CALL check_game_over');
  expect(win).toBeUndefined();
  expect(faults).toContainEqual(expect.objectContaining({ code: 'no-win-condition', severity: 'warning' }));
});

test('a number in the name of an item is not a count', () => {
  expect(read(showdown('key 2 is in the inventory')).needed).toBeUndefined();
});

test('the story fills in what the logic leaves out, and its villain and count are guesses', () => {
  const story = 'You wake up in the Loft. The troll lurks in the Den. Collect two items.\n';
  expect(read('', { before: story })).toMatchObject({
    start: { value: 'Loft', sure: true },
    villain: { value: 'Den', sure: false },
    needed: { value: 2, sure: false },
  });
});

test('with no word of a start, the first room is a guess', () => {
  expect(read('', { before: '' }).start).toMatchObject({ value: 'Hall', sure: false });
});

test('instructions that are printed declare no win', () => {
  const before = 'PRINT "Collect 2 items to win, or you lose."\n';
  expect(read('', { before }).win.value).toEqual({ kind: 'never' });
});
