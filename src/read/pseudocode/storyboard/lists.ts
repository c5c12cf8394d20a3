/** Finds a storyboard's lists by their headings: its rooms, its items, and what it says of the villain. */
import { isName, isPlaceholder, type Label, readLabel } from '../../label.js';
import type { Line } from '../parse/lines.js';
import { isPlainlyCode } from '../parse/sections.js';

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

/** The lists among some lines. Of two with the same heading, the first counts. */
export function readStoryboard(lines: readonly Line[]): Storyboard {
  const board: { rooms: Entry[]; items: Entry[]; villain: Line[] } = { rooms: [], items: [], villain: [] };
  const headings = [...lines.entries()].filter(([, { text }]) => HEADING.test(text));
  for (const [index, [at, line]] of headings.entries()) {
    const [, rooms, items, , inline = ''] = HEADING.exec(line.text) ?? [];
    const following = lines.slice(at + 1, Math.min(at + MOST_ENTRIES, headings[index + 1]?.[0] ?? Infinity));
    const under = upTo(following, ({ raw, at: { file } }) => /^\s*#/.test(raw) || file !== line.at.file);
    if (!rooms && !items) board.villain.push(...(inline ? [line] : under.slice(0, MOST_PROSE)));
    else if (board[rooms ? 'rooms' : 'items'].length === 0) {
      board[rooms ? 'rooms' : 'items'] = inline ? entriesIn(inline, line) : entriesOf(under);
    }
  }
  return board;
}

function upTo(lines: readonly Line[], isEnd: (line: Line) => boolean): Line[] {
  const end = lines.findIndex(isEnd);
  return lines.slice(0, end < 0 ? undefined : end);
}

function entriesIn(list: string, line: Line): Entry[] {
  const texts = list.split(/[,;] (?:and )?(?![^()]*\))/, MOST_ENTRIES);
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
