import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { MAIN, workspace } from './cli.js';

const SHORT = 'Zoë,9,5,5\nHall,Rat,4,1,1,0,no\n';
const SHORT_LINES = 'Hero Zoë enters Hall\nHero Zoë fights Rat\nMonster Rat is dead\nHero Zoë wins!\n';
const ENDLESS = 'Ada,1,1,0\nHall,Wall,1000000000,0,0,0,no\n';

const withoutRoars = (text) => text.replace(/: [HWLROA]{12,21}$/gm, '');
const pairs = (monster, count) => `Monster ${monster} attacks\nHero Beorn fights ${monster}\n`.repeat(count);
const EXAMPLE = `Hero Beorn enters Hallway
${pairs('Haunthand', 2)}Monster Haunthand is dead
Hero Beorn founds Sword
Hero Beorn enters Dark Room
${pairs('Helltree', 3)}Monster Helltree is dead
Hero Beorn founds Shield
Hero Beorn enters Tower
${pairs('Red Dragon', 3)}Monster Red Dragon cloned!
${pairs('Red Dragon', 1)}Monster Red Dragon is dead
${pairs('Red Dragon clone', 1)}Monster Red Dragon clone is dead
Hero Beorn founds Gold
Hero Beorn wins!
`;

test('with no file it plays the example, says so, and both styles agree on it', () => {
  const { run } = workspace();
  const { stdout, stderr, status } = run(['battle']);
  expect([withoutRoars(stdout), status]).toEqual([EXAMPLE, 0]);
  expect(stderr).toContain('bundled example');
  expect(run(['battle', 'maze', '--tv', 'classic'])).toMatchObject({ stdout, stderr: '' });
});

test('it reads game.txt by default, and standard input for -', () => {
  expect(workspace({ 'game.txt': SHORT }).run(['battle'])).toMatchObject({ stdout: SHORT_LINES, stderr: '' });
  expect(workspace().run(['battle', '-'], SHORT).stdout).toBe(SHORT_LINES);
});

test.each(['utf16le', 'latin1'])('it reads a file saved as %s', (encoding) => {
  expect(workspace({ 'game.txt': Buffer.from(SHORT, encoding) }).run(['battle']).stdout).toBe(SHORT_LINES);
});

test('--seed changes the roars and nothing else', () => {
  const { run } = workspace();
  const seeded = run(['battle', 'maze', '--seed', '7']).stdout;
  expect(seeded).not.toBe(run(['battle', 'maze']).stdout);
  expect(withoutRoars(seeded)).toBe(EXAMPLE);
});

test('--tv json prints one event a line, and a lost battle still exits with 0', () => {
  const { stdout, status } = workspace().run(['battle', '-', '--tv', 'json'], 'Ada,1,1,0\nHall,Rat,4,1,1,0,no');
  const kinds = stdout.split('\n', 4).map((line) => JSON.parse(line).kind);
  expect([kinds, status]).toEqual([['enter', 'monster-strikes', 'hero-dies', 'game-over'], 0]);
});

test('--delay prints the same lines, with a wait between them', () => {
  const started = performance.now();
  expect(workspace().run(['battle', '-', '--delay', '200'], SHORT).stdout).toBe(SHORT_LINES);
  expect(performance.now() - started).toBeGreaterThan(590);
});

test('--summary answers for a fight of a billion exchanges', () => {
  expect(workspace().run(['battle', '-', '--summary'], ENDLESS).stdout).toMatch(
    /\nHall +Wall +1000000000 +1 +1 +0\n\nHero Ada wins!\n$/,
  );
});

test('an endless fight streams, and ends quietly when its reader leaves', async () => {
  const { folder } = workspace({ 'game.txt': ENDLESS });
  const child = spawn(process.execPath, [MAIN, 'battle'], { cwd: folder });
  const errors = child.stderr.toArray();
  const [start] = await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(String(start)).toMatch(/^Hero Ada enters Hall\n/);
  expect(await once(child, 'close')).toEqual([0, null]);
  expect(await errors).toEqual([]);
});

test('a bad last room is refused with its place before anything is televised', () => {
  const { stdout, stderr, status } = workspace({ 'm.csv': `${SHORT}Den,Bat,ten,1,1,0,no` }).run(['battle', 'm.csv']);
  expect([stdout, status]).toEqual(['', 2]);
  expect(stderr).toContain(`the monster's health is "ten"`);
  expect(stderr).toContain('m.csv:3:9\n  3 | Den,Bat,ten,1,1,0,no');
});

test.each([
  [['missing.txt'], 'there is no such file'],
  [['.'], 'this is a folder'],
  [['picture.png'], 'not a text file'],
  [['story.yaml'], 'this is an adventure'],
  [['--tv', 'radio'], 'console, classic, json'],
  [['--delay', 'slow'], 'whole number'],
])('battle %j is refused', (args, message) => {
  const files = { 'picture.png': Buffer.from('\x89PNG\r\n\0\0\0\rIHDR', 'latin1'), 'story.yaml': 'format: 1\n' };
  const { stderr, status } = workspace(files).run(['battle', ...args]);
  expect([stderr, status]).toEqual([expect.stringContaining(message), 2]);
});
