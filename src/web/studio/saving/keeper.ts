/** What the studio expects of a place that keeps work: the browser, or a file on disk. */
import type { Action } from '../banner.js';
import type { Work } from '../work.js';

/** How the keeping stands. */
export interface Keeping {
  /** `failed` lasts until the trouble passes, or until the author takes one of the `actions`. */
  readonly kind: 'kept' | 'saving' | 'failed';
  readonly label: string;
  readonly why?: string;
  readonly actions?: readonly Action[];
  /** The text on disk, when it and the text in the editor have both changed. */
  readonly theirs?: string;
}

/** A change to the text that the author did not type here, and should know of. */
export interface Announcement {
  readonly message: string;
  readonly before: string;
  readonly after: string;
}

/** What a keeper tells the studio. */
export interface KeeperListener {
  readonly onKeeping: (keeping: Keeping) => void;
  /** The work was changed elsewhere, and the studio should follow. */
  readonly onOutsideEdit: (work: Work) => void;
  readonly onAnnounce: (announcement: Announcement) => void;
  /** The author has chosen another text in place of this one, which is then nowhere else. */
  readonly onReplaced: (text: string) => void;
}

/** Keeps one piece of work. */
export interface Keeper {
  /** Takes the work as it now stands. */
  update(work: Work): void;
  /** Stops watching for changes. */
  close(): void;
}
