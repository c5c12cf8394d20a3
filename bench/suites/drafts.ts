/** `check` as a whole process: on one typical Python game, and on a class's folder of 200 drafts, sound and flawed. */
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MAIN, median, type Result, runNode, type Suite } from '../measure.js';

const DRAFTS = 200;
const RUNS = 3;
const TARGET_SECONDS = 5;

const GAME = join(import.meta.dirname, '../lighthouse.py');
const GAME_RUNS = 9;
const GAME_TARGET_SECONDS = 0.5;

const SAMPLES = join(import.meta.dirname, '../../test/fixtures/drafts');

/** Gives each student a folder with one of the sample drafts. Nothing is cached between files, so copies will do. */
function writeClass(folder: string): void {
  const samples = readdirSync(SAMPLES).filter((name) => name !== 'expected.json');
  for (let student = 0; student < DRAFTS; student++) {
    const sample = samples[student % samples.length] as string;
    mkdirSync(join(folder, `student${student}`), { recursive: true });
    copyFileSync(join(SAMPLES, sample), join(folder, `student${student}`, sample));
  }
}

function typicalGame(folder: string): Result {
  const runs = Array.from({ length: GAME_RUNS }, () => {
    const run = runNode(folder, [MAIN, 'check', GAME, '--format', 'json']);
    const [{ verdict, method }] = JSON.parse(readFileSync(run.outputFile, 'utf8')).reports;
    if (verdict !== 'sound' || method !== 'run')
      throw new Error(`the typical game was ${verdict}, and not proved sound`);
    return run;
  });
  const seconds = median(runs.map((run) => run.seconds));
  return {
    name: 'check a Python game of 8 rooms and 6 items',
    measured: `${seconds.toFixed(2)} s, ${Math.max(...runs.map((run) => run.megabytes)).toFixed(0)} MB`,
    target: `under ${GAME_TARGET_SECONDS} s`,
    met: seconds < GAME_TARGET_SECONDS,
  };
}

/** The benchmark of `check` on drafts. */
export const suite: Suite = function* (folder) {
  yield typicalGame(folder);
  writeClass(join(folder, 'class'));
  const runs = Array.from({ length: RUNS }, () => {
    const run = runNode(folder, [MAIN, 'check', 'class']);
    const isComplete = run.status === 1 && readFileSync(run.outputFile, 'utf8').includes(`\n${DRAFTS} files: `);
    if (!isComplete) throw new Error(`check did not report on all ${DRAFTS} drafts`);
    return run;
  });
  const seconds = median(runs.map((run) => run.seconds));
  yield {
    name: `check a folder of ${DRAFTS} drafts`,
    measured: `${seconds.toFixed(2)} s, ${Math.max(...runs.map((run) => run.megabytes)).toFixed(0)} MB`,
    target: `under ${TARGET_SECONDS} s`,
    met: seconds < TARGET_SECONDS,
  };
};
