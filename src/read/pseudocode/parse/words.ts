/**
 * Matches a student's wording, which follows no grammar: its quotations, its numbers, and the names of
 * rooms, items and directions, which must be told from stand-ins like "next room".
 */

import { standardDirection } from '../../../world/directions.js';
import { listOf } from '../../../world/text.js';

/** A quotation. A single quote opens one only before a word, so that "player's" does not. The end may be missing. */
const QUOTED = /"[^"]*"?|(?<![\p{L}\d])'(?:[^']|'(?=\p{L}))*'?/gu;

/** One pattern that matches any of `choices`, ignoring letter case. It lets a long list be written a line at a time. */
export function anyOf(...choices: readonly RegExp[]): RegExp {
  return new RegExp(choices.map(({ source }) => source).join('|'), 'i');
}

/** The text with the inside of each quotation blanked. Positions stay the same, so it can guide a cut. */
export function masked(text: string): string {
  if (!/["']/.test(text)) return text;
  return text.replace(QUOTED, (quotation) => '"'.padEnd(quotation.length - 1, '~') + (quotation[1] ? '"' : ''));
}

/** The text with each quotation reduced to `""`. */
export function unquoted(text: string): string {
  return text.replace(QUOTED, '""');
}

/** What each quotation in the text says. */
export function quotations(text: string): string[] {
  return (text.match(QUOTED) ?? []).map((quotation) => quotation.replace(/^["']|["']$/g, '').trim());
}

/** Lower-case words, with `currentRoom` and `current_room` both written "current room". */
export function plainWords(text: string): string {
  return text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/ ?_[_ ]*/g, ' ')
    .toLowerCase();
}

/** How many words the text has. */
export function wordCount(text: string): number {
  return text.split(' ').length;
}

/** What two spellings of one name share: `Entry way`, `the entryway` and `ENTRY_WAY` give the same key. */
export function nameKey(name: string): string {
  const lower = name.toLowerCase().replace(/^the[ _]/, '');
  return lower.replace(/[^\p{L}\p{N}]/gu, '') || lower;
}

/** Names, by key. */
export type Names = ReadonlyMap<string, string>;

/** The names of some things. */
export function namesOf(things: readonly { readonly name: string }[]): Names {
  return new Map(things.map(({ name }) => [nameKey(name), name]));
}

/** The one known name that a text holds, and the text on either side. Undefined if it holds none, or several. */
export function onlyNameIn(text: string, names: Names): { name: string; before: string; after: string } | undefined {
  const words = [...text.matchAll(/[\p{L}\p{N}]+/gu)];
  let found: ReturnType<typeof onlyNameIn>;
  for (let at = 0; at < words.length; at++) {
    let [key, length] = ['', 0];
    for (const [count, { 0: word, index }] of words.slice(at, at + LONGEST_NAME).entries()) {
      key += word.toLowerCase();
      const name = names.get(key);
      if (name === undefined) continue;
      if (found && length === 0 && found.name !== name) return undefined;
      found = { name, before: text.slice(0, words[at]?.index), after: text.slice(index + word.length) };
      length = count + 1;
    }
    at += Math.max(0, length - 1);
  }
  return found;
}

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

/** A pattern's source for a small number, in digits or in words. */
export const NUMBER = `(?:\\d{1,4}|${NUMBER_WORDS.join('|')})`;

/** The value of a match of `NUMBER`. */
export function numberValue(text: string): number {
  return /^\d/.test(text) ? Number(text) : NUMBER_WORDS.indexOf(text.toLowerCase());
}

const LONGEST_LIST = 8;

/** Names for a message: all of a few, or the first of many and how many more. */
export function someOf(names: readonly string[]): string {
  const extra = names.length - LONGEST_LIST;
  return listOf(extra > 1 ? [...names.slice(0, LONGEST_LIST), `${extra} more`] : names);
}

/** What a variable that holds a room is for. */
type RoomRole = 'current' | 'next' | 'start' | 'villain';

const LONGEST_NAME = 6;

const ROOM_WORD =
  /(?:^| |current|next|new)(?:room|location|loc|position|pos|place|area|spot|zone|scene)(?: name)?$|^(?:current|here|where|(?:current |new )?state)$/;

/** Words that describe a room or an item instead of naming one. */
const STAND_IN = anyOf(
  /\b(?:next|new|current|previous|same|that|this|its?|their|which|each|any|another|said)\b/,
  /\b(?:direction|valid|invalid|connected|connecting|adjacent|corresponding|specified|chosen|selected|desired|requested)\b/,
  /\b(?:items?|input|command|inventory|value|variable|player|user|available|accordingly|based|step \d+|loop|wanted|choice)\b/,
  /\b(?:none|null|nothing|empty|true|false|not|destination|target|result|response|answer)\b/,
  /^(?:an? )?(?:rooms?|location|name|thing|object|\w)$|^an? /,
  /^(?:room )?(?:to the )?(?:north|south|east|west)(?:$| of| room$)/,
);

const ROLE_NAME =
  /^(?:the )?(?:villain|boss|start(?:ing)?|first|final|last|beginning)(?:'?s)?(?: room| location| point)?$/;

const COMPASS = /\b(?:(?:north|south)[- ]?(?:east|west)(?! west)|north|south|east|west)\b/gi;
/** These words have other uses, so they are directions only where a command would stand. */
const OTHER_DIRECTION =
  /(?:^|\bgo |["']|\bis |= ?|\bor )(up|down|left|right|forward|backward|back|upstairs|downstairs|[nsew])(?=["']|$| (?:or|and)\b)/gi;

/** The role of a variable, if its name says that it holds a room. */
export function roomRole(variable: string): RoomRole | undefined {
  const words = plainWords(variable)
    .replaceAll('.', ' ')
    .replace(/ (?:for|of) the player$| variable$/, '')
    .trim();
  if (/^(?:villain|boss)$/.test(words)) return undefined;
  if (!ROOM_WORD.test(words) || /\b(?:items?|in|has|all|of)\b/.test(words) || wordCount(words) > 4) return undefined;
  if (/\b(?:villain|boss|enemy|monster|final)/.test(words)) return 'villain';
  if (/\b(?:start|first|initial)/.test(words)) return 'start';
  return /\b(?:next|new|target|destination|previous|last)/.test(words) ? 'next' : 'current';
}

/** The name that `value` spells out, or undefined if it is a variable, a calculation or a description. */
export function literalName(value: string): string | undefined {
  const text = value.replace(/[\s.!:;,]{1,9}$/, '').replace(/(?<=\S) ?\([^()]*\)$/, '');
  if (/^(?:the |room |\w+ ?\[)?""\]?(?: room)?$/i.test(unquoted(text))) {
    const name = quotations(text)[0]?.replace(/[.,]$/, '');
    return name && !/^(?:none|null|nothing|item[ _]?name|item|room[ _]?name)$/i.test(name) ? name : undefined;
  }
  const name = text.replace(/"$/, '').replace(/^the /i, '');
  const isPlain = /^[\p{L}\p{N}][\p{L}\p{N} '’_&.-]*$/u.test(name) && !/\w\.\w/.test(name);
  return isPlain && wordCount(name) <= LONGEST_NAME && !STAND_IN.test(plainWords(name)) ? name : undefined;
}

/** "villain room" and "starting room" say what a room is for. They are names only if the map has a room so called. */
export function isRoleName(name: string): boolean {
  return ROLE_NAME.test(plainWords(name));
}

/** Setting the room to "Exit" is a common way to stop a game's loop. */
export function isSentinel(name: string | undefined): boolean {
  return /^(?:exit|quit)$/i.test(name ?? '');
}

/** A direction in lower case and in full. */
export function directionNamed(word: string): string {
  return standardDirection(word) ?? word.toLowerCase();
}

/** The compass points that the text spells out, as written. */
export function compassPoints(text: string): string[] {
  // In "north south east west", "south east" is two directions.
  const isList = ['north', 'south', 'east', 'west'].every((point) => text.toLowerCase().includes(point));
  return text.replaceAll('_', ' ').match(isList ? /\b(?:north|south|east|west)\b/gi : COMPASS) ?? [];
}

/** The directions that a condition spells out, as written. */
export function directionsIn(condition: string): string[] {
  const compass = compassPoints(condition);
  return compass.length > 0 ? compass : [...condition.matchAll(OTHER_DIRECTION)].map(([, word = '']) => word);
}

/** The known items that a text names. `items` holds their names by key. */
export function itemsMentioned(text: string, items: ReadonlyMap<string, string>): string[] {
  const words = plainWords(text).split(/[^\p{L}\p{N}']+/u);
  const phrases = words.flatMap((_, at) => [1, 2, 3, 4].map((length) => words.slice(at, at + length).join('')));
  return [...new Set(phrases.flatMap((phrase) => items.get(nameKey(phrase)) ?? []))];
}
