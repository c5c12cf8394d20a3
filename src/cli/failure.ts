/** The exit statuses, and bad input as the command line reports it: with its file, and without a stack trace. */
import { InputError, type Problem } from '../world/source.js';

/** A game has an error, or cannot be won. */
export const HAS_HOLES = 1;

/** A proof ran out of time or memory. */
export const UNDECIDED = 3;

/** The exit status for bad usage and for input that cannot be used. */
export const BAD_INPUT = 2;

/** An `InputError` that knows which file it is about. */
export class FileError extends InputError {
  readonly file: string;
  /** The file's text, so that the lines can be shown. */
  readonly source: string | undefined;

  constructor(file: string, problems: readonly Problem[], source?: string) {
    super(problems);
    this.file = file;
    this.source = source;
  }
}

/** A `FileError` with a single problem. */
export function fileError(file: string, message: string, remedy: string): FileError {
  return new FileError(file, [{ message, remedy }]);
}

/** Runs a reader, and names `file` in any `InputError` that it throws. */
export function aboutFile<T>(file: string, source: string | undefined, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw withFile(error, file, source);
  }
}

/** The error, naming `file` if it is an `InputError` that names none yet. */
export function withFile(error: unknown, file: string, source?: string): unknown {
  const isUnplaced = error instanceof InputError && !(error instanceof FileError);
  return isUnplaced ? new FileError(file, error.problems, source) : error;
}

/** The result of a look at the disk, or undefined if that fails, as it does for a link that leads nowhere. */
export function ifReadable<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** The code of a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
