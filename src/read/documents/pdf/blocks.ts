/** Sorts what a PDF's pages show into running text, tables and drawings, in the order in which they are read. */
import type { WrittenLine } from '../doubt.js';
import { PICTURE, SHAPE, tableRow } from '../layout.js';
import { columnsAt } from './columns.js';
import { type Frame, findFrames, frameAround, isShape } from './frames.js';
import { findFurniture } from './furniture.js';
import { withoutGutter } from './gutter.js';
import { findLabels, isLong } from './labels.js';
import { gatherLines, type Line } from './lines.js';
import type { Page, Word } from './page.js';

/** A stretch of a document: running text, what a frame holds, or lines that are ready. */
export type Block = Line[] | Framed | Ready;
/** A table with borders, or a shape. */
export type Framed = { readonly page: Page; readonly frame: Frame; readonly words: Word[] };
/** `top` is where it stands on its page, if it floats. */
type Ready = { readonly ready: readonly WrittenLine[]; readonly top?: number };

/** A smaller picture, in points, is a logo or a bullet. */
const SMALLEST_PICTURE = 100;

/** The blocks of all the pages without their headers and footers, and any lines that may be a header all the same. */
export function blocksOf(pages: readonly Page[]): { blocks: Block[]; suspects: ReadonlySet<Line> } {
  const parts = pages.map(partsOf);
  const { sure, suspect } = findFurniture(parts.map((each) => each.filter(isRunning).flat()));
  const bare = parts.map((each) =>
    each.map((part) => (isRunning(part) ? part.filter((line) => !sure.has(line)) : part)),
  );
  const blocks = joined(withLabels(bare).flatMap(inReadingOrder)).flatMap((block) =>
    isRunning(block) ? withTables(withoutGutter(block)) : [block],
  );
  return { blocks, suspects: suspect };
}

/** Whether a block is running text. */
export function isRunning(block: Block | undefined): block is Line[] {
  return Array.isArray(block);
}

/** A page's running text, frames and pictures, in the order in which they are drawn. */
function partsOf(page: Page): Block[] {
  // A wide box is a border around running text.
  const frames = findFrames(page).filter((frame) => frame.columns.length > 2 || isShape(frame, page));
  const framed = new Map<Frame, Framed>();
  const parts: (Word[] | Framed)[] = [];
  let frame: Frame | undefined;
  for (const [at, word] of page.words.entries()) {
    // A shape may float over part of a line.
    const before = page.words[at - 1];
    const runsOn = before?.y === word.y && Math.abs(word.left - before.end) < 1 && (!frame || isShape(frame, page));
    if (!runsOn) frame = frameAround(frames, word);
    const last = parts.at(-1);
    if (frame && !framed.has(frame)) {
      framed.set(frame, { page, frame, words: [] });
      parts.push(framed.get(frame) as Framed);
    }
    if (frame) framed.get(frame)?.words.push(word);
    else if (Array.isArray(last)) last.push(word);
    else parts.push([word]);
  }
  const pictures = page.pictures.filter(
    ({ left, right, top, bottom }) =>
      Math.min(right - left, bottom - top) > SMALLEST_PICTURE && bottom - top < page.height - 1,
  );
  return [
    ...parts.map((part) => (Array.isArray(part) ? gatherLines(page, part) : part)),
    ...pictures.map(({ top }) => floating(PICTURE, top)),
  ];
}

function floating(text: string, top = 0): Ready {
  return { ready: [{ text, doubts: [] }], top };
}

function withLabels(pages: readonly Block[][]): Block[][] {
  const long = pages.flat().flatMap((block) => (isRunning(block) ? block.filter(isLong) : []));
  const starts = new Set(long.map(({ start }) => Math.round(start)));
  const asShape = (lines: readonly Line[]): Ready =>
    floating(SHAPE + lines.map(({ text }) => text).join(' '), lines[0]?.y);
  const split = (block: Block): Block[] =>
    isRunning(block)
      ? findLabels(block, starts).map(({ lines, isLabel }) => (isLabel ? asShape(lines) : lines))
      : [block];
  return pages.map((blocks) => blocks.flatMap(split));
}

/** Shapes and pictures are drawn before or after the text of their page, wherever they stand. */
function inReadingOrder(blocks: readonly Block[]): Block[] {
  const topOf = (block: Block): number | undefined => {
    if (isRunning(block)) return undefined;
    if ('ready' in block) return block.top;
    return isShape(block.frame, block.page) ? block.frame.top : undefined;
  };
  const floats = blocks.filter((block) => topOf(block) !== undefined).sort((a, b) => (topOf(b) ?? 0) - (topOf(a) ?? 0));
  const ordered: Block[] = [];
  for (const block of blocks.filter((each) => topOf(each) === undefined)) {
    if (!isRunning(block)) ordered.push(block);
    for (const line of isRunning(block) ? block : []) {
      for (let next = floats.at(-1); next && (topOf(next) ?? 0) < line.y - line.size; next = floats.at(-1)) {
        ordered.push(next);
        floats.pop();
      }
      ordered.push([line]);
    }
  }
  return ordered.concat(floats.reverse());
}

/** Running text goes on from line to line, and from page to page. */
function joined(parts: readonly Block[]): Block[] {
  const blocks: Block[] = [];
  for (const part of parts) {
    const last = blocks.at(-1);
    if (isRunning(last) && isRunning(part)) last.push(...part);
    else blocks.push(part);
  }
  return blocks;
}

/** Takes the tables that have no borders out of running text. */
function withTables(running: readonly Line[]): Block[] {
  const blocks: Block[] = [];
  let from = 0;
  for (let at = 0; at < running.length; at++) {
    const table = columnsAt(running, at);
    if (!table) continue;
    const lines = running.slice(at, at + table.lineCount);
    const isRagged = !table.rows && lines.some(({ pieces }) => pieces.length !== lines[0]?.pieces.length);
    const doubts = isRagged ? [{ kind: 'cells' as const, isGuess: true }] : [];
    const texts =
      table.rows?.flatMap((cells) => tableRow(cells.map((cell) => [cell]))) ?? lines.map(({ text }) => text);
    blocks.push(running.slice(from, at), { ready: texts.map((text) => ({ text, doubts })) });
    from = at + table.lineCount;
    at = from - 1;
  }
  return [...blocks, running.slice(from)];
}
