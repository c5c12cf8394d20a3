/** Keeps work in the browser's storage, and follows it when another tab changes it. */

import type { Work } from '../work.js';
import type { Keeper, KeeperListener } from './keeper.js';
import { isKept, shelve, shelvedWork } from './shelf.js';

const REFUSED = 'This browser’s storage is blocked or full. Go on working, and download your work before you leave.';

/** A keeper for `opened`. */
export function browserKeeper(opened: Work, { onKeeping, onOutsideEdit }: KeeperListener): Keeper {
  let last = opened;
  const report = (): void =>
    onKeeping(
      isKept(last)
        ? { kind: 'kept', label: 'Kept in this browser' }
        : { kind: 'failed', label: 'Not kept', why: REFUSED },
    );
  const follow = (): void => {
    const text = shelvedWork().find(({ id }) => id === last.id)?.text;
    if (text === undefined || text === last.text) return;
    last = { ...last, text };
    onOutsideEdit(text);
  };
  addEventListener('storage', follow);
  report();
  return {
    update(work) {
      if (work.text === last.text && work.corrections === last.corrections) return;
      last = work;
      shelve(work);
      report();
    },
    close: () => removeEventListener('storage', follow),
  };
}
