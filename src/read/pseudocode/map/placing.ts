/**
 * Reads items from a run of lines that each name one room in the same frame of words. The frame may be any:
 * "Library has Book", "The book lies in the Library", "SET Library item TO Book". What varies is the item.
 */
import { readLabel } from '../../label.js';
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
/** Where nothing speaks of items, fewer lines than this make no pattern. */
const SHORTEST_RUN = 3;
const ITEMS = /\b(?:items?|collectibles)\b/i;

/** The items that runs of `candidates` place, and all the lines of those runs. An undefined candidate ends a run. */
export function readPlacings(
  candidates: readonly (Candidate | undefined)[],
  rooms: Names,
): { items: ItemFact[]; lines: Set<Line> } {
  const runs: { rows: Row[]; lead: string }[] = [];
  let rows: Row[] = [];
  for (const [at, candidate] of candidates.entries()) {
    const row = candidate && rowOf(candidate, rooms);
    if (!row) rows = [];
    else if (rows.push(row) === 1) runs.push({ rows, lead: candidates[at - 1]?.line.text ?? '' });
  }
  const read = runs.map((run) => ({ ...run, items: itemsOf(run.rows, run.lead) })).filter(({ items }) => items[0]);
  return {
    items: read.flatMap(({ items }) => items),
    lines: new Set(read.flatMap((run) => run.rows.map(({ line }) => line))),
  };
}

function rowOf(candidate: Candidate, rooms: Names): Row | undefined {
  const { text } = candidate.line;
  const found = wordCount(text) <= LONGEST_LINE ? onlyNameIn(text.replace(/\.$/, ''), rooms) : undefined;
  if (!found || compassPoints(`${found.before} ${found.after}`).length > 0) return undefined;
  const words = (side: string): string[] =>
    side.match(/[\p{L}\p{N}]+(?:['-][\p{L}\p{N}]+)*|[^\s"'\p{L}\p{N}]+/gu) ?? [];
  const isArticle = (word: string): boolean => /^(?:an?|the)$/i.test(word);
  const side = (text: string): string[] => words(text).filter((word) => !isArticle(word));
  return { ...candidate, room: found.name, sides: [side(found.before), side(found.after)] };
}

function itemsOf(rows: readonly Row[], lead: string): ItemFact[] {
  const counts = new Map<string, number>();
  for (const word of rows.flatMap(({ sides }) => [...new Set(sides.flat())]))
    counts.set(word, (counts.get(word) ?? 0) + 1);
  const isWord = (word: string): boolean => /[\p{L}\p{N}]/u.test(word);
  const isFrame = (word: string): boolean =>
    !isWord(word) ||
    ((counts.get(word) ?? 0) > Math.max(1, rows.length / 2) && !/^\p{Lu}\p{Ll}/u.test(word)) ||
    ITEMS.test(word);
  const frame = [...counts.keys()].filter(isFrame);
  const isAboutItems = rows[0]?.isAboutItems || ITEMS.test(`${wordCount(lead) <= LONGEST_LINE && lead} ${frame}`);
  if (!isAboutItems && (rows.length < SHORTEST_RUN || !frame.some(isWord))) return [];

  const items = rows.flatMap(({ room, line, sides }): ItemFact[] => {
    const slots = sides.map((side) =>
      side.slice(
        side.findIndex((it) => !isFrame(it)),
        side.findLastIndex((it) => !isFrame(it)) + 1,
      ),
    );
    const [slot, another] = slots.filter((each) => each.length > 0);
    // In "Library Key", the room is a part of the item's name.
    if (!slot || another || slot.length > LONGEST_ITEM || !slot.every(isWord) || !sides.flat().some(isFrame)) return [];
    const {
      items: [name],
      isStart,
      isVillain,
    } = readLabel([`item: ${slot.join(' ')}`, slot.join(' ')]);
    const isItem = name && !isStart && !isVillain && (isAboutItems || /^\p{Lu}/u.test(name));
    return isItem ? [{ room, name, line, isGuess: !isAboutItems }] : [];
  });
  const isList = new Set(items.map(({ name }) => nameKey(name))).size >= rows.length / 2;
  return isList ? items : [];
}
