/** Playing and solving a Python program itself, from the command line. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, workspace } from './cli.js';
import { CAVE, DICE } from './programs.js';

const MAPPED = readFileSync(join(ROOT, 'examples/draft.py'), 'utf8').replace(
  "{'item': 'Baton'}",
  "{'East': 'Stalls', 'item': 'Baton'}",
);

test('piped lines are echoed behind the program’s prompts, empty ones too', () => {
  const { run } = workspace({ 'cave.py': CAVE });
  expect(run(['run', 'cave.py'], 'ada\r\n\r\n::undo\r\n')).toMatchObject({
    status: 0,
    stdout: `Your name? ada
Press Enter to start the adventure.
You are at the mouth, Ada.
left, back, dig, drop, swim or door? ::undo
Nothing happens.
You are at the mouth, Ada.
left, back, dig, drop, swim or door? \n`,
    stderr: expect.stringContaining('the lines ran out'),
  });
});

test(':hint, :undo and :quit do not reach the program', () => {
  const { run } = workspace({ 'cave.py': CAVE });
  const { stdout } = run(['run', 'cave.py'], 'ada\n\ndrop\n:hint\n:undo\n:hint\n:quit\nleft\n');
  expect(stdout.match(/^\[.*/gm)).toEqual([
    expect.stringContaining('Undo 1 line'),
    '[Took back "drop".]',
    '[Try: left]',
  ]);
  expect(stdout).not.toMatch(/Nothing happens|pool/);
});

test('a crash is told with its file and line, and what cannot be run is not blamed on the program', () => {
  const { run } = workspace({
    'g/main.py': 'import cave',
    'g/cave.py': CAVE,
    'window.py': 'import tkinter\ntkinter.Tk()',
  });
  const { status, stderr } = run(['run', 'g/main.py'], 'ada\n\nswim\n');
  expect(stderr).toMatch(/nothing is called plase.*\n {2}g.cave\.py:18\n.*plase\)\n.*NameError.*\n.*mean place\?/);
  expect(status).toBe(1);
  expect(run(['run', 'window.py'])).toMatchObject({ status: 3, stderr: expect.stringMatching(/^\s*stopped: /) });
});

test.each([
  ['with no map', CAVE, [], 'play'],
  ['with a map', MAPPED, ['--typed'], 'run'],
])('the lines that solve prints win a program %s', (_, text, flags, player) => {
  const { run } = workspace({ 'game.py': text });
  const solved = run(['solve', 'game.py', ...flags]);
  expect(solved).toMatchObject({ status: 0, stderr: '' });
  expect(run([player, 'game.py'], solved.stdout).stdout).toMatch(/You win!\n$/);
});

test('with a map, play keeps to the map', () => {
  const { run } = workspace({ 'game.py': MAPPED });
  expect(run(['play', 'game.py'], run(['solve', 'game.py']).stdout).stdout).toContain('*** You win ***');
});

test('solve says when a win takes luck, when there is none, and when it needs --win-line', () => {
  const { run } = workspace({
    'dice.py': DICE,
    'lost.py': CAVE.replace('has_key = True', 'pass'),
    'vague.py': CAVE.replace('The door opens. You win!', 'The door opens on a meadow.').replace(
      ' and has_key',
      ' and place == "pool"',
    ),
  });
  expect(run(['solve', 'dice.py'])).toMatchObject({ status: 0, stderr: expect.stringContaining('takes luck') });
  expect(run(['solve', 'lost.py'])).toMatchObject({ status: 1, stdout: '' });
  expect(run(['solve', 'vague.py'])).toMatchObject({ status: 3, stderr: expect.stringContaining('--win-line') });
  expect(run(['solve', 'vague.py', '--win-line', '20']).stdout).toMatch(/left\ndoor\n$/);
});

test('--seed fixes the rolls', () => {
  const { run } = workspace({ 'dice.py': DICE });
  const story = (command, seed) => run([command, 'dice.py', '--seed', seed], 'roll\n'.repeat(40)).stdout;
  expect(story('play', '1')).toBe(story('run', '1'));
  expect(story('run', '2')).not.toBe(story('run', '1'));
});

test.each([
  ['convert cave.py', 'needs a map'],
  ['flowchart cave.py', 'needs a map'],
  ['play cave.py --merciful', '--merciful needs a map'],
  ['run dragon', 'not a Python program'],
  ['solve dragon --typed', 'not a Python program'],
  ['run -', 'name its file'],
])('%s is refused', (command, words) => {
  const { run } = workspace({ 'cave.py': CAVE });
  expect(run(command.split(' '))).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});
