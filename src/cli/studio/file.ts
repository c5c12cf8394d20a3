/** A file that the studio edits. It is saved as it was found, and only over the version that was edited. */
import { createHash } from 'node:crypto';
import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { decodeWithEncoding, type Encoding } from '../../read/decode.js';
import { LISTING_TITLE } from '../../read/diagram/listing.js';
import { documentText } from '../../read/documents/document.js';
import { MAX_DOCUMENT_BYTES } from '../../read/documents/limits.js';
import { looksLikeMaze } from '../../read/maze/index.js';
import { GAME_NAME, looksLikeGame, PROGRAM_NAME, sourceExtract } from '../../read/source.js';
import { refuseLongText } from '../../web/studio/limits.js';
import type { FileEdit, StudioFile } from '../../web/studio-file.js';
import { resolveGame } from '../bundled.js';
import { FileError, withFile } from '../failure.js';
import { inputName, readInput } from '../input.js';
import { writeAtomically } from '../output.js';

/** How a file's text is laid out in bytes. */
interface Layout {
  readonly encoding: Encoding;
  readonly hasMark: boolean;
  readonly lineEnd: string;
}

/** A file, a bundled game or standard input, opened in the studio. */
export class OpenFile {
  readonly path: string;
  private readonly isOwnFile: boolean;
  /** A pipe can be read only once. */
  private piped: Uint8Array | undefined;
  /** The file as it was last read or saved. What was saved is not judged again, whatever was typed into it. */
  private known: Pick<StudioFile, 'text' | 'doubts' | 'version'> | undefined;
  /** Set while the file is a game or a maze. It stays one when it is emptied or broken on the way to being mended. */
  private layout: Layout | undefined;
  private lastSave: Promise<unknown> = Promise.resolve();

  constructor(argument: string) {
    this.path = resolveGame(argument);
    this.isOwnFile = this.path === argument && argument !== '-' && isPlainFile(argument);
  }

  /** The file as it is now. It need not be a valid game. Throws a `FileError` if there is no text to edit. */
  async read(): Promise<StudioFile> {
    const bytes = await this.bytes();
    const version = versionOf(bytes);
    try {
      if (version !== this.known?.version) this.known = { ...(await this.decode(bytes)), version };
    } catch (error) {
      throw withFile(error, inputName(this.path));
    }
    const name = this.path === '-' ? '' : basename(this.path);
    if (!this.isOwnFile || !this.layout || !mayWrite(this.path)) return { name, ...this.known, isWritable: false };
    return { name, ...this.known, isWritable: true, identity: versionOf(realpathSync(this.path)) };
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
    const old = await this.read();
    if (!old.isWritable || !this.layout) {
      throw new FileError(this.path, [{ message: 'the studio does not change this file', remedy: 'download a copy' }]);
    }
    if (old.version !== version) return undefined;
    const bytes = encode(text, this.layout);
    await writeAtomically(this.path, bytes);
    this.known = { text, version: versionOf(bytes) };
    return this.known.version;
  }

  private async decode(bytes: Uint8Array): Promise<Pick<StudioFile, 'text' | 'doubts'>> {
    const { text: read, doubts } = await sourceExtract(bytes, this.path);
    const text = read.replace(/\r\n?/g, '\n');
    refuseLongText(text);
    const isBlankStart = !this.known && text.trim() === '' && /\.txt$/i.test(this.path);
    const isGame = isBlankStart || GAME_NAME.test(this.path) || looksLikeGame(text) || looksLikeMaze(text);
    // A student's own program, drawing or document is never written.
    const isOwnWork = PROGRAM_NAME.test(this.path) || text.startsWith(LISTING_TITLE);
    if (isOwnWork || (await documentText(bytes, this.path)) !== undefined) this.layout = undefined;
    else if (this.layout ? text.includes('\n') : isGame) this.layout = layoutOf(bytes);
    return doubts.length > 0 ? { text, doubts } : { text };
  }

  private async bytes(): Promise<Uint8Array> {
    if (this.isOwnFile && !isPlainFile(this.path)) {
      throw new FileError(this.path, [
        { message: 'the file has been moved or deleted', remedy: 'put it back, or download your text' },
      ]);
    }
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

/** Differs for any other content. */
export function versionOf(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

function layoutOf(bytes: Uint8Array): Layout {
  const { text, encoding } = decodeWithEncoding(bytes);
  const hasMark = [0xefbb, 0xfffe, 0xfeff].includes((bytes[0] ?? 0) * 256 + (bytes[1] ?? 0));
  return { encoding, hasMark, lineEnd: usualLineEnd(text) };
}

/** Windows-1252 cannot hold all that can be typed, so it becomes UTF-8. */
function encode(text: string, { encoding, hasMark, lineEnd }: Layout): Uint8Array {
  const whole = (hasMark ? '\ufeff' : '') + text.replace(/\r\n?|\n/g, lineEnd);
  if (encoding === 'utf-16le') return Buffer.from(whole, 'utf16le');
  return encoding === 'utf-16be' ? Buffer.from(whole, 'utf16le').swap16() : Buffer.from(whole);
}

function usualLineEnd(text: string): string {
  const ends: readonly string[] = text.match(/\r\n?|\n/g) ?? [];
  const count = (end: string): number => ends.filter((each) => each === end).length;
  return ['\n', '\r\n', '\r'].reduce((best, end) => (count(end) > count(best) ? end : best));
}
