import { ChangeSet, Text } from '@codemirror/state';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesBetween } from './changes.js';

const applied = (old, text) =>
  ChangeSet.of(changesBetween(old, text), old.length)
    .apply(Text.of(old.split('\n')))
    .toString();

test('the changes turn any text into any other', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'hall', ' ', '\t', '\n', ':', 'é', '😀', '\u2028') });
  fc.assert(
    fc.property(text, text, (old, fresh) => applied(old, fresh) === fresh),
    { seed: 1, numRuns: 500 },
  );
});

test('only the words that differ are touched', () => {
  expect(changesBetween('a cold hall\nsame\nend', 'a warm hall\nsame\nend here')).toEqual([
    { from: 2, to: 6, insert: 'warm' },
    { from: 20, to: 20, insert: ' here' },
  ]);
});

test('a text that differs everywhere is replaced whole', () => {
  const lines = (word) => Array.from({ length: 2000 }, (_, index) => word + index).join('\n');
  expect(changesBetween(lines('a'), lines('b'))).toEqual([{ from: 0, to: lines('a').length, insert: lines('b') }]);
});
