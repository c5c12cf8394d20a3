/** Runs the built command as a user would, in a folder of its own. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const MAIN = join(ROOT, 'dist/cli/main.js');

/** A temporary folder holding `files`, removed when the test ends. Saves go inside it too. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'roomwright-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const env = { ...process.env, ROOMWRIGHT_SAVES: path('.saves') };
  const run = (args, input = '') =>
    spawnSync(process.execPath, [MAIN, ...args], { cwd: folder, input, env, encoding: 'utf8', maxBuffer: 2 ** 28 });
  return { folder, env, path, write, read: (name) => readFileSync(path(name), 'utf8'), run };
}
