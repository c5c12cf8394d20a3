import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { play, world } from '../../../test/play.js';
import { fixGame } from '../../check/fix/fix-game.js';
import { writeGame } from '../../write/write-game.js';
import { readGame } from './read-game.js';

const FIXTURE = readFileSync(new URL('../../../test/fixtures/formats/game-1-language.yaml', import.meta.url), 'utf8');

test('reads the fixture, and writes it back', () => {
  const game = readGame(FIXTURE);
  const wording = {
    language: 'de',
    messages: { 'did-get': 'Eingesteckt: {thing}.' },
    words: { get: ['schnapp', 'nimm', 'heb _ auf'] },
  };
  expect(game).toMatchObject(wording);
  expect(game.rooms.map(({ exits }) => exits[0].direction)).toEqual(['north', 'south']);
  expect(readGame(writeGame(game))).toMatchObject(wording);
  expect(play(FIXTURE).type('schnapp den Docht')).toBe('Eingesteckt: trockener Docht.');
  expect(play(FIXTURE).type('hol den Docht')).toContain('Das Wort „hol“ kenne ich nicht.');
});

test('what a file leaves out is in its language', () => {
  const game = readGame('format: 1\nlanguage: es\nstart: 0\ngrid: { width: 1, height: 1 }\nplayer: { health: 1 }');
  expect([game.title, game.grid.border, game.player.death]).toEqual([
    'Sin título',
    'Estás en el borde del mapa.',
    '¡Has muerto!',
  ]);
});

test('an exit is mended in the language that it is written in', () => {
  const text = FIXTURE.replace('{ süden: steg }', '{ osten: steg }');
  expect(fixGame(text).text).toBe(FIXTURE);
});

test.each([
  ['language: Deutsch', '"Deutsch" is not a language tag'],
  ["language: 'de\"><script>'", 'is not a language tag'],
  ['messages: { did-gte: Got. }', 'did you mean "did-get"?'],
  ['messages: { constructor: Got. }', 'run "roomwright language" to list them all'],
  ['messages: { fixed: "No {thign}." }', '"{thign}" is not a part of the message "fixed" (did you mean "{thing}"?)'],
  ['messages: { won: "{score} points" }', 'leave it out'],
  ['messages: { fixed: {thing} }', 'text is needed here'],
  ['messages: [won]', 'keys and values are needed here'],
  ['words: { gte: nab }', 'did you mean "get"?'],
  ['words: { xylograph: carve }', 'under "synonyms"'],
  ['words: { get: "..." }', 'has no word to type'],
  ['words: { get: "pick _ up _" }', 'write one at most'],
  ['words: { get: "pick_up" }', 'put spaces around it'],
  ['words: { with: "using _" }', 'leave it out'],
  ['words: { give _ to _: "hand _ over" }', 'write 2'],
  ['words:\n  get: nab, pocket', 'write [nab, pocket] for a list'],
  ['language: de\nrooms: { hall: { exits: { norden: hall, n: hall } } }', 'two north exits'],
])('refuses %s', (yaml, message) => {
  expect(() => world(yaml)).toThrow(message);
});
