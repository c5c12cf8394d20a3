/** Runs `roomwright check`: checks each file in turn, prints the reports, and chooses the exit status. */
import { reportData } from '../../check/check-source.js';
import { classCsv, classTable } from '../../check/class-table.js';
import { hasSeverity } from '../../check/report.js';
import { inputError } from '../../world/source.js';
import { escapeUnprintable, listOf, printable } from '../../world/text.js';
import { paintFor } from '../colour.js';
import { BAD_INPUT, describeFailure, HAS_HOLES, UNDECIDED } from '../failure.js';
import { expandWildcards } from '../input.js';
import { type CheckCommandOptions, type Checked, checkFile } from './check-file.js';
import { filesUnder, holdsNoGame, isFolder, skippedText, tuneForManyDrafts } from './folder.js';
import { modulesAmong } from './modules.js';

/** Checks the files once or, with `--watch`, each time that one is saved. */
export async function runCheck(typed: readonly string[], options: CheckCommandOptions): Promise<void> {
  const files = typed.flatMap(expandWildcards);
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
  const skipped: Checked[] = [];
  const hasFolder = files.some(isFolder);
  for (const argument of files) {
    const inFolder = isFolder(argument);
    const listed = inFolder ? filesUnder(argument) : [argument];
    tuneForManyDrafts(listed);
    const modules = inFolder ? await modulesAmong(listed) : new Set();
    for (const file of listed.filter((each) => !modules.has(each))) {
      const result = await checkFile(file, options, files.length === 1 && !inFolder);
      if (inFolder && holdsNoGame(result)) {
        skipped.push(result);
      } else {
        await print(result, results.length === 0, options);
        results.push(result);
      }
    }
  }
  if (skipped.length > 0) process.stderr.write(`${options.format === 'text' ? '\n' : ''}${skippedText(skipped)}\n`);
  if (results.length === 0) process.stderr.write(`${printable(`I found no game in ${listOf(files, 'or')}.`)}\n`);
  process.stdout.write(closingText(results, hasFolder, options));
  return results;
}

async function print({ text, failure }: Checked, isFirst: boolean, { format }: CheckCommandOptions): Promise<void> {
  const gap = !isFirst && format === 'text' ? '\n' : '';
  if (format === 'text' && text) process.stdout.write(`${gap}${text}\n`);
  if (failure) process.stderr.write(`${gap}${await describeFailure(failure)}\n`);
}

/** What is printed once every file has been checked. */
function closingText(results: readonly Checked[], hasFolder: boolean, { format }: CheckCommandOptions): string {
  if (format === 'json')
    return `${escapeUnprintable(JSON.stringify({ reports: results.map(jsonReport) }, undefined, 2))}\n`;
  if (format === 'csv') return classCsv(results);
  return hasFolder && results.length > 0 ? `\n${classTable(results, paintFor(process.stdout))}\n` : '';
}

function jsonReport({ file, report, extra, failure }: Checked): object {
  const problems = failure?.problems.map(({ message, remedy, at }) => ({ message, ...at, fix: remedy }));
  return { file, ...reportData(report), ...extra, problems };
}

function exitStatus(results: readonly Checked[], { strict }: CheckCommandOptions): number {
  if (results.some(({ failure }) => failure)) return BAD_INPUT;
  const findings = results.flatMap(({ report }) => report.findings);
  if (hasSeverity(findings, 'error') || (strict && hasSeverity(findings, 'warning'))) return HAS_HOLES;
  return results.some(({ report }) => report.gaveUp) ? UNDECIDED : 0;
}
