/** One student's part of checking a class, cut so that a thread or a worker can do it: plain data in, and plain data out. */
import { MAX_PDF_SECONDS } from '../read/documents/limits.js';
import { InputError, type Problem } from '../world/source.js';
import type { Assignment } from './assignment.js';
import { studentPage } from './pages/student-page.js';
import { failedReview, MOST_PROGRAMS, type Review, review } from './review.js';
import { type Row, rowOf } from './row.js';
import type { Submission } from './submissions/roster.js';
import { type StudentFile, unpack } from './submissions/unpack.js';
import type { Timer } from './work.js';

/** What is the same for the whole class. */
export interface Settings {
  readonly assignment: Assignment;
  /** For each proof. */
  readonly seconds: number;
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

/** The seconds after which work on one student is taken to be stuck: twice those of its proofs and of a few slow PDFs. */
export function patienceFor(seconds: number): number {
  return 2 * ((MOST_PROGRAMS + 2) * seconds + 3 * MAX_PDF_SECONDS);
}

/** Reads a student's files. */
export async function taskOf({ files, ...submission }: Submission, settings: Settings): Promise<Task> {
  try {
    return { ...submission, ...settings, files: await unpack(files) };
  } catch (error) {
    return { ...submission, ...settings, files: [], failure: problemOf(error) };
  }
}

/** Checks them. */
export async function feedbackOn(task: Task, timer: Timer): Promise<Feedback> {
  const { files, failure, assignment } = task;
  return worded(task, task, failure ? failedReview(failure, assignment) : await review(files, assignment, timer));
}

/** The feedback for a student whose check failed or was stuck. */
export function failedFeedback(submission: Submission, settings: Settings, error: Error): Feedback {
  const { row, page } = worded(submission, settings, failedReview(problemOf(error), settings.assignment));
  return { row: { ...row, files: submission.files.map(({ path }) => path) }, page };
}

function worded(
  { student, notes }: Omit<Submission, 'files'>,
  { assignment, hasPage }: Settings,
  reviewed: Review,
): Feedback {
  return {
    row: rowOf(student, notes, reviewed, assignment),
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
