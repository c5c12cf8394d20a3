/** What the words of a game mean: which are directions, which stand for no item, and which announce a win. */
import { standardDirection } from '../../world/directions.js';
import { nearest } from '../../world/nearest.js';
import { capitalised } from '../../world/text.js';

const COMPASS = ['north', 'south', 'east', 'west'];
const OTHER_DIRECTIONS = /^(left|right|forwards?|back|backwards?|straight|upstairs|downstairs)$/;
const GO = /^(go|move|walk|head|travel|run)[ _]+/;
const PLACEHOLDER = /^(none|nothing( .*)?|no[ _]?items?\b.*|empty|n\/?a|null|nil|nada|no|\W*)$/i;
const WINNING =
  /congrat|\byou(?:'ve|’ve| have)? (?:win|won)\b|victor|\bwinner\b|triumph|well done|(?:good|great|nice) (?:job|work)|\byou did it|\byou(?:'ve|’ve| have)? (?:successfully )?(?:defeat|beat|slain|slay|escape|save|conquer|vanquish|survive|made it)|mission (?:complete|accomplished)|\bsuccess/gi;
const LOSING =
  /\byou(?:'ve|’ve| have)? (?:lose|lost|loose|died?|fail)|game over|try again|better luck|\byou(?:'re|’re| are| were| have been) (?:dead|defeated|killed|caught)|defeated by|\bwithout\b|\b(?:did|do)(?: not|n't|n’t) (?:have|collect|get|find|gather)|not enough|\bloser\b|nom nom/gi;

/** The direction that a text names, as in "North", "n" or "go north", in the form that a draft's exits use. */
export function directionIn(text: unknown): string | undefined {
  if (typeof text !== 'string' || text.length > 30) return undefined;
  const word = text.trim().toLowerCase().replace(GO, '');
  return OTHER_DIRECTIONS.test(word) ? word : standardDirection(word.replace(/_to$|^to_/, ''));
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
  return /room|location/i.test(name);
}

/** Whether a name suggests the room in which the game ends. It only ever leads to a guess. */
export function suggestsLastRoom(name: string): boolean {
  return /final|goal|(?:^|_)(?:end|win|last)/i.test(name);
}

/** Whether a "room" of this name only marks that the player has quit. */
export function meansQuitting(name: string): boolean {
  return /^(exit|quit|end|stop|done|game ?over)( ?(room|game))?$/i.test(name.trim());
}

/** Whether a text tells the player that the game has ended, one way or the other. */
export function saysItIsOver(text: string): boolean {
  return /game over|\byou (win|won|lose|lost|died)\b|congrat|play again|for playing|start (over|again)|restart|from the beginning/i.test(
    text,
  );
}

/** Whether an answer means yes. */
export function agrees(word: string): boolean {
  return /^(y|yes|fight|attack)$/i.test(word);
}

/** Above zero for a text that reads like a win, and below it for one that reads like a loss. */
export function toneOf(whole: string): number {
  const text = whole.replace(/\b(help|let|can|will|until|before|if|and|or) you (win|lose)\b(?!!)/gi, '');
  const plainly = Number(/\byou (win|won)\b|congrat/i.test(text)) - Number(/\byou (lose|lost)\b/i.test(text));
  return (text.match(WINNING)?.length ?? 0) - (text.match(LOSING)?.length ?? 0) + 2 * plainly;
}
