/** Turns text back into bytes in the way that its file was saved. */
import { decodeWithEncoding, type Encoding } from '../../read/decode.js';

const BYTE_ORDER_MARKS: Record<Encoding, readonly number[]> = {
  'utf-8': [0xef, 0xbb, 0xbf],
  'utf-16le': [0xff, 0xfe],
  'utf-16be': [0xfe, 0xff],
  // A file that was UTF-8 until an older editor added to it still opens with that mark.
  'windows-1252': [0xef, 0xbb, 0xbf],
};

/** `text` with the encoding and byte-order mark of `original`. Any letter beyond ASCII must be in the original too. */
export function encodeLike(text: string, original: Uint8Array): Uint8Array {
  const { text: decoded, encoding } = decodeWithEncoding(original);
  const mark = BYTE_ORDER_MARKS[encoding];
  const opening = original.subarray(0, mark.every((byte, at) => original[at] === byte) ? mark.length : 0);
  if (encoding === 'windows-1252') {
    const bytes = new Map([...decoded].map((letter, at) => [letter, original[opening.length + at] as number]));
    return Buffer.concat([opening, Buffer.from([...text].map((letter) => bytes.get(letter) ?? letter.charCodeAt(0)))]);
  }
  const body = Buffer.from(text, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return Buffer.concat([opening, encoding === 'utf-16be' ? body.swap16() : body]);
}
