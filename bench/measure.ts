/** What every benchmark suite shares: timing a whole process, and the shape of a result. */
import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** The built command. */
export const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));

/** One line of the benchmark's report. */
export interface Result {
  readonly name: string;
  readonly measured: string;
  readonly target?: string;
  /** Absent when there is no target, or it could not be tried. */
  readonly met?: boolean;
}

/** A file in `bench/suites/` exports one of these as `suite`. It may write in `folder`, which is then removed. */
export type Suite = (folder: string) => Iterable<Result> | AsyncIterable<Result>;

/** One finished process. */
export interface Run {
  readonly seconds: number;
  /** On all of its threads. Other work on the machine changes this less than it does `seconds`. */
  readonly cpuSeconds: number;
  readonly megabytes: number;
  readonly status: number | null;
  /** The file that holds its standard output. */
  readonly outputFile: string;
  /** What it wrote to standard error. */
  readonly errors: string;
}

const LONGEST_RUN_MS = 300_000;
const REPORT_PEAK = pathToFileURL(join(import.meta.dirname, 'report-peak.js')).href;

/** Runs Node with `args` in `folder`, writing to a file, and measures its wall time and peak memory. */
export function runNode(folder: string, args: readonly string[], input = '', timeout = LONGEST_RUN_MS): Run {
  const outputFile = join(folder, 'output.txt');
  const peakFile = join(folder, 'peak.txt');
  // A process that is killed leaves no figure.
  writeFileSync(peakFile, 'NaN');
  const output = openSync(outputFile, 'w');
  const started = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['--import', REPORT_PEAK, ...args], {
    cwd: folder,
    input,
    stdio: ['pipe', output, 'pipe'],
    encoding: 'utf8',
    maxBuffer: Infinity,
    timeout,
    env: { ...process.env, PEAK_FILE: peakFile },
  });
  const seconds = (performance.now() - started) / 1000;
  closeSync(output);
  const [kilobytes = NaN, cpuSeconds = NaN] = readFileSync(peakFile, 'utf8').split(' ').map(Number);
  return { seconds, cpuSeconds, megabytes: kilobytes / 1024, status, outputFile, errors: stderr };
}

/** The middle value. */
export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** How many milliseconds longer than `node -e 0` the command takes: medians of 15 runs of each, taken in turn. */
export function millisecondsOverNode(folder: string, args: readonly string[]): number {
  const time = (nodeArgs: readonly string[]): number => {
    const started = performance.now();
    const { status } = spawnSync(process.execPath, nodeArgs, { cwd: folder, input: '' });
    if (status !== 0) throw new Error(`node ${nodeArgs.join(' ')} ended with status ${status}`);
    return performance.now() - started;
  };
  const pairs = Array.from({ length: 15 }, () => ({ bare: time(['-e', '0']), ours: time([MAIN, ...args]) }));
  return median(pairs.map(({ ours }) => ours)) - median(pairs.map(({ bare }) => bare));
}
