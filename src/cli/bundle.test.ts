import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { MAIN, workspace } from '../../test/cli.js';
import { BUNDLE_FILE, runBundle, writeCache } from './bundle.js';

function cachedBundle() {
  const space = workspace({ [BUNDLE_FILE]: '(function () { return 1; })', node: 'another build' });
  writeCache(space.folder, runBundle(space.folder));
  return space;
}

/** V8 gives a verdict only on code that it was handed. */
const isCacheOffered = ({ folder }) => runBundle(folder).cachedDataRejected !== undefined;

test('the Node that made a cache uses it', () => {
  expect(runBundle(cachedBundle().folder).cachedDataRejected).toBe(false);
});

test.each([
  ['versions', () => ({ ...process.versions, node: '20.0.0' })],
  ['versions', () => ({ ...process.versions, v8: '11.3.244.8-node.1' })],
  ['platform', () => 'aix'],
  ['arch', () => 's390x'],
  ['execPath', ({ path }) => path('node')],
])('a Node that differs in its %s is not handed the cache', (key, other) => {
  const space = cachedBundle();
  const own = Object.getOwnPropertyDescriptor(process, key);
  onTestFinished(() => Object.defineProperty(process, key, own));
  Object.defineProperty(process, key, { value: other(space) });
  expect(isCacheOffered(space)).toBe(false);
});

test('a bundle that has changed, though not in length, is compiled afresh', () => {
  const space = cachedBundle();
  space.write(BUNDLE_FILE, '(function () { return 2; })');
  expect(isCacheOffered(space)).toBe(false);
});

test('a damaged cache is ignored', () => {
  const space = cachedBundle();
  space.write('bundle.cache', readFileSync(space.path('bundle.cache')).subarray(0, -8));
  expect(isCacheOffered(space)).toBe(false);
});

test.each(['--jitless', '--no-lazy', '--max-old-space-size=200'])('the command runs under %s', (flag) => {
  const { stdout } = spawnSync(process.execPath, [flag, MAIN, 'battle', 'maze'], { encoding: 'utf8' });
  expect(stdout).toContain('Hero Beorn wins!');
});
