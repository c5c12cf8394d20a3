/** `check` as a whole process: on one typical Python game, and on a class's folder of 200, sound and flawed. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MAIN, median, type Result, runNode, type Suite } from '../measure.js';

const DRAFTS = 200;
const RUNS = 3;
const TARGET = { seconds: 20, megabytes: 1000 };

const GAME = join(import.meta.dirname, '../lighthouse.py');
/** The same, where the order of the inventory and the count of moves matter. */
const LONG_GAME = readFileSync(GAME, 'utf8').replace('len(inventory) == 6', "inventory[5:] == ['Bell'] and moves % 7");
const GAME_RUNS = 9;
const GAME_TARGET_SECONDS = 0.5;

const FIXTURES = join(import.meta.dirname, '../../test/fixtures/drafts');

/** Gives each student a folder: half have the typical game, one in ten a game with far more states, and the rest a short one. Nothing is cached between files, so copies will do. */
function writeClass(folder: string): void {
  const short = readdirSync(FIXTURES).filter((name) => name.endsWith('.py'));
  for (let student = 0; student < DRAFTS; student++) {
    const game = student % 2 === 0 ? GAME : join(FIXTURES, short[(student >> 1) % short.length] as string);
    mkdirSync(join(folder, `student${student}`), { recursive: true });
    writeFileSync(join(folder, `student${student}`, 'game.py'), student % 10 === 9 ? LONG_GAME : readFileSync(game));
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
  const megabytes = Math.max(...runs.map((run) => run.megabytes));
  yield {
    name: `check a folder of ${DRAFTS} Python games`,
    measured: `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`,
    target: `under ${TARGET.seconds} s and 1 GB`,
    met: seconds < TARGET.seconds && megabytes < TARGET.megabytes,
  };
};
