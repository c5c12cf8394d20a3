/**
 * Decides which files of a folder are skipped. A syllabus or a spreadsheet must not fail the check,
 * but a student's damaged homework must not go unnoticed either.
 */
import { oneLine } from '../../check/report-text.js';
import { DOCUMENT_NAME } from '../../read/documents/document.js';
import { looksLikeMaze } from '../../read/maze/index.js';
import { TOO_MANY_LINES } from '../../read/pseudocode/parse/lines.js';
import { DESIGN_NAME, looksLikeGame, NO_GAME, PROGRAM_NAME, TOO_LONG } from '../../read/source.js';
import { countOf, withCommas } from '../../world/text.js';
import { FileError } from '../failure.js';
import type { Checked } from './check-file.js';
import { isFolder } from './folder.js';

const MOST_LISTED = 20;

/** Whether a file could not be checked only because it is not a game at all. */
export function holdsNoGame({ file, failure }: Checked): boolean {
  if (!(failure instanceof FileError)) return false;
  if (failure.problems.some((problem) => [NO_GAME, TOO_LONG, TOO_MANY_LINES].includes(problem))) return true;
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
