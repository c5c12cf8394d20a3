/**
 * Reads a map that is written as a list or as a Python dictionary. Both are a room's name and then
 * its entries, on one line or on several, and neither is often punctuated quite right:
 *
 *     "Hall": {"north": "Attic", "item": "lamp"},        Hall:
 *                                                            North -> Attic
 */
import type { Line } from '../parse/lines.js';
import { compassPoints, literalName } from '../parse/names.js';
import { masked, nameKey, quotations } from '../parse/words.js';
import { cutAt, isEntry, isExit, readEntry, readExit, readItems, readMarks } from './cells.js';
import type { MapFacts, Mention } from './facts.js';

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

/** Adds what the lists among `lines` hold to `facts`, and returns the lines that hold no entry. */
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
    if (isExit(piece) || cursor.depth > 0 || facts.rooms.at(-1) === cursor.room) defineRoom(cursor, facts);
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
  if (name && tail.length === 1 && (cursor.depth > 0 || /item/i.test(cursor.title))) {
    if (!/descr|text|message/i.test(cursor.title)) cursor.pairs.push({ left: name, right: rest, line });
    return cursor.depth > 0;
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
