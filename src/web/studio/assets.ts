/** What the build puts into the studio's page as data. None of it is parsed until it is asked for. */

import type { Assignment } from '../../classroom/assignment.js';
import type { Pictures } from '../../read/pictures.js';
import type { Parts } from '../../read/yaml/files.js';
import { embedded } from '../shared/browser.js';

/** A file to start from. */
export interface Example {
  readonly name: string;
  readonly title: string;
  readonly blurb: string;
  readonly text: string;
  readonly parts?: Parts | undefined;
  readonly pictures?: Pictures | undefined;
}

/** Each asset, under the id of the element that holds it. */
export interface Assets {
  readonly 'check-worker': string;
  readonly 'document-worker': string;
  readonly 'player-page': string;
  readonly 'broadcast-page': string;
  readonly examples: readonly Example[];
  readonly assignments: readonly Assignment[];
}

const workerAddresses = new Map<string, string>();

/** One asset. */
export function asset<Id extends keyof Assets>(id: Id): Assets[Id] {
  return embedded(id);
}

/** Starts a worker. A page on the disk may not load a script from another file, but may from a blob. */
export function startWorker(id: 'check-worker' | 'document-worker'): Worker {
  const address = workerAddresses.get(id) ?? URL.createObjectURL(new Blob([asset(id)], { type: 'text/javascript' }));
  workerAddresses.set(id, address);
  return new Worker(address);
}
