/**
 * Reads a map that is written out, as a table, a list or a Python dictionary. All are made of the
 * same small entries: "north: Hall", "item = lamp", "Cellar (start)".
 */
import type { Line } from '../parse/lines.js';
import { compassPoints, literalName, masked, nameKey, quotations, wordCount } from '../parse/words.js';
import type { MapFacts, Mention } from './map.js';

const LONGEST_ROW = 2000;

/** The source of a pattern for the directions that a table may use. */
const DIRECTION = '(?:(?:north|south)[- ]?(?:east|west)|north|south|east|west|up|down|left|right|[nsew])';

const ROOM_COLUMN = /^(?:(?:current |from )?(?:room|location|place)s?(?: name)?|from)$/i;
const DIRECTION_COLUMN = new RegExp(`^(?:go |exit )?(${DIRECTION})(?: exit)?$`, 'i');
const EXITS_COLUMN = /^(?:exits?|connections?|connects to|doors|directions?|moves)\b/i;
const DESTINATION_COLUMN = /^(?:to|leads to|goes to|destination|(?:next|new|to) room)$/i;
const ITEM_COLUMN = /^(?:items?|contains|objects?|things?|friends?)\b/i;

/** Adds what the tables hold, a room or an exit to a row, to `facts`. Returns the lines that are not rows. */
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

const LONGEST_PIECE = 200;

const STEP = /^(?:if|else|elif|while|case|when|print|display|output|input|prompt|ask|return|call)\b/i;
/** What may stand where a room's name would, and is a part of the room before it. */
const ROOM_PART = /^["']?(?:exits?|connections?|doors?|directions?|moves|desc\w*|name|text)\b["']?(?: ?[:=]|$)/i;
/** `rooms["Hall"]["north"] = "Attic"`. */
const SUBSCRIPTS = /^(?:set )?\w+\[([^\]]{1,60})\]\[([^\]]{1,20})\] ?(?:=|to) ?/i;

/** Two names side by side, such as `"Hall": "lamp"`. Which is the room is known only at the end. */
interface Pair {
  readonly left: string;
  readonly right: string;
  readonly line: Line;
  /** The room among whose entries it stands. */
  readonly room?: string;
}

/** A name that may be a room's. A story lists items under all sorts of names, so they wait here until an exit follows. */
interface Candidate extends Mention {
  readonly remark: string;
  readonly waiting: [entry: string, line: Line][];
}

/** How far the reading has got. */
interface Cursor {
  room?: Candidate | undefined;
  /** How many braces are open. */
  depth: number;
  /** The line that opened the current list, such as "items = {". */
  title: string;
  readonly pairs: Pair[];
}

/**
 * Adds what the lists among `lines` hold to `facts`, and returns the lines that hold no entry. A list and a Python
 * dictionary are both a room's name and then its entries, on one line or several, and seldom punctuated quite right:
 *
 *     "Hall": {"north": "Attic", "item": "lamp"},        Hall:
 *                                                            North -> Attic
 */
export function readLists(lines: readonly Line[], facts: MapFacts): Line[] {
  const cursor: Cursor = { depth: 0, title: '', pairs: [] };
  const others = lines.filter((line) => line.isComment || !readLine(line, cursor, facts));
  settlePairs(cursor.pairs, facts);
  return others;
}

function readLine(line: Line, cursor: Cursor, facts: MapFacts): boolean {
  if (STEP.test(line.text)) {
    Object.assign(cursor, { room: undefined, depth: 0, title: '' });
    return false;
  }
  const text = line.text.replace(SUBSCRIPTS, '$1: $2: ');
  const braces = masked(text).match(/[{}]/g) ?? [];
  if (cursor.depth === 0 && /[{:]$|[=:] ?\{/.test(text)) cursor.title = text.split('{')[0] ?? '';

  let isUsed = false;
  for (const [at, stretch] of cutAt(text, /[{}]/g).entries()) {
    const pieces = cutAt(stretch, /[,;|]|\. /g).filter((piece) => /[\p{L}\d]/u.test(piece));
    for (const piece of pieces) isUsed = readPiece(piece, line, cursor, facts, isUsed) || isUsed;
    if (braces[at] === '{' && cursor.depth++ > 0) {
      defineRoom(cursor, facts);
      isUsed = true;
    }
    if (braces[at] === '}') cursor.depth = Math.max(0, cursor.depth - 1);
  }
  return isUsed;
}

function readPiece(piece: string, line: Line, cursor: Cursor, facts: MapFacts, followsEntry: boolean): boolean {
  if (piece.length > LONGEST_PIECE) return false;
  if (isEntry(piece)) {
    if (!cursor.room) return false;
    cursor.room.waiting.push([piece.replace(/\.$/, ''), line]);
    if (exitIn(piece) || cursor.depth > 0 || facts.rooms.at(-1) === cursor.room) defineRoom(cursor, facts);
    return true;
  }
  if (ROOM_PART.test(piece) || /^no (?:items?|exits?)$/i.test(piece)) return cursor.depth > 0;
  if (cursor.room && cursor.depth > 1 && facts.rooms.at(-1) === cursor.room && /:./.test(masked(piece))) {
    // An entry of a room that is no compass point, such as "ladder": "Loft" or "locked": true.
    const [left = '', right = ''] = cutAt(piece, /:/g);
    cursor.pairs.push({ left, right, line, room: cursor.room.name });
    return true;
  }

  const [head = '', ...tail] = cutAt(piece.replace(/^room(?: \d+)?: ?/i, ''), /:|=>?|-+>|→| - /g);
  const rest = tail.filter(Boolean).join(': ');
  const name = roomNamed(head);
  if (name && (rest === '' || isEntry(rest))) {
    cursor.room = { name, line, remark: /\(.*/.exec(head)?.[0] ?? '', waiting: [] };
    return rest !== '' && readPiece(rest, line, cursor, facts, false);
  }
  // In `rooms = "Hall": {`, the name comes second.
  if (tail.length === 2 && tail[1] === '') return readPiece(`${tail[0]}:`, line, cursor, facts, false);
  if (name && tail.length === 1 && cursor.depth > 0) {
    if (!/descr|text|message/i.test(cursor.title)) cursor.pairs.push({ left: name, right: rest, line });
    return true;
  }
  if (cursor.room && compassPoints(piece).length > 0 && (followsEntry || cursor.depth > 0)) facts.unclear.push(line);
  if (cursor.depth === 0 && !followsEntry) cursor.room = undefined;
  return false;
}

function roomNamed(head: string): string | undefined {
  const [quoted, another] = quotations(head);
  return another ? undefined : literalName(quoted ? `"${quoted}"` : head.replace(/^(?:from|in) /i, ''));
}

function defineRoom({ room }: Cursor, facts: MapFacts): void {
  if (!room) return;
  for (const [entry, line] of room.waiting.splice(0)) readEntry(facts, room.name, entry, line);
  if (facts.rooms.at(-1) === room) return;
  facts.rooms.push(room);
  readMarks(facts, room.name, room.remark, room.line);
}

/** Among a room's entries, a word beside a room is an exit. Elsewhere, a room beside something else places an item. */
function settlePairs(pairs: readonly Pair[], facts: MapFacts): void {
  const names = [...facts.rooms.map(({ name }) => name), ...facts.exits.flatMap(({ to }) => to ?? [])];
  const rooms = new Set(names.map(nameKey));
  for (const { left, right, line, room } of pairs) {
    const [isLeft, isRight] = [rooms.has(nameKey(left)), rooms.has(nameKey(right))];
    if (room && isRight) readExit(facts, room, left.replace(/["']/g, ''), right, line);
    else if (room && /lock|need|requir|key/i.test(left)) facts.unclear.push(line);
    else if (!room && isLeft && !isRight) readItems(facts, left, right, line);
    else if (!room && isRight && !isLeft) readItems(facts, literalName(right) ?? right, left, line);
  }
}

const EXIT = new RegExp(
  `^(?:(?:exits?|doors?|connections?):? |and |to the )?["']?(?:go(?:ing)? |move )?(${DIRECTION})["']?` +
    `(?: ?(?::|=+>?|-+>?|→) ?| (?:leads |goes |connects )?(?:in)?to | is )(?:(?:go|move|leads?) to )?(.*)$`,
  'i',
);
/** The other way round: "Hall (north)", "the Hall to the north". */
const EXIT_REVERSED = new RegExp(
  `^(?:(?:exits?|connections?|connects to):? |and )?([^:=(]{1,40}?) (?:\\((${DIRECTION})\\)|(?:is )?to the (${DIRECTION}))$`,
  'i',
);
const ITEM = /^["']?(?:items?|contains|holds)["']?(?: ?[:=] ?| is |(?<=contains|holds) )(.*)$/i;
const VILLAIN = /^["']?(?:villain|boss|enemy|monster)["']? ?[:=] ?(?!["']?(?:none|false|no)\b)/i;
const NOTHING = /^\W*(?:none|null|nil|nothing|no \w+|n\/a|x|wall|blocked|empty|invalid)?\W*$/i;
const LOCK = /\((?:locked\W+)?(?:needs?|requires?|only with|with) (.{1,80})\)/i;

/** Cuts at the marks that separate entries, leaving quotations and brackets whole. */
function cutAt(text: string, marks: RegExp): string[] {
  const cuts = [
    ...masked(text)
      .replace(/\([^()]*\)|(?<=[:=] ?)\[[^[\]{}:]*\]/g, (aside) => '~'.repeat(aside.length))
      .matchAll(marks),
  ];
  const starts = [0, ...cuts.map(({ index, 0: mark }) => index + mark.length)];
  return starts.map((start, at) => text.slice(start, cuts[at]?.index).trim());
}

/** The exit in a text such as "north: Hall". */
function exitIn(text: string): { direction: string; destination: string } | undefined {
  const [, direction, destination = ''] = EXIT.exec(text) ?? [];
  if (direction) return { direction, destination };
  const [, name, bracketed, spelt] = EXIT_REVERSED.exec(text) ?? [];
  const isRoom = name && /^(?:the )?\p{Lu}/u.test(name) && wordCount(name) <= 4 && !/^(?:go|move|set)\b/i.test(name);
  return isRoom ? { direction: bracketed ?? spelt ?? '', destination: name } : undefined;
}

/** Whether the text is an entry that `readEntry` knows. */
function isEntry(text: string): boolean {
  return exitIn(text) !== undefined || ITEM.test(text) || VILLAIN.test(text);
}

/** Records an entry such as "north: Hall" or "item: lamp" for a room. */
function readEntry(facts: MapFacts, room: string, text: string, line: Line): void {
  const exit = exitIn(text);
  if (exit) readExit(facts, room, exit.direction, exit.destination, line);
  else if (VILLAIN.test(text)) facts.villains.push({ name: room, line });
  else readItems(facts, room, ITEM.exec(text)?.[1] ?? '', line);
}

/** Records where one direction leads, with its lock if a bracket gives one. */
function readExit(facts: MapFacts, room: string, direction: string, destination: string, line: Line): void {
  if (NOTHING.test(destination)) return;
  const to = literalName(destination);
  const needs = LOCK.exec(destination)?.[1]
    ?.split(/, | and /)
    .flatMap((item) => literalName(item) ?? []);
  const isStep = /^(?:print|display|output|set|call)\b/i.test(destination);
  if (to && !isStep) facts.exits.push({ room, direction, to, needs, line });
  if (!to || isStep || (!needs && /\block|\bif\b/i.test(destination))) facts.unclear.push(line);
  if (to) readMarks(facts, to, /\(.*/.exec(destination)?.[0] ?? '', line);
}

/** Records the items that a cell lists. */
function readItems(facts: MapFacts, room: string, list: string, line: Line): void {
  for (const entry of cutAt(list.replace(/^\[|\]$/g, ''), /[,;]/g)) {
    if (NOTHING.test(entry) || readMarks(facts, room, entry, line)) continue;
    const name = literalName(entry);
    if (name) facts.items.push({ room, name, line });
    else facts.unclear.push(line);
  }
}

/** Records a remark that marks a room as the start or as the villain's. Returns whether it was one. */
function readMarks(facts: MapFacts, room: string, remark: string, line: Line): boolean {
  const isVillain = /\b(?:villain|boss)\b(?!'s)/i.test(remark);
  const isStart = /\bstart(?:ing|s)?\b/i.test(remark);
  if (isVillain || isStart) (isVillain ? facts.villains : facts.starts).push({ name: room, line });
  return isVillain || isStart;
}
