/** Finds the files of a folder that are only parts of a game in another file. */
import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { TEST_NAME } from '../../classroom/submissions/files.js';
import { GAME_NAME, LONGEST_DRAFT, modulesOf, PROGRAM_NAME } from '../../read/source.js';
import { includedBy, isMainFile } from '../game-folder.js';
import { load, siblingsOf } from '../load.js';

/** The files that a game among `files` imports. Of two that import each other, either may be the game, so both stay. */
export async function modulesAmong(files: readonly string[]): Promise<Set<string>> {
  const programs = files.filter((file) => PROGRAM_NAME.test(file) && !TEST_NAME.test(basename(file)));
  const imports = new Map(programs.map((file) => [file, importedBy(file)]));
  const modules = new Set<string>();
  for (const [file, imported] of imports) {
    const parts = imported.filter((each) => !imports.get(each)?.includes(file));
    const loaded = parts.length > 0 ? await load(file).catch(() => undefined) : undefined;
    if (loaded?.kind === 'draft' && loaded.program) for (const part of parts) modules.add(part);
  }
  return modules;
}

/** The files that a game among `files` includes. */
export async function partsAmong(files: readonly string[]): Promise<Set<string>> {
  const games = files.length > 1 ? files.filter((file) => GAME_NAME.test(file)) : [];
  const mains = games.filter(isMainFile);
  const included = new Set<string>();
  for (const main of mains) for (const path of await includedBy(main)) included.add(resolve(dirname(main), path));
  return new Set(games.filter((file) => included.has(resolve(file)) && !mains.includes(file)));
}

function importedBy(file: string): string[] {
  try {
    const text = statSync(file).size > LONGEST_DRAFT ? '' : readFileSync(file, 'utf8');
    const paths = [...modulesOf(text, siblingsOf(file)).keys()].map((name) => join(dirname(file), ...name.split('.')));
    return paths.flatMap((path) => [`${path}.py`, join(path, '__init__.py')]);
  } catch {
    // Checking the file says why it cannot be read.
    return [];
  }
}
