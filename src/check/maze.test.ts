import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drain, maze, smallMazes } from '../../test/mazes.js';
import { battleEvents } from '../battle/battle.js';
import { checkMaze } from './maze.js';

const summary = (...lines) => checkMaze(maze(...lines)).summary;
const winsWith = (game, health) => drain(battleEvents({ ...game, hero: { ...game.hero, health } })).outcome === 'win';

test('a won maze has no findings', () => {
  expect(checkMaze(maze('Ada,9,2,0', 'Hall,Rat,4,3,1,0,no'))).toMatchObject({
    winnable: true,
    leastHealth: 7,
    findings: [],
    summary: 'Ada wins, clearing 1 room with 3 health left.',
  });
});

test('a lost maze names the room, and the health that would last through the rooms after it too', () => {
  const { findings, summary } = checkMaze(maze('Ada,5,2,0', '', 'Hall,Rat,4,3,1,0,no', 'Den,Bat,1,10,1,0,no'));
  expect(summary).toBe(
    'Ada falls in Hall (room 1), killed by Rat in exchange 2. The least starting health that would win is 17.',
  );
  expect(findings).toMatchObject([{ code: 'unwinnable', severity: 'error', line: 3, room: 'Hall' }]);
  expect(findings[0].fix).toContain('from 5 to 17');
});

test('a curse counts, except in the last room', () => {
  const cursed = 'Hall,Rat,1,0,0,0,no,Ring,-9,0,0';
  expect(summary('Ada,5,1,0', cursed, cursed)).toBe(
    'Ada falls in Hall (room 1), killed by the curse on Ring. The least starting health that would win is 10.',
  );
});

test('no health helps a hero who cannot hurt a monster, even one past the room of the fall', () => {
  expect(summary('Ada,1,1,0', 'Hall,Rat,1,5,1,0,no,Ring,0,-3,0', 'Den,Bat,1,0,0,0,no')).toMatch(
    /falls in Hall.* No starting health would win, because Ada reaches Den with attack -2 and cannot hurt Bat\.$/,
  );
  expect(summary('Ada,1,0,0', 'Den,Bat,1,0,0,0,no')).toMatch(/^Ada is stuck in Den \(room 1\)/);
});

test('health past the limit of a maze file is no answer, and is still counted exactly', () => {
  expect(checkMaze(maze('Ada,1,1,0', 'Den,Bat,1,999999999,1,0,no')).leastHealth).toBe(1_000_000_000);
  const { leastHealth, summary } = checkMaze(maze('Ada,1,1,0', 'Den,Bat,999999999,999999999,1,0,no'));
  expect(leastHealth).toBeUndefined();
  expect(summary).toContain('it would take 999,999,998,000,000,002');
});

test('the verdict is the battle’s, and the hero wins with exactly the least health or more', () => {
  const agrees = fc.property(smallMazes, (game) => {
    const { winnable, leastHealth = Infinity, findings } = checkMaze(game);
    expect([winnable, findings.length]).toEqual(winsWith(game, game.hero.health) ? [true, 0] : [false, 1]);
    const healths = Number.isFinite(leastHealth) ? [leastHealth - 1, leastHealth, leastHealth + 7] : [2000];
    for (const health of [game.hero.health, ...healths].filter((health) => health > 0)) {
      expect(winsWith(game, health)).toBe(health >= leastHealth);
    }
  });
  fc.assert(agrees, { seed: 1, numRuns: 1000 });
});
