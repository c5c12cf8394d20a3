import { beforeEach, expect, test, vi } from 'vitest';
import { titleOf } from '../work.js';
import { discard, isKept, shelve, shelvedWork, shelveNew } from './shelf.js';

const storage = vi.hoisted(() => ({ json: '[]', room: Infinity }));

vi.mock('../../shared/browser.js', () => ({
  recall: () => JSON.parse(storage.json),
  keep(_, value) {
    const json = JSON.stringify(value);
    if (json.length <= storage.room) storage.json = json;
    return json === storage.json;
  },
}));

beforeEach(() => {
  storage.room = Infinity;
  for (const work of shelvedWork()) discard(work);
});

const listed = () => Object.fromEntries(shelvedWork().map((work) => [titleOf(work), work.text]));

test('each new piece of work has a title of its own, and the same text is kept once', () => {
  for (const text of ['a', 'b', 'a', 'c']) shelveNew('', text);
  expect(listed()).toEqual({ 'Pasted text': 'a', 'Pasted text (2)': 'b', 'Pasted text (3)': 'c' });
});

test('work that storage refused is kept as soon as there is room', () => {
  const old = shelveNew('old.py', 'x'.repeat(500));
  storage.room = 700;
  const work = shelveNew('new.py', 'y'.repeat(500));
  expect(isKept(work)).toBe(false);
  discard(old);
  expect([isKept(work), JSON.parse(storage.json)]).toEqual([true, [expect.objectContaining({ text: work.text })]]);
});

test('a text that another tab kept meanwhile is not written over', () => {
  const work = shelveNew('game.py', 'first');
  storage.room = 0;
  shelve({ ...work, text: 'mine' }, 'first');
  storage.json = storage.json.replace('first', 'theirs');
  storage.room = Infinity;
  shelve({ ...work, text: 'mine, longer' }, 'mine');
  expect(listed()).toEqual({ 'game.py': 'mine, longer', 'game.py (from another tab)': 'theirs' });
});

test('an entry that is not understood stays in storage', () => {
  storage.json = '[{"shape":"unknown"}]';
  discard(shelveNew('game.py', 'text'));
  expect(storage.json).toBe('[{"shape":"unknown"}]');
});
