/** Which work is open. It is named in the address, so that a reload stays put and Back goes back. */
import { useEffect, useState } from 'preact/hooks';
import { partsOf, type StudioFile } from '../studio-file.js';
import { findShelved } from './saving/shelf.js';
import type { Work } from './work.js';

/** The address of the first screen. */
export const START = '#start';

/** The address of the submissions that were dropped last. They are not kept, so after a reload it is the first screen. */
export const SUBMISSIONS = '#submissions';

/** The address at which a piece of work opens. */
export function addressOf({ id }: Pick<Work, 'id'>): string {
  return `#${id}`;
}

/**
 * The file that the studio was given, as work. A copy is known by its version, so edits to it are
 * found again, but never hide a newer file.
 */
export function givenWork(file: StudioFile): Work {
  const { name, text, doubts, version, identity } = file;
  if (identity) return { id: `disk-${identity.slice(0, 12)}`, name, text, doubts };
  return { id: `file-${version.slice(0, 12)}`, name, text, doubts, parts: partsOf(file) };
}

/** The id in the address. With none, it is that of the given file. */
export function useRoute(file: StudioFile | undefined): string {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  return hash === '' && file ? givenWork(file).id : hash.slice(1);
}

/** The work with this id: as the browser kept it, or else as it was given. */
export function findWork(id: string, file: StudioFile | undefined): Work | undefined {
  const given = file && givenWork(file);
  return findShelved(id) ?? (given?.id === id ? given : undefined);
}
