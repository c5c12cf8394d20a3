/** Measures games that are too large to explore: how soon a win is found, how many traps, and how soon a hint. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Ending } from '../../src/check/endings.js';
import { MAIN, median, type Result, type Run, runNode, type Suite } from '../measure.js';
import { classic } from '../proof/classic.js';
import { gates } from '../proof/gates.js';

const SEEDS = [1, 2, 3, 4, 5];
const MOST_MEGABYTES = 1000;
const SHOWCASE = readFileSync(join(import.meta.dirname, '../../games/showcase.yaml'), 'utf8');

export const suite: Suite = function* (folder) {
  const run = (yaml: string, [command = '', ...options]: readonly string[], input = ''): Run & { output: string } => {
    writeFileSync(join(folder, 'game.yaml'), yaml);
    const done = runNode(folder, [MAIN, command, 'game.yaml', ...options], input);
    return { ...done, output: readFileSync(done.outputFile, 'utf8') };
  };
  const solve = (yaml: string): Run & { output: string } => {
    const solved = run(yaml, ['solve']);
    if (solved.status !== 0) throw new Error(`No win was found: ${solved.errors}`);
    return solved;
  };
  const check = (yaml: string) => {
    const checked = run(yaml, ['check', '--format', 'json']);
    return { ...checked, report: JSON.parse(checked.output).reports[0] };
  };
  const small = SEEDS.map((seed) => classic({ rooms: 30, items: 24 }, seed));
  const large = SEEDS.map((seed) => classic({ rooms: 100, items: 30 }, seed));
  const showcase = `${SHOWCASE}\nallowDrop: true\n`;

  yield within(
    3,
    'a win, classic, 30 rooms, 24 items',
    small.map(({ yaml }) => solve(yaml)),
  );
  yield within(
    15,
    'a win, classic, 100 rooms, 30 items',
    large.map(({ yaml }) => solve(yaml)),
  );
  yield within(
    3,
    'a win, classic with a walking character, 50 rooms, 26 items',
    SEEDS.map((seed) => solve(classic({ rooms: 50, items: 26, hasWalker: true }, seed).yaml)),
  );
  yield within(3, 'a win, gates with boxes, 120 rooms', [solve(gates(12, true))]);
  yield within(2, 'a win, showcase with allowDrop', [solve(showcase)]);

  const hints = large.map(({ yaml }) => run(yaml, ['play'], 'hint\n'));
  if (!hints.every(({ output }) => output.includes('Try: '))) throw new Error('A classic gave no hint.');
  yield within(2, 'a first hint, classic, 100 rooms', hints);
  for (const { yaml } of large.slice(0, 1)) {
    const commands = solve(yaml).output.trim().split('\n');
    const followed = run(yaml, ['play'], commands.map((command) => `hint\n${command}\n`).join(''));
    const each = (1000 * (followed.cpuSeconds - (hints[0] as Run).cpuSeconds)) / commands.length;
    yield {
      name: 'each hint that follows',
      measured: `${Math.max(0, each).toFixed(1)} ms`,
      target: '10 ms',
      met: each <= 10,
    };
  }

  for (const [at, { yaml, traps }] of large.slice(0, 2).entries()) {
    const { report, megabytes } = check(yaml);
    const told = JSON.stringify(report.findings);
    const found = traps.filter((command) => told.includes(`"${command}"`)).length;
    const measured = `${found} of ${traps.length}, ${megabytes.toFixed(0)} MB`;
    const met = found >= 0.75 * traps.length && megabytes < MOST_MEGABYTES;
    yield { name: `planted traps in 30 s, classic, 100 rooms, seed ${at + 1}`, measured, target: 'three in four', met };
  }
  const fibbing = runNode(folder, [MAIN, 'check', 'fibbing', '--strict', '--format', 'json']);
  const { verdict, endings } = JSON.parse(readFileSync(fibbing.outputFile, 'utf8')).reports[0];
  const won = endings.filter(({ commands }: Ending) => commands).length;
  const timed = within(30, 'the whole check, fibbing', [fibbing]);
  yield {
    ...timed,
    measured: `${verdict}; ${won} of ${endings.length} endings won; ${timed.measured}`,
    met: timed.met && fibbing.status === 0 && won === endings.length,
  };
  for (const wards of [9, 12]) {
    const { report, ...proved } = check(gates(wards, false));
    const { name, measured, ...judged } = within(10, `the whole proof, gates, ${10 * wards} rooms`, [proved]);
    const told = `${report.verdict}; ${report.gaveUp ? `ran out of ${report.gaveUp}; ` : ''}${measured}`;
    yield { name, measured: told, ...(wards === 12 && { ...judged, met: judged.met && !report.gaveUp }) };
  }
};

function within(target: number, name: string, runs: readonly Run[]): Result {
  const [seconds, megabytes] = [median(runs.map((run) => run.seconds)), Math.max(...runs.map((run) => run.megabytes))];
  const worst = runs.length > 1 ? `, worst ${Math.max(...runs.map((run) => run.seconds)).toFixed(1)} s` : '';
  const cpu = median(runs.map((run) => run.cpuSeconds));
  const measured = `${seconds.toFixed(1)} s${worst}, processor ${cpu.toFixed(1)} s, ${megabytes.toFixed(0)} MB`;
  return { name, measured, target: `${target} s, 1 GB`, met: seconds <= target && megabytes < MOST_MEGABYTES };
}
