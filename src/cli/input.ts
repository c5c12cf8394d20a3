/** Reads the files that commands are given, and says plainly why when one cannot be read. */

import { createReadStream, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { nearest } from '../world/nearest.js';
import { bundledGames, MAIN_FILE } from './bundled.js';
import { errorCode, type FileError, fileError, ifReadable } from './failure.js';

/** One megabyte, as limits count it. */
export const MEGABYTE = 1024 * 1024;

/** How a path is named in messages. `-` is standard input. */
export function inputName(path: string): string {
  return path === '-' ? 'standard input' : path;
}

/** The bytes of a file, or of standard input for `-`. Throws a `FileError`, at once if it is past `maxBytes`. */
export async function readInput(path: string, maxBytes: number): Promise<Uint8Array> {
  const refuse = (message: string, remedy: string): FileError => fileError(inputName(path), message, remedy);
  const tooLarge = (): FileError =>
    refuse(`the file is larger than the limit of ${maxBytes / MEGABYTE} MB`, 'check that it is the right file');
  try {
    const stats = path === '-' ? undefined : statSync(path);
    if (stats?.isDirectory()) {
      const main = join(path, MAIN_FILE);
      throw refuse(
        'this is a folder, not a file',
        existsSync(main) ? `did you mean "${main}"?` : 'name a file inside it',
      );
    }
    if (stats?.isFile()) {
      if (stats.size > maxBytes) throw tooLarge();
      return readFileSync(path);
    }
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of (stats ? createReadStream(path) : process.stdin) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > maxBytes) throw tooLarge();
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined) throw error;
    if (code === 'ENOENT' || code === 'ENOTDIR') throw refuse('there is no such file', missingFileRemedy(path));
    throw refuse(`the file cannot be read (${code})`, 'check that you are allowed to open it');
  }
}

function missingFileRemedy(path: string): string {
  const bundled = [...bundledGames().keys()];
  const neighbours = filesIn(dirname(path));
  const name = basename(path);
  const file = neighbours.find((each) => each.startsWith(`${name}.`)) ?? nearest(name, neighbours);
  const meant = file === undefined || file === name ? nearest(path, bundled) : join(dirname(path), file);
  return meant ? `did you mean "${meant}"?` : `check the name, or use a bundled game: ${bundled.join(', ')}`;
}

/**
 * The paths that an argument such as `*.py` stands for, or else the argument itself. A shell on
 * Windows passes `*` and `?` on as they were typed.
 */
export function expandWildcards(argument: string): string[] {
  if (!/[*?]/.test(argument) || existsSync(argument)) return [argument];
  const name = basename(argument);
  const source = name
    .replace(/[^\w*?]/g, (sign) => `\\${sign}`)
    .replaceAll('?', '.')
    .replace(/\*+/g, '.*');
  const pattern = new RegExp(
    `^${name.startsWith('.') ? '' : '(?!\\.)'}${source}$`,
    process.platform === 'win32' ? 'is' : 's',
  );
  const folders = dirname(argument) === argument ? [] : expandWildcards(dirname(argument));
  const paths = folders.flatMap((folder) =>
    filesIn(folder)
      .filter((each) => pattern.test(each))
      .sort()
      .map((each) => join(folder, each)),
  );
  return paths.length > 0 ? paths : [argument];
}

/** The names in a folder, or none if it cannot be read. */
export function filesIn(folder: string): string[] {
  return ifReadable(() => readdirSync(folder)) ?? [];
}
