/** Rebuilds the text that was typed from a PDF, which stores only letters and where each is drawn. */
import { groupBy } from '../../../world/lists.js';
import type { DoubtKind, WrittenLine } from '../doubt.js';
import { SHAPE, tableRow, textBox } from '../layout.js';
import { blocksOf, type Framed, isRunning } from './blocks.js';
import { cellAround, isShape } from './frames.js';
import { indenter } from './indents.js';
import { commonest, dropBetween, gatherLines, type Line } from './lines.js';
import type { Page } from './page.js';
import { type Habits, habitsOf, type Passage, type Typed, unwrap } from './wraps.js';

const MOST_BLANK_LINES = 3;
const WIDEST_PADDING = 12;
/** The right margin is taken to be no further left than this share of the way to where it would mirror the left. */
const NARROWEST_TEXT = 0.8;
/** Letters that the PDF gives no meaning for, inside a word. */
const GARBLED = /[^\P{Cc}\t]|\ufffd|\p{L}[\ue000-\uf8ff]\p{L}/u;

/** The lines of all the pages, without their headers and footers. */
export function pdfLines(pages: readonly Page[]): WrittenLine[] {
  const { blocks, suspects } = blocksOf(pages);
  const body = blocks.filter(isRunning).flat();
  const rightMargin = marginOf(body);
  const habits = habitsOf(blocks.filter(isRunning).map((lines) => ({ lines, rightMargin })));
  const unwrapped = blocks.map((block) => (isRunning(block) ? unwrap({ lines: block, rightMargin }, habits) : block));
  const write = writer(unwrapped.filter((block) => Array.isArray(block)).flat(), suspects);
  return unwrapped.flatMap((block) => {
    if (Array.isArray(block)) return write(block);
    return 'ready' in block ? block.ready : framedLines(block, habits);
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
function writer(
  all: readonly Typed[],
  suspects?: ReadonlySet<Line>,
  margin?: number,
): (typed: readonly Typed[]) => WrittenLine[] {
  const indentOf = indenter(
    all.map(({ first }) => first),
    margin,
  );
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
        // A symbol comes from another font, and may be drawn out of its place.
        ...doubt('letters', /\p{Extended_Pictographic}|\ufe0f/u.test(text)),
        ...doubt('aside', suspects?.has(first)),
        ...doubt('order', above?.page === first.page && first.y < above.y, true),
        ...doubt('letters', first.page.isScanned || GARBLED.test(text), true),
      ];
      const blankLines = Array.from({ length: Math.min(MOST_BLANK_LINES, blanks) }, () => ({ text: '', doubts: [] }));
      return [...blankLines, { text: indentOf(first) + withoutLigatures(text), doubts }];
    });
}

function withoutLigatures(text: string): string {
  return text.replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC'));
}

/** The rows of a table, or the text of a box. */
function framedLines({ page, frame, words }: Framed, habits: Habits): WrittenLine[] {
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
    const cells: WrittenLine[][] = frame.columns.slice(1).map(() => []);
    for (const passage of row) {
      const typed = unwrap(passage, ownHabits);
      cells[passage.column] = writer(typed, undefined, (frame.columns[passage.column] ?? 0) + padding)(typed);
    }
    const texts = cells.map((cell) => cell.map(({ text }) => text));
    const lines = isShape(frame, page) ? textBox(texts.flat()) : tableRow(texts);
    const written = cells.flat();
    if (lines[0]?.startsWith(SHAPE)) return lines.map((text) => ({ text, doubts: [] }));
    if (lines.length === written.length) return lines.map((text, at) => ({ text, doubts: written[at]?.doubts ?? [] }));
    return lines.map((text) => ({ text, doubts: written.flatMap(({ doubts }) => doubts) }));
  });
}
