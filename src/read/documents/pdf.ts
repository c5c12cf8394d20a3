/**
 * Rebuilds lines from a PDF, which stores only runs of text and where each is drawn. The library is
 * large, so it is loaded only when a PDF turns up. It is held at 1.6, as later versions need Node 22.
 *
 * The library sets no limits, and a few kilobytes can unpack to gigabytes or run for years. So it
 * works in a thread of its own, where what it allocates is counted and where it can be stopped.
 */
/// <reference types="node" />
import type { Worker } from 'node:worker_threads';
import type { InputError } from '../../world/source.js';
import { indentOf } from './layout.js';
import {
  damaged,
  encrypted,
  MAX_CHARACTERS,
  MAX_PAGES,
  MAX_PDF_SECONDS,
  MAX_PDF_UNPACKED_BYTES,
  pastLimit,
  tooMuchText,
  tooSlow,
  unpacksPast,
} from './limits.js';

const REFUSALS = {
  damaged,
  encrypted,
  time: tooSlow,
  text: tooMuchText,
  pages: () => pastLimit(`has more than the limit of ${MAX_PAGES} pages`),
  memory: () => unpacksPast(MAX_PDF_UNPACKED_BYTES),
} satisfies Record<string, () => InputError>;

type Outcome = Page[] | keyof typeof REFUSALS;

/** The library copies what it unpacks, so it allocates about twice what it ends up with. */
const LIMITS = { pages: MAX_PAGES, characters: MAX_CHARACTERS, bytes: 2 * MAX_PDF_UNPACKED_BYTES };
const THREAD_HEAP_MEGABYTES = 256;

/** As much of the library as is used here. Its own declarations do not resolve under NodeNext. */
interface Library {
  getDocumentProxy(
    bytes: Uint8Array,
    options: object,
  ): Promise<{
    readonly numPages: number;
    getPage(number: number): Promise<{
      getTextContent(): Promise<{ items: { str: string; width: number; transform: number[] }[] }>;
      getViewport(options: { scale: number }): { width: number };
    }>;
    destroy(): Promise<void>;
  }>;
}

/** Loading the library takes longer than reading a design, so one thread reads all of a class's files, in turn. */
let thread: Worker | undefined;
let lastRead: Promise<unknown> = Promise.resolve();

/** The pages of a PDF. A scanned page has no runs. */
export async function pdfPages(bytes: Uint8Array): Promise<Page[]> {
  const read = lastRead.then(async () => {
    thread ??= startThread();
    // A browser has no such threads, so the studio calls this from a worker that it can stop.
    return thread ? readInThread(thread, bytes) : readPages(await import('unpdf'), new Uint8Array(bytes), LIMITS);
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
      parentPort.on('message', async (bytes) => parentPort.postMessage(await (${readPages})(require(library), bytes, limits)));`;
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
async function readPages(library: Library, bytes: Uint8Array, limits: typeof LIMITS): Promise<Outcome> {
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
  let pdf: Awaited<ReturnType<Library['getDocumentProxy']>> | undefined;
  try {
    // The library's warnings would go to standard output.
    pdf = await library.getDocumentProxy(bytes, { verbosity: 0, disableFontFace: true });
    if (pdf.numPages > limits.pages) return 'pages';
    const pages: Page[] = [];
    let characters = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      // The library passes over a stream that it could not unpack.
      if (budget.left < 0) return 'memory';
      const runs = items.map(({ str, width, transform }): Run => {
        const [, , skew = 0, scale = 0, x = 0, y = 0] = transform;
        return { text: str, x, y, width, size: Math.max(1, Math.hypot(skew, scale)) };
      });
      characters += runs.reduce((sum, { text }) => sum + text.length, 0);
      if (characters > limits.characters) return 'text';
      pages.push({ width: page.getViewport({ scale: 1 }).width, runs });
    }
    return pages;
  } catch (error) {
    if (budget.left < 0) return 'memory';
    return error instanceof Error && error.name === 'PasswordException' ? 'encrypted' : 'damaged';
  } finally {
    Object.assign(globalThis, unmetered);
    await pdf?.destroy();
  }
}

/** A run of text. Measures are in points, with `y` growing up the page. */
interface Run {
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly size: number;
}

/** The runs of one page, in the order in which they are drawn. */
interface Page {
  readonly width: number;
  readonly runs: readonly Run[];
}

interface Line {
  text: string;
  readonly left: number;
  right: number;
  readonly y: number;
  readonly size: number;
}

/** Gaps, as multiples of the size of the type. */
const GAP_BETWEEN_WORDS = 0.15;
const GAP_BETWEEN_COLUMNS = 1.5;
const GAP_BETWEEN_PARAGRAPHS = 2.6;

/** Two typed spaces are only about 5 points wide. At the usual scale, such an indent would round away. */
const INDENT_SCALE = 2;

/** What starts a step of its own, however full the line above is. */
const NEW_STEP = /^(?:[•▪◦*#\-\ue000-\uf8ff]|o\s|\w{1,2}[.)]\s|[A-Z]{2,}\b|(?:if|else|elif|while|print)\b)/;
const CAPITALISED_STEP = /^(?:If|Else|Elif|While|End|Exit|Set|Print|Display|Output|Input|Prompt|Get|Add|Call)\b/;

/** Shapes and page furniture may stick out further left, but hold little of the text. */
const SHARE_LEFT_OF_MARGIN = 0.05;

/**
 * The lines of all the pages, without page numbers. Runs on one baseline make a line, a line's distance
 * from the left margin is its indent, and a line that ran into the right margin is joined to the next.
 */
export function pdfLines(pages: readonly Page[]): string[] {
  const laidOut = pages.map(({ width, runs }) => ({ width, lines: withoutPageNumber(gatherLines(runs)) }));
  const margin = leftMargin(laidOut.flatMap(({ lines }) => lines));
  return laidOut.flatMap(({ width, lines }) => writeLines(lines, margin, width - margin));
}

function leftMargin(lines: readonly Line[]): number {
  let outside = lines.reduce((sum, { text }) => sum + text.length, 0) * SHARE_LEFT_OF_MARGIN;
  for (const { left, text } of lines.toSorted((a, b) => a.left - b.left)) {
    outside -= text.length;
    if (outside < 0) return left;
  }
  return 0;
}

function gatherLines(runs: readonly Run[]): Line[] {
  const lines: Line[] = [];
  for (const { text, x, y, width, size } of runs) {
    if (text.trim() === '') continue;
    const line = lines.at(-1);
    if (line && Math.abs(line.y - y) < size / 2 && x > line.right - size) {
      line.text += separator((x - line.right) / size) + text;
      line.right = x + width;
    } else {
      lines.push({ text, left: x, right: x + width, y, size });
    }
  }
  return lines;
}

function separator(gap: number): string {
  if (gap > GAP_BETWEEN_COLUMNS) return '\t';
  return gap > GAP_BETWEEN_WORDS ? ' ' : '';
}

function withoutPageNumber(lines: readonly Line[]): Line[] {
  const isAtEdge = (at: number): boolean => at === 0 || at === lines.length - 1;
  return lines.filter(({ text }, at) => !(isAtEdge(at) && /^(?:page )?\d+(?: of \d+)?$/i.test(text)));
}

function writeLines(lines: readonly Line[], margin: number, rightMargin: number): string[] {
  const written: string[] = [];
  for (const [at, line] of lines.entries()) {
    const above = lines[at - 1];
    const drop = above ? above.y - line.y : 0;
    const isNewParagraph = drop > line.size * GAP_BETWEEN_PARAGRAPHS;
    if (above && drop > 0 && !isNewParagraph && wrapsInto(above, line, rightMargin)) {
      written.push(`${written.pop()} ${line.text}`);
    } else {
      if (isNewParagraph) written.push('');
      written.push(indentOf((line.left - margin) * INDENT_SCALE) + line.text);
    }
  }
  return written;
}

/** A line was wrapped if the first word of the next would not have fitted after it. */
function wrapsInto(line: Line, next: Line, rightMargin: number): boolean {
  const firstWord = `${next.text} `.indexOf(' ') + 2;
  const widthOfWord = ((next.right - next.left) / next.text.length) * firstWord;
  const startsStep = NEW_STEP.test(next.text) || CAPITALISED_STEP.test(next.text) || line.text.endsWith(':');
  return line.right + widthOfWord > rightMargin && line.size === next.size && !startsStep;
}
