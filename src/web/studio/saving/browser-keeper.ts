/** Keeps work in the browser's storage, and follows it when another tab changes it. */
import type { Work } from '../work.js';
import type { Keeper, KeeperListener, Keeping } from './keeper.js';
import { findShelved, isKept, shelve, watchShelf } from './shelf.js';

const KEPT: Keeping = { kind: 'kept', label: 'Kept in this browser' };

const REFUSED: Keeping = {
  kind: 'failed',
  label: 'Not kept',
  why: 'This browser’s storage is blocked or full. Go on working, and download your work before you leave.',
};

/** A keeper for `opened`. */
export function browserKeeper(opened: Work, { onKeeping, onOutsideEdit }: KeeperListener): Keeper {
  let last = opened;
  // The file that the page was given is not on the shelf until it is edited.
  let wasShelved = false;
  const update = (work: Work): void => {
    const { text } = last;
    last = work;
    shelve(work, text);
  };
  const deleted: Keeping = {
    kind: 'failed',
    label: 'Deleted',
    why: 'This work was deleted from the browser, perhaps in another tab. It is here until you leave this page.',
    actions: [['Keep it after all', () => update(last)]],
  };
  const follow = (): void => {
    const shelved = findShelved(last.id);
    if (shelved && contentOf(shelved) !== contentOf(last)) {
      last = shelved;
      onOutsideEdit(shelved);
    }
    if (shelved) wasShelved = true;
    if (wasShelved && !shelved) onKeeping(deleted);
    else onKeeping(isKept(last) ? KEPT : REFUSED);
  };
  follow();
  return { update, close: watchShelf(follow) };
}

function contentOf({ title, corrections, text, parts }: Work): string {
  return JSON.stringify([title, corrections, parts]) + text;
}
