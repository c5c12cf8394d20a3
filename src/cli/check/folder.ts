/**
 * Finds the files of a class's folder, and decides which are skipped. A syllabus or a spreadsheet must
 * not fail the check, but a student's damaged homework must not go unnoticed either.
 */

import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { oneLine } from '../../check/report-text.js';
import { BINARY_NAME, byName, CLUTTER, ENVIRONMENT_MARK, PICTURE_NAME } from '../../classroom/submissions/files.js';
import { DOCUMENT_NAME } from '../../read/documents/document.js';
import { looksLikeMaze } from '../../read/maze/index.js';
import { TOO_MANY_LINES } from '../../read/pseudocode/parse/lines.js';
import {
  DESIGN_NAME,
  looksLikeGame,
  MAP_NAME,
  NO_GAME,
  ONLY_DRAWN,
  PROGRAM_NAME,
  TOO_LONG,
} from '../../read/source.js';
import { countOf, withCommas } from '../../world/text.js';
import { FileError, ifReadable } from '../failure.js';
import type { Checked } from './check-file.js';

/** Whether an argument names a folder. */
export function isFolder(path: string): boolean {
  return path !== '-' && ifReadable(() => statSync(path))?.isDirectory() === true;
}

/**
 * The paths of the files in a folder and its subfolders, in order of name. A subfolder that cannot
 * be opened is listed as it is, so that it gets reported rather than overlooked.
 */
export function filesUnder(folder: string): string[] {
  const root = realpathSync(folder);
  const seen = new Set<string>();

  const walk = (path: string, real: string): string[] => {
    seen.add(real);
    const names = ifReadable(() => readdirSync(path))?.sort(byName);
    if (!names) return [path];
    return names.flatMap((name) => {
      const child = join(path, name);
      const stats = CLUTTER.test(name) ? undefined : ifReadable(() => statSync(child));
      if (stats?.isFile()) return isNeverAGame(name) ? [] : [child];
      if (!stats?.isDirectory() || isPythonEnvironment(child)) return [];
      const target = realpathSync(child);
      // A link to a folder within the class's would list its files twice, and one to a folder above it is a loop.
      const isDetour = target !== join(real, name) && (contains(root, target) || contains(target, root));
      return isDetour || seen.has(target) ? [] : walk(child, target);
    });
  };
  return walk(folder, root);
}

/** Such a file is passed over unopened. */
function isNeverAGame(name: string): boolean {
  return BINARY_NAME.test(name) || (PICTURE_NAME.test(name) && !MAP_NAME.test(name));
}

/** Whether a folder holds other people's Python files. */
export function isPythonEnvironment(folder: string): boolean {
  return existsSync(join(folder, ENVIRONMENT_MARK));
}

function contains(outer: string, inner: string): boolean {
  return join(inner, sep).startsWith(join(outer, sep));
}

const MOST_LISTED = 20;

/** Whether a file could not be checked only because it is not a game at all. */
export function holdsNoGame({ file, failure }: Checked): boolean {
  if (!(failure instanceof FileError)) return false;
  if (failure.problems.some((problem) => [NO_GAME, ONLY_DRAWN, TOO_LONG, TOO_MANY_LINES].includes(problem)))
    return true;
  const { source = '' } = failure;
  const mayBeGame = looksLikeGame(source) || /^(?:rooms|grid):/m.test(source) || looksLikeMaze(source);
  return !isFolder(file) && !mayBeGame && ![PROGRAM_NAME, DESIGN_NAME, DOCUMENT_NAME].some((name) => name.test(file));
}

/** Names the skipped files, so that a teacher can see if one of them was somebody's work. */
export function skippedText(skipped: readonly Checked[]): string {
  const hidden = skipped.length - MOST_LISTED;
  const lines = skipped.slice(0, MOST_LISTED).map(({ file, failure }) => {
    const problem = failure?.problems[0];
    const hasReason = problem && problem !== NO_GAME && problem.at === undefined;
    return `  ${oneLine(hasReason ? `${file} (${problem.message})` : file)}`;
  });
  const more = hidden > 0 ? [`  … and ${withCommas(hidden)} more`] : [];
  return [`Skipped ${countOf(skipped.length, 'file')} with no game:`, ...lines, ...more].join('\n');
}
