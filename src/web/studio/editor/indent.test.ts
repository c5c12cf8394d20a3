import { expect, test } from 'vitest';
import { indentAfter, indentStep } from './indent.js';

test.each([
  ['rooms:', 2],
  ['rooms:\n  cellar:', 4],
  ['rooms:\n  cellar:\n    exits: # the ways out', 6],
  ['rooms:\n  cellar:\n    exits:\n      east: den', 6],
  ['rooms:\n  cellar: { name: Cellar }', 2],
  ['rules:\n  - command: dig', 4],
  ['rules:\n  - do:', 6],
  ['start:\n  - hall', 2],
  ['rules:\n  - { command: dig }', 2],
  ['intro: >-', 2],
  ['intro: |\n  The sign says:', 2],
  ['intro: |\n  One.\n\n  - Two: three', 2],
  ['rules:\n  - say: |\n      Dug.\n    do:', 6],
  ['rooms:\n  # to do:', 2],
])('after %j a line starts at column %i', (before, column) => {
  expect(indentAfter(before, 2)).toBe(column);
});

test.each([
  ['rooms:\n    hall: {}', '    '],
  ['def main():\n\tpass', '\t'],
  ['rules:\n- command: x\n  do:\n    win', '  '],
  ['', '  '],
])('%j is indented by %j', (text, step) => {
  expect(indentStep(text, '  ')).toBe(step);
});
