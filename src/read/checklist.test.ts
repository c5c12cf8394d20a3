import { expect, test } from 'vitest';
import { buildChecklist } from './checklist.js';

test('a question is answered by its line, or says what was not found and what to add', () => {
  const missing = new Proxy({}, { get: () => ({ add: ['INPUT item'] }) });
  const evidence = new Proxy(missing, {
    get: (others, key) => (key === 'move-input' ? { line: 3, answer: 'INPUT way' } : others[key]),
  });
  const checklist = buildChecklist(evidence);

  expect(checklist.map(({ part }) => part)).toEqual([...Array(7).fill('move'), ...Array(7).fill('get')]);
  expect(checklist[0]).toMatchObject({
    part: 'move',
    question: 'What does the player type to move?',
    line: 3,
    answer: 'INPUT way',
  });
  expect(checklist[7]).toMatchObject({
    answer: 'I did not find a line that reads a request for an item.',
    add: ['INPUT item'],
  });
});
