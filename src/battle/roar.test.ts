import { expect, test } from 'vitest';
import { createRoars } from './roar.js';

const roars = (count, seed) => Array.from({ length: count }, createRoars(seed));

test('a roar is H, W and L once each and one run of 3 to 6 each of R, O and A', () => {
  for (const roar of roars(500)) {
    const parts = roar.match(/(.)\1*/g).sort();
    expect(parts.join(' ')).toMatch(/^A{3,6} H L O{3,6} R{3,6} W$/);
  }
});

test('every order of the parts and every length of run comes up', () => {
  const many = roars(20_000);
  expect(new Set(many.map((roar) => roar.replace(/(.)\1+/g, '$1'))).size).toBe(720);
  expect(new Set(many.map((roar) => [...roar].sort().join(''))).size).toBe(64);
});

test('the same seed gives the same roars, and neighbouring seeds start differently', () => {
  expect(roars(5, 7)).toEqual(roars(5, 7));
  expect(roars(5)).toEqual(roars(5));
  expect(new Set([0, 1, 2, 3, 4].map((seed) => createRoars(seed)())).size).toBe(5);
});
