/** The one file that the studio edits. It is saved as it was found, and only over the version that was edited. */
import { createHash } from 'node:crypto';
import { accessSync, constants, statSync } from 'node:fs';
import { basename } from 'node:path';
import { decodeWithEncoding } from '../../read/decode.js';
import { documentText } from '../../read/documents/document.js';
import { MAX_DOCUMENT_BYTES } from '../../read/documents/limits.js';
import { looksLikeMaze } from '../../read/maze/index.js';
import { looksLikeGame, sourceText } from '../../read/source.js';
import { refuseLongText } from '../../web/studio/limits.js';
import type { FileEdit, StudioFile } from '../../web/studio-file.js';
import { resolveGame } from '../bundled.js';
import { FileError, withFile } from '../failure.js';
import { inputName, readInput } from '../input.js';
import { writeAtomically } from '../output.js';

/** A file, a bundled game or standard input, opened in the studio. */
export class OpenFile {
  readonly path: string;
  private readonly isOwnFile: boolean;
  /** A pipe can be read only once. */
  private piped: Uint8Array | undefined;
  private lastSave: Promise<unknown> = Promise.resolve();

  constructor(argument: string) {
    this.path = resolveGame(argument);
    this.isOwnFile = this.path === argument && argument !== '-' && isPlainFile(argument);
  }

  /** The file as it is now. It need not be a valid game. Throws a `FileError` if there is no text to edit. */
  async read(): Promise<StudioFile> {
    const bytes = await this.bytes();
    try {
      const text = (await sourceText(bytes, this.path)).replace(/\r\n?/g, '\n');
      refuseLongText(text);
      const isWritable = this.isOwnFile && mayWrite(this.path) && (await isGameOrMaze(bytes, text, this.path));
      return { name: this.path === '-' ? '' : basename(this.path), text, version: versionOf(bytes), isWritable };
    } catch (error) {
      throw withFile(error, inputName(this.path));
    }
  }

  /** Saves an edit and returns the new version, or returns undefined if the file has changed on disk meanwhile. */
  save(edit: FileEdit): Promise<string | undefined> {
    // Two tabs may save at once. In turn, the second sees that the first has changed the file.
    const saved = this.lastSave.then(() => this.saveNow(edit));
    this.lastSave = saved.catch(() => undefined);
    return saved;
  }

  private async saveNow({ text, version }: FileEdit): Promise<string | undefined> {
    refuseLongText(text);
    if (!(await this.read()).isWritable) {
      throw new FileError(this.path, [{ message: 'the studio does not change this file', remedy: 'download a copy' }]);
    }
    const old = await this.bytes();
    if (versionOf(old) !== version) return undefined;
    const bytes = encodeLike(old, text);
    await writeAtomically(this.path, bytes);
    return versionOf(bytes);
  }

  private async bytes(): Promise<Uint8Array> {
    if (this.isOwnFile) return readInput(this.path, MAX_DOCUMENT_BYTES);
    this.piped ??= await readInput(this.path, MAX_DOCUMENT_BYTES);
    return this.piped;
  }
}

function isPlainFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** An atomic save replaces the file, so it would get past a file's own read-only mark. */
function mayWrite(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Anything else is a student's own program or document. */
async function isGameOrMaze(bytes: Uint8Array, text: string, path: string): Promise<boolean> {
  if (/\.pyw?$/i.test(path) || (await documentText(bytes, path)) !== undefined) return false;
  return /\.ya?ml$/i.test(path) || looksLikeGame(text) || looksLikeMaze(text);
}

function versionOf(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/**
 * The text with the line ends, the encoding and the byte-order mark of the old file. Windows-1252
 * cannot hold all that can be typed, so it becomes UTF-8.
 */
function encodeLike(old: Uint8Array, text: string): Uint8Array {
  const { text: oldText, encoding } = decodeWithEncoding(old);
  const hasMark = [0xefbb, 0xfffe, 0xfeff].includes((old[0] ?? 0) * 256 + (old[1] ?? 0));
  const whole = (hasMark ? '\ufeff' : '') + text.replace(/\r\n?|\n/g, usualLineEnd(oldText));
  if (encoding === 'utf-16le') return Buffer.from(whole, 'utf16le');
  return encoding === 'utf-16be' ? Buffer.from(whole, 'utf16le').swap16() : Buffer.from(whole);
}

function usualLineEnd(text: string): string {
  const ends: readonly string[] = text.match(/\r\n?|\n/g) ?? [];
  const count = (end: string): number => ends.filter((each) => each === end).length;
  return ['\n', '\r\n', '\r'].reduce((best, end) => (count(end) > count(best) ? end : best));
}
