/** Writes files so that none is ever lost or left half written. */

import { existsSync, statSync, writeFileSync } from 'node:fs';
import { printable } from '../world/text.js';
import { errorCode, fileError } from './failure.js';

const REMEDIES = new Map([
  ['ENOENT', 'make its folder first'],
  ...['ENOSPC', 'EDQUOT', 'EFBIG'].map(
    (code) => [code, 'free some space, and try again: nothing was changed'] as const,
  ),
]);

/** The flags of a command that can write a file. */
export interface OutputOptions {
  readonly output?: string;
  readonly force?: boolean;
}

/** Writes a line to standard error, so that it stays out of output that is piped on. */
export function printAside(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Throws a `FileError` if `path` is taken and `force` is not set. Call it before slow work. */
export function refuseExisting(path: string, force = false): void {
  if (!existsSync(path)) return;
  const stats = statSync(path);
  if (stats.isDirectory()) {
    throw fileError(path, 'this is a folder, not a file', 'name a file to write');
  }
  if (stats.isFile() && !force) {
    throw fileError(path, 'this file already exists', 'choose another name, or add --force to replace it');
  }
}

/** Replaces a file in one step, keeping its permissions and following a link to it. */
export async function writeAtomically(path: string, content: string | Uint8Array): Promise<void> {
  const { replaceFile } = await import('./replace-file.js');
  try {
    // Renaming onto a device or a pipe would replace it.
    if (existsSync(path) && !statSync(path).isFile()) writeFileSync(path, content);
    else replaceFile(path, content);
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined) throw error;
    const remedy = REMEDIES.get(code) ?? 'check the folder’s permissions, and that no other program has the file open';
    throw fileError(path, `the file cannot be written (${code})`, remedy);
  }
}

/** Writes to the file named by `-o`, or to standard output when there is none. */
export async function writeOutput(content: string, { output, force }: OutputOptions): Promise<void> {
  if (output === undefined || output === '-') {
    process.stdout.write(content);
    return;
  }
  refuseExisting(output, force);
  await writeAtomically(output, content);
}
