/** Reads a maze file: a hero's line, then one line for each room. */
import type { Hero, Maze, MazeRoom } from '../../world/maze.js';
import { InputError, inputError } from '../../world/source.js';
import { withCommas } from '../../world/text.js';
import { Fields, HERO_EXAMPLE, ROOM_EXAMPLE } from './fields.js';
import { BARE_ROOM_WIDTH, countNumbers, findSeparator, hasMazeShape, isHeader } from './layout.js';
import { MOST_ROOMS } from './limits.js';
import { Rows, type Separator } from './rows.js';

/** Reading stops once this many problems are known. */
const MOST_PROBLEMS = 20;

/** How many rows of titles and headings may stand above the hero. */
const MOST_TITLE_ROWS = 10;

/** The start of a text, up to a line end. */
const OPENING_LINES = /^[\s\S]{0,65536}(?:[\r\n]|$)/;

/** Whether the text is meant as a maze file: it opens as one that can be played, or has the shape of one gone wrong. */
export function looksLikeMaze(text: string): boolean {
  if (hasMazeShape(text)) return true;
  try {
    return Boolean(readMaze(OPENING_LINES.exec(text)?.[0] ?? ''));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/**
 * Checks the whole text and returns its maze, or throws an `InputError` with the first 20 problems.
 * The rooms are not kept: each walk of `rooms` reads them from the text again, so a maze of
 * millions takes no more memory than its text.
 */
export function readMaze(text: string): Maze {
  const separator = findSeparator(text);
  const rows = new Rows(text, separator);
  const fields = new Fields(rows);
  const hero = readHero(rows, fields, findHeroLine(new Rows(text, separator)));
  const firstRoomLine = checkRooms(rows, fields);
  if (!hero || fields.problems.length > 0) throw new InputError(fields.problems.slice(0, MOST_PROBLEMS));
  return { hero, rooms: { [Symbol.iterator]: () => readRooms(text, separator, firstRoomLine) } };
}

/**
 * The hero is on the first row with a number in it. If that row is a room, or there is none, then
 * what looked like a title was the hero's line gone wrong, and it is returned to be refused.
 */
function findHeroLine(rows: Rows): number {
  let lastTitle: number | undefined;
  for (let seen = 0; rows.next(); seen++) {
    if (seen > MOST_TITLE_ROWS) {
      throw inputError(
        `this does not look like a maze: there is no hero in its first ${seen} rows`,
        `check that it is the right file; a maze starts with ${HERO_EXAMPLE}`,
      );
    }
    const cells = rows.cells();
    if (countNumbers(cells) === 0) {
      if (!isHeader(cells)) lastTitle = rows.line;
    } else if (cells.length < BARE_ROOM_WIDTH || countNumbers(cells.slice(0, 2)) > 0) {
      return rows.line;
    } else if (lastTitle === undefined) {
      throw inputError('the rooms start with no hero above them', `add a line with ${HERO_EXAMPLE}`, rows.position(0));
    } else {
      return lastTitle;
    }
  }
  if (lastTitle !== undefined) return lastTitle;
  throw inputError('the file has no hero and no rooms', `start it with a line with ${HERO_EXAMPLE}`);
}

function readHero(rows: Rows, fields: Fields, heroLine: number): Hero | undefined {
  while (rows.next() && rows.line < heroLine) {
    if (isHeader(rows.cells())) fields.header();
  }
  return fields.hero();
}

/** Checks every row below the hero, and returns the line of the first room. */
function checkRooms(rows: Rows, fields: Fields): number {
  const at = rows.position(0);
  let hasRow = rows.next();
  if (hasRow && isHeader(rows.cells())) {
    fields.header();
    hasRow = rows.next();
  }
  if (!hasRow) fields.problems.push({ message: 'the maze has no room', remedy: `add a line with ${ROOM_EXAMPLE}`, at });
  const firstRoomLine = rows.line;
  for (let count = 1; hasRow && fields.problems.length < MOST_PROBLEMS; count++, hasRow = rows.next()) {
    if (count > MOST_ROOMS) {
      const message = `the maze has more than the limit of ${withCommas(MOST_ROOMS)} rooms`;
      fields.problems.push({ message, remedy: 'split it into smaller mazes', at: rows.position(0) });
      break;
    }
    fields.room();
  }
  return firstRoomLine;
}

function* readRooms(text: string, separator: Separator, firstRoomLine: number): Generator<MazeRoom> {
  const rows = new Rows(text, separator);
  const fields = new Fields(rows);
  while (rows.next()) {
    const room = rows.line >= firstRoomLine && fields.room();
    if (room) yield room;
  }
}
