/** The opening of a draft's report: what was understood, each fact with its line, so that a misreading shows. */
import { type Goal, goalOf, itemsOf } from '../../read/draft/goal.js';
import type { Draft, DraftExit, DraftItem, Reading } from '../../world/draft.js';
import { type Position, splitLines } from '../../world/source.js';
import { countOf, listOf, withCommas } from '../../world/text.js';

/** A heading, and its text in one line or more. */
export type Row = readonly [heading: string, lines: readonly string[]];

/** How wide a list grows before it goes on in the next line. */
const LIST_WIDTH = 96;

const MOST_LISTED = 60;
const MOST_QUOTED = 5;
const LONGEST_QUOTE = 70;
const NOT_FOUND = 'not found';

/** The facts read from a draft, a row for each. With `source`, the first lines not understood are quoted. */
export function understoodRows(draft: Draft, source?: string): Row[] {
  const { rooms, start, villain, linesNotUnderstood } = draft;
  const lock = (what: string, { needs = [], at }: DraftExit | DraftItem): string[] =>
    needs.length > 0 ? [`${what} takes ${listOf(needs)} (line ${at.line})`] : [];
  const locks = rooms.flatMap((room) => [
    ...room.exits.flatMap((exit) => lock(`${exit.direction} from ${room.name}`, exit)),
    ...room.items.flatMap((item) => lock(`getting ${item.name}`, item)),
  ]);
  const rows: Row[] = [
    ['rooms', named(rooms)],
    ['items', named(itemsOf(draft))],
    ['locks', locks.slice(0, MOST_LISTED)],
    ['start', [start ? `${start.value} (${sourceOf(start)})` : NOT_FOUND]],
    ['villain', [villain ? `in ${villain.value} (${sourceOf(villain)})` : NOT_FOUND]],
    ['to win', [winText(draft)]],
    ['not understood', notUnderstood(linesNotUnderstood, source)],
  ];
  return rows.filter(([, lines]) => lines.length > 0);
}

/** The entries with commas between them, in as few lines as fit. */
export function fill(entries: readonly string[]): string[] {
  const hidden = entries.length - MOST_LISTED;
  const shown = hidden > 0 ? [...entries.slice(0, MOST_LISTED), `and ${withCommas(hidden)} more`] : entries;
  const lines: string[] = [];
  for (const entry of shown) {
    const last = lines.pop();
    if (last === undefined) lines.push(entry);
    else if (`${last}, ${entry},`.length <= LIST_WIDTH) lines.push(`${last}, ${entry}`);
    else lines.push(`${last},`, entry);
  }
  return lines;
}

/** "Hall (line 3), Attic (4)". The first says what the numbers are. */
function named(things: readonly { readonly name: string; readonly at: Position }[]): string[] {
  if (things.length === 0) return ['none found'];
  return fill(things.map(({ name, at }, index) => `${name} (${index === 0 ? 'line ' : ''}${at.line})`));
}

function sourceOf({ at, sure }: Reading<unknown>): string {
  if (!at) return sure ? 'as you told me' : 'a guess';
  return sure ? `line ${at.line}` : `a guess, from line ${at.line}`;
}

function winText(draft: Draft): string {
  const { win, needed } = draft;
  const goal = goalOf(draft);
  if (!goal || !win) {
    return needed
      ? `not found, but it seems to take ${countOf(needed.value, 'item')} (${sourceOf(needed)})`
      : NOT_FOUND;
  }
  const demand = demandText(goal);
  const text =
    goal.room === undefined ? `collect ${demand || 'nothing'}` : `reach ${goal.room}${demand && ` with ${demand}`}`;
  // The count is what a reader most often gets wrong, so its line is the one to show.
  const shown = needed && goal.count !== undefined ? { ...needed, sure: needed.sure && (win.sure || !needed.at) } : win;
  return `${text} (${sourceOf(shown)})`;
}

function demandText({ items, count, exactly }: Goal): string {
  if (count === undefined) return items.length > 0 ? listOf(items) : 'every item';
  if (count === 0 && !exactly) return '';
  const counted = `${exactly ? 'exactly ' : ''}${countOf(count, 'item')}`;
  return items.length > 0 ? `${counted}, including ${listOf(items)}` : counted;
}

/** A number alone is of no use in a Word document, which shows none. */
function notUnderstood(numbers: readonly number[], source: string | undefined): string[] {
  const sorted = [...new Set(numbers)].sort((a, b) => a - b);
  if (source === undefined || sorted.length === 0) return fill(lineRanges(sorted));
  const lines = splitLines(source);
  const quoted = sorted.slice(0, MOST_QUOTED).map((line) => {
    const letters = [...(lines[line - 1] ?? '').trim()];
    return `line ${line}: ${letters.slice(0, LONGEST_QUOTE).join('')}${letters.length > LONGEST_QUOTE ? '…' : ''}`;
  });
  return [...quoted, ...fill(lineRanges(sorted.slice(MOST_QUOTED)))];
}

/** Lines 3, 4, 5 and 9 become "lines 3-5" and "9". */
function lineRanges(lines: readonly number[]): string[] {
  const ranges: [from: number, to: number][] = [];
  for (const line of lines) {
    const last = ranges.at(-1);
    if (last?.[1] === line - 1) last[1] = line;
    else ranges.push([line, line]);
  }
  const word = lines.length === 1 ? 'line ' : 'lines ';
  return ranges.map(([from, to], index) => `${index === 0 ? word : ''}${from === to ? from : `${from}-${to}`}`);
}
