/** Reads the other files of a game from the disk, and never one outside the folder of its main file. */

import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, posix, resolve, sep } from 'node:path';
import { decodeText } from '../read/decode.js';
import { GAME_NAME, looksLikeGame } from '../read/source.js';
import type { ReadFile } from '../read/yaml/files.js';
import { LIMITS } from '../read/yaml/limits.js';
import { nearest } from '../world/nearest.js';
import { InputError, inputError } from '../world/source.js';
import { errorCode, ifReadable } from './failure.js';
import { filesIn, MEGABYTE } from './input.js';

/** UTF-16 takes two bytes for each character that the limit counts. */
const LARGEST_FILE = 2 * LIMITS.fileBytes;

/** Where one of a game's files really is. Throws an `InputError` if a link leads out of the folder, and else as the system does. */
export function realPathOf(main: string, path: string): string {
  const folder = realpathSync(dirname(main));
  const real = realpathSync(join(folder, path));
  if (real.startsWith(join(folder, sep))) return real;
  throw inputError("a link leads out of the game's folder", 'put a copy of the file in place of the link');
}

/** The reader for the game whose main file is at `main`. Standard input has no folder. */
export function folderOf(main: string): ReadFile | undefined {
  if (main === '-') return undefined;
  return (path) => {
    try {
      const real = realPathOf(main, path);
      const stats = statSync(real);
      if (!stats.isFile()) throw inputError('it is not a plain file', 'name a file');
      if (stats.size <= LARGEST_FILE) return readFileSync(real);
      throw inputError(
        `at ${Math.round(stats.size / MEGABYTE)} MB it is past the limit`,
        'check that it is the right file',
      );
    } catch (error) {
      const code = errorCode(error);
      if (code === undefined) throw error;
      if (code === 'ELOOP') throw inputError('its links lead in a circle', 'put a copy of the file in their place');
      if (code !== 'ENOENT' && code !== 'ENOTDIR') throw inputError(code, 'check that you are allowed to open it');
      const meant = nearest(basename(path), filesIn(dirname(join(dirname(main), path))));
      if (meant === undefined || meant === basename(path)) return undefined;
      throw inputError('there is no such file', `did you mean "${posix.join(posix.dirname(path), meant)}"?`);
    }
  };
}

/** The text of an included file, if it can be read. */
export function partText(main: string, path: string): string | undefined {
  return ifReadable(() => decodeText(folderOf(main)?.(path) as Uint8Array));
}

/** The paths that the game at `main` includes, as far as can be told: it need not be valid, nor they exist. */
export async function includedBy(main: string): Promise<string[]> {
  return pathsAskedFor(main, /include/, async (text, readFile) => {
    (await import('../read/yaml/include.js')).joinFiles(text, readFile);
  });
}

/** The same, and then those of its pictures if it is valid. */
export async function namedBy(main: string): Promise<string[]> {
  return pathsAskedFor(main, /include|image/, async (text, readFile) => {
    const { readGame } = await import('../read/yaml/read-game.js');
    (await import('../read/pictures.js')).tryPictures(readGame(text, { readFile }), readFile);
  });
}

/** The game that includes a file, if it is in the same folder or the one above. */
export async function mainFileOf(part: string): Promise<string | undefined> {
  for (const folder of [dirname(part), join(dirname(part), '..')]) {
    for (const main of filesIn(folder)
      .filter((name) => GAME_NAME.test(name))
      .map((name) => join(folder, name))) {
      const paths = isMainFile(main) ? await includedBy(main) : [];
      if (paths.some((path) => resolve(folder, path) === resolve(part))) return main;
    }
  }
  return undefined;
}

/** Whether a file has a `start`, which no included one may. */
export function isMainFile(path: string): boolean {
  return /^start:|"start" *:/m.test(partText(path, basename(path)) ?? '');
}

async function pathsAskedFor(
  main: string,
  key: RegExp,
  read: (text: string, readFile: ReadFile) => Promise<void>,
): Promise<string[]> {
  const isFit = ifReadable(() => statSync(main).isFile() && statSync(main).size <= LARGEST_FILE);
  const text = isFit ? ifReadable(() => decodeText(readFileSync(main))) : undefined;
  if (text === undefined || !key.test(text) || !(GAME_NAME.test(main) || looksLikeGame(text))) return [];
  const paths: string[] = [];
  try {
    await read(text, (path) => {
      paths.push(path);
      return folderOf(main)?.(path);
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return paths;
}

/** Something that differs after any save of a file, and when it comes or goes. */
export function stampOf(path: string): number[] | undefined {
  const stats = ifReadable(() => statSync(path));
  return stats && [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs];
}
