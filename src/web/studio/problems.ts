/** Turns whatever was thrown into something that the studio can show. */
import { InputError, type Problem } from '../../world/source.js';
import { capitalised } from '../../world/text.js';

/** The problems of an `InputError`, or one problem that stands for any other error. */
export function problemsOf(error: unknown): readonly Problem[] {
  if (error instanceof InputError) return error.problems;
  const cause = error instanceof Error ? error.message : String(error);
  return [{ message: `Roomwright could not finish (${cause})`, remedy: 'try again, or run the command in a terminal' }];
}

/** The first problem of an error, as two sentences. */
export function describeError(error: unknown): string {
  const [{ message, remedy }] = problemsOf(error) as readonly [Problem];
  return `${sentence(message)} ${sentence(remedy)}`;
}

/** A message with a capital and a full stop. */
export function sentence(text: string): string {
  return capitalised(text) + (/[.?!]$/.test(text) ? '' : '.');
}
