/** Rebuilds the text that was typed from a PDF, which stores only letters and where each is drawn. */
import { groupBy } from '../../../world/lists.js';
import type { DoubtKind, TextLine } from '../doubt.js';
import { PICTURE, SHAPE, tableRow, textBox } from '../layout.js';
import { columnsAt } from './columns.js';
import { cellAround, type Frame, findFrames, frameAround } from './frames.js';
import { findFurniture } from './furniture.js';
import { indenter } from './indents.js';
import { findLabels, isLong } from './labels.js';
import { commonest, dropBetween, gatherLines, type Line } from './lines.js';
import type { Page, Word } from './page.js';
import { type Habits, habitsOf, type Passage, type Typed, unwrap } from './wraps.js';

type Written = Exclude<TextLine, string>;

/** A stretch of a document: running text, what a frame holds, or lines that are ready. */
type Block = Line[] | Framed | { readonly ready: readonly Written[] };
type Framed = { readonly page: Page; readonly frame: Frame; readonly words: Word[] };

/** A smaller picture, in points, is a logo or a bullet. */
const SMALLEST_PICTURE = 100;
const MOST_BLANK_LINES = 3;
const WIDEST_PADDING = 12;
/** The right margin is taken to be no further left than this share of the way to where it would mirror the left. */
const NARROWEST_TEXT = 0.8;
/** Letters that the PDF gives no meaning for, inside a word. */
const GARBLED = /[^\P{Cc}\t]|\ufffd|\p{L}[\ue000-\uf8ff]\p{L}/u;

/** The lines of all the pages, without their headers and footers. */
export function pdfLines(pages: readonly Page[]): TextLine[] {
  const parts = withLabels(pages.map(partsOf));
  const furniture = findFurniture(parts.map((each) => each.filter(isRunning).flat()));
  const blocks = withTables(
    parts.flat().map((part) => (isRunning(part) ? part.filter((line) => !furniture.sure.has(line)) : part)),
  );
  const body = blocks.filter(isRunning).flat();
  const rightMargin = marginOf(body);
  const habits = habitsOf(blocks.filter(isRunning).map((lines) => ({ lines, rightMargin })));
  const unwrapped = blocks.map((block) => (isRunning(block) ? unwrap({ lines: block, rightMargin }, habits) : block));
  const write = writer(unwrapped.filter((block) => Array.isArray(block)).flat(), furniture.suspect);
  return unwrapped.flatMap((block) => {
    if (Array.isArray(block)) return write(block);
    return 'ready' in block ? block.ready : framedLines(block, habits);
  });
}

function isRunning(block: Block): block is Line[] {
  return Array.isArray(block);
}

/** A page's running text, frames and pictures, in the order in which they are drawn. */
function partsOf(page: Page): Block[] {
  const frames = findFrames(page).filter((frame) => !isPageBorder(frame, page));
  const framed = new Map<Frame, Framed>();
  const parts: (Word[] | Framed)[] = [];
  let frame: Frame | undefined;
  for (const [at, word] of page.words.entries()) {
    // A shape may float over part of a line.
    const before = page.words[at - 1];
    const runsOn = before?.y === word.y && Math.abs(word.left - before.end) < 1 && (frame?.columns.length ?? 2) === 2;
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
  const picture = { ready: [{ text: PICTURE, doubts: [] }] };
  let below = pictures.reduce((highest, { top }) => Math.min(highest, top), Number.POSITIVE_INFINITY);
  const blocks = parts.flatMap((part): Block[] => {
    if (!Array.isArray(part)) return [part];
    const lines = gatherLines(page, part);
    // A footer that is drawn first is below the picture, but the text is not.
    const cut = lines.findIndex(({ y }, at) => y > below && y < (lines[at + 1]?.y ?? page.height));
    if (cut < 0) return [lines];
    below = Number.POSITIVE_INFINITY;
    return [lines.slice(0, cut), picture, lines.slice(cut)];
  });
  return Number.isFinite(below) ? [...blocks, picture] : blocks;
}

function withLabels(pages: readonly Block[][]): Block[][] {
  const starts = new Set(
    pages
      .flat()
      .filter(isRunning)
      .flat()
      .filter(isLong)
      .map(({ start }) => Math.round(start)),
  );
  const asShape = (lines: readonly Line[]): Block => ({
    ready: [{ text: SHAPE + lines.map(({ text }) => text).join(' '), doubts: [] }],
  });
  const split = (block: Block): Block[] =>
    isRunning(block)
      ? findLabels(block, starts).map(({ lines, isLabel }) => (isLabel ? asShape(lines) : lines))
      : [block];
  return pages.map((blocks) => blocks.flatMap(split));
}

function isPageBorder({ columns, rows, top, bottom }: Frame, { height }: Page): boolean {
  return columns.length === 2 && rows.length === 2 && bottom - top > height * 0.9;
}

/** Joins running text from page to page, and takes the tables with no borders out of it. */
function withTables(parts: readonly Block[]): Block[] {
  const joined: Block[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (last && isRunning(last) && isRunning(part)) for (const line of part) last.push(line);
    else joined.push(part);
  }
  return joined.flatMap((block) => {
    if (!isRunning(block)) return [block];
    const blocks: Block[] = [];
    let from = 0;
    for (let at = 0; at < block.length; at++) {
      const table = columnsAt(block, at);
      if (!table) continue;
      const lines = block.slice(at, at + table.lineCount);
      const isRagged = !table.rows && lines.some(({ pieces }) => pieces.length !== lines[0]?.pieces.length);
      const texts =
        table.rows?.flatMap((cells) => tableRow(cells.map((cell) => [cell]))) ?? lines.map(({ text }) => text);
      blocks.push(block.slice(from, at), {
        ready: texts.map((text) => ({ text, doubts: isRagged ? [{ kind: 'cells', isGuess: true }] : [] })),
      });
      from = at + table.lineCount;
      at = from - 1;
    }
    return [...blocks, block.slice(from)];
  });
}

/** The right margin is no further left than any line ends, and is most often as wide as the left one. */
function marginOf(lines: readonly Line[]): Passage['rightMargin'] {
  const margins = new Map(
    groupBy(lines, ({ page }) => page.width).map((group) => {
      const widest = group.reduce((most, { right }) => Math.max(most, right), 0);
      const mirrored = group[0].page.width - group.reduce((least, { start }) => Math.min(least, start), widest);
      // A line or two may stick out into the margin.
      const isPassed = group.filter(({ right }) => right > mirrored + 1).length > Math.min(2, group.length / 20);
      const least = Math.max(isPassed ? widest : Math.min(widest, mirrored), mirrored * NARROWEST_TEXT);
      // Several lines that end together show where it is.
      const isShown =
        new Set(group.flatMap(({ right, size, text }) => (right > least - 2 * size ? text : []))).size > 3;
      return [
        group[0].page.width,
        { least, most: Math.max(least, isShown ? Math.min(mirrored, least + group[0].size) : mirrored) },
      ];
    }),
  );
  return ({ page }) => margins.get(page.width) ?? { least: page.width, most: page.width };
}

/** A function that writes some of `all` with their indents, the blank lines between them, and their doubts. */
function writer(all: readonly Typed[], suspects?: ReadonlySet<Line>): (typed: readonly Typed[]) => Written[] {
  const indentOf = indenter(all.map(({ first }) => first));
  const drop =
    commonest(all.flatMap(({ first }, at) => dropBetween(all[at - 1]?.last, first) ?? [])) ?? Number.POSITIVE_INFINITY;
  return (typed) =>
    typed.flatMap(({ first, text, decisions }, at) => {
      const above = typed[at - 1]?.last;
      const blanks = Math.floor((dropBetween(above, first) ?? 0) / drop - 0.7);
      const doubt = (kind: DoubtKind, holds: unknown, isGuess = false) => (holds ? [{ kind, isGuess }] : []);
      const doubts = [
        ...doubt('wrap', decisions.has('likely') || decisions.has('guess'), decisions.has('guess')),
        ...doubt('margin', decisions.has('sure')),
        ...doubt('header', suspects?.has(first)),
        ...doubt('order', above?.page === first.page && first.y < above.y, true),
        ...doubt('letters', GARBLED.test(text), true),
      ];
      const blankLines = Array.from({ length: Math.min(MOST_BLANK_LINES, blanks) }, () => ({ text: '', doubts: [] }));
      return [...blankLines, { text: indentOf(first) + withoutLigatures(text), doubts }];
    });
}

function withoutLigatures(text: string): string {
  return text.replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC'));
}

/** The rows of a table, or the text of a box. */
function framedLines({ page, frame, words }: Framed, habits: Habits): Written[] {
  const placed = words.map((word) => ({ word, ...cellAround(frame, word) }));
  const padding = placed.reduce(
    (least, { word, column }) => Math.min(least, word.left - (frame.columns[column] ?? 0)),
    WIDEST_PADDING,
  );
  const passages = groupBy(placed, ({ row, column }) => `${row} ${column}`).map((cell) => {
    const { row, column, right } = cell[0];
    const lines = gatherLines(
      page,
      cell.map(({ word }) => word),
    );
    return {
      row,
      column,
      lines,
      isCell: true,
      rightMargin: () => ({ least: right - padding - 1, most: right - padding - 1 }),
    };
  });
  // A page may treat the spaces of its cells otherwise than those of its text.
  const ownHabits = { ...habits, wrapsKeepSpace: habitsOf(passages).wrapsKeepSpace };
  const rows = groupBy(passages, ({ row }) => row).sort(([a], [b]) => a.row - b.row);
  return rows.flatMap((row) => {
    const cells: Written[][] = frame.columns.slice(1).map(() => []);
    for (const passage of row) {
      const typed = unwrap(passage, ownHabits);
      cells[passage.column] = writer(typed)(typed);
    }
    const texts = cells.map((cell) => cell.map(({ text }) => text));
    const isShape = frame.columns.length === 2 && frame.rows.length === 2 && frame.right - frame.left < page.width / 2;
    const lines = isShape ? textBox(texts.flat()) : tableRow(texts);
    const written = cells.flat();
    if (isShape && lines[0]?.startsWith(SHAPE)) return lines.map((text) => ({ text, doubts: [] }));
    if (lines.length === written.length) return lines.map((text, at) => ({ text, doubts: written[at]?.doubts ?? [] }));
    return lines.map((text) => ({ text, doubts: written.flatMap(({ doubts }) => doubts) }));
  });
}
