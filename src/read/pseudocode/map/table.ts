/** Reads a map that is written as a table: a row for each room, or a row for each exit. */
import type { Line } from '../parse/lines.js';
import { literalName } from '../parse/names.js';
import { cutAt, DIRECTION, isEntry, readEntry, readExit, readItems, readMarks } from './cells.js';
import type { MapFacts } from './facts.js';

const LONGEST_ROW = 2000;

const ROOM_COLUMN = /^(?:(?:current |from )?(?:room|location|place)s?(?: name)?|from)$/i;
const DIRECTION_COLUMN = new RegExp(`^(?:go |exit )?(${DIRECTION})(?: exit)?$`, 'i');
const EXITS_COLUMN = /^(?:exits?|connections?|connects to|doors|directions?|moves)\b/i;
const DESTINATION_COLUMN = /^(?:to|leads to|goes to|destination|(?:next|new|to) room)$/i;
const ITEM_COLUMN = /^(?:items?|contains|objects?|things?|friends?)\b/i;

/** Adds what the tables among `lines` hold to `facts`, and returns the lines that are not rows. */
export function readTables(lines: readonly Line[], facts: MapFacts): Line[] {
  let header: string[] | undefined;
  return lines.filter((line) => {
    const cells = cellsOf(line);
    if (ROOM_COLUMN.test(cells[0] ?? '') && cells.slice(1).some(isKnownColumn)) header = cells;
    else if (header && /^[\s|:+=-]*$/.test(line.text)) return false;
    else if (header && cells.length > 1) readRow(facts, header, cells, line);
    else header = undefined;
    return header === undefined;
  });
}

function isKnownColumn(title: string): boolean {
  return DIRECTION_COLUMN.test(title) || EXITS_COLUMN.test(title) || ITEM_COLUMN.test(title);
}

function cellsOf({ spaced, isComment }: Line): string[] {
  if (isComment || spaced.length > LONGEST_ROW) return [];
  const cells = spaced.includes('|') ? spaced.replace(/^\||\|$/g, '').split('|') : spaced.split(/ {2,}|\t/);
  return cells.map((cell) => cell.trim().replace(/\s+/g, ' '));
}

function readRow(facts: MapFacts, header: readonly string[], cells: readonly string[], line: Line): void {
  const room = literalName(cells[0] ?? '');
  // Without bars, an empty cell shifts the rest of its row.
  if (!room || (cells.length !== header.length && !line.text.includes('|'))) {
    facts.unclear.push(line);
    return;
  }
  facts.rooms.push({ name: room, line });
  readMarks(facts, room, /\(.*/.exec(cells[0] ?? '')?.[0] ?? '', line);

  const destination = cells[header.findIndex((title) => DESTINATION_COLUMN.test(title))];
  for (const [at, cell] of cells.entries()) {
    const title = header[at] ?? '';
    const direction = DIRECTION_COLUMN.exec(title)?.[1];
    if (direction) readExit(facts, room, direction, cell, line);
    else if (ITEM_COLUMN.test(title)) readItems(facts, room, cell, line);
    else if (EXITS_COLUMN.test(title) && destination !== undefined) readExit(facts, room, cell, destination, line);
    else if (EXITS_COLUMN.test(title)) readExitList(facts, room, cell, line);
    else if (at > 0 && !DESTINATION_COLUMN.test(title) && !/descr/i.test(title)) {
      readMarks(facts, room, /^(?:yes|x|true)$/i.test(cell) ? title : cell, line);
    }
  }
}

/** "north: Hall, east: Yard" in one cell. An exit may have any name here, such as "ladder". */
function readExitList(facts: MapFacts, room: string, cell: string, line: Line): void {
  for (const entry of cutAt(cell, /[,;]/g)) {
    const [, name, destination = ''] = /^([\p{L} "'-]{1,30}?)(?: ?(?::|->|→) ?| to )(.+)$/u.exec(entry) ?? [];
    if (isEntry(entry)) readEntry(facts, room, entry, line);
    else if (name) readExit(facts, room, name.replace(/["']/g, ''), destination, line);
    else if (/\p{L}/u.test(entry) && !/^\W*(?:none|no exits?)\W*$/i.test(entry)) facts.unclear.push(line);
  }
}
