import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drain, maze, smallMazes } from '../../test/mazes.js';
import { battleEvents } from './battle.js';
import { summariseBattle } from './summary.js';

function summarise(game) {
  const { values, outcome } = drain(summariseBattle(game));
  return { rooms: values.map(({ room, ...figures }) => figures), outcome };
}

function summariseBlowByBlow(game) {
  const { values, outcome } = drain(battleEvents(game));
  const rooms = [];
  let monsters = 0;
  for (const { kind, first, hero } of values) {
    if (kind === 'enter') rooms.push({ exchanges: 0 });
    if (kind === 'enter' || kind === 'monster-clones') monsters++;
    if (kind === 'monster-dies') monsters--;
    if (first) rooms.at(-1).exchanges++;
    const { health, attack, speed } = hero;
    Object.assign(rooms.at(-1), { cleared: monsters === 0, health, attack, speed: BigInt(speed) });
  }
  return { rooms, outcome };
}

test('the summary agrees with the battle played blow by blow', () => {
  const outcomes = new Set();
  const agrees = fc.property(smallMazes, (game) => {
    const summary = summarise(game);
    outcomes.add(summary.outcome);
    expect(summary).toEqual(summariseBlowByBlow(game));
  });
  fc.assert(agrees, { seed: 1, numRuns: 3000 });
  expect(outcomes).toEqual(new Set(['win', 'death', 'stalemate']));
});

test('a billion exchanges are counted, and the speed that they cost is exact', () => {
  expect(summarise(maze('A,1,1,7', 'R,M,1000000000,0,0,999999999,yes'))).toEqual({
    // The hero opens the first exchange only, so the monster strikes in every one.
    rooms: [{ exchanges: 1_000_000_000, cleared: true, health: 1, attack: 1, speed: -999_999_998_999_999_993n }],
    outcome: 'win',
  });
});

test('a hero who cannot hurt is worn down at once', () => {
  const { rooms, outcome } = summarise(maze('A,1000000000,0,0', 'R,M,1,1,0,0,yes'));
  expect([rooms[0].exchanges, outcome]).toEqual([1_000_000_000, 'death']);
});
