/** Starts the studio's server as a user would, on a free port, and stops it when the test ends. */
import { spawn } from 'node:child_process';
import { onTestFinished } from 'vitest';
import { MAIN, workspace } from './cli.js';

/** Serves `args` in a folder that holds `files`. */
export async function startStudio(files, ...args) {
  const space = workspace(files);
  const child = spawn(process.execPath, [MAIN, 'studio', ...args, '--port', '0'], { cwd: space.folder });
  const stop = () => child.kill();
  onTestFinished(stop);
  const printed = await new Promise((resolve, reject) => {
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        if (output.includes('Ctrl+C')) resolve(output);
      });
    }
    child.on('close', () => reject(new Error(output)));
  });
  return { ...space, stop, printed, address: new URL(/http:\S+/.exec(printed)[0]) };
}
