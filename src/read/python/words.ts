/** What the words of a game mean: which are directions, which stand for no item, and what a name suggests. */
import { standardDirection } from '../../world/directions.js';
import { nearest } from '../../world/nearest.js';
import { capitalised } from '../../world/text.js';

const COMPASS = ['north', 'south', 'east', 'west'];
const OTHER_DIRECTIONS = /^(left|right|forwards?|back|backwards?|straight|upstairs|downstairs)$/;
const GO = /^(go|move|walk|head|travel|run)[ _]+/;
const PLACEHOLDER = /^(none|nothing( .*)?|no[ _]?items?\b.*|empty|n\/?a|null|nil|nada|no|\W*)$/i;
const MOST_REMEMBERED = 2000;
/** The same few lines are typed in every state. */
const typedDirections = new Map<string, string | undefined>();

/** The direction that a text names, as in "North", "n" or "go north", in the form that a draft's exits use. */
export function directionIn(text: unknown): string | undefined {
  if (typeof text !== 'string' || text.length > 30) return undefined;
  const word = text.trim().toLowerCase().replace(GO, '');
  return OTHER_DIRECTIONS.test(word) ? word : standardDirection(word.replace(/_to$|^to_/, ''));
}

/** The direction in a command, such as "go north" or "take the north door". */
export function directionTyped(line: string): string | undefined {
  if (!typedDirections.has(line)) {
    if (typedDirections.size > MOST_REMEMBERED) typedDirections.clear();
    const words = line.split(' ');
    typedDirections.set(
      line,
      [line, words.at(-1), ...words.filter((word) => word.length > 2)].map(directionIn).find(Boolean),
    );
  }
  return typedDirections.get(line);
}

/** A direction written in the style of another key: "south" like "go North" is "go South". */
export function keyLike(direction: string, model = 'North'): string {
  const [, verb = '', word = model] = /^(.*[ _])?([^ _]+)$/.exec(model.trim()) ?? [];
  const written =
    word.length <= 2 && word.toLowerCase() !== 'up'
      ? direction.replace(/(north|south|east|west|up|down)/g, (whole) => whole.charAt(0))
      : direction;
  if (word === word.toLowerCase()) return verb + written;
  return verb + (word === word.toUpperCase() ? written.toUpperCase() : capitalised(written));
}

/** The compass point that a key such as "East:", "north " or "Nroth" is a slip for. */
export function misspeltDirection(key: string): string | undefined {
  if (directionIn(key)) return key === key.trim() ? undefined : directionIn(key);
  const letters = key.replace(/[^\p{L}]/gu, '');
  return letters.length >= 3 ? (directionIn(letters) ?? nearest(letters, COMPASS)) : undefined;
}

/** Whether a text stands where a room has no item. */
export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text.trim());
}

/** Whether the name of a key or a variable suggests items. It only ever orders guesses. */
export function suggestsItems(name: string): boolean {
  return /item|object|thing|loot|treasure|content|equip|weapon|tool|collect|supply|supplies/i.test(name);
}

/** Whether a name suggests the villain. It only ever leads to a guess. */
export function suggestsVillain(name: string): boolean {
  return /vill?[ai]{1,2}n|boss|monster|enemy/i.test(name);
}

/** Whether a name suggests that it holds a room. It only ever leads to a guess. */
export function suggestsPlace(name: string): boolean {
  return /room|loc|place|pos|scene|area|current|here/i.test(name);
}

/** Whether a "room" of this name only marks that the player has quit. */
export function meansQuitting(name: string): boolean {
  return /^(exit|quit|end|stop|done|game ?over)( ?(room|game))?$/i.test(name.trim());
}
