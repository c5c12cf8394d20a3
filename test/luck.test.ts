import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from './cli.js';

const BRIDGE = readFileSync(new URL('fixtures/formats/game-1-chance.yaml', import.meta.url), 'utf8');

test('what "solve" prints wins with the seed that it names, as a play, a transcript and a walkthrough', () => {
  const { run, write } = workspace({ 'game.yaml': BRIDGE });
  const { stdout, stderr } = run(['solve', 'game.yaml']);
  const [, seed] = /play this with --seed (\d+)/.exec(stderr);
  expect(run(['play', 'game.yaml', '--seed', seed, '--record', 'win.transcript'], stdout).stdout).toContain('You win');
  expect(run(['test', 'win.transcript']).status).toBe(0);
  expect(run(['check', 'game.yaml', '--strict', '--walkthrough', 'win.transcript']).status).toBe(0);

  write('win.txt', stdout);
  expect(run(['check', 'game.yaml', '--walkthrough', 'win.txt', '--seed', seed]).status).toBe(0);
  const unlucky = run(['check', 'game.yaml', '--walkthrough', 'win.txt', '--seed', '4']);
  expect([unlucky.status, unlucky.stderr]).toEqual([2, expect.stringContaining('does not win with seed 4')]);
});

test('a replay names its seed, and loses with it', () => {
  const { run } = workspace({ 'game.yaml': BRIDGE.replace(/allow: .*/, '') });
  const [, seed, commands] = /replay with --seed (\d+): (.*)/.exec(run(['check', 'game.yaml']).stdout);
  const played = run(['play', 'game.yaml', '--seed', seed], `${commands.replaceAll(', ', '\n')}\n`);
  expect(played.stdout).toContain('The river takes you.');
});
