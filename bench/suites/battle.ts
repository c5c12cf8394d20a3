/** The battle, as a whole process writing to a file: against a `console.log` baseline, and at ten times the size. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { countOf } from '../../src/world/text.js';
import { MAIN, median, type Run, runNode, type Suite } from '../measure.js';

const ROOMS = 100_000;
const RUNS = 5;

/** A maze that the hero wins, with about 15 lines a room. Either side may be faster, and a third can clone. */
function mazeText(rooms: number): string {
  const lines = ['Beorn,1000000000,10,20'];
  for (let room = 1; room <= rooms; room++) {
    const monster = [`Monster ${room}`, 30 + ((room * 7) % 53), 1 + (room % 9), (room * 11) % 40, 0, room % 3 === 0];
    lines.push([`Room ${room}`, ...monster, `Item ${room}`, room % 5, 0, 0].join(','));
  }
  return `${lines.join('\n')}\n`;
}

/** The median time and the highest memory of some runs. */
function measure(folder: string, args: readonly string[], times: number): Run {
  const runs = Array.from({ length: times }, () => runNode(folder, args));
  const [first] = runs;
  if (!first || runs.some(({ status }) => status !== 0)) throw new Error(`node ${args.join(' ')} failed`);
  return {
    ...first,
    seconds: median(runs.map(({ seconds }) => seconds)),
    megabytes: Math.max(...runs.map(({ megabytes }) => megabytes)),
  };
}

const transcriptOf = (run: Run): string => readFileSync(run.outputFile, 'utf8').replace(/: [HWLROA]+$/gm, '');
const describe = (run: Run): string => `${run.seconds.toFixed(2)} s, ${run.megabytes.toFixed(0)} MB`;

/** The battle's benchmarks. */
export const suite: Suite = function* (folder) {
  writeFileSync(join(folder, 'small.txt'), mazeText(ROOMS));
  writeFileSync(join(folder, 'large.txt'), mazeText(ROOMS * 10));
  // Compiled first, so that the baseline pays for no TypeScript loader.
  buildSync({
    entryPoints: [join(import.meta.dirname, '../battle-baseline.ts')],
    outfile: join(folder, 'baseline.mjs'),
  });

  const small = measure(folder, [MAIN, 'battle', 'small.txt'], RUNS);
  const transcript = transcriptOf(small);
  const lines = countOf(transcript.split('\n').length - 1, 'line');
  yield { name: `${countOf(ROOMS, 'room')}, ${lines}`, measured: describe(small) };

  const baseline = measure(folder, ['baseline.mjs', 'small.txt'], 3);
  if (transcriptOf(baseline) !== transcript) throw new Error('the baseline and the battle print different lines');
  const ratio = baseline.seconds / small.seconds;
  yield { name: 'the same with console.log', measured: `${describe(baseline)}, ${ratio.toFixed(1)} times as long` };

  const large = measure(folder, [MAIN, 'battle', 'large.txt'], 3);
  const growth = large.seconds / small.seconds;
  yield {
    name: countOf(ROOMS * 10, 'room'),
    measured: `${describe(large)}, ${growth.toFixed(1)} times as long`,
    target: 'at most 11 times as long, under 512 MB',
    met: growth <= 11 && large.megabytes < 512,
  };

  const summary = measure(folder, [MAIN, 'battle', 'small.txt', '--summary'], RUNS);
  yield { name: `--summary of ${countOf(ROOMS, 'room')}`, measured: describe(summary) };
};
