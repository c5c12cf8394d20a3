/** Small helpers for putting an author's words into sentences and markup without changing what they are. */

/** Control characters, and the marks that reorder text. A terminal would obey these instead of showing them. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding control characters is the point
const UNPRINTABLE = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069\ufffe\uffff]/g;

/** Replaces what a terminal would obey with U+FFFD. Tabs and line feeds stay. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, '\ufffd');
}

/** Makes text safe between tags or inside a quoted attribute, in HTML and in SVG. */
export function escapeMarkup(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Joins words as a sentence would: "a, b and c". */
export function listOf(words: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  if (words.length <= 1) return words.join('');
  return `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`;
}

/** Writes a whole number with commas between the thousands, whatever the machine's locale. */
export function withCommas(value: number | bigint): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 room", "2 rooms". */
export function countOf(count: number | bigint, singular: string, plural = `${singular}s`): string {
  return `${withCommas(count)} ${Number(count) === 1 ? singular : plural}`;
}

/** Raises the first letter. */
export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A name as it reads inside a sentence. "lamp" becomes "the lamp". A name that starts with a
 * capital, such as "Mara", or with its own article stays as it is.
 */
export function theName(name: string): string {
  return /^\p{Ll}/u.test(name) && !/^(the|an?|some|your|my) /.test(name) ? `the ${name}` : name;
}

/** The text with each run of spaces and line breaks as one space, and none at either end. */
export function onOneLine(text: string): string {
  return text.trim().replace(/\s+/g, ' ');
}
