import * as fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { workspace } from '../../test/cli.js';
import { replaceFiles } from './replace-file.js';

vi.mock('node:fs', async (original) => {
  const real = await original();
  return { ...real, renameSync: vi.fn(real.renameSync) };
});

const failWith = (code) => () => {
  throw Object.assign(new Error(code), { code });
};

test('a rename is tried again while another program has the file open', () => {
  const { path, read, folder } = workspace({ 'game.yaml': 'old' });
  for (const code of ['EPERM', 'EBUSY', 'EACCES']) fs.renameSync.mockImplementationOnce(failWith(code));
  replaceFiles(new Map([[path('game.yaml'), 'new']]));
  expect([read('game.yaml'), fs.readdirSync(folder)]).toEqual(['new', ['game.yaml']]);
});

test('a rename that never works leaves the old file, and no other', () => {
  const { path, read, folder } = workspace({ 'game.yaml': 'old' });
  fs.renameSync.mockImplementation(failWith('EPERM'));
  onTestFinished(() => fs.renameSync.mockReset());
  expect(() => replaceFiles(new Map([[path('game.yaml'), 'new']]))).toThrow('EPERM');
  expect([read('game.yaml'), fs.readdirSync(folder)]).toEqual(['old', ['game.yaml']]);
});

test.skipIf(process.platform === 'win32')('a link is followed, and permissions are kept', () => {
  const { path, read } = workspace({ 'game.yaml': 'old' });
  fs.chmodSync(path('game.yaml'), 0o662);
  fs.symlinkSync('game.yaml', path('link.yaml'));
  replaceFiles(new Map([[path('link.yaml'), 'new']]));
  expect([read('game.yaml'), fs.statSync(path('game.yaml')).mode & 0o777]).toEqual(['new', 0o662]);
});
