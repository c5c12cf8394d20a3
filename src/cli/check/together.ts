/** Runs `roomwright check --together` and `--assignment`, which take the files as one student's submission. */

import { statSync } from 'node:fs';
import { isAbsolute, join, sep } from 'node:path';
import { reportData, sourceReportText } from '../../check/check-source.js';
import { hasSeverity } from '../../check/report.js';
import { oneLine } from '../../check/report-text.js';
import type { Assignment } from '../../classroom/assignment.js';
import { gradescopeJson, junitXml, resultsText } from '../../classroom/results.js';
import { failedReview, type Review, review, scoreOf } from '../../classroom/review.js';
import { outcomeData, rowOf } from '../../classroom/row.js';
import { type Entry, LIMITS, withoutClutter } from '../../classroom/submissions/files.js';
import { unpack } from '../../classroom/submissions/unpack.js';
import { rowsCsv } from '../../classroom/table.js';
import type { Work } from '../../classroom/work.js';
import { InputError, type Problem } from '../../world/source.js';
import { escapeUnprintable, listOf } from '../../world/text.js';
import { resolveGame } from '../bundled.js';
import { loadAssignment } from '../class/assignment.js';
import { fileEntry, folderEntries } from '../class/entries.js';
import { paintFor } from '../colour.js';
import { describeFailure } from '../describe-failure.js';
import { BAD_INPUT, FileError, HAS_HOLES, ifReadable, UNDECIDED } from '../failure.js';
import { inputName, readInput } from '../input.js';
import { withinSeconds } from '../stopwatch.js';
import type { CheckCommandOptions } from './check-file.js';

/** Prints the report, and gives the exit status. */
export async function checkTogether(paths: readonly string[], options: CheckCommandOptions): Promise<number> {
  const { format, timeLimit, start, villain, needed, winLine } = options;
  const assignment = await loadAssignment(options.assignment);
  const entries = new Map<string, Entry>();
  for (const path of paths) for (const entry of await entriesAt(path)) entries.set(entry.path, entry);
  const files = await unpack([...entries.values()]).catch(problemOf);
  const reviewed = Array.isArray(files)
    ? await review(files, assignment, (check) => withinSeconds(timeLimit, check), { start, villain, needed, winLine })
    : failedReview(files, assignment);

  const name = listOf(paths.map(inputName));
  const printed = {
    text: () => togetherText(reviewed, assignment),
    json: () => togetherJson(reviewed, assignment),
    csv: () => rowsCsv([rowOf(name, [], reviewed, assignment)], assignment),
    gradescope: () => gradescopeJson(reviewed),
    junit: () => junitXml(reviewed, assignment),
  };
  process.stdout.write(printed[format]());
  if (reviewed.works.length > 0) return exitStatus(reviewed, options);
  const [reason = { name, problem: reviewed.failure as Problem }] = reviewed.unused;
  process.stderr.write(`${await describeFailure(new FileError(reason.name, [reason.problem]))}\n`);
  return BAD_INPUT;
}

async function entriesAt(argument: string): Promise<Entry[]> {
  const stats = argument === '-' ? undefined : ifReadable(() => statSync(argument));
  const slashed = (path: string): string => path.replaceAll(sep, '/');
  if (stats?.isFile()) return [fileEntry(argument, slashed(join(argument)), stats.size)];
  if (stats?.isDirectory()) {
    // An autograder's own path would mean nothing to the student.
    const named = (path: string): string => (isAbsolute(argument) ? path : slashed(join(argument, path)));
    return withoutClutter(folderEntries(argument, false)).map((entry) => ({ ...entry, path: named(entry.path) }));
  }
  const bytes = await readInput(resolveGame(argument), LIMITS.fileBytes);
  return [{ path: inputName(argument), size: bytes.length, read: async () => bytes }];
}

function problemOf(error: unknown): Problem {
  if (error instanceof InputError) return error.problems[0] as Problem;
  throw error;
}

/** A design in several files has no one name. */
function nameOf({ sheets }: Work): string {
  return sheets[0].key === undefined ? sheets[0].name : 'the design';
}

function togetherText(reviewed: Review, assignment: Assignment): string {
  const { works, unused, outcomes } = reviewed;
  const paint = paintFor(process.stdout);
  const left = unused
    .slice(works.length > 0 ? 0 : 1)
    .map(({ name, problem }) => `  ${oneLine(`${name}: ${problem.message}`)}`);
  return [
    ...works.map((work) => sourceReportText(work.report, nameOf(work), work.source.text, paint)),
    ...(left.length > 0 ? [[paint('bold', 'Not checked'), ...left].join('\n')] : []),
    ...(outcomes.length > 0 && works.length > 0 ? [resultsText(reviewed, assignment, paint)] : []),
  ]
    .map((part) => `${part}\n`)
    .join('\n');
}

function togetherJson(reviewed: Review, { title }: Assignment): string {
  const { works, unused, outcomes } = reviewed;
  const reports = works.map((work) => ({
    file: work.sheets[0].name,
    files: work.sheets.map(({ name }) => name),
    ...reportData(work.report),
  }));
  const score = scoreOf(reviewed);
  const judged = outcomes.length > 0 && {
    assignment: title,
    requirements: outcomes.map((outcome) => outcomeData(outcome, works[0])),
    points: score?.earned ?? null,
    points_unknown: score?.unknown ?? null,
  };
  const notChecked = unused.map(({ name, problem }) => ({ file: name, message: problem.message, fix: problem.remedy }));
  return `${escapeUnprintable(JSON.stringify({ reports, notChecked, ...judged }, undefined, 2))}\n`;
}

/** With an assignment, only the work that is judged counts. */
function exitStatus({ works, outcomes }: Review, { strict, assignment }: CheckCommandOptions): number {
  const reports = works.slice(0, assignment === undefined ? undefined : 1).map(({ report }) => report);
  const findings = reports.flatMap((report) => report.findings);
  const hasHoles = hasSeverity(findings, 'error') || (strict && hasSeverity(findings, 'warning'));
  if (hasHoles || outcomes.some(({ status }) => status === 'not met')) return HAS_HOLES;
  return reports.some(({ gaveUp }) => gaveUp) ? UNDECIDED : 0;
}
