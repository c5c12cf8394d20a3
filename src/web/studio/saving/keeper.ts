/** What the studio expects of a place that keeps work: the browser, or a file on disk. */
import type { Work } from '../work.js';

/** How the keeping stands. */
export type Keeping =
  | { readonly kind: 'kept' | 'saving'; readonly label: string }
  | { readonly kind: 'failed'; readonly label: string; readonly why: string }
  /** The file on disk has changed, and so has the text in the editor. Nothing is saved until the author chooses. */
  | { readonly kind: 'conflict'; readonly label: string; readonly takeTheirs: () => void };

/** What a keeper tells the studio. */
export interface KeeperListener {
  readonly onKeeping: (keeping: Keeping) => void;
  /** The text was changed elsewhere, and the editor should follow. */
  readonly onOutsideEdit: (text: string) => void;
}

/** Keeps one piece of work. */
export interface Keeper {
  /** Takes the work as it now stands. */
  update(work: Work): void;
  /** Saves what is pending, and stops watching for changes. */
  close(): void;
}
