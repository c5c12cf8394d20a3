/** Checks many Python programs at once, one on each core. */
import { isDraftReport } from '../../check/draft/index.js';
import { inThreads, threadsFor } from '../threads.js';
import { type CheckCommandOptions, type Checked, checkFile } from './check-file.js';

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
  if (threadsFor(files.length) < 2) return new Map();
  const settlers = new Map<string, (result: Checked | undefined) => void>();
  const results = new Map(
    files.map((file) => [file, new Promise<Checked | undefined>((settle) => settlers.set(file, settle))]),
  );
  void inThreads<string, Request, Checked | undefined>(files, {
    name: 'check',
    ask: (file) => ({ file, options, isTTY: process.stdout.isTTY }),
    take: (file, result) => settlers.get(file)?.(result instanceof Error ? undefined : result),
  });
  return results;
}

/** In a thread: the result for one file, as plain data. */
export async function answerCheck({ file, options, isTTY }: Request): Promise<Checked | undefined> {
  process.stdout.isTTY = isTTY;
  const { failure, report, ...rest } = await checkFile(file, options, false);
  const data = isDraftReport(report) ? { ...report, draft: { ...report.draft, describeEdit: undefined } } : report;
  return failure ? undefined : { ...rest, report: data };
}
