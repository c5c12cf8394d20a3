/** Small helpers for putting an author's words into sentences and markup without changing what they are. */

/**
 * Control characters, and the marks that reorder text or break its lines. A terminal would obey these
 * instead of showing them.
 */
const UNPRINTABLE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: finding control characters is the point
  /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufffe\uffff]/g;

/** Editors for Arabic and Hebrew put these into ordinary text, unseen. */
const DIRECTION_HINTS = '\u061c\u200e\u200f';

/**
 * Replaces what a terminal would obey with U+FFFD, or a hint of direction with an unseen joiner. Tabs
 * and line feeds stay.
 */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => (DIRECTION_HINTS.includes(character) ? '\u2060' : '\ufffd'));
}

/**
 * Writes what `printable` would replace as `\uXXXX`, so that JSON, or YAML in double quotes, is safe
 * to show and means the same.
 */
export function escapeUnprintable(code: string): string {
  return code.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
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

/** The text in lower case, without accents or apostrophes, as an id would spell it. */
export function unaccented(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\p{M}'’]/gu, '')
    .toLowerCase();
}

/** The text with each run of spaces and line breaks as one space, and none at either end. */
export function onOneLine(text: string): string {
  return text.trim().replace(/\s+/g, ' ');
}
