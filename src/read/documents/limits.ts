/** How much of a document is read, and the refusals that every kind of document shares. */
import { type InputError, inputError } from '../../world/source.js';

const MEGABYTE = 1024 * 1024;

/** The largest document. Most of a large one is its pictures, which are never unpacked. */
export const MAX_DOCUMENT_BYTES = 20 * MEGABYTE;

/** The most that the parts holding a document's text may unpack to. */
export const MAX_UNPACKED_BYTES = 16 * MEGABYTE;

/** The most text that a document may yield. */
export const MAX_CHARACTERS = MEGABYTE;

/** The most pages in a PDF. */
export const MAX_PAGES = 100;

/** How deep the markup of a document may nest. A text box in a table in a table is about 25 deep. */
export const MAX_DEPTH = 200;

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
