/** A class's folder, as a whole process: 200 drafts in Python and pseudocode, sound and flawed. */
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MAIN, median, runNode, type Suite } from '../measure.js';

const DRAFTS = 200;
const RUNS = 3;
const TARGET_SECONDS = 5;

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

/** The benchmark of `check` on a folder. */
export const suite: Suite = function* (folder) {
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
