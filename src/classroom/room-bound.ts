/**
 * The most rooms that a program can have. A lock or a crash leaves its map in doubt, but seldom the number of its rooms.
 * This reads the text alone, and counts as a room whatever could be one.
 */
import type { Draft } from '../world/draft.js';

const NAME = String.raw`(?<quote>['"])(?<name>(?:(?!\k<quote>).)+)\k<quote>`;

/** `room = 'Attic'`. */
const ASSIGNED = new RegExp(String.raw`\b(?<variable>\w+) *= *${NAME}`, 'g');

/** `'Attic': {`. */
const ENTRY = new RegExp(String.raw`[{,\n][ \t]*${NAME}\s*:\s*(?:[{[(]|\w+\()`, 'g');

/** `'north': 'Attic'`. */
const EXIT = new RegExp(String.raw`(?:north|south|east|west|up|down)['"]\s*:\s*${NAME}`, 'gi');

/** Ways to make rooms that the text does not spell out. */
const BUILDS = /\]\s*=\s*(?:[{[(]|[A-Z]\w*\(|dict\()|\.(?:update|setdefault|loads?)\(|\bopen\(|^class /m;

/** `text` is that of the program and its modules. Infinity if it cannot be told. */
export function mostRoomsIn(text: string, rooms: readonly string[], { mapIsComplete }: Draft): number {
  const found = (pattern: RegExp): { name?: string; variable?: string }[] =>
    Array.from(text.matchAll(pattern), ({ groups = {} }) => groups);
  const assigned = found(ASSIGNED);
  const holders = new Set(assigned.flatMap(({ name = '', variable }) => (rooms.includes(name) ? variable : [])));
  const countWith = (others: readonly { name?: string }[]): number =>
    new Set([...rooms, ...others.map(({ name }) => name)]).size;
  if (mapIsComplete) return countWith(assigned.filter(({ variable }) => holders.has(variable)));

  const inTable = [...found(ENTRY), ...found(EXIT)];
  const names = new Set(inTable.map(({ name }) => name));
  if (BUILDS.test(text) || !rooms.every((room) => names.has(room))) return Infinity;
  const entered = assigned.filter(({ variable = '' }) => holders.has(variable) || /room|loc|place/i.test(variable));
  // Each function could be a room.
  return countWith([...inTable, ...entered]) + (text.match(/^[ \t]*def /gm)?.length ?? 0);
}
