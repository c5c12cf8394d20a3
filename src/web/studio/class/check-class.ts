/** Checks dropped files as `roomwright class` does, in workers. A zip is read entry by entry, and nothing leaves the page. */
import type { Assignment } from '../../../classroom/assignment.js';
import {
  type Feedback,
  failedTask,
  patienceFor,
  SECONDS_IN_A_CLASS,
  type Task,
  taskOf,
} from '../../../classroom/feedback.js';
import type { Row } from '../../../classroom/row.js';
import { type Entry, nameOf, withoutClutter, ZIP_NAME } from '../../../classroom/submissions/files.js';
import { type Submission, submissionsOf } from '../../../classroom/submissions/roster.js';
import { listZip } from '../../../classroom/submissions/zip.js';
import { PROGRAM_NAME } from '../../../read/source.js';
import { inputError } from '../../../world/source.js';
import { startWorker } from '../assets.js';

/** Each worker holds the PDF library, and its search may take 400 MB. */
const MOST_WORKERS = 3;

/** What was dropped, read both ways. */
export interface Dropped {
  readonly students: readonly Submission[];
  readonly together: Submission;
  /** Whether it looks more like one student's files than a class's. */
  readonly isOneStudent: boolean;
}

/** One student's result. The browser may keep a blob on its disk, so that a large class takes little memory. */
export interface Result {
  readonly row: Row;
  readonly page: Blob;
}

/** Whether files are for this view, and not for the editor. */
export function isSubmissions(files: readonly File[]): boolean {
  return files.length > 1 || files.some(({ name }) => ZIP_NAME.test(name));
}

/** Rejects with an `InputError` for a zip that cannot be read. */
export async function listDropped(files: readonly File[]): Promise<Dropped> {
  const zip = files.length === 1 ? files[0] : undefined;
  const entries = zip
    ? await listZip({ size: zip.size, read: (from, length) => bytesOf(zip.slice(from, from + length)) })
    : files.map((file): Entry => ({ path: file.name, size: file.size, read: () => bytesOf(file) }));
  const students = await submissionsOf(entries, zip?.name ?? '', zip !== undefined);
  if (students.length === 0) throw inputError('there is no submission in this', 'check that it is the right download');
  const own = withoutClutter(entries);
  const isLoose = students.every(
    ({ student, files: [file] }) => file?.path.startsWith(`${student}.`) && !ZIP_NAME.test(file.path),
  );
  const kinds = new Set(own.map(({ path }) => nameOf(path).split('.').at(-1)));
  const isOneStudent =
    isLoose && own.filter(({ path }) => PROGRAM_NAME.test(path)).length <= 1 && kinds.size * 2 > own.length;
  return { students, together: { student: 'you', files: own, notes: [] }, isOneStudent };
}

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    throw inputError('this cannot be read: it is a folder, or it has changed', 'drop a zip of it');
  }
}

/** The results, in order. `onProgress` is told how many are done. After an abort, the promise is never settled. */
export async function checkClass(
  submissions: readonly Submission[],
  assignment: Assignment,
  onProgress: (done: number) => void,
  signal: AbortSignal,
): Promise<Result[]> {
  const settings = { assignment, seconds: SECONDS_IN_A_CLASS, hasPage: true };
  const results: Result[] = [];
  let [next, done] = [0, 0];
  const work = async (): Promise<void> => {
    const reviewer = new Reviewer(signal);
    try {
      for (let at = next++; at < submissions.length; at = next++) {
        const submission = submissions[at] as Submission;
        const { row, page } = await reviewer
          .ask(await taskOf(submission, settings))
          .catch((error) => reviewer.ask(failedTask(submission, settings, error)));
        results[at] = { row, page: new Blob([page], { type: 'text/html' }) };
        onProgress(++done);
      }
    } finally {
      reviewer.stop();
    }
  };
  // One core is left for the page.
  const count = Math.max(1, Math.min(navigator.hardwareConcurrency - 1, MOST_WORKERS, submissions.length));
  await Promise.all(Array.from({ length: count }, work));
  return results;
}

/** A worker that is started when it is needed, and again after it has failed or been stuck. */
class Reviewer {
  private worker: Worker | undefined;
  private timer: number | undefined;

  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener('abort', () => this.stop());
  }

  ask(task: Task): Promise<Feedback> {
    return new Promise((resolve, reject) => {
      if (this.signal.aborted) return;
      const fail = (message: string): void => {
        this.stop();
        reject(new Error(message));
      };
      const seconds = patienceFor(task.seconds);
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => fail(`it took more than ${seconds} s`), seconds * 1000);
      this.worker ??= startWorker('document-worker');
      // The PDF library greets its own parent on this channel too.
      this.worker.onmessage = ({ data }: MessageEvent<object>) => 'row' in data && resolve(data as Feedback);
      this.worker.onerror = ({ message }) => fail(message);
      this.worker.postMessage(task);
    });
  }

  stop(): void {
    clearTimeout(this.timer);
    this.worker?.terminate();
    this.worker = undefined;
  }
}
