/** Reads the listing of a drawn map, and settles what a design's text says of the same rooms. */
import type { ExitGuess } from '../../../world/draft.js';
import { LISTING_TITLE, listingEntry, UNPLACED } from '../../diagram/listing.js';
import type { Line } from '../parse/lines.js';
import { nameKey } from '../parse/words.js';
import type { ExitFact, MapFacts } from './map.js';

const GUESSES: readonly ExitGuess[] = ['link', 'direction', 'way back'];

/** Adds what a listing among `lines` holds to `facts`, and returns the other lines. */
export function readDrawn(lines: readonly Line[], facts: MapFacts): Line[] {
  let isListing = false;
  let room = '';
  return lines.filter((line) => {
    const entry = isListing ? listingEntry(line.raw) : undefined;
    isListing = entry !== undefined || line.text === LISTING_TITLE;
    if (!entry) return !isListing;
    const { key, name, note } = entry;
    const mention = { name, line, isGuess: note.includes('guessed') };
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
 */
export function settleWithDrawing(facts: MapFacts): void {
  const drawn = new Set(facts.rooms.flatMap(({ name, isDrawn }) => (isDrawn ? nameKey(name) : [])));
  if (drawn.size === 0) return;
  const pairOf = ({ room, to = '' }: ExitFact): string => `${nameKey(room)} ${nameKey(to)}`;
  const written = facts.exits.filter(({ guessed }) => !guessed);
  const pairs = new Set(written.map(pairOf));
  facts.exits = facts.exits.filter((exit) => !exit.guessed?.length || !pairs.has(pairOf(exit)));
  for (const { room, to = room, line } of [...written, ...facts.items.map((item) => ({ ...item, to: undefined }))]) {
    if (!drawn.has(nameKey(room)) || !drawn.has(nameKey(to))) facts.unclear.push(line);
  }
}
