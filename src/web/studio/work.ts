/** One thing that the studio has open, or keeps. */
import { looksLikeMaze } from '../../read/maze/index.js';
import { looksLikeGame } from '../../read/source.js';
import type { Corrections } from '../../world/draft.js';

/** A game, a maze or a draft in the studio. */
export interface Work {
  readonly id: string;
  /** A file's name, or empty for text that was pasted. It says how the text is read, so it never changes. */
  readonly name: string;
  /** What it is called, if not by its name. */
  readonly title?: string | undefined;
  readonly text: string;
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
  return /\.ya?ml$/i.test(name) || looksLikeGame(text);
}

/** A file's name without its extension. */
export function baseName(name: string): string {
  return name.replace(/\.[^.]*$/, '');
}

/**
 * Whether a text that is pasted over all of `work` is other work, and not a new version of it. A new version keeps
 * at least half of the old lines. A file on disk is meant to be filled, so it takes any text of its own kind.
 */
export function isOtherWork(pasted: string, work: Work, isOnDisk: boolean): boolean {
  const [old, fresh] = [linesOf(work.text), new Set(linesOf(pasted))];
  if (fresh.size < 2) return false;
  if (old.length > 0 && old.filter((line) => fresh.has(line)).length >= old.length / 2) return false;
  const kind = kindOf(work);
  if (old.length === 0 && kind !== 'game') return false;
  return kind !== kindOf({ name: '', text: pasted }) || (old.length > 0 && !isOnDisk);
}

/** The lines that are not blank, without the space around them. */
export function linesOf(text: string): string[] {
  return text.match(/\S(?:.*\S)?/g) ?? [];
}

function kindOf(work: Pick<Work, 'name' | 'text'>): 'game' | 'maze' | 'draft' {
  if (isGameFile(work)) return 'game';
  return looksLikeMaze(work.text) ? 'maze' : 'draft';
}
