import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { world } from '../../../test/play.js';
import { Session } from '../../engine/session.js';
import { writeGame } from '../../write/write-game.js';
import { readGame } from './read-game.js';

const ferry = readGame(
  readFileSync(new URL('../../../test/fixtures/formats/game-1-synonyms.yaml', import.meta.url), 'utf8'),
);

it('reads synonyms, plays them, and writes them back', () => {
  const session = new Session(ferry);
  session.send('hand over the fare');
  expect(session.now.ending).toBe('won');
  expect(readGame(writeGame(ferry)).synonyms).toMatchObject([
    { word: 'give', others: ['slip', 'hand over'] },
    { word: 'coin', others: ['fare'] },
  ]);
});

it.each([
  ['{ give: "!" }', 'cannot be a synonym'],
  ['{ give: one two three four five }', 'cannot be a synonym'],
  ['{ "?": ask }', 'has no word to type'],
  ['{ give: [] }', 'has no synonyms'],
  ['{ give: pass, go: Pass }', 'already stands for "give"'],
])('refuses synonyms: %s', (synonyms, message) => {
  expect(() => world(`synonyms: ${synonyms}`)).toThrow(message);
});
