import { expect, test } from 'vitest';
import { readGame } from '../../../read/yaml/read-game.js';
import { contextAt } from './context.js';
import { suggestions } from './suggestions.js';

const WORLD = readGame(`
format: 1
start: hall
vars: { rung: false }
rooms: { hall: {}, attic: {} }
items: { box: { container: true }, bell: {} }
characters: { cook: {} }
`);

function offered(before) {
  const context = contextAt(before);
  return context ? suggestions(context, WORLD).map(({ label }) => label) : [];
}

const ROOM_KEYS = ['name', 'description', 'exits', 'enter', 'rules', 'dark'];

test.each([
  ['a room’s keys', 'rooms:\n  hall:\n    name: Hall\n\n    # note: x\n    ', ROOM_KEYS],
  ['a room’s keys in braces', 'rooms:\n  hall: { name: "a, {b", ', ROOM_KEYS],
  ['rooms for an exit', 'rooms:\n  hall:\n    exits:\n      in: ', ['hall', 'attic']],
  ['rooms for a nested exit', 'rooms:\n  hall: { exits: { up: { to: ', ['hall', 'attic']],
  ['rooms in a list of starts', 'start: [hall, ', ['hall', 'attic']],
  ['places for an item', 'items:\n  bell: { tags: [a, b], in: ', ['hall', 'attic', 'box', 'player']],
  ['items in a list that is not indented', 'rules:\n- command: x\n  do:\n  - give: ', ['box', 'bell']],
  ['variables to set', 'rules:\n  - do:\n      - set: { ', ['rung']],
  ['the values of a flag', 'allowDrop: ', ['true', 'false']],
  ['the states of a lid', 'items:\n  box:\n    lid: ', ['open', 'closed', 'locked']],
  ['nothing in prose', 'intro: The way in: ', []],
  ['nothing in a block of text', 'intro: >\n  ', []],
  ['nothing in quotes', 'start: "ha ', []],
  ['nothing in a comment', 'start: hall # or ', []],
  ['nothing for a new id', 'rooms:\n  ', []],
  ['nothing under an unknown key', 'constructor:\n  in: ', []],
])('offers %s', (_, before, labels) => {
  expect(offered(before)).toEqual(labels);
});

test('offers ids and the words of conditions in a condition', () => {
  expect(offered('rules:\n  - if: has bell and ')).toEqual(expect.arrayContaining(['not', 'rung', 'box', 'attic']));
});

test('a key comes with its colon and its description', () => {
  expect(suggestions(contextAt(''), WORLD)).toContainEqual({
    label: 'title',
    apply: 'title: ',
    info: 'The name of the game.',
  });
});
