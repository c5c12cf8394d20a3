import { expect, test } from 'vitest';
import { sketch, sure } from '../../../test/draft-sketch.js';
import { checkWorld } from '../check-world.js';
import { mendDraft } from './mend.js';

test('a sound draft is left as it is', () => {
  expect(mendDraft(sketch({ Hall: 'north>Lair, gem' })).mends).toEqual([]);
});

test('misspelt rooms, ways back and a count that is too high are all mended', () => {
  const map = { 'Great Hall': 'east>Atic, south>Cellar, north>Lair', Attic: 'east>Great Hall, gem', Cellar: 'axe' };
  const { world, mends } = mendDraft(sketch(map, { needed: sure(3) }));
  expect(checkWorld(world)).toMatchObject({ verdict: 'sound', findings: [] });
  expect(mends.map(({ text, rooms }) => [text, ...rooms]).sort()).toEqual([
    ['Going east from Great Hall now leads to Attic.', 'great_hall'],
    ['Going north from Cellar now leads back to Great Hall.', 'cellar'],
    ['The exit east from Attic now goes west.', 'attic'],
    ['The win now takes 2 items and not 3, as no more can be collected.'],
  ]);
});

test('a missing room and a missing win are supplied', () => {
  const ending = { win: sure({ kind: 'never' }), villain: undefined, needed: undefined };
  const { world, mends } = mendDraft(sketch({ Hall: 'east>Shed, gem', Shed: 'north>Yard, east>' }, ending));
  expect(mends.map(({ code }) => code)).toEqual(['one-way-exit', 'undefined-room', 'no-win-condition']);
  expect(checkWorld(world)).toMatchObject({ verdict: 'sound', findings: [] });
});
