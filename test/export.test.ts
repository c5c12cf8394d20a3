/** `roomwright export`, as far as it can be tried with no browser. */
import { existsSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { workspace } from './cli.js';

const SOFT_LOCK = `format: 1
start: hall
rooms:
  hall: { exits: { down: pit, up: roof } }
  pit: {}
  roof: { enter: [{ do: [{ win: Out. }] }] }
`;

const dataOf = (page) => JSON.parse(/id="data">(.*?)<\/script>/.exec(page)[1]);

test('writes one small page, named after the game, with no places in its file', () => {
  const { run, read } = workspace();
  expect(run(['export', 'dragon'])).toMatchObject({ status: 0, stderr: '' });
  const page = read('dragon.html');
  expect(dataOf(page).rooms).toHaveLength(16);
  expect(JSON.stringify(dataOf(page))).not.toContain('"column"');
  expect(page).toContain("default-src 'none'");
  expect(gzipSync(page).length).toBeLessThan(45_000);
});

test('warns of holes, and still writes the page', () => {
  const { stdout, stderr, status } = workspace({ 'game.yaml': SOFT_LOCK }).run(['export', 'game.yaml', '-o', '-']);
  expect(stderr).toMatch(/^warning: game.yaml has holes\n.*pit/);
  expect([status, dataOf(stdout).starts]).toEqual([0, ['hall']]);
});

test('a maze becomes a broadcast, with a warning if its hero loses', () => {
  const { stdout, stderr } = workspace().run(['export', '-', '-o', '-'], 'Ada,1,1,1\nPit,Ooze,9,9,9,0,false\n');
  expect(dataOf(stdout).rooms.map(({ name }) => name)).toEqual(['Pit']);
  expect(stderr).toContain('Ada falls in Pit');
});

test('a game’s text cannot end the element that holds it', () => {
  const title = '</script></title><!-- $&';
  const { stdout } = workspace().run(['export', '-', '-o', '-'], `title: '${title}'\n${SOFT_LOCK}`);
  expect(dataOf(stdout).title).toBe(title);
  expect(stdout).not.toContain(title);
});

test.each([
  ['an exit to no room', ['broken.yaml'], 'which is not a room'],
  ['a file that exists', ['game.yaml', '-o', 'old.html'], 'already exists'],
  ['its own input, even by force', ['game.yaml', '-o', 'game.yaml', '--force'], 'is being read'],
  ['--start for a game', ['game.yaml', '--start', 'pit'], 'corrects a draft'],
])('refuses %s, and changes nothing', (_, args, message) => {
  const broken = SOFT_LOCK.replace('down: pit', 'down: nowhere');
  const { run, read, path } = workspace({ 'game.yaml': SOFT_LOCK, 'broken.yaml': broken, 'old.html': 'old' });
  const { status, stderr } = run(['export', ...args]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect([read('game.yaml'), read('old.html')]).toEqual([SOFT_LOCK, 'old']);
  expect(['game.html', 'broken.html'].some((name) => existsSync(path(name)))).toBe(false);
});
