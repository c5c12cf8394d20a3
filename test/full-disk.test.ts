/** A limit on the size of files makes the system take only part of a write, just as a nearly full disk does. */
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { MAIN, workspace } from './cli.js';

const HOLED = `# ${'padding '.repeat(300)}
format: 1
start: hall
rooms:
  hall: { exits: { north: gardn } }
  garden: { exits: { south: hall }, enter: [{ do: win }] }
`;

/** Runs a line of shell in which `roomwright` can write no file past one block. */
function onFullDisk({ folder, env }, line, input = '') {
  const script = `ulimit -f 1; roomwright() { "$NODE" "$MAIN" "$@"; }; ${line}`;
  const options = { cwd: folder, env: { ...env, NODE: process.execPath, MAIN }, input, encoding: 'utf8' };
  return spawnSync('sh', ['-c', script], options);
}

describe.skipIf(process.platform === 'win32')('on a nearly full disk', () => {
  test.each([
    'check old --fix',
    'export dragon -o old --force',
    'convert maze -o old --force',
    'init old.yaml --force',
    'map showcase --format svg -o old --force',
    'pseudocode dragon -o old --force',
    'studio -o old --force',
    'play showcase --record old --force',
  ])('%s fails, and leaves the old file whole', (command) => {
    const space = workspace({ old: HOLED, 'old.yaml': HOLED });
    const { status, stdout, stderr } = onFullDisk(space, `roomwright ${command}`, 'look\n'.repeat(20));
    expect(stderr).toContain('the file cannot be written (EFBIG)');
    expect(stdout).not.toMatch(/Made|Wrote/);
    expect([status, space.read('old'), space.read('old.yaml')]).toEqual([2, HOLED, HOLED]);
    expect(readdirSync(space.folder)).toEqual(['old', 'old.yaml']);
  });

  test('a save says that it failed, and leaves the old save whole', () => {
    const space = workspace();
    space.run(['play', 'showcase'], 'save place.json\n');
    const before = space.read('place.json');
    const { stdout } = onFullDisk(space, 'roomwright play showcase', 'wait\nsave place.json\n');
    expect(stdout).toContain('cannot be written (EFBIG)');
    expect(space.read('place.json')).toBe(before);
  });

  test.each(['export dragon -o -', 'battle maze --tv json', 'check dragon --format json', 'play showcase', '--help'])(
    '%s fails when its output is cut short',
    (command) => {
      const { status, stderr } = onFullDisk(workspace(), `roomwright ${command} > out`, 'look\n'.repeat(20));
      expect([status, stderr]).toEqual([2, expect.stringContaining('the output cannot be written (EFBIG)')]);
    },
  );

  test('the status tells of it even when the message cannot be written', () => {
    expect(onFullDisk(workspace(), 'roomwright export dragon -o - > out 2>&1').status).toBe(2);
  });
});
