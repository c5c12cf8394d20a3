/** Replaces a file in one step: whatever goes wrong, the path holds either all of the old file or all of the new. */
import { randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode } from './failure.js';

/** How Windows refuses a rename while a virus scanner, an indexer or a sync client has the file open. */
const BUSY_CODES = ['EPERM', 'EBUSY', 'EACCES'];

/** The waits between tries, in milliseconds. */
const RETRY_WAITS = [10, 20, 40, 80, 150, 300, 600];

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * All the files are written out before any is put in its place, so a full disk changes none. Keeps each one's
 * permissions, and follows a link to it. Throws the system's error, and leaves no temporary file.
 */
export function replaceFiles(files: ReadonlyMap<string, string | Uint8Array>): void {
  const steps = [...files].map(([path, content]) => {
    const target = existsSync(path) ? realpathSync(path) : path;
    return { target, content, temporary: join(dirname(target), `.roomwright-${randomUUID()}.tmp`) };
  });
  // With no listener, a signal would end the process before it could tidy up.
  const carryOn = (): void => {};
  for (const signal of ENDING_SIGNALS) process.on(signal, carryOn);
  try {
    for (const { target, content, temporary } of steps)
      writeNewFile(temporary, content, statSync(target, { throwIfNoEntry: false }));
    for (const { target, temporary } of steps) renameFile(temporary, target);
  } catch (error) {
    for (const { temporary } of steps) if (existsSync(temporary)) rmSync(temporary);
    throw error;
  } finally {
    for (const signal of ENDING_SIGNALS) process.off(signal, carryOn);
  }
}

/** Like `renameSync`, but waits about a second for another program to let go of the file. */
export function renameFile(from: string, to: string): void {
  for (const wait of RETRY_WAITS) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!BUSY_CODES.includes(errorCode(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
  renameSync(from, to);
}

function writeNewFile(path: string, content: string | Uint8Array, like: Stats | undefined): void {
  const descriptor = openSync(path, 'wx', like?.mode);
  try {
    // A nearly full disk takes part of a write and reports no error. Unlike `writeSync`, this goes on to the error.
    writeFileSync(descriptor, Buffer.from(content));
    if (like) {
      ifAllowed(() => fchownSync(descriptor, like.uid, like.gid));
      ifAllowed(() => fchmodSync(descriptor, like.mode));
    }
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Only root may give a file away, and a memory stick has neither owners nor permissions. */
function ifAllowed(change: () => void): void {
  try {
    change();
  } catch (error) {
    if (!['EPERM', 'EINVAL', 'ENOSYS', 'ENOTSUP'].includes(errorCode(error) ?? '')) throw error;
  }
}
