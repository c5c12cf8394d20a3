/** Lists a folder or a zip on the disk, without reading the files in it. */
import { closeSync, type Dirent, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  CLUTTER,
  ENVIRONMENT_MARK,
  ENVIRONMENT_PART,
  type Entry,
  LIMITS,
  pastLimit,
} from '../../classroom/submissions/files.js';
import { listZip } from '../../classroom/submissions/zip.js';
import { type InputError, inputError } from '../../world/source.js';
import { withCommas } from '../../world/text.js';
import { errorCode, ifReadable } from '../failure.js';

/**
 * The files and folders under `root`, but for the folder `except`. Only a link at the top is followed, and only if
 * `followsLinks`: any other is a student's, and could put somebody else's file on their page.
 */
export function folderEntries(root: string, followsLinks: boolean, except?: string): Entry[] {
  const entries: Entry[] = [];
  const walk = (folder: string, prefix: string, children: readonly Dirent[]): void => {
    const isEnvironment = children.some(({ name }) => name === ENVIRONMENT_MARK);
    for (const child of children) {
      if (CLUTTER.test(child.name) || (isEnvironment && ENVIRONMENT_PART.test(child.name))) continue;
      if (entries.length >= LIMITS.entries) {
        throw pastLimit(`${withCommas(LIMITS.entries)} files in a folder`, 'check that it is the right folder');
      }
      const [onDisk, path] = [join(folder, child.name), prefix + child.name];
      const isFollowed = !child.isSymbolicLink() || (followsLinks && prefix === '');
      const stats = isFollowed ? ifReadable(() => statSync(onDisk)) : undefined;
      if (stats?.isFile()) {
        entries.push(fileEntry(onDisk, path, stats.size));
      } else if (!stats?.isDirectory()) {
        entries.push(refused(path, inputError('this is a link or a device, not a file', 'hand in the file itself')));
      } else if (resolve(onDisk) !== except) {
        const inside = ifReadable(() => readdirSync(onDisk, { withFileTypes: true }));
        entries.push(refused(inside ? `${path}/` : path, cannotRead('EACCES')));
        walk(onDisk, `${path}/`, inside ?? []);
      }
    }
  };
  walk(
    root,
    '',
    fromDisk(() => readdirSync(root, { withFileTypes: true })),
  );
  return entries;
}

/** One file, which is known as `path`. */
export function fileEntry(onDisk: string, path: string, size: number): Entry {
  return { path, size, read: async () => fromDisk(() => readFileSync(onDisk)) };
}

/** The entries of a zip. Each is read from the disk when it is asked for. */
export function zipEntries(path: string): Promise<Entry[]> {
  const read = async (from: number, length: number): Promise<Uint8Array> =>
    fromDisk(() => {
      const bytes = new Uint8Array(length);
      const descriptor = openSync(path, 'r');
      try {
        return bytes.subarray(0, readSync(descriptor, bytes, 0, length, from));
      } finally {
        closeSync(descriptor);
      }
    });
  return listZip({ size: statSync(path).size, read });
}

function refused(path: string, error: InputError): Entry {
  return { path, size: 0, read: () => Promise.reject(error) };
}

function fromDisk<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const code = errorCode(error);
    throw code === undefined ? error : cannotRead(code);
  }
}

function cannotRead(code: string): InputError {
  return inputError(`this cannot be read (${code})`, 'check that you are allowed to open it');
}
