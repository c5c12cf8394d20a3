/** Runs `roomwright class`. Each student is read, checked and written in turn, and only their row is kept. */
import { existsSync, mkdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import {
  type Feedback,
  failedTask,
  patienceFor,
  SECONDS_IN_A_CLASS,
  type Task,
  taskOf,
} from '../../classroom/feedback.js';
import { classPage, INDEX_PAGE, pageNames } from '../../classroom/pages/class-page.js';
import type { Row } from '../../classroom/row.js';
import { type Submission, submissionsOf } from '../../classroom/submissions/roster.js';
import { rowsCsv, rowsJson, rowsText } from '../../classroom/table.js';
import { countOf } from '../../world/text.js';
import { isFolder } from '../check/folder.js';
import { paintFor } from '../colour.js';
import { errorCode, fileError, ifReadable, withFile } from '../failure.js';
import { filesIn } from '../input.js';
import { type OutputOptions, printAside, writeAtomically } from '../output.js';
import { limitsInClassOf, progressLine } from '../stopwatch.js';
import { inThreads } from '../threads.js';
import { loadAssignment } from './assignment.js';
import { folderEntries, zipEntries } from './entries.js';
import { answerStudent } from './student.js';

/** The flags of `roomwright class`. */
export interface ClassOptions extends OutputOptions {
  readonly assignment?: string;
  readonly format: 'text' | 'json' | 'csv';
  /** In seconds, for each proof. */
  readonly timeLimit?: number;
}

/** Prints the table and, with `-o`, writes the pages. */
export async function runClass(download: string, options: ClassOptions): Promise<void> {
  const { output, format, timeLimit } = options;
  const assignment = await loadAssignment(options.assignment);
  const submissions = await submissionsIn(download, output);
  if (output !== undefined) makeFolder(output, download, options.force);

  const seconds = timeLimit ?? SECONDS_IN_A_CLASS;
  const share = timeLimit ?? limitsInClassOf(submissions.length).share;
  const settings = { assignment, seconds, share, hasPage: output !== undefined };
  const names = pageNames(submissions.map(({ student }) => student));
  const rows: Row[] = [];
  const progress = progressLine();
  let done = 0;
  const showProgress = (): void => progress.show(`checked ${done} of ${countOf(submissions.length, 'student')}`);
  try {
    showProgress();
    await inThreads<[number, Submission], Task, Feedback>([...submissions.entries()], {
      name: 'class',
      seconds: patienceFor(seconds),
      ask: ([, submission]) => taskOf(submission, settings),
      take: async ([at, submission], result) => {
        const { row, page } =
          result instanceof Error ? await answerStudent(failedTask(submission, settings, result)) : result;
        if (output !== undefined) await writeAtomically(join(output, names[at] as string), page);
        rows[at] = row;
        done++;
        showProgress();
      },
    });
  } finally {
    progress.erase();
  }

  if (output !== undefined) await writeAtomically(join(output, INDEX_PAGE), classPage(rows, assignment));
  if (format === 'text') process.stdout.write(rowsText(rows, assignment, paintFor(process.stdout)));
  else process.stdout.write((format === 'csv' ? rowsCsv : rowsJson)(rows, assignment));
  if (output !== undefined)
    printAside(`Wrote ${countOf(rows.length, 'page')} to hand back. Start with ${join(output, INDEX_PAGE)}.`);
}

async function submissionsIn(download: string, output: string | undefined): Promise<Submission[]> {
  const stats = ifReadable(() => statSync(download));
  if (!stats?.isFile() && !stats?.isDirectory()) {
    throw fileError(download, 'there is no such zip or folder', 'name the download of the class’s submissions');
  }
  try {
    const entries = stats.isFile()
      ? await zipEntries(download)
      : folderEntries(download, true, output && resolve(output));
    const submissions = await submissionsOf(entries, basename(resolve(download)), stats.isFile());
    if (submissions.length > 0) return submissions;
  } catch (error) {
    throw withFile(error, download);
  }
  throw fileError(download, 'there is no submission in this', 'check that it is the right download');
}

function makeFolder(output: string, download: string, force = false): void {
  if (output === '-' || (existsSync(output) && !isFolder(output)))
    throw fileError(output, 'this is not a folder', 'name a folder for the pages');
  if (resolve(output) === resolve(download)) {
    throw fileError(output, '-o names the folder that is being read', 'name another folder');
  }
  if (!force && filesIn(output).some((name) => !name.startsWith('.'))) {
    throw fileError(
      output,
      'this folder already has files in it',
      'choose another, or add --force to replace its pages',
    );
  }
  try {
    mkdirSync(output, { recursive: true });
  } catch (error) {
    throw fileError(output, `the folder cannot be made (${errorCode(error)})`, 'check the name, and its permissions');
  }
}
