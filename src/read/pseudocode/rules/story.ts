/** What the story says of the start, the villain and the number of items. It fills in what the logic leaves out. */
import type { Reading } from '../../../world/draft.js';
import type { GameMap } from '../map/map.js';
import type { Line } from '../parse/lines.js';
import { NUMBER, numberValue } from '../parse/words.js';

/** Words that start with capitals, such as "Cap Loft" or "Hall of Mirrors". */
const PROPER_NAME = /^\p{Lu}[\p{L}\d']*(?: (?:of (?:the )?)?\p{Lu}[\p{L}\d']*){0,4}/u;
const LONGEST_NAME = 5;

const STARTS_IN =
  /\b(?:(?:starts?|begins?|wakes? up|awakens?|spawns?)(?: \w+){0,2}? (?:in|at|inside)|start(?:ing)? (?:room|location)(?: is|:)) (?:the )?(.+)/i;
const START_MARK = /([\p{L}' ]{2,40}?) ?\(start(?:ing)?(?: room| location)?\b/iu;
const VILLAIN_IN =
  /\b(?:(?:villain|boss)\b.{0,60}?\b(?:in|inside)|(?:villain|boss)(?:'s)? (?:room|location)(?: is|:)|(?:lives|waits|lurks|hides|dwells|resides|sleeps) in) (?:the )?(.+)/i;
const VILLAIN_MARK = /([\p{L}' ]{2,40}?) ?\((?:the )?(?:villain|boss|final room)\b/iu;
const AMOUNT = new RegExp(
  `\\b(?:collect|find|gather|get|retrieve|obtain|need|locate)\\w* (?:all |the |of ){0,3}(${NUMBER})\\b(?! of| rooms)`,
  'i',
);

/** The room in which the story begins. */
export function storyStart(story: readonly Line[], map: GameMap): Reading<string> | undefined {
  return roomIn(story, map, STARTS_IN, START_MARK);
}

/** The room in which the story puts the villain. */
export function storyVillain(story: readonly Line[], map: GameMap): Reading<string> | undefined {
  const found = roomIn(story, map, VILLAIN_IN, VILLAIN_MARK);
  return found && { ...found, sure: false };
}

/** How many items the story asks for. */
export function storyCount(story: readonly Line[]): Reading<number> | undefined {
  for (const { text, at } of story) {
    const amount = AMOUNT.exec(text)?.[1];
    if (amount && numberValue(amount) > 1) return { value: numberValue(amount), at, sure: false };
  }
  return undefined;
}

/** With a map, only one of its rooms will do. Without one, any proper name will. */
function roomIn(story: readonly Line[], map: GameMap, phrase: RegExp, mark: RegExp): Reading<string> | undefined {
  for (const { text, at } of story) {
    const marked = text.includes('(') ? mark.exec(text)?.[1]?.replace(/^.*\b(?:are|is|the|and) /, '') : undefined;
    const place = (marked ?? phrase.exec(text)?.[1])?.trim();
    if (!place) continue;
    const words = place.split(' ', LONGEST_NAME);
    const room = words.map((_, last) => map.placeCalled(words.slice(0, last + 1).join(' '))).findLast(Boolean);
    const value = map.rooms.length > 0 ? room : (marked?.trim() ?? PROPER_NAME.exec(place)?.[0]);
    if (value) return { value, at, sure: room !== undefined };
  }
  return undefined;
}
