import { expect, test } from 'vitest';
import { Budget, OutOf } from '../budget.js';
import { EMPTY, Forest } from './forest.js';
import { applies, enabled, image, saturate, saturateBackward, sources } from './image.js';
import { sift } from './order.js';
import { ANY, Relations, STAY } from './relation.js';
import { contains, difference, intersection, measure, only, restriction, union, valuesAt } from './sets.js';

const budget = new Budget(() => false);
const forest = new Forest(budget, 1_000_000);
const relations = new Relations(budget, [2, 2, 2]);

/** "011 101" is a set of two states, with a digit for each level. */
function set(states, into = forest) {
  return states.split(' ').reduce((sum, state) => union(into, sum, only(into, [...state].map(Number))), EMPTY);
}

/** In "01 .. *1", level 0 goes from 0 to 1, level 1 is left alone, and level 2 goes from anything to 1. */
function relation(...paths) {
  const changes = (path) =>
    path
      .split(' ')
      .flatMap(([from, to], level) => (to === '.' ? [] : { level, from: from === '*' ? ANY : +from, to: +to }));
  return relations.fromPaths(paths.map(changes));
}

test('equal sets are the same number, however they were built', () => {
  expect(set('011 101 000')).toBe(set('000 101 011 101'));
  expect(set('011 101')).not.toBe(set('011 100'));
});

test('sets can be intersected, subtracted and looked into', () => {
  const [a, b] = [set('000 011 120'), set('011 121')];
  expect(intersection(forest, a, b)).toBe(set('011'));
  expect(difference(forest, a, b)).toBe(set('000 120'));
  expect(restriction(forest, a, 2, 0)).toBe(set('000 120'));
  expect(valuesAt(forest, b, 1)).toEqual([1, 2]);
  expect([contains(forest, a, [1, 2, 0]), contains(forest, a, [1, 2, 1])]).toEqual([true, false]);
});

test('a relation steps a set forward, and back without leaving the set that it is kept within', () => {
  const buy = relation('21 .. 01', '10 .. 01');
  expect(image(forest, set('000 100 210 211'), buy)).toBe(set('001 111'));
  expect(enabled(forest, set('000 100 210 211'), buy)).toBe(set('100 210'));
  expect([applies(forest, set('000 210'), buy), applies(forest, set('000 211'), buy)]).toEqual([true, false]);
  expect(sources(forest, set('000 100 110 210'), relation('*0 .. ..'), set('010 020'))).toBe(set('110 210'));
});

test('a level that is read to no purpose is left out of a relation', () => {
  expect(relation('00 01', '11 01')).toBe(relation('.. 01'));
  expect(relation('00', '11')).toBe(STAY);
});

test('saturation takes any number of steps, forward or backward', () => {
  const steps = relation('.. .. 01', '01 .. 10', '12 01 ..');
  const reached = saturate(forest, set('000'), steps);
  expect(reached).toBe(set('000 001 100 101 210 211'));
  expect(saturateBackward(forest, reached, set('210'), steps)).toBe(set('000 001 100 210'));
});

test('200 switches make 2^200 states in 200 nodes', () => {
  const levels = [...Array(200).keys()];
  const switches = relations.fromPaths(levels.map((level) => [{ level, from: 0, to: 1 }]));
  const reached = saturate(forest, set('0'.repeat(200)), switches);
  expect(measure(forest, [[reached, 1n]])).toEqual({ states: 2n ** 200n, nodes: 200 });
});

test('sifting brings each copy to its original', () => {
  const rows = [...Array(64).keys()].map((bits) => bits.toString(2).padStart(6, '0'));
  const twice = set(rows.map((bits) => bits + bits).join(' '));
  const sizeOf = (diagram) => measure(forest, [[diagram, 1n]]).nodes;
  const { order, nodes } = sift(forest, [twice], 12);
  const reordered = set(rows.map((bits) => order.map((level) => bits[level % 6]).join('')).join(' '));
  expect([sizeOf(twice), nodes, sizeOf(reordered)]).toEqual([189, 18, 18]);
});

test('collecting frees all but what is kept, which can still be found', () => {
  const small = new Forest(budget, 1000);
  set('000 011 120 222', small);
  let kept = set('101 111', small);
  small.collect((keep) => {
    kept = keep(kept);
  });
  expect(small.nodes).toBe(3);
  expect(set('111 101', small)).toBe(kept);
});

test('a forest stops when it is full, or out of time', () => {
  expect(() => set('0123456789', new Forest(budget, 20))).toThrow(new OutOf('memory'));
  expect(() => set('0', new Forest(new Budget(() => true), 20))).toThrow(new OutOf('time'));
});
