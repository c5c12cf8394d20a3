/** Reads the listing of a drawn map, and settles what a design's text says of the same rooms. */
import { type DraftFault, type ExitGuess, fault } from '../../../world/draft.js';
import { LISTING_TITLE, listingEntry, UNPLACED } from '../../diagram/listing.js';
import type { Line } from '../parse/lines.js';
import { directionNamed, nameKey, someOf } from '../parse/words.js';
import type { ExitFact, ItemFact, MapFacts, Mention } from './map.js';

const GUESSES: readonly ExitGuess[] = ['link', 'direction', 'way back'];

/** Adds what a listing among `lines` holds to `facts`, and returns the other lines. */
export function readDrawn(lines: readonly Line[], facts: MapFacts): Line[] {
  let isListing = false;
  let room = '';
  return lines.filter((line, at) => {
    // In a document, steps may follow the listing. Only a new room carries it over a blank line.
    const goesOn =
      lines[at - 1]?.at.line === line.at.line - 1 || !/^\s/.test(line.raw) || lines[0]?.text === LISTING_TITLE;
    const entry = isListing && goesOn ? listingEntry(line.raw) : undefined;
    isListing = entry !== undefined || line.text === LISTING_TITLE;
    if (!entry) return !isListing;
    const { key, name, note } = entry;
    const mention = { name, line, isGuess: note.includes('guessed'), isDrawn: true };
    if (key === UNPLACED) facts.unclear.push(line);
    else if (key === 'item') facts.items.push({ ...mention, room, isItem: note !== 'guessed' });
    else if (key !== 'Room') {
      facts.exits.push({ room, direction: key, to: name, line, guessed: GUESSES.filter((it) => note.includes(it)) });
    } else {
      room = name;
      facts.rooms.push({ name, line, isDrawn: true });
      if (note.includes('start')) facts.starts.push(mention);
      if (note.includes('villain')) facts.villains.push(mention);
    }
    return false;
  });
}

/**
 * An exit that is written out replaces a drawn one between the same rooms that rests on a guess. A room that the text
 * names and the drawing lacks may be one of the drawing's under another name, so it puts the map in doubt.
 * Returns a question if the text has a map of its own that differs.
 */
export function settleWithDrawing(facts: MapFacts): DraftFault[] {
  const drawn = new Set(facts.rooms.flatMap(({ name, isDrawn }) => (isDrawn ? nameKey(name) : [])));
  if (drawn.size === 0) return [];
  const pairOf = ({ room, to = '' }: ExitFact): string => `${nameKey(room)} ${nameKey(to)}`;
  const written = facts.exits.filter(({ guessed }) => !guessed);
  if (new Set(written.map(({ room }) => nameKey(room))).size > drawn.size / 2) return yieldToText(facts, written);
  const pairs = new Set(written.map(pairOf));
  facts.exits = facts.exits.filter((exit) => !exit.guessed?.length || !pairs.has(pairOf(exit)));
  for (const { room, to = room, line } of [...written, ...facts.items.map((item) => ({ ...item, to: undefined }))]) {
    if (!drawn.has(nameKey(room)) || !drawn.has(nameKey(to))) facts.unclear.push(line);
  }
  return [];
}

/**
 * Where the text spells out most rooms' exits, its map is the one that is checked, or the drawing would hide an exit
 * that the steps lack. The drawing then adds only the items and the marks of those rooms.
 */
function yieldToText(facts: MapFacts, written: ExitFact[]): DraftFault[] {
  const bare = (name = ''): string => nameKey(name).replace(/room$/, '');
  const known = new Set(written.flatMap(({ room, to }) => [bare(room), bare(to)]));
  const keep = <Fact extends Mention>(list: Fact[], isKept: (fact: Fact) => boolean): void => {
    list.splice(0, list.length, ...list.filter((fact) => !fact.isDrawn || isKept(fact)));
  };
  const stocked = new Set(facts.items.flatMap(({ room, isDrawn }) => (isDrawn ? [] : bare(room))));
  const isPlaced = ({ room }: ItemFact): boolean => known.has(bare(room));
  // With its own items too, the text is not helped out there either.
  const hasItems = stocked.size > known.size / 3;
  for (const { line } of facts.items.filter((item) => item.isDrawn && !hasItems && !isPlaced(item)))
    facts.unclear.push(line);
  keep(facts.items, (item) => !hasItems && isPlaced(item) && !stocked.has(bare(item.room)));
  keep(facts.rooms, () => false);
  for (const marks of [facts.starts, facts.villains]) keep(marks, ({ name }) => known.has(bare(name)));
  facts.unclear.splice(0, facts.unclear.length, ...facts.unclear.filter(({ raw }) => !raw.startsWith(UNPLACED)));

  const keyOf = ({ room, direction, to }: ExitFact): string => `${bare(room)} ${directionNamed(direction)} ${bare(to)}`;
  const ways = new Set(written.map(keyOf));
  const lacking = facts.exits.filter(
    (exit) =>
      exit.guessed?.every((guess) => guess === 'link') &&
      known.has(bare(exit.room)) &&
      known.has(bare(exit.to)) &&
      !ways.has(keyOf(exit)),
  );
  facts.exits = written;
  const told = someOf(lacking.map(({ room, direction, to }) => `${direction} from ${room} to ${to}`));
  return lacking.slice(0, 1).map(({ line }) =>
    fault('design-differs', line, {
      message: `the drawn map leads ${told}, and the pseudocode does not; which is right?`,
      fix: 'Give the drawing and the pseudocode the same exits',
      why: 'The program is written from both, so they must agree. I checked the exits of the pseudocode.',
    }),
  );
}
