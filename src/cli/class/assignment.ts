/** Turns the value of `--assignment`, a path or a bundled name, into an assignment. */
import { existsSync } from 'node:fs';
import { parse } from 'node:path';
import { type Assignment, LARGEST_ASSIGNMENT, NO_ASSIGNMENT, readAssignment } from '../../classroom/assignment.js';
import { decodeText } from '../../read/decode.js';
import { nearest } from '../../world/nearest.js';
import { listOf } from '../../world/text.js';
import { packagePath } from '../bundled.js';
import { aboutFile, fileError } from '../failure.js';
import { filesIn, readInput } from '../input.js';

/** Throws a `FileError` for one that cannot be read. */
export async function loadAssignment(argument: string | undefined): Promise<Assignment> {
  if (argument === undefined) return NO_ASSIGNMENT;
  const bundled = filesIn(packagePath('assignments')).map((file) => parse(file).name);
  // A bundled name comes first: a student's folder may well be called `design`, and a student's file must not set the marks.
  const path = bundled.includes(argument) ? packagePath('assignments', `${argument}.yaml`) : argument;
  if (!existsSync(path)) {
    const meant = nearest(argument, bundled);
    const remedy = meant ? `did you mean "${meant}"?` : `name a YAML file, or use ${listOf(bundled.sort(), 'or')}`;
    throw fileError(argument, 'there is no such assignment', remedy);
  }
  const bytes = await readInput(path, LARGEST_ASSIGNMENT);
  const text = aboutFile(argument, undefined, () => decodeText(bytes));
  return aboutFile(argument, text, () => readAssignment(text));
}
