/** One thing that the studio has open, or keeps. */

import type { TextDoubt } from '../../read/documents/doubt.js';
import { looksLikeMaze } from '../../read/maze/index.js';
import { GAME_NAME, looksLikeGame } from '../../read/source.js';
import type { Parts, ReadFile } from '../../read/yaml/files.js';
import type { Corrections } from '../../world/draft.js';
import { InputError, type Problem } from '../../world/source.js';

/** A game, a maze or a draft in the studio. */
export interface Work {
  readonly id: string;
  /** A file's name, or empty for text that was pasted. It says how the text is read, so it never changes. */
  readonly name: string;
  /** What it is called, if not by its name. */
  readonly title?: string | undefined;
  readonly text: string;
  /** For a game: the files that it includes. */
  readonly parts?: Parts | undefined;
  /** For a game on disk: why each other file that it names cannot be read. */
  readonly unreadable?: Readonly<Record<string, Problem>> | undefined;
  /** For the text of a document: the lines that may not be as they were typed. */
  readonly doubts?: readonly TextDoubt[] | undefined;
  readonly corrections?: Corrections | undefined;
  /** Set on text that is waiting to be saved to a file: the version of the file from which it was edited. */
  readonly editedFrom?: string | undefined;
}

/** What to call a piece of work on the page. */
export function titleOf({ name, title }: Pick<Work, 'name' | 'title'>): string {
  return title || name || 'Pasted text';
}

/** Whether it is meant as a game file, even if it cannot be read as one yet. */
export function isGameFile({ name, text }: Pick<Work, 'name' | 'text'>): boolean {
  return GAME_NAME.test(name) || looksLikeGame(text);
}

/** Reads the files that a piece of work includes. */
export function filesOf({ parts, unreadable }: Work): ReadFile {
  return (path) => {
    const problem = unreadable ? unreadable[path] : NOT_IN_THE_BROWSER;
    if (parts?.[path] === undefined && problem) throw new InputError([problem]);
    return parts?.[path];
  };
}

/** Why a page with no server lacks a file. */
export const NOT_IN_THE_BROWSER: Problem = {
  message: 'this page cannot see the game’s folder',
  remedy: 'run "roomwright studio" on the main file',
};

/** A file's name without its extension. */
export function baseName(name: string): string {
  return name.replace(/\.[^.]*$/, '');
}

/**
 * What is meant by pasting a text over all of `work`. An `edit` keeps at least half of the old lines, or has none to
 * lose. Anything else is a `replacement` if it is of the same kind, such as a game for a game, and `other` if not.
 */
export function pasteOver(work: Work, pasted: string): 'edit' | 'replacement' | 'other' {
  const [old, fresh] = [linesOf(work.text), new Set(linesOf(pasted))];
  const kind = kindOf(work);
  const isSameKind = kind === kindOf({ name: '', text: pasted });
  if (fresh.size < 2) return 'edit';
  if (old.length === 0) return kind === 'game' && !isSameKind ? 'other' : 'edit';
  if (old.filter((line) => fresh.has(line)).length >= old.length / 2) return 'edit';
  return isSameKind ? 'replacement' : 'other';
}

/** The lines that are not blank, without the space around them. */
export function linesOf(text: string): string[] {
  return text.match(/\S(?:.*\S)?/g) ?? [];
}

function kindOf(work: Pick<Work, 'name' | 'text'>): 'game' | 'maze' | 'draft' {
  if (isGameFile(work)) return 'game';
  return looksLikeMaze(work.text) ? 'maze' : 'draft';
}
