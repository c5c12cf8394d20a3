/** Runs `roomwright check`: checks each file in turn, prints the reports, and chooses the exit status. */
import { hasSeverity } from '../../check/report.js';
import { inputError } from '../../world/source.js';
import { BAD_INPUT, describeFailure } from '../failure.js';
import { type CheckCommandOptions, type Checked, checkFile } from './check-file.js';
import { HAS_HOLES, UNDECIDED } from './status.js';

/** Checks the files once or, with `--watch`, each time that one is saved. */
export async function runCheck(files: readonly string[], options: CheckCommandOptions): Promise<void> {
  if (files.indexOf('-') !== files.lastIndexOf('-')) {
    throw inputError('standard input can be read only once', 'give "-" once');
  }
  if (options.watch) {
    const { watchFiles } = await import('./watch.js');
    await watchFiles(files, () => checkAll(files, options));
  } else {
    process.exitCode = exitStatus(await checkAll(files, options), options);
  }
}

async function checkAll(files: readonly string[], options: CheckCommandOptions): Promise<Checked[]> {
  const results: Checked[] = [];
  for (const file of files) {
    const result = await checkFile(file, options);
    const gap = results.length > 0 && options.format === 'text' ? '\n' : '';
    if (options.format === 'text' && result.text) process.stdout.write(`${gap}${result.text}\n`);
    if (result.failure) process.stderr.write(`${gap}${await describeFailure(result.failure)}\n`);
    results.push(result);
  }
  if (options.format === 'json') {
    process.stdout.write(`${JSON.stringify({ reports: results.map(jsonReport) }, undefined, 2)}\n`);
  }
  return results;
}

function jsonReport({ file, report, extra, failure }: Checked): object {
  const problems = failure?.problems.map(({ message, remedy, at }) => ({ message, ...at, fix: remedy }));
  return { file, ...report, ...extra, problems };
}

function exitStatus(results: readonly Checked[], { strict }: CheckCommandOptions): number {
  if (results.some(({ failure }) => failure)) return BAD_INPUT;
  const findings = results.flatMap(({ report }) => report.findings);
  if (hasSeverity(findings, 'error') || (strict && hasSeverity(findings, 'warning'))) return HAS_HOLES;
  return results.some(({ report }) => report.gaveUp) ? UNDECIDED : 0;
}
