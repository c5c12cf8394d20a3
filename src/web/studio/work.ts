/** One thing that the studio has open, or keeps. */
import { looksLikeGame } from '../../read/source.js';
import type { Corrections } from '../../world/draft.js';

/** A game, a maze or a draft in the studio. */
export interface Work {
  readonly id: string;
  /** A file's name, or empty for text that was pasted. */
  readonly name: string;
  readonly text: string;
  readonly corrections?: Corrections;
}

/** What to call a piece of work on the page. */
export function titleOf({ name }: Work): string {
  return name || 'Pasted text';
}

/** Whether it is meant as a game file, even if it cannot be read as one yet. */
export function isGameFile({ name, text }: Work): boolean {
  return /\.ya?ml$/i.test(name) || looksLikeGame(text);
}

/** A file's name without its extension. */
export function baseName(name: string): string {
  return name.replace(/\.[^.]*$/, '');
}
