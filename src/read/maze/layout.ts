/** Works out how a maze file is laid out from its first rows: its separator, its headings, and whether it is one. */
import { Rows, SEPARATORS, type Separator } from './rows.js';

/** How many cells a hero has. */
export const HERO_WIDTH = 4;
/** How many cells a room has without an item. */
export const BARE_ROOM_WIDTH = 7;
/** How many cells a room has with an item. */
export const FULL_ROOM_WIDTH = 11;

const SAMPLE_ROWS = 30;
const SAMPLE_CHARACTERS = 1024 * 1024;

/** The figures that a heading may name. "Speed damage" comes first, as it holds the words of two others. */
const HEADINGS = [
  ['speed damage', /speed.?d(?:amage|mg)|slow/i],
  ['health', /health|(?<![a-z])(?:hp|life|hit.?points)(?![a-z])/i],
  ['attack', /attack|damage|(?<![a-z])(?:atk|dmg)(?![a-z])/i],
  ['speed', /speed|(?<![a-z])spd(?![a-z])/i],
] as const;

type Cells = readonly string[];

/** The truth that a `clonable` cell spells, in any letter case. */
export function readTruth(text: string): boolean | undefined {
  if (text === 'false') return false;
  if (text === 'true') return true;
  if (/^(?:true|yes|1(?:[.,]0+)?)$/i.test(text)) return true;
  return /^(?:false|no|0(?:[.,]0+)?)$/i.test(text) ? false : undefined;
}

/** How many cells after the first hold a number, valid or not. A title or a header row has none. */
export function countNumbers(cells: Cells): number {
  return cells.slice(1).filter(isNumber).length;
}

function isNumber(cell = ''): boolean {
  return /^[+-]?\d{1,20}(?:[.,]\d{1,20})?$/.test(cell);
}

/** The figure that a column's heading names, if it names one. */
export function figureNamedBy(heading: string): string | undefined {
  return HEADINGS.find(([, pattern]) => pattern.test(heading))?.[0];
}

/** Whether a row names the columns of a maze. It takes real headings, so that a room with bad figures is not one. */
export function isHeader(cells: Cells): boolean {
  const figures = new Set(cells.slice(1).map(figureNamedBy));
  figures.delete(undefined);
  return figures.size >= 2 && countNumbers(cells) === 0 && !hasTruth(cells);
}

/** The separator that cuts the most numbers out of the first rows, or failing that the most cells. */
export function findSeparator(text: string): Separator {
  const scored = SEPARATORS.map((separator) => {
    const rows = sampleRows(text, separator);
    return { separator, numbers: rows.flat().filter(isNumber).length, cells: rows.flat().length };
  });
  return scored.sort((a, b) => b.numbers - a.numbers || b.cells - a.cells)[0]?.separator ?? ',';
}

function sampleRows(text: string, separator: Separator): Cells[] {
  const rows = new Rows(text.slice(0, SAMPLE_CHARACTERS), separator);
  const sample: Cells[] = [];
  while (sample.length < SAMPLE_ROWS && rows.next()) sample.push(rows.cells());
  return sample;
}

/** Whether the first rows have a maze's shape. Prose, code, YAML and other tables, such as a grade sheet, do not. */
export function hasMazeShape(text: string): boolean {
  const sample = sampleRows(text, findSeparator(text));
  const rows = sample.filter((cells) => !isHeader(cells));
  const first = rows.findIndex((cells) => countNumbers(cells) > 0);
  if (first < 0) return false;
  const [above, body] = [rows.slice(0, first), rows.slice(first)];
  const isOtherTable = above.some((cells) => cells.length >= HERO_WIDTH);
  const [lead = [], ...rest] = body;
  const hasHero = isHeroLike(lead);
  if (hasHero && rest.length === 0) return above.length <= 1 && !isOtherTable && lead.length === HERO_WIDTH;

  const rooms = body.filter(isRoomLike);
  const others = rows.length - rooms.length - 1;
  // A title and a broken line or two may stand beside the rooms, but not a page of something else.
  if (rooms.length === 0 || others > rooms.length + 2) return false;
  const hasItem = (cells: Cells): boolean => cells.length === FULL_ROOM_WIDTH && !isNumber(cells[BARE_ROOM_WIDTH]);
  if (rooms.some((cells) => hasTruth(cells) && hasItem(cells))) return true;
  const signs = [hasHero, rooms.some(hasTruth), rows.length < sample.length].filter(Boolean).length;
  return signs >= (isOtherTable ? 2 : 1);
}

function isHeroLike(cells: Cells): boolean {
  return isName(cells[0]) && cells.length <= HERO_WIDTH + 1 && countNumbers(cells) >= 2 && !isRoomLike(cells);
}

/** Two names and then figures. One name will do where the monster's was left out and `clonable` shows it. */
function isRoomLike(cells: Cells): boolean {
  if (!isName(cells[0]) || cells.length > FULL_ROOM_WIDTH + 2) return false;
  if (hasTruth(cells)) return cells.length >= BARE_ROOM_WIDTH - 1;
  return cells.length !== HERO_WIDTH && cells[1] !== '' && !isNumber(cells[1]) && countNumbers(cells) >= 1;
}

/** Whether a word for true or false stands in, or next to, the place of `clonable`. */
function hasTruth(cells: Cells): boolean {
  const near = cells.slice(BARE_ROOM_WIDTH - 2, BARE_ROOM_WIDTH + 1);
  return near.some((cell) => !isNumber(cell) && readTruth(cell) !== undefined);
}

/**
 * Anything but the start of a line of code or YAML, such as `rooms = [1`, `("Hall"` or `start: [5`.
 * Those leave a bracket open.
 */
function isName(cell = ''): boolean {
  return !/^(?:[([{]|- )|=|:\s*[[{]|\w[([{]/.test(cell.replace(/[([{][\p{L}\p{N} ]+[)\]}]/gu, ''));
}
