import { expect, test } from 'vitest';
import { readGame } from '../read/yaml/read-game.js';
import { checkWorld, solveWorld } from './check-world.js';

const BALL = readGame(`format: 1
start: hall
player: { health: 1, death: You faint. }
rooms: { hall: {} }
items: { mask: { in: hall } }
rules:
  - { command: dance, if: has mask, do: { win: { say: A triumph., ending: best } } }
  - { command: dance, do: { win: Not bad. } }
  - { command: burn mask, do: { remove: mask } }
  - { command: leave, do: { lose: { say: You slip out., ending: early } } }
  - { command: spin, do: { add: { health: -1 } } }
  - { command: wait, do: { if: has mask and not has mask, then: { win: Never. } } }`);

test('a report lists every ending, and how to come to it', () => {
  const start = 'hall';
  expect(checkWorld(BALL).endings).toEqual([
    { name: 'best', line: 7, text: 'A triumph.', kind: 'win', reachable: true, commands: ['get mask', 'dance'], start },
    { line: 8, text: 'Not bad.', kind: 'win', reachable: true, commands: ['dance'], start },
    { name: 'early', line: 10, text: 'You slip out.', kind: 'loss', reachable: true, commands: ['leave'], start },
    { line: 12, text: 'Never.', kind: 'win', reachable: false },
    { text: 'You faint.', kind: 'loss', reachable: true, commands: ['spin'], start },
  ]);
});

test('out of time, no ending is said to be out of reach', () => {
  const { endings } = checkWorld(BALL, { shouldStop: () => true });
  expect(endings.map(({ reachable }) => reachable)).not.toContain(false);
});

test.each(['best', '7'])('with only the ending %s as a win, losing the way to it is a soft lock', (ending) => {
  expect(checkWorld(BALL).verdict).toBe('sound');
  const report = checkWorld(BALL, { ending });
  expect(report.findings).toMatchObject([{ code: 'soft-lock', replay: ['burn mask'] }]);
  expect(report.endings.map(({ kind }) => kind)).toEqual(['win', 'win', 'loss', 'win', 'loss']);
  expect(report.summary).toMatch(/^Only the ending .* counts as a win/);
});

test('any ending can be solved for', () => {
  expect(solveWorld(BALL, { ending: 'best' })).toMatchObject({ commands: ['get mask', 'dance'] });
  expect(solveWorld(BALL, { ending: 'early' })).toMatchObject({ commands: ['leave'] });
  expect(solveWorld(BALL, { ending: '12' }).winnable).toBe(false);
  expect(() => solveWorld(BALL, { ending: 'bset' })).toThrow('did you mean "best"?');
  expect(() => solveWorld(BALL, { ending: 'x' })).toThrow('use best or early, or give the line of one: 7, 8, 10 or 12');
});
