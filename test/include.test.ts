/** A game in several files, through the commands and the studio's server. */

import { spawn } from 'node:child_process';
import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { bundledGames } from '../src/cli/bundled.js';
import { MAIN, workspace } from './cli.js';
import { serveIn } from './studio-process.js';

const GAME = `format: 1
start: hall
include: [parts/cellar.yaml]
rooms:
  hall:
    exits: { down: cellar }
  porch:
    exits: { east: hall }
`;
const CELLAR = `# The cellar.\r
rooms:\r
  cellar:\r
    exits: { up: hal, east: vault }\r
  vault:\r
    enter: { do: { win: Gold. } }\r
`;
const MENDED = CELLAR.replace('hal,', 'hall,');
const game = (cellar = CELLAR, more = {}) => workspace({ 'g/game.yaml': GAME, 'g/parts/cellar.yaml': cellar, ...more });

test('a finding and an error show the line of their own file, in text and in JSON', () => {
  const { run, write } = game();
  const reportOf = () => JSON.parse(run(['check', 'g/game.yaml', '--format', 'json']).stdout).reports[0];
  expect(run(['check', 'g/game.yaml']).stdout).toContain('g/parts/cellar.yaml:4:18\n  4 |     exits: { up: hal,');
  expect(reportOf().findings[0]).toMatchObject({ code: 'undefined-room', file: 'parts/cellar.yaml', line: 4 });
  expect(reportOf().endings).toMatchObject([{ file: 'parts/cellar.yaml', line: 6 }]);
  expect(JSON.stringify(reportOf())).not.toContain('isInMain');
  expect(run(['play', 'g/game.yaml']).stderr).toContain('g/parts/cellar.yaml:4:18\n  4 |     exits: { up: hal,');
  write('g/parts/cellar.yaml', CELLAR.replace('enter', 'entr'));
  expect(run(['check', 'g/game.yaml'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('g/parts/cellar.yaml:6:5\n  6 |     entr:'),
  });
  expect(reportOf().problems).toMatchObject([{ file: 'parts/cellar.yaml', line: 6 }]);
});

test('--fix changes each file where it is wrong, and keeps its line ends', () => {
  const { run, read } = game();
  expect(run(['check', 'g/game.yaml', '--fix', '--dry-run']).stdout).toContain('+++ g/parts/cellar.yaml');
  expect(read('g/parts/cellar.yaml')).toBe(CELLAR);
  expect(run(['check', 'g/game.yaml', '--fix']).stdout).toContain('to g/game.yaml and g/parts/cellar.yaml');
  expect(read('g/parts/cellar.yaml')).toBe(MENDED);
  expect(read('g/game.yaml')).toBe(GAME.replace('down: cellar', 'down: cellar, west: porch'));
});

test('--fix changes no file if the disk cannot take one of them', () => {
  const long = `${CELLAR}# ${'x'.repeat(5000)}`;
  const { folder, read, path } = game(long);
  const child = spawn(
    'sh',
    ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, MAIN, 'check', 'g/game.yaml', '--fix'],
    { cwd: folder },
  );
  return new Promise((resolve) => child.on('close', resolve)).then((status) => {
    expect([status, read('g/game.yaml'), read('g/parts/cellar.yaml')]).toEqual([2, GAME, long]);
    expect(readdirSync(path('g'), { recursive: true })).toHaveLength(3);
  });
});

test('the other commands follow includes, and none writes over a part', () => {
  const { run, read } = game(MENDED, { 'g/win.transcript': '# game: game.yaml\n> down\n' });
  for (const command of ['map', 'flowchart', 'pseudocode'])
    expect(run([command, 'g/game.yaml']).stdout).toMatch(/vault/i);
  expect(run(['solve', 'g/game.yaml', '--ending', 'parts/cellar.yaml:6']).stdout).toContain('go east');
  expect(run(['export', 'g/game.yaml', '-o', '-']).stdout).toContain('Gold.');
  expect(run(['play', 'g/game.yaml'], 'd\ne\n').stdout).toContain('Gold.');
  expect(run(['test', 'g', '--update', '--coverage']).stdout).toContain('g/parts/cellar.yaml:5: room not reached');
  expect(run(['pseudocode', 'g/game.yaml', '-o', 'g/parts/cellar.yaml', '--force']).status).toBe(2);
  expect(read('g/parts/cellar.yaml')).toBe(MENDED);
});

test('a part is not checked as a game, even while the main file has a slip', () => {
  const { run, write } = game(MENDED);
  const checked = (...paths) =>
    JSON.parse(run(['check', ...paths, '--format', 'json']).stdout).reports.map(({ file }) => file);
  expect(checked('g')).toEqual(['g/game.yaml']);
  expect(checked('g/parts/cellar.yaml', 'g/game.yaml')).toEqual(['g/game.yaml']);
  expect(run(['check', 'g/parts/cellar.yaml']).stderr).toContain('this is a part of g/game.yaml');
  write('g/game.yaml', `${GAME}  attic: { exits: [ }`);
  expect(checked('g')).toEqual(['g/game.yaml']);
});

test('a link is followed within the folder, and not out of it', () => {
  const { run, path, write } = game(MENDED, { 'outside.yaml': MENDED, 'g/inside.yaml': MENDED });
  const through = (target) => {
    rmSync(path('g/parts/cellar.yaml'));
    symlinkSync(target, path('g/parts/cellar.yaml'));
    return run(['solve', 'g/game.yaml']);
  };
  expect(through('../inside.yaml').status).toBe(0);
  expect(through('../../outside.yaml')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a link leads out'),
  });
  write('g/game.yaml', GAME.replace('parts/cellar', 'insid'));
  expect(run(['solve', 'g/game.yaml']).stderr).toContain('did you mean "inside.yaml"?');
});

test('--watch sees a part change, and one that was missing arrive', async () => {
  const { folder, write } = workspace({ 'g/game.yaml': GAME });
  const child = spawn(process.execPath, [MAIN, 'check', 'g/game.yaml', '--watch'], { cwd: folder });
  onTestFinished(() => child.kill());
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const shows = (pattern) => expect.poll(() => output, { timeout: 20_000 }).toMatch(pattern);
  await shows(/no such file.*Waiting/s);
  write('g/parts/cellar.yaml', CELLAR);
  await shows(/undefined-room.*Waiting/s);
  write('g/parts/cellar.yaml', MENDED);
  await shows(/is sound/);
});

test('the studio’s server reads and saves the files that the game includes, and no other', async () => {
  const space = game(CELLAR, { 'g/other.yaml': 'secret', 'outside.yaml': 'secret' });
  const { address, read, write, path } = await serveIn(space, ['g/game.yaml']);
  const ask = (part, init) =>
    fetch(`${address.origin}/file${address.search}&part=${encodeURIComponent(part)}`, {
      headers: { origin: address.origin },
      ...init,
    });
  const { version } = await (await ask('parts/cellar.yaml')).json();
  const save = { method: 'PUT', body: JSON.stringify({ text: 'vars: {}\n', version }) };
  for (const part of ['other.yaml', '../outside.yaml', path('outside.yaml'), '']) {
    expect([(await ask(part)).status, (await ask(part, save)).status]).toEqual([404, 404]);
  }
  expect([(await ask('parts/cellar.yaml', save)).status, read('g/parts/cellar.yaml')]).toEqual([200, 'vars: {}\r\n']);
  rmSync(path('g/parts/cellar.yaml'));
  symlinkSync('../../outside.yaml', path('g/parts/cellar.yaml'));
  expect(await (await ask('parts/cellar.yaml')).text()).toContain('A link leads out');
  expect(await (await fetch(`${address.origin}/folder${address.search}`)).text()).not.toContain('secret');
  write('g/game.yaml', GAME.replace('parts/cellar', 'other'));
  expect([(await ask('parts/cellar.yaml')).status, (await ask('other.yaml')).status]).toEqual([404, 200]);
});

test.each(
  [...bundledGames()].filter(([name, path]) => name === 'cloak' || path.endsWith('game.yaml')).map(([name]) => name),
)('init copies the bundled %s whole, and not over a file', (name) => {
  const { run, read } = workspace();
  expect(run(['init', 'mine/', '--from', name]).status).toBe(0);
  expect(run(['export', name]).stdout).toContain(`Wrote ${name}.html`);
  expect(run(['export', 'mine/game.yaml', '-o', '-']).stdout).toBe(read(`${name}.html`));
  expect(run(['init', 'mine/', '--from', name]).stderr).toContain('already exists');
});
