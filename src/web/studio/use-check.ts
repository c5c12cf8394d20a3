/** Keeps a piece of work checked, for as long as a component shows it. */
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { type Check, Checker } from './checker.js';
import type { Work } from './work.js';

/** The check, and the two things that the author can do about it. */
export interface LiveCheck extends Check {
  readonly cancel: () => void;
  readonly retry: () => void;
}

/** The check of `work` as it now stands. */
export function useCheck(work: Work): LiveCheck {
  const [check, setCheck] = useState<Check>({ phase: 'waiting' });
  const [checker] = useState(() => new Checker(setCheck));
  // Before the next paint, so that the old findings are never shown as those of the new text.
  useLayoutEffect(() => checker.check(work), [checker, work]);
  useEffect(() => () => checker.close(), [checker]);
  return { ...check, cancel: () => checker.cancel(), retry: () => checker.check(work) };
}
