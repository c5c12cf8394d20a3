/**
 * Makes one change to the map in the text of a game file. Only the characters concerned are
 * touched, so comments, quotes, layout and line ends stay as the author left them.
 */
import { isScalar, type ParsedNode } from 'yaml';
import { readGame } from '../../read/yaml/read-game.js';
import { directionNamed } from '../../read/yaml/rooms.js';
import type { MapEdit } from '../../world/finding.js';
import { InputError } from '../../world/source.js';
import type { World } from '../../world/world.js';
import { applyEdit, changeExit } from '../edit.js';
import { addEntry } from './add-entry.js';
import { GameText, keyOf, type Splice } from './game-text.js';
import { unshare } from './unshare.js';

/** Each round writes out one more level of aliases. */
const MOST_UNSHARINGS = 8;

/**
 * The text with the edit made, or undefined if it does not fit this text or cannot be written into
 * it. The result is read back, and returned only if it is the same game but for the edit.
 */
export function editGameText(text: string, edit: MapEdit): string | undefined {
  const world = readIfValid(text);
  if (!world || !fits(world, edit)) return undefined;
  const expected = meaningOf(withEdit(world, edit));
  let source: GameText | undefined = new GameText(text);
  for (let round = 0; source && round < MOST_UNSHARINGS; round++) {
    const edited = source.spliced(splicesFor(source, edit));
    const result = readIfValid(edited);
    if (result && meaningOf(result) === expected) return edited;
    // The exits may be shared with another room through an anchor, so that the edit changed both.
    source = unshare(source, ['rooms', edit.room, 'exits']);
  }
  return undefined;
}

function fits({ rooms }: World, edit: MapEdit): boolean {
  const directions = rooms.find(({ id }) => id === edit.room)?.exits.map(({ direction }) => direction);
  return directions?.includes(edit.direction) === (edit.kind !== 'add-exit');
}

/** A name that is misspelt once and used in many places, by an alias, is corrected for all of them. */
function withEdit(world: World, edit: MapEdit): World {
  if (edit.kind !== 'redirect-exit') return applyEdit(world, edit);
  const exits = world.rooms.flatMap(({ id, exits }) => exits.map((exit) => ({ id, ...exit })));
  const place = exits.find(({ id, direction }) => id === edit.room && direction === edit.direction)?.toAt;
  return exits
    .filter(({ toAt }) => place && toAt?.line === place.line && toAt.column === place.column)
    .reduce(
      (changed, { id, direction }) => changeExit(changed, id, direction, { to: edit.to }),
      applyEdit(world, edit),
    );
}

function splicesFor(source: GameText, edit: MapEdit): Splice[] {
  const path = ['rooms', edit.room, 'exits'];
  if (edit.kind === 'add-exit') {
    return addEntry(source, [...path, edit.direction], edit.door ? { to: edit.to, door: edit.door } : edit.to);
  }
  const exits = source.follow(path)[path.length - 1]?.value;
  const exit = source.entriesOf(exits).find((pair) => directionNamed(keyOf(pair)) === edit.direction);
  if (edit.kind === 'turn-exit') return replaceWord(exit?.key, edit.newDirection);
  const to = source.entriesOf(exit?.value).find((pair) => keyOf(pair) === 'to') ?? exit;
  return replaceWord(source.resolve(to?.value), edit.to);
}

function replaceWord(node: ParsedNode | null | undefined, word: string): Splice[] {
  if (!isScalar(node)) return [];
  const quotes = node.type?.startsWith('QUOTE') ? 1 : 0;
  return [{ from: node.range[0] + quotes, to: node.range[1] - quotes, insert: word }];
}

function readIfValid(text: string): World | undefined {
  try {
    return readGame(text);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** A world as text, without its places in the file and with each room's exits in one order. */
function meaningOf(world: World): string {
  const rooms = world.rooms.map((room) => ({
    ...room,
    exits: room.exits.toSorted((a, b) => (a.direction < b.direction ? -1 : 1)),
  }));
  return JSON.stringify({ ...world, rooms }, (key, value: unknown) => (/^at$|At$/.test(key) ? undefined : value));
}
