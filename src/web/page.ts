/**
 * Puts data into a built page. The command and the studio both export through here, so they write
 * the same bytes.
 */
import { sha256 } from '@noble/hashes/sha2.js';
import type { Hero, Maze, MazeRoom } from '../world/maze.js';
import { inputError } from '../world/source.js';
import { escapeMarkup, escapeUnprintable, withCommas } from '../world/text.js';

/** The pages that the build makes, each as `dist/web/NAME.html`. */
export type PageName = 'player' | 'broadcast' | 'studio';

/** Where a page's title goes. */
export const TITLE_SLOT = '<!--title-->';

/** Where a page's data goes. */
export const DATA_SLOT = '<!--data-->';

/** A maze whose rooms are a list, so that it can be written as JSON or sent to a worker. */
export interface ListedMaze {
  readonly hero: Hero;
  readonly rooms: readonly MazeRoom[];
}

/** At a few seconds a room, this many are already days of viewing. */
const MOST_BROADCAST_ROOMS = 100_000;

/** The keys under which a world keeps places in its file. A player has no use for them. */
export const POSITION_KEYS: ReadonlySet<string> = new Set(['at', 'toAt', 'conditionAt']);

/** A script element that holds JSON. With every `<` escaped, no text in it can end the element. */
export function jsonElement(id: string, json: string): string {
  return `<script type="application/json" id="${id}">${escapeUnprintable(json).replaceAll('<', '\\u003c')}</script>`;
}

/** The part of a content security policy that lets this script run, and no other. */
export function scriptSource(code: string): string {
  return `script-src 'sha256-${btoa(String.fromCharCode(...sha256(new TextEncoder().encode(code))))}'`;
}

/** A whole page: `template` with its title and its data. */
export function fillPage(template: string, title: string, json: string): string {
  // A function as the replacement keeps `$&` in an author's text from being read as a pattern.
  return template.replace(TITLE_SLOT, () => escapeMarkup(title)).replace(DATA_SLOT, () => jsonElement('data', json));
}

/** The page that shows a maze's battle. Throws an `InputError` for a maze that is too long. */
export function broadcastPage(template: string, maze: Maze): string {
  return fillPage(template, `${maze.hero.name} in the maze`, JSON.stringify(listMaze(maze)));
}

/** The maze with its rooms in a list. Throws an `InputError` if there are too many for a page. */
export function listMaze(maze: Maze): ListedMaze {
  const rooms: MazeRoom[] = [];
  for (const room of maze.rooms) {
    if (rooms.push(room) <= MOST_BROADCAST_ROOMS) continue;
    throw inputError(
      `a page can hold a maze of at most ${withCommas(MOST_BROADCAST_ROOMS)} rooms`,
      'watch this one with "roomwright battle"',
    );
  }
  return { hero: maze.hero, rooms };
}
