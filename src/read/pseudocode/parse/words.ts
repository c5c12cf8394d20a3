/** Small tools for matching a student's wording, which follows no grammar. */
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
