/** What the studio's page and its server say to each other about the file that is open, and the others of its game. */

import type { TextDoubt } from '../read/documents/doubt.js';
import type { Pictures } from '../read/pictures.js';
import type { Parts } from '../read/yaml/files.js';
import type { Problem } from '../world/source.js';

/** The address at which the file is read with GET and saved with PUT. `part` in the query names an included one. */
export const FILE_PATH = '/file';

/** The address of the `StudioFolder`. `pictures` in the query is the version of those that the page has. */
export const FOLDER_PATH = '/folder';

/** The status of a request for a file that the game does not include. */
export const NOT_INCLUDED = 404;

/** The status of a save that was refused because the file changed on disk. */
export const CHANGED_ON_DISK = 409;

/** The file as it is on disk. */
export interface StudioFile {
  readonly name: string;
  /** With LF for every line end, as the editor has it. */
  readonly text: string;
  /** For a document: the lines that may not be as they were typed. */
  readonly doubts?: readonly TextDoubt[] | undefined;
  /** Changes whenever the file's bytes do. */
  readonly version: string;
  /** False for a draft, a bundled game and the file in a static page. The page then works on a copy. */
  readonly isWritable: boolean;
  /** Tells a writable file from others of its name, and is the same each time that the command is started on it. */
  readonly identity?: string | undefined;
  /** For an included file: its path. */
  readonly part?: string | undefined;
  /** For the file that comes with the page. */
  readonly folder?: StudioFolder | undefined;
}

/** The other files that a game names. */
export interface StudioFolder {
  readonly included: readonly string[];
  /** The included files that can be read. */
  readonly parts: readonly StudioFile[];
  readonly pictures?: Pictures | undefined;
  readonly picturesVersion: string;
  /** What is wrong with an included file or a picture, by its path. */
  readonly unreadable: Readonly<Record<string, Problem>>;
}

/** The texts that a file includes, if there are any. */
export function partsOf({ folder }: StudioFile): Parts | undefined {
  return folder?.parts.length ? Object.fromEntries(folder.parts.map(({ name, text }) => [name, text])) : undefined;
}

/** A request to save. `version` is that of the file from which `text` was edited. */
export type FileEdit = Pick<StudioFile, 'text' | 'version'>;

/** The data of the studio's page. */
export interface StudioData {
  readonly file?: StudioFile | undefined;
}
