/** Turns a file's bytes into text, however the editor that saved it chose to encode them. */
import { inputError } from '../world/source.js';

/** How much of a file is looked at to tell its encoding. */
const SAMPLE_BYTES = 4096;

/** What Windows-1252 puts at 0x80 to 0x9F. Some versions of Node decode these bytes as Latin-1 instead. */
const WINDOWS_HIGH = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';

/** The encodings that `decodeText` reads. */
export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

/**
 * Reads UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark. Line ends are left as
 * they are. Throws an `InputError` for a file that is not text.
 */
export function decodeText(bytes: Uint8Array): string {
  return decodeWithEncoding(bytes).text;
}

/** Like `decodeText`, and also says which encoding it found. */
export function decodeWithEncoding(bytes: Uint8Array): { text: string; encoding: Encoding } {
  const decoded = decode(bytes);
  if (looksBinary(decoded.text.slice(0, SAMPLE_BYTES))) {
    throw inputError('this is not a text file', 'save it as plain text (UTF-8), and try again');
  }
  return decoded;
}

function decode(bytes: Uint8Array): { text: string; encoding: Encoding } {
  const wide = wideEncoding(bytes.subarray(0, SAMPLE_BYTES));
  return wide ? { text: new TextDecoder(wide).decode(bytes), encoding: wide } : decodeNarrow(bytes);
}

/** Reads bytes as UTF-8 if they are valid in it, and otherwise as Windows-1252. */
export function decodeNarrow(bytes: Uint8Array): { text: string; encoding: Encoding } {
  try {
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(bytes), encoding: 'utf-8' };
  } catch {
    const text = new TextDecoder('windows-1252')
      .decode(bytes)
      .replace(/^ï»¿/, '')
      .replace(/[\u0080-\u009f]/g, (character) => WINDOWS_HIGH.charAt(character.charCodeAt(0) - 0x80));
    return { text, encoding: 'windows-1252' };
  }
}

/** UTF-16 shows itself by a byte-order mark, or by a zero beside most Latin letters. */
export function wideEncoding(sample: Uint8Array): Encoding | undefined {
  if (sample[0] === 0xff && sample[1] === 0xfe) return 'utf-16le';
  if (sample[0] === 0xfe && sample[1] === 0xff) return 'utf-16be';
  const zerosAt = (parity: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.max(even, odd) <= sample.length / 4) return undefined;
  if (odd > even * 8) return 'utf-16le';
  return even > odd * 8 ? 'utf-16be' : undefined;
}

function looksBinary(sample: string): boolean {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: counting control characters is the point
  const controls = sample.match(/[\u0001-\u0008\u000e-\u0019]/g)?.length ?? 0;
  return sample.includes('\0') || controls > Math.max(2, sample.length / 50);
}
