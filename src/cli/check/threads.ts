/**
 * Checks many Python programs at once, one on each core. A thread runs the command's own bundle, which
 * then calls `serveChecks` instead of reading arguments.
 */
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type MessagePort, Worker } from 'node:worker_threads';
import { isDraftReport } from '../../check/draft/index.js';
import { type CheckCommandOptions, type Checked, checkFile } from './check-file.js';

/** A search may take 400 MB. */
const MOST_THREADS = 4;

/** What a thread is asked. Its own output is no terminal, so it is told whether the report is for one. */
interface Request {
  readonly file: string;
  readonly options: CheckCommandOptions;
  readonly isTTY: boolean;
}

/**
 * Starts to check the files, in order. A result is undefined if the file could not be read or its thread
 * failed: checking it in this thread then gives the reason.
 */
export function checkInThreads(
  files: readonly string[],
  options: CheckCommandOptions,
): Map<string, Promise<Checked | undefined>> {
  const count = Math.min(availableParallelism(), MOST_THREADS, files.length);
  if (count < 2) return new Map();
  const waiting: { file: string; settle: (result: Checked | undefined) => void }[] = [];
  const results = new Map(
    files.map((file) => [file, new Promise<Checked | undefined>((settle) => waiting.push({ file, settle }))]),
  );
  const { isTTY } = process.stdout;
  const work = (): void => {
    const thread = new Worker(join(dirname(fileURLToPath(import.meta.url)), 'main.js'));
    let task: (typeof waiting)[number] | undefined;
    const next = (result?: Checked): void => {
      task?.settle(result);
      task = waiting.shift();
      if (task) thread.postMessage({ file: task.file, options, isTTY } satisfies Request);
      else void thread.terminate();
    };
    thread.on('message', next);
    thread.on('error', () => {
      task?.settle(undefined);
      if (waiting.length > 0) work();
    });
    next();
  };
  for (let started = 0; started < count; started++) work();
  return results;
}

/** Answers each request with its result, as plain data. */
export function serveChecks(port: MessagePort): void {
  port.on('message', async ({ file, options, isTTY }: Request) => {
    process.stdout.isTTY = isTTY;
    const { failure, report, ...rest } = await checkFile(file, options, false);
    const data = isDraftReport(report) ? { ...report, draft: { ...report.draft, describeEdit: undefined } } : report;
    port.postMessage(failure ? undefined : { ...rest, report: data });
  });
}
