/** One student's part of checking a class, cut so that a thread or a worker can do it: plain data in, and plain data out. */
import { MAX_PDF_SECONDS } from '../read/documents/limits.js';
import { InputError, type Problem } from '../world/source.js';
import type { Assignment } from './assignment.js';
import { studentPage } from './pages/student-page.js';
import { failedReview, MOST_PROGRAMS, review } from './review.js';
import { type Row, rowOf } from './row.js';
import type { Submission } from './submissions/roster.js';
import { type StudentFile, unpack } from './submissions/unpack.js';
import type { Timer } from './work.js';

/** What is the same for the whole class. */
export interface Settings {
  readonly assignment: Assignment;
  /** For each proof. */
  readonly seconds: number;
  /** The shorter time for a proof that turns out to be long, so that a few endless games do not hold up a large class. */
  readonly share?: number | undefined;
  readonly hasPage: boolean;
}

/** A submission that has been read into memory, or the reason why it could not be. */
export interface Task extends Settings, Omit<Submission, 'files'> {
  readonly files: readonly StudentFile[];
  readonly failure?: Problem;
}

/** What comes of it. */
export interface Feedback {
  readonly row: Row;
  /** Empty unless it was asked for. */
  readonly page: string;
}

/** For each proof, unless the teacher says otherwise. */
export const SECONDS_IN_A_CLASS = 5;

const MOST_NAMED = 20;

/** The seconds after which work on one student is taken to be stuck: twice those of its proofs and of a few slow PDFs. */
export function patienceFor(seconds: number): number {
  return 2 * ((MOST_PROGRAMS + 2) * seconds + 3 * MAX_PDF_SECONDS);
}

/** Reads a student's files. */
export async function taskOf(submission: Submission, settings: Settings): Promise<Task> {
  try {
    return { ...submission, ...settings, files: await unpack(submission.files) };
  } catch (error) {
    return failedTask(submission, settings, error);
  }
}

/** For a student whose files are past a limit, or whose check failed or was stuck. Its feedback only says so. */
export function failedTask(submission: Submission, settings: Settings, error: unknown): Task {
  const failure = problemOf(error);
  const files = submission.files.slice(0, MOST_NAMED).map(({ path }) => ({ name: path, problem: failure }));
  return { ...submission, ...settings, files, failure };
}

/** Checks a student's files. */
export async function feedbackOn(task: Task, timer: Timer): Promise<Feedback> {
  const { student, notes, files, failure, assignment, hasPage } = task;
  const reviewed = failure ? failedReview(failure, assignment) : await review(files, assignment, timer);
  const row = rowOf(student, notes, reviewed, assignment);
  return {
    row: failure ? { ...row, files: files.map(({ name }) => name) } : row,
    page: hasPage ? studentPage(student, notes, reviewed, assignment) : '',
  };
}

function problemOf(error: unknown): Problem {
  if (error instanceof InputError) return error.problems[0] as Problem;
  return {
    message: `Roomwright itself failed on this submission (${error instanceof Error ? error.message : error})`,
    remedy: 'this need not be a fault in the work, so it should be looked at by hand',
  };
}
