/**
 * The text that stands for a drawn map. Findings quote its lines, and in the studio it can be edited,
 * so it says all that was read from the drawing and marks all that was guessed:
 *
 *     Map read from a drawing
 *     Room: Pier [start]
 *         north: Shed [direction guessed]
 *         item: Rope
 */
import type { ExitGuess } from '../../world/draft.js';

/** A room of a drawn map. */
export interface DrawnRoom {
  name: string;
  role?: { readonly name: 'start' | 'villain'; readonly isGuess: boolean } | undefined;
  /** `guessed` is set for a name in the box that may be no item, and for one that only lies near the box. */
  readonly items: { readonly name: string; readonly guessed?: 'guessed' | 'room guessed' | undefined }[];
  readonly exits: { readonly direction: string; readonly to: DrawnRoom; readonly guessed: readonly ExitGuess[] }[];
}

/** The first line of a listing. */
export const LISTING_TITLE = 'Map read from a drawing';

/** What starts the line for a part of the drawing that could not be placed on the map. */
export const UNPLACED = 'Not placed';

/** The listing of some rooms. Each of `unplaced` describes something that was left out. */
export function writeListing(rooms: readonly DrawnRoom[], unplaced: readonly string[]): string {
  const lines = rooms.flatMap(({ name, role, items, exits }) => [
    `Room: ${name}${role ? ` [${role.name}${role.isGuess ? ' guessed' : ''}]` : ''}`,
    ...items.map((item) => `    item: ${item.name}${item.guessed ? ` [${item.guessed}]` : ''}`),
    ...exits.map(
      ({ direction, to, guessed }) =>
        `    ${direction}: ${to.name}${guessed.length > 0 ? ` [${guessed.join(' and ')} guessed]` : ''}`,
    ),
  ]);
  return `${[LISTING_TITLE, ...lines, ...unplaced.map((what) => `${UNPLACED}: ${what}`)].join('\n')}\n`;
}

/** The parts of one line of a listing, or undefined for a line of another form. */
export function listingEntry(line: string): { key: string; name: string; note: string } | undefined {
  const [, key, name = '', note = ''] = /^\s*([^:]{1,200}): ([^[]+)(?:\[(.*)\]\s*)?$/.exec(line) ?? [];
  const isEntry = key === 'Room' || key === UNPLACED || /^\s/.test(line);
  return key && isEntry ? { key, name: name.trim(), note } : undefined;
}
