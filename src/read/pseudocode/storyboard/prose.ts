/** Finds the rooms and items that a story tells of without a heading: in a series, in a repeated phrase, or in loose boxes. */
import { directionsIn } from '../../diagram/links.js';
import { SHAPE } from '../../documents/layout.js';
import { isName, readLabel } from '../../label.js';
import type { Line } from '../parse/lines.js';
import { NUMBER, numberValue, wordCount } from '../parse/words.js';
import type { Entry } from './lists.js';

/** Fewer names than this in prose are examples, and no list. */
const SHORTEST_SERIES = 4;
const LONGEST_NAME = 4;
const LONGEST_SERIES = 2000;
const LONGEST_STORY = 20_000;

/** A series is announced by its noun and then a mark, as in "six items to find: …" or "The rooms are …". */
const ANNOUNCED = new RegExp(
  `(?:\\b(${NUMBER}) (?:\\w+ ){0,2})?\\b(?:(rooms|locations)|items|artifacts)\\b[^.:,]{0,40}?(?::| -|\\.| are| includes?|,? including) (?=([^.]{0,600}))`,
  'gi',
);
/** "A book from the library", with the nearest article as its start. */
const FETCHED = /\b(?:an?|the|some|your) ((?:(?!(?:an?|the|some|your|to|and) )[\p{L}'-]+ ){1,4})from the /giu;

/** The entries of a series such as "8 in all: a Pier (start), the Shed and a Loft". */
export function seriesIn(text: string): string[] {
  const parts = text
    .trim()
    .slice(0, LONGEST_SERIES)
    .split(/[,;] (?![^()]*\))/);
  // Before a colon or a dash, a count only announces the list.
  const first = parts[0]?.replace(new RegExp(`^[^(]*\\b${NUMBER} [^(:]*?(?::| -) `, 'i'), '') ?? '';
  const rest = parts
    .slice(1)
    .flatMap((part, at, { length }) => (at === length - 1 ? part.split(/(?:^| )and /, 2) : part));
  return [first, ...rest].flatMap(
    (part) => part.replace(/^(?:(?:and|finally|an?|the|some) )+/, '').replace(/^An? /, '') || [],
  );
}

/** What the sentences of a story list. */
export function toldLists(story: readonly Line[]): { rooms: Entry[]; items: Entry[] } {
  const prose = story.filter(({ text }) => !text.startsWith(SHAPE));
  const text = prose
    .map((line) => `${line.text} `)
    .join('')
    .slice(0, LONGEST_STORY);
  const lineAt = (index: number): Line => {
    let end = 0;
    return prose.find((line) => {
      end += line.text.length + 1;
      return end > index;
    }) as Line;
  };
  const told = boxedLists(story);
  for (const { 1: count, 2: rooms, 3: series = '', index } of text.matchAll(ANNOUNCED)) {
    const names = seriesIn(series);
    // The last name runs on into the rest of the sentence.
    const labels = names.map((name, at) =>
      readLabel([at < names.length - 1 ? name : name.replace(/ (?:to|before|in) .*/, '')]),
    );
    const isSeries = labels.length >= SHORTEST_SERIES && labels.every(({ name }) => wordCount(name) <= LONGEST_NAME);
    const list = rooms ? told.rooms : told.items;
    if (!isSeries || list.length > 0 || (count && numberValue(count) !== labels.length)) continue;
    list.push(...labels.map((label) => ({ ...label, line: lineAt(index) })));
  }
  const fetched = [...text.matchAll(FETCHED)].map(({ 1: name = '', index }) => ({
    ...readLabel([name]),
    line: lineAt(index),
  }));
  return told.items.length === 0 && fetched.length >= SHORTEST_SERIES ? { ...told, items: fetched } : told;
}

/** The boxes of a map whose arrows were not read. They are rooms if most of them name an item. */
function boxedLists(story: readonly Line[]): { rooms: Entry[]; items: Entry[] } {
  const boxes = story
    .filter(({ text }) => text.startsWith(SHAPE) && directionsIn(text).length === 0 && !text.endsWith(':'))
    .map((line) => ({ ...readLabel([line.text.slice(SHAPE.length)]), line }))
    .filter(({ name }) => isName(name));
  const stocked = boxes.filter(({ items }) => items.length > 0);
  if (stocked.length < SHORTEST_SERIES || stocked.length <= boxes.length / 2) return { rooms: [], items: [] };
  const items = stocked.flatMap(({ items, line }) => items.map((item) => ({ ...readLabel([item]), line })));
  return { rooms: boxes, items };
}
