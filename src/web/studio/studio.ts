/** What any part of the studio may ask of the whole. */

import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Parts } from '../../read/yaml/files.js';

/** The studio's services. None of them throws: a failure becomes a message on the page. */
export interface Studio {
  /** Opens text as a new piece of work. `name` is empty for text that was pasted. */
  readonly openText: (name: string, text: string, parts?: Parts) => void;
  /** Opens one file in the editor, and a zip or several files as submissions. */
  readonly openFiles: (files: readonly File[]) => void;
  /** Asks for files, and opens them. */
  readonly chooseFile: () => void;
  /** Shows a message until it is closed or replaced. */
  readonly notify: (text: string) => void;
  /** Runs something that may fail. */
  readonly attempt: (act: () => void) => void;
}

/** Carries the services down to the components. */
export const StudioContext = createContext<Studio | undefined>(undefined);

/** The services of the studio that a component is in. */
export function useStudio(): Studio {
  return useContext(StudioContext) as Studio;
}
