/** How much of a document is read, and the refusals that every kind of document shares. */
import { type InputError, inputError } from '../../world/source.js';
import { withCommas } from '../../world/text.js';

const MEGABYTE = 1024 * 1024;

/** The largest document. Most of a large one is its pictures, which are never unpacked. */
export const MAX_DOCUMENT_BYTES = 20 * MEGABYTE;

/** The most that the parts holding a document's text may unpack to. */
export const MAX_UNPACKED_BYTES = 16 * MEGABYTE;

/** The same for a PDF, which carries its fonts. A stream counts each time that it is used. */
export const MAX_PDF_UNPACKED_BYTES = 4 * MAX_UNPACKED_BYTES;

/** The longest that a PDF may take. Its pages are programs, and a short one can run for years. */
export const MAX_PDF_SECONDS = 10;

/** The most elements and attributes in one part of a document, or control words and braces in Rich Text. */
const MAX_MARKUP = 500_000;

/** The most lines that a document may yield, blank ones included. */
const MAX_LINES = 50_000;

/** The most text that a document may yield. */
export const MAX_CHARACTERS = MEGABYTE;

/** The most pages in a PDF. */
export const MAX_PAGES = 100;

/** The most words in a PDF. Each has a place of its own, which is compared with the borders and shapes of its page. */
export const MAX_PDF_WORDS = 100_000;

/** How deep the markup of a document may nest. A text box in a table in a table is about 25 deep. */
export const MAX_DEPTH = 200;

/** Styles are based on other styles, and a damaged file may base one on itself. */
export const LONGEST_STYLE_CHAIN = 20;

/** What to do about a document that cannot be read as it is. */
export const PASTE_AS_TEXT = 'paste the pseudocode into a .txt file';

/** The refusal of a document that is past a limit. `what` completes "the document…". */
export function pastLimit(what: string): InputError {
  return inputError(`the document ${what}`, `remove all but the design, or ${PASTE_AS_TEXT}`);
}

/** A limit in bytes, as a message words it. */
export function inMegabytes(bytes: number): string {
  return `${bytes / MEGABYTE} MB`;
}

/** The refusal of a document that holds more than `MAX_CHARACTERS`. */
export function tooMuchText(): InputError {
  return pastLimit(`holds more than the limit of ${inMegabytes(MAX_CHARACTERS)} of text`);
}

/** The lines as they are. Throws an `InputError` if they are too many, or hold too much. */
export function withinLimits(lines: string[]): string[] {
  if (lines.length > MAX_LINES) throw pastLimit(`has more than the limit of ${withCommas(MAX_LINES)} lines`);
  if (lines.reduce((sum, line) => sum + line.length + 1, 0) > MAX_CHARACTERS) throw tooMuchText();
  return lines;
}

/** A function to call for each piece of markup. It throws an `InputError` once they are too many. */
export function markupCounter(): () => void {
  let count = 0;
  return () => {
    if (++count > MAX_MARKUP) throw pastLimit(`has more than the limit of ${withCommas(MAX_MARKUP)} pieces of markup`);
  };
}

/** The refusal of a document that unpacks to more than `bytes`. */
export function unpacksPast(bytes: number): InputError {
  return pastLimit(`unpacks to more than ${inMegabytes(bytes)}`);
}

/** The refusal of a PDF that takes longer than `MAX_PDF_SECONDS`. */
export function tooSlow(): InputError {
  return pastLimit(`takes longer to read than the limit of ${MAX_PDF_SECONDS} seconds`);
}

/** The refusal of markup that nests deeper than `MAX_DEPTH`. */
export function tooDeep(): InputError {
  return pastLimit(`nests deeper than the limit of ${MAX_DEPTH} levels`);
}

/** The refusal of a document that is cut short or garbled. */
export function damaged(): InputError {
  return inputError('the document is damaged', `open it and save a new copy, or ${PASTE_AS_TEXT}`);
}

/** The refusal of a document that needs a password. */
export function encrypted(): InputError {
  return inputError('the document is protected by a password', `save a copy with no password, or ${PASTE_AS_TEXT}`);
}
