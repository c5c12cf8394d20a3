/**
 * Keeps work in the file that the studio's server was given, and follows edits that other programs make to it.
 * Text that is not in the file yet waits on the browser's shelf, where the next page on that file finds it.
 */
import { CHANGED_ON_DISK, FILE_PATH, type FileEdit, NOT_INCLUDED, type StudioFile } from '../../studio-file.js';
import type { Work } from '../work.js';
import type { Keeper, KeeperListener, Keeping } from './keeper.js';
import { discard, findShelved, isKept, shelve } from './shelf.js';

const PAUSE_BEFORE_SAVING = 400;

/** How often the server is asked about changes on disk, in milliseconds. */
export const PAUSE_BETWEEN_LOOKS = 1500;

/** A command that is suspended takes requests and never answers. */
const LONGEST_WAIT = 10_000;

/** The status of a request whose token is not the server's. */
const FORBIDDEN = 403;

/** Talks to the server, one request at a time: it saves if the text has changed, and otherwise looks at the file. */
export class DiskKeeper implements Keeper {
  private readonly listener: KeeperListener;
  private readonly part: string | undefined;
  /** Each start of the command has a new token. A new page on the file hands it to the older ones over this. */
  private readonly otherTabs: BroadcastChannel;
  /** The file as it was last read or saved. Its text is unknown if another page read it. */
  private base: { readonly version: string; readonly text?: string };
  private work: Work;
  /** The text that this page has left on the shelf. */
  private shelved: string | undefined;
  private trouble: Keeping | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isBusy = false;
  private isClosed = false;

  /** `opened` is the file's own text, or else text that an earlier page could not save. */
  constructor(file: StudioFile, opened: Work, listener: KeeperListener) {
    const { editedFrom = file.version, text } = opened;
    this.listener = listener;
    this.part = file.part;
    this.work = opened;
    this.base = editedFrom === file.version ? file : { version: editedFrom };
    this.shelved = opened.editedFrom && text;
    if (editedFrom === file.version && text !== file.text) {
      const message = `Your last edits to ${file.name} had not been saved, so they were brought back.`;
      listener.onAnnounce({ message, before: file.text, after: text });
    }
    this.otherTabs = new BroadcastChannel(`roomwright ${opened.id}`);
    this.otherTabs.onmessage = ({ data: query }: MessageEvent<string>) => {
      history.replaceState(null, '', query + location.hash);
      this.syncAfter(0);
    };
    this.otherTabs.postMessage(location.search);
    this.meet(file);
    this.syncAfter(PAUSE_BEFORE_SAVING);
  }

  update(work: Work): void {
    this.work = work;
    this.report(this.trouble);
    this.syncAfter(PAUSE_BEFORE_SAVING);
  }

  close(): void {
    this.isClosed = true;
    this.otherTabs.close();
    clearTimeout(this.timer);
  }

  private get isEdited(): boolean {
    return this.work.text !== this.base.text;
  }

  private syncAfter(pause: number): void {
    clearTimeout(this.timer);
    if (!this.isBusy && !this.isClosed) this.timer = setTimeout(() => this.sync(), pause);
  }

  private async sync(): Promise<void> {
    this.isBusy = true;
    try {
      const isSaved = this.isEdited && this.trouble?.theirs === undefined && (await this.save());
      if (isSaved) this.report();
      else this.meet((await (await request(FILE_PATH, { part: this.part })).json()) as StudioFile);
    } catch (error) {
      this.fail(error);
    }
    this.isBusy = false;
    this.syncAfter(this.isEdited && !this.trouble ? PAUSE_BEFORE_SAVING : PAUSE_BETWEEN_LOOKS);
  }

  /** Returns false if the file has changed on disk. */
  private async save(): Promise<boolean> {
    const edit: FileEdit = { text: this.work.text, version: this.base.version };
    const response = await request(FILE_PATH, { part: this.part }, { method: 'PUT', body: JSON.stringify(edit) });
    if (response.status === CHANGED_ON_DISK) return false;
    this.base = { ...edit, ...((await response.json()) as Pick<FileEdit, 'version'>) };
    return true;
  }

  /** Follows the file, unless that would lose what has been typed. */
  private meet(file: StudioFile): void {
    const { name, text } = this.work;
    if (file.text === this.base.text || file.text === text) {
      this.settle(file, text);
    } else if (this.isEdited) {
      this.report({
        kind: 'failed',
        label: 'Not saved',
        why: `${name} was changed by another program before your edit was saved. Which text should it have?`,
        theirs: file.text,
        actions: [
          ['Keep mine', () => this.choose(file, this.work.text, file.text)],
          ['Load the changed file', () => this.choose(file, file.text, this.work.text)],
        ],
      });
    } else {
      this.settle(file, file.text);
      const message = `Another program or tab changed ${name}, and the editor has followed it.`;
      this.listener.onAnnounce({ message, before: text, after: file.text });
    }
  }

  /** Ends a conflict. */
  private choose(file: StudioFile, chosen: string, other: string): void {
    this.listener.onReplaced(other);
    this.settle(file, chosen);
    this.syncAfter(0);
  }

  /** Goes on from `file`, with `text` in the editor. */
  private settle(file: StudioFile, text: string): void {
    this.base = file;
    if (text !== this.work.text) {
      this.work = { ...this.work, text };
      this.listener.onOutsideEdit(this.work);
    }
    this.report();
  }

  private fail(error: unknown): void {
    // The file is about to be closed, with nothing to lose.
    if (error instanceof Refusal && error.status === NOT_INCLUDED && !this.isEdited) return;
    if (error instanceof Refusal && error.status !== FORBIDDEN) {
      // If the file cannot even be read, this page may hold the only copy.
      if (!this.isEdited) this.base = { version: this.base.version };
      this.report({ kind: 'failed', label: 'Not saved', why: `${this.work.name} is not saved. ${error.message}` });
      return;
    }
    const step =
      error instanceof Refusal
        ? 'The studio’s command was started again. If it is on this file, open the address that it printed'
        : `The studio’s command is no longer running. Start it again on this file, with --port ${location.port || 80}, and open the address that it prints`;
    const proviso = isKept(this.work) ? '' : ' Leave this page open until then.';
    const label = this.isEdited ? 'Not saved' : 'Not connected';
    this.report({ kind: 'failed', label, why: `${step}: what you type here is then saved.${proviso}` });
  }

  /** Says how things stand, once the shelf holds just the text that the file does not. */
  private report(trouble?: Keeping): void {
    const { work, shelved, isEdited } = this;
    this.trouble = trouble;
    this.shelved = isEdited ? work.text : undefined;
    const waiting = findShelved(work.id);
    const isOwn = waiting !== undefined && waiting.text === shelved;
    if (!isEdited && isOwn) discard(work);
    if (isEdited && (work.text !== shelved || !waiting || (isOwn && waiting.editedFrom !== this.base.version))) {
      shelve({ ...work, editedFrom: this.base.version }, shelved);
    }
    const progress: Keeping = isEdited ? { kind: 'saving', label: 'Saving…' } : { kind: 'kept', label: 'Saved' };
    this.listener.onKeeping(trouble ?? progress);
  }
}

/** The server's own words for why it said no. */
class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Asks the server. It rejects unless the answer is a success, or says that the file has changed. */
export async function request(
  path: string,
  keys: Record<string, string | undefined>,
  init?: RequestInit,
): Promise<Response> {
  // The page's own query holds the token.
  const query = new URLSearchParams(location.search);
  for (const [key, value] of Object.entries(keys)) if (value !== undefined) query.set(key, value);
  const response = await fetch(`${path}?${query}`, { ...init, signal: AbortSignal.timeout(LONGEST_WAIT) });
  if (response.ok || response.status === CHANGED_ON_DISK) return response;
  throw new Refusal(response.status, await response.text());
}
