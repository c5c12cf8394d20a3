/** Runs `roomwright check`: checks each file in turn, prints the reports, and chooses the exit status. */

import type { Command } from 'commander';
import { reportData } from '../../check/check-source.js';
import { classCsv, classTable } from '../../check/class-table.js';
import { hasSeverity } from '../../check/report.js';
import { PROGRAM_NAME } from '../../read/source.js';
import { inputError, reported } from '../../world/source.js';
import { escapeUnprintable, listOf, printable } from '../../world/text.js';
import { paintFor } from '../colour.js';
import { describeFailure } from '../describe-failure.js';
import { BAD_INPUT, HAS_HOLES, UNDECIDED } from '../failure.js';
import { expandWildcards } from '../input.js';
import { limitsInClassOf } from '../stopwatch.js';
import { type CheckCommandOptions, type Checked, checkFile } from './check-file.js';
import { filesUnder, holdsNoGame, isFolder, skippedText } from './folder.js';
import { modulesAmong, partsAmong } from './modules.js';

/** This many Python programs are checked on all cores, and each for a shorter time unless one is given. A few never run out of states. */
const MANY_PROGRAMS = 8;

/** Checks the files once or, with `--watch`, each time that one is saved. */
export async function runCheck(typed: readonly string[], given: CheckCommandOptions, command: Command): Promise<void> {
  const options = { ...given, hasOwnLimit: command.getOptionValueSource('timeLimit') === 'cli' };
  const files = typed.flatMap(expandWildcards);
  if (files.indexOf('-') !== files.lastIndexOf('-')) {
    throw inputError('standard input can be read only once', 'give "-" once');
  }
  if (options.assignment === undefined && (options.format === 'gradescope' || options.format === 'junit')) {
    throw inputError(`--format ${options.format} has a test for each requirement`, 'add --assignment');
  }
  const check = async (): Promise<number> =>
    options.together
      ? (await import('./together.js')).checkTogether(files, options)
      : exitStatus(await checkAll(files, options), options);
  if (options.watch) await (await import('./watch.js')).watchFiles(files, check);
  else process.exitCode = await check();
}

async function checkAll(
  files: readonly string[],
  options: CheckCommandOptions & { hasOwnLimit: boolean },
): Promise<Checked[]> {
  const results: Checked[] = [];
  const skipped: Checked[] = [];
  const hasFolder = files.some(isFolder);
  const listed: { file: string; inFolder: boolean }[] = [];
  for (const argument of files) {
    const inFolder = isFolder(argument);
    const own = inFolder ? filesUnder(argument) : [argument];
    const modules = inFolder ? await modulesAmong(own) : new Set();
    for (const file of own) if (!modules.has(file)) listed.push({ file, inFolder });
  }
  const parts = await partsAmong(listed.map(({ file }) => file));
  const programs = [...new Set(listed.map(({ file }) => file))].filter((file) => PROGRAM_NAME.test(file));
  const isClass = programs.length >= MANY_PROGRAMS && !options.fix;
  const forPrograms = isClass && !options.hasOwnLimit ? { ...options, ...limitsInClassOf(programs.length) } : options;
  const started = isClass ? (await import('./threads.js')).checkInThreads(programs, forPrograms) : undefined;
  for (const { file, inFolder } of listed.filter(({ file }) => !parts.has(file))) {
    const result =
      (await started?.get(file)) ??
      (await checkFile(file, PROGRAM_NAME.test(file) ? forPrograms : options, files.length === 1 && !inFolder));
    if (inFolder && holdsNoGame(result)) {
      skipped.push(result);
    } else {
      await print(result, results.length === 0, options);
      results.push(result);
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
  const problems = failure?.problems.map(({ message, remedy, at }) => ({
    message,
    ...(at && reported(at)),
    fix: remedy,
  }));
  return { file, ...reportData(report), ...extra, problems };
}

function exitStatus(results: readonly Checked[], { strict }: CheckCommandOptions): number {
  if (results.some(({ failure }) => failure)) return BAD_INPUT;
  const findings = results.flatMap(({ report }) => report.findings);
  if (hasSeverity(findings, 'error') || (strict && hasSeverity(findings, 'warning'))) return HAS_HOLES;
  return results.some(({ report }) => report.gaveUp) ? UNDECIDED : 0;
}
