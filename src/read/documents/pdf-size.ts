/**
 * Measures what a PDF unpacks to before the library opens it. A megabyte can unpack to a gigabyte,
 * and the library sets no limit of its own.
 */
import { Unzlib } from 'fflate';
import { inMegabytes, MAX_UNPACKED_BYTES, pastLimit } from './limits.js';

/** A PDF carries its fonts, so it is allowed more than the text of a .docx is. */
const MAX_PDF_UNPACKED_BYTES = 4 * MAX_UNPACKED_BYTES;

/** Small enough that one piece cannot unpack to much more than 4 MB. */
const PIECE_BYTES = 4096;

/** Throws an `InputError` if the PDF's streams unpack past the limit. Pictures are never unpacked, so they do not count. */
export function checkUnpackedSize(bytes: Uint8Array): void {
  const text = new TextDecoder('latin1').decode(bytes);
  const opening = /\bstream\r?\n/g;
  let allowance = MAX_PDF_UNPACKED_BYTES;
  let previousEnd = 0;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const start = opening.lastIndex;
    const closing = text.indexOf('endstream', start);
    const end = closing < 0 ? text.length : closing;
    const before = text.slice(previousEnd, found.index);
    const isPicture = /\/Subtype ?\/Image/.test(before.slice(Math.max(0, before.lastIndexOf(' obj'))));
    if (!isPicture) allowance -= unpackedSize(bytes.subarray(start, end), allowance);
    if (allowance < 0) throw pastLimit(`unpacks to more than ${inMegabytes(MAX_PDF_UNPACKED_BYTES)}`);
    opening.lastIndex = end;
    previousEnd = end;
  }
}

/** Counts until the stream ends or passes `most`. */
function unpackedSize(stream: Uint8Array, most: number): number {
  let size = 0;
  const unpacker = new Unzlib((piece) => {
    size += piece.length;
  });
  try {
    for (let at = 0; at < stream.length && size <= most; at += PIECE_BYTES) {
      unpacker.push(stream.subarray(at, at + PIECE_BYTES));
    }
  } catch {
    // The stream is packed some other way, or not at all. Whether it is damaged is for the library to say.
  }
  return size;
}
