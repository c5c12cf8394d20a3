/**
 * Reads items from a run of lines that each name one room in the same frame of words. The frame may be any:
 * "Library has Book", "The book lies in the Library", "SET Library item TO Book". What varies is the item.
 */
import { isPlaceholder } from '../../label.js';
import type { Line } from '../parse/lines.js';
import { compassPoints, type Names, nameKey, onlyNameIn, wordCount } from '../parse/words.js';
import type { ItemFact } from './map.js';

/** A line that may place an item, and whether it stands under a heading about items. */
export interface Candidate {
  readonly line: Line;
  readonly isAboutItems: boolean;
}

/** A line cut at its room: the words on either side. */
interface Row extends Candidate {
  readonly room: string;
  readonly sides: readonly [before: string[], after: string[]];
}

const LONGEST_LINE = 12;
const LONGEST_ITEM = 4;
const ITEMS = /\b(?:items?|collectibles)\b/i;
/** A heading, or a line about a room that holds none. */
const NO_ITEM = /\b(?:no|none|nothing|empty|start|villain|boss)\b|:$/i;

/** What the runs hold. */
export interface Placings {
  readonly items: ItemFact[];
  /** All the lines of the runs that place any. */
  readonly lines: Set<Line>;
  /** Lines in or next to a run that have its frame and could not be read, as when a room is misspelt. */
  readonly unclear: Line[];
}

/** Reads the runs among `candidates`. An undefined candidate ends a run. */
export function readPlacings(candidates: readonly (Candidate | undefined)[], rooms: Names): Placings {
  const runs: { rows: Row[]; first: number }[] = [];
  let open: Row[] = [];
  for (const [at, candidate] of candidates.entries()) {
    const row = candidate && rowOf(candidate, rooms);
    if (!row) open = [];
    else if (open.push(row) === 1) runs.push({ rows: open, first: at });
  }
  const placings: Placings = { items: [], lines: new Set(), unclear: [] };
  for (const { rows, first } of runs) {
    const [lead, next] = [candidates[first - 1]?.line, candidates[first + rows.length]?.line];
    const isFrame = frameOf(rows);
    const items = itemsOf(rows, isFrame, lead?.text ?? '');
    if (!items[0]) continue;
    for (const item of items) placings.items.push(item);
    for (const { line } of rows) placings.lines.add(line);
    const placed = new Set(items.map(({ line }) => line));
    const frame =
      rows
        .find(({ line }) => placed.has(line))
        ?.sides.flat()
        .filter(isFrame) ?? [];
    for (const line of [lead, ...rows.map((row) => row.line), next]) {
      if (!line || placed.has(line) || NO_ITEM.test(line.text) || wordCount(line.text) > 2 * LONGEST_LINE) continue;
      if (frame.every((word) => wordsOf(line.text).includes(word))) placings.unclear.push(line);
    }
  }
  return placings;
}

/** The words and marks of a text, without its articles and quotation marks. */
function wordsOf(text: string): string[] {
  const words = text.replace(/\.$/, '').match(/[\p{L}\p{N}]+(?:['-][\p{L}\p{N}]+)*|[^\s"'\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !/^(?:an?|the)$/i.test(word));
}

function isWord(word: string): boolean {
  return /[\p{L}\p{N}]/u.test(word);
}

function rowOf(candidate: Candidate, rooms: Names): Row | undefined {
  const { text } = candidate.line;
  const found = wordCount(text) <= LONGEST_LINE ? onlyNameIn(text, rooms) : undefined;
  if (!found || compassPoints(`${found.before} ${found.after}`).length > 0) return undefined;
  return { ...candidate, room: found.name, sides: [wordsOf(found.before), wordsOf(found.after)] };
}

/** The frame is the marks, and the words that most rows share. A capital shows a name, except at the start of a line. */
function frameOf(rows: readonly Row[]): (word: string) => boolean {
  const counts = new Map<string, number>();
  for (const [before, after] of rows.map(({ sides }) => sides)) {
    const plain = [...before, ...after].filter((word) => word === before[0] || !/^\p{Lu}\p{Ll}/u.test(word));
    for (const word of new Set(plain)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return (word) => !isWord(word) || ITEMS.test(word) || (counts.get(word) ?? 0) > Math.max(1, rows.length / 2);
}

function itemsOf(rows: readonly Row[], isFrame: (word: string) => boolean, lead: string): ItemFact[] {
  const frame = rows.flatMap(({ sides }) => sides.flat().filter(isFrame));
  const isAboutItems = rows[0]?.isAboutItems || ITEMS.test(`${wordCount(lead) <= LONGEST_LINE && lead} ${frame}`);
  // A word is of the frame only if two lines share it.
  if (!isAboutItems && !frame.some(isWord)) return [];

  const isOwn = (word: string): boolean => !isFrame(word);
  const items = rows.flatMap(({ room, line, sides }): ItemFact[] => {
    const slots = sides.map((side) => side.slice(side.findIndex(isOwn), side.findLastIndex(isOwn) + 1));
    const [slot, another] = slots.filter((each) => each.length > 0);
    // In "Library Key", the room is a part of the item's name.
    if (!slot || another || slot.length > LONGEST_ITEM || !sides.flat().some(isFrame)) return [];
    const name = slot.join(' ');
    const isOneItem =
      slot.every((word) => isWord(word) && word !== 'and') && !NO_ITEM.test(name) && !isPlaceholder(name);
    return isOneItem && (isAboutItems || /^\p{Lu}/u.test(name)) ? [{ room, name, line, isGuess: !isAboutItems }] : [];
  });
  const different = new Set(items.map(({ name }) => nameKey(name))).size;
  return different >= Math.max(rows.length / 2, isAboutItems ? 1 : 2) ? items : [];
}
