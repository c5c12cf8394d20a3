/** Writes a great many lines quickly, and no faster than the reader takes them. */
import { setTimeout as sleep } from 'node:timers/promises';

/** Enough characters to make writes few. Larger chunks measured slower, as they outlive garbage collections. */
const CHUNK_LENGTH = 16 * 1024;

/** Gathers lines into large writes, or with a delay lets them out one by one. */
export class LineWriter {
  private readonly bytes = Buffer.allocUnsafe(4 * CHUNK_LENGTH);
  private pending = '';
  private hasWritten = false;

  /** `delay` is the wait between lines, in milliseconds. */
  constructor(
    private readonly stream: NodeJS.WritableStream,
    private readonly delay = 0,
  ) {}

  /** Takes a line, without its line end. */
  readonly add = (line: string): void => {
    this.pending += `${line}\n`;
  };

  /** Whether to wait for `flush` before adding more. */
  get isFull(): boolean {
    return this.pending.length >= (this.delay > 0 ? 1 : CHUNK_LENGTH);
  }

  /** Writes what was added, and resolves once the stream has taken it. */
  async flush(): Promise<void> {
    const text = this.pending;
    this.pending = '';
    if (text === '') return;
    for (const part of this.delay > 0 ? text.split(/(?<=\n)/) : [text]) {
      if (this.delay > 0 && this.hasWritten) await sleep(this.delay);
      // A failed write is reported by the stream's `error` event, which ends the process.
      await new Promise((resolve) => this.stream.write(this.encode(part), resolve));
      this.hasWritten = true;
    }
  }

  /** Reuses one buffer, which is free again once a write is taken. A character is at most three bytes. */
  private encode(text: string): Buffer {
    return text.length * 3 > this.bytes.length ? Buffer.from(text) : this.bytes.subarray(0, this.bytes.write(text));
  }
}
