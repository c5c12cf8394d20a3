/** Input that is huge in one way, as a whole process: how long it takes to be checked or refused, and in how much memory. */
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MAIN, type Result, runNode, type Suite } from '../measure.js';
import { OVERSIZED_FILES } from '../oversized-files.js';
import { OVERSIZED_GAMES } from '../oversized-games.js';

const TIME_LIMIT = ['--time-limit', '2'];

/** The time limit starts once a file is read. A PDF may be read for 10 s before it is refused. */
const TARGET_SECONDS = { usual: 6, pdf: 11 };
const TARGET_MEGABYTES = 1024;

function measure(folder: string, name: string, file: string, content: string | Uint8Array): Result {
  writeFileSync(join(folder, file), content);
  const isSave = file.endsWith('.save.json');
  const command = isSave
    ? ['play', 'dragon']
    : file.endsWith('.transcript')
      ? ['test', file]
      : ['check', file, ...TIME_LIMIT];
  const { seconds, megabytes, status, errors } = runNode(folder, [MAIN, ...command], `load ${file}\n`);
  rmSync(join(folder, file));
  const hasCrashed = status === null || status > 3 || /^ +at .*:\d+/m.test(errors);
  const outcome = hasCrashed ? 'crashed' : (/^error: (.{1,100})/.exec(errors)?.[1] ?? `status ${status}`);
  const most = file.endsWith('.pdf') ? TARGET_SECONDS.pdf : TARGET_SECONDS.usual;
  return {
    name,
    measured: `${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB, ${outcome}`,
    target: `under ${most} s and 1 GB`,
    met: !hasCrashed && seconds < most && megabytes < TARGET_MEGABYTES,
  };
}

/** The benchmark of the readers' limits, and of `--time-limit`. */
export const suite: Suite = function* (folder) {
  for (const [file, make] of Object.entries(OVERSIZED_FILES)) yield measure(folder, file, file, make());
  for (const [name, make] of Object.entries(OVERSIZED_GAMES)) yield measure(folder, name, 'game.yaml', make());
};
