/** Starts the studio's server as a user would, on a free port, and stops it when the test ends. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { MAIN, workspace } from './cli.js';

/** Serves `args` in a folder that holds `files`. */
export function startStudio(files, ...args) {
  return serveIn(workspace(files), args);
}

/** Serves `args` in a workspace. With `isDiskFull`, it can write no file past one block. */
export async function serveIn(space, args, { port = '0', isDiskFull = false } = {}) {
  const command = [process.execPath, MAIN, 'studio', ...args, '--port', port];
  const [program, ...rest] = isDiskFull ? ['sh', '-c', 'ulimit -f 1; exec "$@"', 'sh', ...command] : command;
  const child = spawn(program, rest, { cwd: space.folder });
  const closed = once(child, 'close');
  const stop = async () => {
    child.kill();
    await closed;
  };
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
