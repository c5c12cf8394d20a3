import { expect, test } from 'vitest';
import { drain, maze } from '../../test/mazes.js';
import { battleEvents } from './battle.js';

/** The battle in shorthand: `H5` leaves the monster 5 health, `M7` leaves the hero 7, and `'` marks the clone. */
function story(...lines) {
  const words = [...battleEvents(maze(...lines))].map(({ kind, hero, monster, clone }) => {
    const mark = monster?.isClone ? "'" : '';
    if (kind === 'hero-strikes') return `H${monster.health}${mark}`;
    if (kind === 'monster-strikes') return `M${hero.health}${mark}`;
    if (kind === 'monster-clones') return `split:${monster.health}+${clone.health}`;
    return kind === 'monster-dies' ? `kill${mark}` : kind;
  });
  return words.join(' ');
}

test('the faster side strikes first, and the hero wins a tie', () => {
  expect(story('A,9,2,5', 'R,M,4,1,6,0,no')).toBe('enter M8 H2 M7 H0 kill win');
  expect(story('A,9,2,5', 'R,M,4,1,5,0,no')).toBe('enter H2 M8 H0 kill win');
});

test('speeds are compared anew at each exchange', () => {
  expect(story('A,9,2,6', 'R,M,8,1,5,1,no')).toBe('enter H6 M8 H4 M7 M6 H2 M5 H0 kill win');
});

test('lost speed stays lost in later rooms, and goes below 0', () => {
  expect(story('A,9,2,0', 'R,M,2,0,1,3,no', 'R,M,2,1,0,0,no')).toBe('enter M9 H0 kill enter M8 H0 kill win');
});

test('a dead hero does not strike back', () => {
  expect(story('A,3,9,0', 'R,M,1,5,1,0,no,Gold,9,9,9')).toBe('enter M0 hero-dies game-over');
});

test('a monster clones at the start of its blow, keeps the larger half, and takes turns with its clone', () => {
  expect(story('A,99,3,9', 'R,M,37,0,0,0,yes')).toMatch(/H10 M99 H7 split:4\+3 M99 H0' kill' H1 M99 H0 kill win$/);
  expect(story('A,99,3,0', 'R,M,37,0,9,0,yes')).toMatch(/H7 split:4\+3 M99 H1 M99' H0' kill' M99 H0 kill win$/);
});

test('a monster does not clone at exactly a quarter of its health, with 1 health, or twice', () => {
  expect(story('A,9,6,9', 'R,M,8,0,0,0,yes')).not.toContain('split');
  expect(story('A,9,7,9', 'R,M,8,0,0,0,yes')).not.toContain('split');
  expect(story('A,9,1,9', 'R,M,99,0,0,0,yes').match(/split/g)).toHaveLength(1);
});

test('a cursed item kills, except in the last room', () => {
  const cursed = 'R,M,1,0,0,0,no,Ring,-9,0,0';
  expect(story('A,9,1,0', cursed, cursed)).toBe('enter H0 kill take hero-dies game-over');
  expect(story('A,9,1,0', cursed)).toBe('enter H0 kill take win');
});

test('an attack below 0 does no damage and heals nothing', () => {
  expect(story('A,2,1,0', 'R,M,1,0,0,0,no,Ring,0,-5,0', 'R,M,5,1,0,0,no')).toMatch(/enter H5 M1 H5 M0 hero-dies/);
});

test('the game ends on entering a room where neither side can hurt the other', () => {
  expect(story('A,9,0,0', 'R,M,1,0,0,7,no')).toBe('enter stalemate game-over');
  expect(drain(battleEvents(maze('A,9,0,0', 'R,M,1,0,0,7,no'))).outcome).toBe('stalemate');
});

test('an event carries the figures after it, and later events leave it unchanged', () => {
  const { values } = drain(battleEvents(maze('Ada,9,2,0', 'Hall,Rat,3,4,1,5,no,Ring,1,2,3')));
  expect(values[1]).toEqual({
    kind: 'monster-strikes',
    roar: expect.stringMatching(/^[HWLROA]+$/),
    damage: 4,
    first: true,
    hero: { name: 'Ada', health: 5, attack: 2, speed: -5 },
    monster: { name: 'Rat', health: 3, attack: 4, speed: 1, isClone: false },
  });
  expect(values.at(-1)).toEqual({ kind: 'win', hero: { name: 'Ada', health: 2, attack: 4, speed: -7 } });
});

test('a fight of a billion blows is played only as far as it is watched', () => {
  const [, blow] = battleEvents(maze('A,1,1,0', 'R,M,1000000000,0,0,0,no'));
  expect(blow.monster.health).toBe(999_999_999);
});
