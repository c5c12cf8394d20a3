/** Keeps work in the file that the studio's server was given, and follows edits that other programs make to it. */
import { CHANGED_ON_DISK, FILE_PATH, type FileEdit, type StudioFile } from '../../studio-file.js';
import type { Work } from '../work.js';
import type { Keeper, KeeperListener } from './keeper.js';

const PAUSE_BEFORE_SAVING = 400;
const PAUSE_BETWEEN_LOOKS = 1500;

const NO_SERVER = 'The studio’s command is no longer running. Download your work, or start the command again.';

/** Talks to the server, one request at a time: it saves if the text has changed, and otherwise looks at the file. */
export class DiskKeeper implements Keeper {
  private readonly listener: KeeperListener;
  /** The file as it was last read or saved. */
  private base: FileEdit;
  private text: string;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isBusy = false;
  private isClosed = false;
  private isInTrouble = false;

  constructor(file: StudioFile, listener: KeeperListener) {
    this.base = file;
    this.text = file.text;
    this.listener = listener;
    this.reportProgress();
    this.syncAfter(PAUSE_BETWEEN_LOOKS);
  }

  update({ text }: Work): void {
    if (text === this.text) return;
    this.text = text;
    if (!this.isInTrouble) this.reportProgress();
    this.syncAfter(PAUSE_BEFORE_SAVING);
  }

  close(): void {
    this.isClosed = true;
    this.syncAfter(0);
  }

  private get isEdited(): boolean {
    return this.text !== this.base.text;
  }

  private syncAfter(pause: number): void {
    clearTimeout(this.timer);
    if (this.isBusy || (this.isClosed && (!this.isEdited || this.isInTrouble))) return;
    this.timer = setTimeout(() => this.sync(), pause);
  }

  private async sync(): Promise<void> {
    this.isBusy = true;
    try {
      const isSaved = this.isEdited && (await this.save());
      if (isSaved) this.reportProgress();
      else this.meet((await (await request()).json()) as StudioFile);
    } catch (error) {
      this.isInTrouble = true;
      const why = error instanceof Refusal ? error.message : NO_SERVER;
      this.listener.onKeeping({ kind: 'failed', label: 'Not saved', why });
    }
    this.isBusy = false;
    this.syncAfter(this.isEdited && !this.isInTrouble ? PAUSE_BEFORE_SAVING : PAUSE_BETWEEN_LOOKS);
  }

  /** Returns false if the file has changed on disk. */
  private async save(): Promise<boolean> {
    const edit: FileEdit = { text: this.text, version: this.base.version };
    const response = await request({ method: 'PUT', body: JSON.stringify(edit) });
    if (response.status === CHANGED_ON_DISK) return false;
    this.base = { ...edit, ...((await response.json()) as Pick<FileEdit, 'version'>) };
    return true;
  }

  /** Follows the file, unless that would lose what has been typed. */
  private meet(file: StudioFile): void {
    if (file.text === this.base.text || file.text === this.text) {
      this.base = file;
      this.reportProgress();
    } else if (this.isEdited) {
      this.isInTrouble = true;
      this.listener.onKeeping({ kind: 'conflict', label: 'Not saved', takeTheirs: () => this.take(file) });
    } else {
      this.take(file);
    }
  }

  private take(file: StudioFile): void {
    this.base = file;
    this.text = file.text;
    this.listener.onOutsideEdit(file.text);
    this.reportProgress();
  }

  private reportProgress(): void {
    this.isInTrouble = false;
    this.listener.onKeeping(this.isEdited ? { kind: 'saving', label: 'Saving…' } : { kind: 'kept', label: 'Saved' });
  }
}

/** The server's own words for why it said no. */
class Refusal extends Error {}

async function request(init?: RequestInit): Promise<Response> {
  // The page's own query holds the token.
  const response = await fetch(FILE_PATH + location.search, init);
  if (response.ok || response.status === CHANGED_ON_DISK) return response;
  throw new Refusal(await response.text());
}
