/** What the studio's page and its server say to each other about the one file. */
import type { TextDoubt } from '../read/documents/doubt.js';

/** The address at which the file is read with GET and saved with PUT. */
export const FILE_PATH = '/file';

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
}

/** A request to save. `version` is that of the file from which `text` was edited. */
export type FileEdit = Pick<StudioFile, 'text' | 'version'>;

/** The data of the studio's page. */
export interface StudioData {
  readonly file?: StudioFile | undefined;
}
