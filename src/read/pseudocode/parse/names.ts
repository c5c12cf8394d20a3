/** Picks the names of rooms, items and directions out of a statement, and tells them from stand-ins like "next room". */
import { standardDirection } from '../../../world/directions.js';
import { anyOf, nameKey, plainWords, quotations, unquoted, wordCount } from './words.js';

/** What a variable that holds a room is for. */
export type RoomRole = 'current' | 'next' | 'start' | 'villain';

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
