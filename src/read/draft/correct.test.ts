import { expect, test } from 'vitest';
import { guess, sketch, sure } from '../../../test/draft-sketch.js';
import { correctDraft } from './correct.js';

const MAP = { 'The Great Hall': 'north>Kid’s Room, east>Lair', 'Kid’s Room': 'south>The Great Hall, Ogre' };

test('a room is matched whatever its case, spacing, punctuation or article', () => {
  const startOf = (start) => correctDraft(sketch(MAP), { start }).start;
  expect(startOf('great_hall')).toEqual({ value: 'The Great Hall', sure: true });
  expect(startOf("KID'S ROOM").value).toBe('Kid’s Room');
  expect(startOf('kidsroom').value).toBe('Kid’s Room');
});

test('an unknown room is refused with the nearest name, or else with some that there are', () => {
  expect(() => correctDraft(sketch(MAP), { villain: 'Liar' })).toThrow('did you mean "Lair"?');
  expect(() => correctDraft(sketch(MAP), { start: 'hall' })).toThrow('did you mean "The Great Hall"?');
  expect(() => correctDraft(sketch(MAP), { start: '' })).toThrow('"The Great Hall" or "Kid’s Room"');
});

test('a map with no start begins in its first room, as a guess', () => {
  expect(correctDraft(sketch(MAP, { start: undefined })).start).toMatchObject({ value: 'The Great Hall', sure: false });
});

test('moving the villain gives back the item that was taken for it, and takes the new room’s', () => {
  const misread = sketch({ ...MAP, Lair: '' }, { villain: guess('Lair'), villainAsItem: { name: 'Sword' } });
  const { rooms } = correctDraft(misread, { villain: 'kids room' });
  expect(rooms.map(({ items }) => items.map(({ name }) => name))).toEqual([[], [], ['Sword']]);
});

test('a win in the room that was taken for the villain’s moves with the villain', () => {
  const misread = sketch(MAP, { win: sure({ kind: 'room', room: 'Lair' }) });
  expect(correctDraft(misread, { villain: 'kids room' }).win.value.room).toBe('Kid’s Room');
});

test('a count replaces the list of items that the win was thought to ask for', () => {
  const { win, needed } = correctDraft(sketch(MAP, { win: sure({ kind: 'last-pickup', items: ['x'] }) }), {
    needed: 1,
  });
  expect([win.value, needed.value]).toEqual([{ kind: 'last-pickup' }, 1]);
});

test('a villain and a count settle a win that was not understood, but do not invent one that is missing', () => {
  const winOf = (win) => correctDraft(sketch(MAP, { win }), { villain: 'Lair', needed: 1 }).win;
  expect(winOf(undefined)).toEqual({ value: { kind: 'villain-room' }, sure: true });
  expect(winOf(guess({ kind: 'last-pickup' }))).toMatchObject({ value: { kind: 'last-pickup' }, sure: true });
  expect(winOf(sure({ kind: 'never' })).value.kind).toBe('never');
});
