/** The command at a real terminal, which util-linux's `script` provides. */
import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { MAIN, workspace } from './cli.js';

const hasScript = spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout?.includes('util-linux');
const PATIENCE = { timeout: 20_000 };

test.runIf(hasScript)(
  'closing the terminal keeps the recording',
  async () => {
    const { folder, path, read } = workspace();
    const command = `exec "${process.execPath}" "${MAIN}" play cloak --record a.transcript`;
    const terminal = spawn('script', ['-qc', command, '/dev/null'], { cwd: folder });
    onTestFinished(() => terminal.kill('SIGKILL'));
    let screen = '';
    terminal.stdout.on('data', (chunk) => {
      screen += chunk;
    });
    await expect.poll(() => screen, PATIENCE).toContain('> ');
    terminal.stdin.write('west\r');
    await expect.poll(() => screen, PATIENCE).toContain('Exits: east');
    terminal.kill('SIGKILL');
    await expect.poll(() => existsSync(path('a.transcript')), PATIENCE).toBe(true);
    expect(read('a.transcript')).toContain('> west');
  },
  60_000,
);
