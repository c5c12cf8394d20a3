/** Keeps a piece of work, for as long as a component shows it. */
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { StudioFile } from '../../studio-file.js';
import type { Work } from '../work.js';
import { browserKeeper } from './browser-keeper.js';
import { DiskKeeper } from './disk-keeper.js';
import type { Keeper, Keeping } from './keeper.js';

/** Keeps `work` in `file`, or in the browser if there is none. Leaving the page asks first while it is not safe. */
export function useKeeping(work: Work, file: StudioFile | undefined, onOutsideEdit: (text: string) => void): Keeping {
  const [keeping, onKeeping] = useState<Keeping>({ kind: 'kept', label: '' });
  const [keeper] = useState((): Keeper => {
    const listener = { onKeeping, onOutsideEdit };
    return file ? new DiskKeeper(file, listener) : browserKeeper(work, listener);
  });
  useLayoutEffect(() => keeper.update(work), [keeper, work]);
  useEffect(() => () => keeper.close(), [keeper]);
  useLayoutEffect(() => {
    const askFirst = (event: Event): void => event.preventDefault();
    if (keeping.kind !== 'kept') addEventListener('beforeunload', askFirst);
    return () => removeEventListener('beforeunload', askFirst);
  }, [keeping.kind]);
  return keeping;
}
