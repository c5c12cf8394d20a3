import { expect, test } from 'vitest';
import { CODES_OF_PARTS } from '../../../world/finding.js';
import { contextAt, outlineOf } from './context.js';
import { suggestions } from './suggestions.js';

/** It cannot be read as a game: a bracket and a quote are left open, and the start is no room. */
const OUTLINE = outlineOf(`
format: 1
title: "Open
start: hal
vars:
  rung: false
  mood: { start: calm, values: [calm, cross
  tide:
    values:
      - ebb
      - flood
rooms: { hall: {}, attic: {} }
items: { box: { lid: open }, bell: { tags: [brass] } }
characters: { cook: {} }
`);

function offered(before) {
  const context = contextAt(before);
  return context ? suggestions(context, () => OUTLINE).map(({ label }) => label) : [];
}

const ROOM_KEYS = ['name', 'description', 'image', 'alt', 'exits', 'enter', 'rules', 'dark', 'allow'];

test('a tag is offered in a condition, and for another thing', () => {
  expect(offered('rules:\n- if: all ')).toContain('brass');
  expect(offered('items:\n  box: { tags: [')).toEqual(['brass']);
});

test.each([
  ['a room’s keys', 'rooms:\n  hall:\n    name: Hall\n\n    # note: x\n    ', ROOM_KEYS],
  ['a room’s keys in braces', 'rooms:\n  hall: { name: "a, {b", ', ROOM_KEYS],
  ['rooms for an exit', 'rooms:\n  hall:\n    exits:\n      in: ', ['hall', 'attic']],
  ['rooms for a nested exit', 'rooms:\n  hall: { exits: { up: { to: ', ['hall', 'attic']],
  ['rooms in a list of starts', 'start: [hall, ', ['hall', 'attic']],
  ['places for an item', 'items:\n  bell: { tags: [a, b], in: ', ['hall', 'attic', 'box', 'player']],
  ['items in a list that is not indented', 'rules:\n- command: x\n  do:\n  - give: ', ['box', 'bell']],
  [
    'items in a branch of a oneOf',
    'rules:\n- do:\n  - oneOf:\n    - - chance: 5\n        then: { give: ',
    ['box', 'bell'],
  ],
  ['variables to set', 'rules:\n  - do:\n      - set: { ', ['rung', 'mood', 'tide', 'box']],
  ['a variable’s words', 'rules:\n  - do:\n      - set: { mood: ', ['calm', 'cross']],
  ['a variable’s words from a long list', 'everyTurn:\n  - do:\n      set:\n        tide: ', ['ebb', 'flood']],
  ['a flag’s values', 'rules:\n  - do: [{ set: { rung: ', ['true', 'false']],
  ['the words to compare with', 'rules:\n  - if: has bell and mood = ', ['calm', 'cross']],
  ['a lid’s states to compare with', 'rules:\n  - if: box is not ', ['open', 'closed', 'locked']],
  ['a variable’s words to start with', 'vars:\n  mood: { start: ', ['calm', 'cross']],
  ['the values of a flag', 'allowDrop: ', ['true', 'false']],
  ['the states of a lid', 'items:\n  box:\n    lid: ', ['open', 'closed', 'locked']],
  ['the keys of an ending', 'rules:\n  - do:\n      win: { ', ['say', 'ending', 'cycle']],
  ['rooms for a route', 'characters:\n  cook: { route: [hall, ', ['hall', 'attic']],
  ['things to swap', 'rules:\n  - do:\n      - swap: [box, ', ['box', 'bell', 'cook']],
  ['places to move to', 'rules:\n  - do:\n      - move: { bell: ', ['hall', 'attic', 'box', 'player', 'here']],
  ['what an exit can allow', 'rooms:\n  hall: { exits: { up: { allow: [', CODES_OF_PARTS],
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
  expect(offered('rules:\n  - if: has bell and ')).toEqual(
    expect.arrayContaining(['not', 'visited', 'all', 'rung', 'box', 'attic']),
  );
});

test('offers the other numbers to compare a number with', () => {
  const outline = outlineOf('vars: { lit: true, own: { start: 0, max: 3 }, due: { start: 1, max: 3 } }');
  expect(suggestions(contextAt('rules:\n  - if: own = '), () => outline)).toEqual([{ label: 'due' }]);
});

test('a key comes with its colon and its description', () => {
  expect(suggestions(contextAt(''), () => OUTLINE)).toContainEqual({
    label: 'title',
    apply: 'title: ',
    info: 'The name of the game.',
  });
});
