/** Finds a storyboard's lists by their headings: its rooms, its items, and what it says of the villain. */
import { isName, isPlaceholder, type Label, readLabel } from '../../label.js';
import type { Line } from '../parse/lines.js';
import { isPlainlyCode } from '../parse/sections.js';
import { seriesIn, toldLists } from './prose.js';

/** An entry of a list. */
export interface Entry extends Label {
  readonly line: Line;
}

/** What a storyboard lists. The entries that a template supplied, and nobody filled in, are left out. */
export interface Storyboard {
  readonly rooms: readonly Entry[];
  readonly items: readonly Entry[];
  /** The lines under the heading for the villain. */
  readonly villain: readonly Line[];
}

/** A heading may have its list on the same line. */
const HEADING =
  /^(?:[\d.]+ )?(?:[\w']+ (?:of )?)?(?:(rooms|locations)|(items|collect[ia]bles)|(villain))(?: list| and \w+)?(?: \([^)]*\))?(?::(.*))?$/i;
/** How many lines of prose may stand between a heading and its list, or tell of the villain. */
const MOST_PROSE = 4;
const MOST_ENTRIES = 200;

/** The lists among some lines. Of two with the same heading, the first counts. Where there is none, `story` may tell one. */
export function readStoryboard(lines: readonly Line[], story: readonly Line[]): Storyboard {
  const board: { rooms: Entry[]; items: Entry[]; villain: Line[] } = { rooms: [], items: [], villain: [] };
  const headings = [...lines.entries()].filter(([, { text }]) => HEADING.test(text));
  for (const [index, [at, line]] of headings.entries()) {
    const [, rooms, items, , inline = ''] = HEADING.exec(line.text) ?? [];
    const following = lines.slice(at + 1, Math.min(at + MOST_ENTRIES, headings[index + 1]?.[0] ?? Infinity));
    const under = upTo(following, ({ raw, at: { file } }) => /^\s*#/.test(raw) || file !== line.at.file);
    if (!rooms && !items) board.villain.push(...(inline ? [line] : under.slice(0, MOST_PROSE)));
    else if (board[rooms ? 'rooms' : 'items'].length === 0) {
      board[rooms ? 'rooms' : 'items'] = inline ? entriesIn(inline, line, under) : entriesUnder(under, !!rooms);
    }
  }
  const told = toldLists(story);
  const or = (own: Entry[], other: readonly Entry[]): Entry[] => (own.length > 0 ? own : named(other));
  return { ...board, rooms: or(board.rooms, told.rooms), items: or(board.items, told.items) };
}

function upTo(lines: readonly Line[], isEnd: (line: Line) => boolean): Line[] {
  const end = lines.findIndex(isEnd);
  return lines.slice(0, end < 0 ? undefined : end);
}

function entriesUnder(lines: readonly Line[], isOfRooms: boolean): Entry[] {
  const [first, ...rest] = lines;
  const table = lines.slice(0, MOST_PROSE).findIndex(({ text }) => text.startsWith('|'));
  if (table >= 0 && !lines.slice(0, table).some(({ isListed }) => isListed))
    return rowsOf(lines.slice(table), isOfRooms);
  const series = first && !first.isListed && first.text.split(',').length > 2 ? entriesIn(first.text, first, rest) : [];
  return series.length > 0 ? series : entriesOf(lines);
}

/** A table's header says which column has the names. The other cells of a row are remarks. */
function rowsOf(lines: readonly Line[], isOfRooms: boolean): Entry[] {
  const rows = upTo(lines, ({ text }) => !text.startsWith('|')).filter(({ text }) => /\p{L}/u.test(text));
  const cellsOf = (line?: Line): string[] => line?.text.split('|').map((cell) => cell.trim()) ?? [];
  const column = cellsOf(rows[0]).findIndex((cell) => cell.toLowerCase().startsWith(isOfRooms ? 'room' : 'item'));
  if (column < 0) return [];
  const filled = rows.slice(1).filter((line) => readLabel([cellsOf(line)[column] ?? '']).name);
  return named(filled.map((line) => ({ ...readLabel([cellsOf(line)[column] ?? '', ...cellsOf(line)]), line })));
}

/** A series with commas. It goes on in the next line if a comma or "and" says so. */
function entriesIn(start: string, line: Line, following: readonly Line[]): Entry[] {
  const parts = [start];
  for (const { text } of following) if (/(?:,| and)$/.test(parts.at(-1)?.slice(-4) ?? '')) parts.push(text);
  const texts = seriesIn(parts.join(' ')).slice(0, MOST_ENTRIES);
  return texts.length > 1 ? named(texts.map((text) => ({ ...readLabel([text]), line }))) : [];
}

/** A list is a run of numbered or bulleted lines, or else of short ones. What is indented under an entry belongs to it. */
function entriesOf(lines: readonly Line[]): Entry[] {
  const first = lines.slice(0, MOST_PROSE + 1).find(({ isListed }) => isListed);
  const isPlain = ({ text, isComment }: Line): boolean => !isComment && isName(text) && !/[.:]$/.test(text);
  const list = first
    ? upTo(lines.slice(lines.indexOf(first)), ({ isListed, indent }) => !isListed && indent < first.indent)
    : upTo(lines, (line) => !isPlain(line));
  const groups: { line: Line; texts: string[] }[] = [];
  for (const line of list) {
    // A student may write after a template's mark without removing it.
    const text = line.text.replace(/^todo[ \d]*:/i, '');
    if (first && (!line.isListed || line.indent > first.indent + 1)) groups.at(-1)?.texts.push(text);
    else groups.push({ line, texts: [text] });
  }
  if (groups.filter(({ line }) => isPlainlyCode(line.text) || /[{}]/.test(line.text)).length > groups.length / 3)
    return [];
  return named(groups.map(({ line, texts }) => ({ ...readLabel(texts), line })));
}

/** "Start Room: a quiet glade" names a room. "Room 2", "Start room" and "Item 1: TODO: …" only ask for a name. */
function named(entries: readonly Entry[]): Entry[] {
  const isHint = ({ name, remarks, items, line }: Entry): boolean =>
    isPlaceholder(name) && (remarks.length + items.length === 0 || /\btodo\b/i.test(line.text));
  const filled = entries.filter((entry) => !isHint(entry) && !/^\[.*\]$/.test(entry.line.text));
  const kept = filled.filter(({ name }) => isName(name));
  return kept.length > filled.length / 2 ? kept : [];
}
