import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyDraft, guess, sketch, sure, withItems } from '../../../test/draft-sketch.js';
import { checkWorld } from '../../check/check-world.js';
import { refuseUndefinedRooms } from '../../engine/start.js';
import { writeGame } from '../../write/write-game.js';
import { readGame } from '../yaml/read-game.js';
import { completeDraft } from './complete.js';
import { correctDraft } from './correct.js';

const NO_ENDING = { win: sure({ kind: 'never' }), villain: undefined, needed: undefined };

function complete(draft) {
  const { world, notes } = completeDraft(draft);
  return { world, notes: notes.map(({ text }) => text), commands: checkWorld(world).walkthroughs[0]?.commands };
}

test('a whole draft needs nothing supplied, and its locks hold', () => {
  const { world, notes, commands } = complete(
    sketch({ 'Café #1': 'north>Lair+Key, east>Key', Key: 'west>Café #1, Key' }),
  );
  expect(notes).toEqual([]);
  expect([...world.rooms, ...world.things].map(({ id }) => id)).toEqual(['cafe_1', 'key', 'lair', 'key_2']);
  expect(commands).toEqual(['go east', 'get Key', 'go west', 'go north']);
});

test('an item that takes another can be had only after it', () => {
  const { commands } = complete(sketch({ Hall: 'east>Shed, cake+egg', Shed: 'west>Hall, north>Lair, egg' }));
  expect(commands).toEqual(['go east', 'get egg', 'go west', 'get cake', 'go east', 'go north']);
});

test('an undefined room is supplied empty, with a way back', () => {
  const { world, notes } = complete(sketch({ Hall: 'east>Atic, north>Lair', Attic: '' }));
  expect(world.rooms[2]).toMatchObject({ name: 'Atic', exits: [{ direction: 'west', to: 'hall' }] });
  expect(notes).toEqual([expect.stringMatching(/^Line 1 leads to Atic, .* Did you mean Attic\?$/)]);
});

test('a missing win is put in the villain’s room, or behind the one exit that ends the game, or at the last pickup', () => {
  const winning = (exits, facts = {}) =>
    complete(sketch({ Hall: `${exits}, gem` }, { ...NO_ENDING, ...facts })).commands;
  expect(winning('north>Lair, west>', { villain: guess('Lair') })).toEqual(['get gem', 'go north']);
  expect(winning('west>')).toEqual(['get gem', 'go west']);
  expect(winning('west>, east>')).toEqual(['get gem']);
});

test('with no item in any room, reaching the villain wins; with no villain either, nothing does', () => {
  expect(complete(sketch({ Hall: 'north>Lair' }, { needed: sure(3) })).commands).toEqual(['go north']);
  expect(complete(sketch({ Hall: 'north>Hall' }, NO_ENDING)).notes).toEqual([expect.stringContaining('nothing wins')]);
});

test('a count that is too high is left as it is, for the author to mend', () => {
  expect(complete(sketch({ Hall: 'north>Lair, gem' }, { needed: sure(2) })).commands).toBeUndefined();
});

test('an item that the student’s parser cannot take can be taken in the game, and a note says so', () => {
  const { notes, commands } = complete(withItems(sketch({ Hall: 'north>Lair, gem' }), { unobtainable: true }));
  expect(commands).toEqual(['get gem', 'go north']);
  expect(notes).toEqual(['Every item can be collected here, unlike in the draft.']);
});

test('a loss that sends the player back becomes a reset', () => {
  const { world } = complete(sketch({ Hall: 'north>Lair, gem' }, { losingResets: true }));
  expect(world.rooms[1].enter.map(({ effects }) => effects[0].kind)).toEqual(['win', 'reset']);
});

test('any draft with a map becomes a game file that reads back and can be played', () => {
  const bare = (world) =>
    JSON.parse(JSON.stringify(world, (key, value) => (/^(at|\w+At)$/.test(key) ? undefined : value)));
  fc.assert(
    fc.property(anyDraft(), (draft) => {
      const { world, notes } = completeDraft(correctDraft(draft));
      refuseUndefinedRooms(world);
      expect(bare(readGame(writeGame(world, notes)))).toEqual(bare(world));
    }),
    { seed: 1, numRuns: 120 },
  );
});
