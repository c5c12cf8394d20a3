/**
 * Opens a PDF. The library is large, so it is loaded only when a PDF turns up. It is held at 1.6, as
 * later versions need Node 22.
 *
 * The library sets no limits, and a few kilobytes can unpack to gigabytes or run for years. So it
 * works in a thread of its own, where what it allocates is counted and where it can be stopped.
 */
/// <reference types="node" />
import type { Worker } from 'node:worker_threads';
import type { InputError } from '../../../world/source.js';
import { withCommas } from '../../../world/text.js';
import {
  damaged,
  encrypted,
  MAX_CHARACTERS,
  MAX_PAGES,
  MAX_PDF_SECONDS,
  MAX_PDF_UNPACKED_BYTES,
  MAX_PDF_WORDS,
  pastLimit,
  tooMuchText,
  tooSlow,
  unpacksPast,
} from '../limits.js';
import { type LibraryPage, type Page, readPage } from './page.js';

const REFUSALS = {
  damaged,
  encrypted,
  time: tooSlow,
  text: tooMuchText,
  pages: () => pastLimit(`has more than the limit of ${MAX_PAGES} pages`),
  words: () => pastLimit(`has more than the limit of ${withCommas(MAX_PDF_WORDS)} words`),
  memory: () => unpacksPast(MAX_PDF_UNPACKED_BYTES),
} satisfies Record<string, () => InputError>;

type Outcome = Page[] | keyof typeof REFUSALS;

/** The library copies what it unpacks, so it allocates about twice what it ends up with. */
const LIMITS = {
  pages: MAX_PAGES,
  words: MAX_PDF_WORDS,
  characters: MAX_CHARACTERS,
  bytes: 2 * MAX_PDF_UNPACKED_BYTES,
};
const THREAD_HEAP_MEGABYTES = 256;

/** As much of the library as is used here. Its own declarations do not resolve under NodeNext. */
interface Library {
  getResolvedPDFJS(): Promise<{ OPS: Record<string, number> }>;
  getDocumentProxy(
    bytes: Uint8Array,
    options: object,
  ): Promise<{
    readonly numPages: number;
    getPage(number: number): Promise<LibraryPage>;
    destroy(): Promise<void>;
  }>;
}

/** Loading the library takes longer than reading a design, so one thread reads all of a class's files, in turn. */
let thread: Worker | undefined;
let lastRead: Promise<unknown> = Promise.resolve();

/** The pages of a PDF. A scanned page has no words. */
export async function pdfPages(bytes: Uint8Array): Promise<Page[]> {
  const read = lastRead.then(async () => {
    thread ??= startThread();
    // A browser has no such threads, so the studio calls this from a worker that it can stop.
    return thread
      ? readInThread(thread, bytes)
      : readPages(await import('unpdf'), new Uint8Array(bytes), LIMITS, readPage);
  });
  lastRead = read.catch(() => undefined);
  const outcome = await read;
  if (typeof outcome === 'string') throw REFUSALS[outcome]();
  return outcome;
}

/** Undefined outside Node, and in a program that has bundled the library. */
function startThread(): Worker | undefined {
  try {
    // biome-ignore lint/style/noRestrictedGlobals: an import of Node's modules would keep this file out of a browser
    const { getBuiltinModule } = process;
    const library = getBuiltinModule('node:module')
      .createRequire(import.meta.url)
      .resolve('unpdf');
    const code = `
      const { parentPort, workerData: { library, limits } } = require('node:worker_threads');
      parentPort.on('message', async (bytes) => parentPort.postMessage(await (${readPages})(require(library), bytes, limits, ${readPage})));`;
    const started = new (getBuiltinModule('node:worker_threads').Worker)(code, {
      eval: true,
      execArgv: [],
      workerData: { library, limits: LIMITS },
      resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MEGABYTES },
    });
    return started.on('error', () => {
      if (thread === started) thread = undefined;
    });
  } catch {
    return undefined;
  }
}

function readInThread(reader: Worker, bytes: Uint8Array): Promise<Outcome> {
  return new Promise((resolve) => {
    const finish = (outcome: Outcome): void => {
      clearTimeout(timer);
      reader.off('message', finish).off('error', fail).unref();
      resolve(outcome);
      if (outcome !== 'time' && outcome !== 'memory') return;
      thread = undefined;
      void reader.terminate();
    };
    const fail = ({ code }: NodeJS.ErrnoException): void =>
      finish(code === 'ERR_WORKER_OUT_OF_MEMORY' ? 'memory' : 'damaged');
    // If this thread was the busy one, an answer is waiting, and is delivered before the second timer.
    let timer = setTimeout(() => {
      timer = setTimeout(finish, 10, 'time');
    }, MAX_PDF_SECONDS * 1000);
    reader.on('message', finish).on('error', fail).postMessage(new Uint8Array(bytes));
  });
}

/** The thread is sent this function as text, so it uses nothing from outside itself. It takes the bytes over. */
async function readPages(
  library: Library,
  bytes: Uint8Array,
  limits: typeof LIMITS,
  read: typeof readPage,
): Promise<Outcome> {
  const budget = {
    left: limits.bytes,
    spend(count: unknown): void {
      if (typeof count === 'number' && count > 0) this.left -= count;
      if (this.left < 0) throw new RangeError();
    },
  };
  // Every filter, in any chain, unpacks through one of these.
  const unmetered = { Int8Array, Uint8Array, Uint8ClampedArray, DecompressionStream };
  const meter: ProxyHandler<new (...args: never[]) => object> = {
    construct(type, args) {
      budget.spend(args[0]);
      const made = Reflect.construct(type, args);
      if (type !== unmetered.DecompressionStream) return made;
      const counter = new TransformStream({
        transform(chunk, output) {
          budget.spend(chunk.byteLength);
          output.enqueue(chunk);
        },
      });
      return { writable: made.writable, readable: made.readable.pipeThrough(counter) };
    },
  };
  for (const [name, type] of Object.entries(unmetered)) Object.assign(globalThis, { [name]: new Proxy(type, meter) });
  // The library needs this to hand over a font, and Node 20 lacks it.
  const buffers: ArrayBuffer & { transferToFixedLength?: unknown } = ArrayBuffer.prototype;
  const isLacking = !buffers.transferToFixedLength;
  if (isLacking) {
    Object.assign(buffers, {
      transferToFixedLength(this: ArrayBuffer, length: number): ArrayBuffer {
        return this.slice(0, length);
      },
    });
  }
  let pdf: Awaited<ReturnType<Library['getDocumentProxy']>> | undefined;
  try {
    // The library's warnings would go to standard output.
    pdf = await library.getDocumentProxy(bytes, { verbosity: 0, disableFontFace: true, maxImageSize: 0 });
    const { OPS } = await library.getResolvedPDFJS();
    if (pdf.numPages > limits.pages) return 'pages';
    const pages: Page[] = [];
    let [characters, words] = [0, 0];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await read(await pdf.getPage(number), OPS);
      // The library passes over a stream that it could not unpack.
      if (budget.left < 0) return 'memory';
      characters += page.words.reduce((sum, { text }) => sum + text.length, 0);
      if (characters > limits.characters) return 'text';
      words += page.words.length;
      if (words > limits.words) return 'words';
      pages.push(page);
    }
    return pages;
  } catch (error) {
    if (budget.left < 0) return 'memory';
    return error instanceof Error && error.name === 'PasswordException' ? 'encrypted' : 'damaged';
  } finally {
    Object.assign(globalThis, unmetered);
    if (isLacking) Reflect.deleteProperty(buffers, 'transferToFixedLength');
    await pdf?.destroy();
  }
}
