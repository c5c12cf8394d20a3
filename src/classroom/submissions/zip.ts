/**
 * Lists a zip from its directory, and unpacks an entry only when it is read, so that a class's download
 * is never in memory whole. fflate inflates, but can list only a zip that is.
 */
import { Inflate } from 'fflate';
import { decodeNarrow } from '../../read/decode.js';
import { InputError, inputError } from '../../world/source.js';
import { withCommas } from '../../world/text.js';
import { type Entry, LIMITS, pastLimit } from './files.js';

/** Bytes of which any stretch can be read. A stretch past the end comes back short. */
export interface Seekable {
  readonly size: number;
  readonly read: (from: number, length: number) => Promise<Uint8Array>;
}

/** The records of the format, as PKWARE's APPNOTE numbers them. */
const SIGNATURES = { local: 0x04034b50, central: 0x02014b50, end: 0x06054b50, locator64: 0x07064b50 };
const SIZES = { local: 30, central: 46, end: 22, locator64: 20, end64: 56, longestComment: 0xffff };
const METHODS = { stored: 0, deflated: 8 };

/** The extra fields of an entry that matter here. */
const FIELDS = { zip64: 0x0001, unicodePath: 0x7075 };

/** The upper half of code page 437, in which Windows writes names. `TextDecoder` does not know it. */
const CP437_HIGH =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0';

/** Stands for a number that is kept in a ZIP64 record. */
const SEE_ZIP64 = 0xffffffff;
const LARGEST_DIRECTORY = 64 * 1024 * 1024;

/** This much inflates to at most 16 MB, so an entry that lies about its size is caught early. */
const CHUNK = 16 * 1024;

/** Bytes that are already in memory. */
export function inMemory(bytes: Uint8Array): Seekable {
  return { size: bytes.length, read: async (from, length) => bytes.subarray(from, from + length) };
}

/** The entries of a zip. Rejects with an `InputError` if it is none, is damaged, is all locked, or is past a limit. */
export async function listZip(zip: Seekable): Promise<Entry[]> {
  try {
    const { count, size, offset } = await findDirectory(zip);
    if (count > LIMITS.entries || size > LARGEST_DIRECTORY) {
      throw pastLimit(`${withCommas(LIMITS.entries)} files in a zip`, 'zip only the work itself');
    }
    const directory = await zip.read(offset, size);
    const entries: Entry[] = [];
    const locks = new Set<boolean>();
    for (let at = 0; entries.length < count; ) {
      const { entry, length, isLocked } = entryAt(zip, directory.subarray(at));
      entries.push(entry);
      if (entry.size > 0) locks.add(isLocked);
      at += length;
    }
    if (locks.has(true) && !locks.has(false)) throw locked();
    return entries;
  } catch (error) {
    throw error instanceof RangeError ? damaged('zip') : error;
  }
}

async function findDirectory(zip: Seekable): Promise<{ count: number; size: number; offset: number }> {
  const length = Math.min(zip.size, SIZES.locator64 + SIZES.end + SIZES.longestComment);
  const tail = viewOf(await zip.read(zip.size - length, length));
  let end = length - SIZES.end;
  while (end >= 0 && tail.getUint32(end, true) !== SIGNATURES.end) end--;
  if (end < 0) {
    const [first, second] = await zip.read(0, 2);
    if (String.fromCharCode(first ?? 0, second ?? 0) === 'PK') throw damaged('zip');
    throw inputError('this is not a zip', 'give a .zip file, or a folder');
  }
  const locator = end - SIZES.locator64;
  if (locator >= 0 && tail.getUint32(locator, true) === SIGNATURES.locator64) {
    const record = viewOf(await zip.read(Math.min(long(tail, locator + 8), zip.size), SIZES.end64));
    return { count: long(record, 32), size: long(record, 40), offset: Math.min(long(record, 48), zip.size) };
  }
  const [size, offset] = [tail.getUint32(end + 12, true), tail.getUint32(end + 16, true)];
  return { count: tail.getUint16(end + 10, true), size, offset };
}

function entryAt(zip: Seekable, bytes: Uint8Array): { entry: Entry; length: number; isLocked: boolean } {
  const record = viewOf(bytes);
  if (record.getUint32(0, true) !== SIGNATURES.central) throw damaged('zip');
  const short = (at: number): number => record.getUint16(at, true);
  const [flags, method, checksum] = [short(8), short(10), record.getUint32(16, true)];
  const extras = SIZES.central + short(28);
  const extrasEnd = extras + short(30);
  const fieldAt = (id: number): number => {
    let at = extras;
    while (at + 4 <= extrasEnd && short(at) !== id) at += 4 + short(at + 2);
    return at;
  };
  let wide = fieldAt(FIELDS.zip64);
  const [size = 0, packedSize = 0, offset = 0] = [24, 20, 42].map((at) => {
    if (record.getUint32(at, true) !== SEE_ZIP64) return record.getUint32(at, true);
    wide += 8;
    return long(record, wide - 4);
  });

  const isLocked = (flags & 1) === 1;
  const read = async (): Promise<Uint8Array> => {
    if (isLocked) throw locked();
    if (method !== METHODS.stored && method !== METHODS.deflated) {
      throw inputError('the zip is compressed in an unusual way', 'zip it again, with the usual settings');
    }
    if (offset + packedSize > zip.size || packedSize > 2 * size + CHUNK) throw damaged('file');
    const header = viewOf(await zip.read(offset, SIZES.local));
    if (header.byteLength < SIZES.local || header.getUint32(0, true) !== SIGNATURES.local) throw damaged('file');
    const start = offset + SIZES.local + header.getUint16(26, true) + header.getUint16(28, true);
    const packed = await zip.read(start, packedSize);
    const content = method === METHODS.stored ? packed.slice() : inflated(packed, size);
    if (content.length !== size || crc32(content) !== checksum) throw damaged('file');
    return content;
  };
  // After its id and length, that field has a version and a checksum.
  const unicode = fieldAt(FIELDS.unicodePath);
  const name = nameFrom(
    unicode + 9 < extrasEnd
      ? bytes.subarray(unicode + 9, unicode + 4 + short(unicode + 2))
      : bytes.subarray(SIZES.central, extras),
  );
  // Windows has written `\`, and a path that starts with `./` or `../` names nothing outside the zip here.
  const path = name.replaceAll('\\', '/').replace(/(?<=^|\/)\.{0,2}\//g, '');
  return { entry: { path, size, read }, length: extrasEnd + short(32), isLocked };
}

/** macOS writes UTF-8 without setting the flag that says so. */
function nameFrom(bytes: Uint8Array): string {
  const { text, encoding } = decodeNarrow(bytes);
  if (encoding === 'utf-8') return text.normalize();
  return Array.from(bytes, (byte) => CP437_HIGH[byte - 0x80] ?? String.fromCharCode(byte)).join('');
}

function inflated(packed: Uint8Array, size: number): Uint8Array {
  const content = new Uint8Array(size);
  let filled = 0;
  const inflater = new Inflate((chunk) => {
    content.set(chunk, filled);
    filled += chunk.length;
  });
  try {
    for (let at = 0; at < packed.length; at += CHUNK) {
      inflater.push(packed.subarray(at, at + CHUNK), at + CHUNK >= packed.length);
    }
  } catch (error) {
    throw error instanceof InputError ? error : damaged('file');
  }
  return content;
}

let crcTable: Uint32Array | undefined;

/** A damaged program would otherwise be checked, and its author told of mistakes that are not theirs. */
function crc32(bytes: Uint8Array): number {
  crcTable ??= Uint32Array.from({ length: 256 }, (_, byte) => {
    let value = byte;
    for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
    return value;
  });
  let crc = ~0;
  for (let at = 0; at < bytes.length; at++)
    crc = (crcTable[(crc ^ (bytes[at] as number)) & 0xff] as number) ^ (crc >>> 8);
  return ~crc >>> 0;
}

function viewOf({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

function long(view: DataView, at: number): number {
  return Number(view.getBigUint64(at, true));
}

function locked(): InputError {
  return inputError('the zip is protected by a password', 'zip it again, with no password');
}

function damaged(what: 'zip' | 'file'): InputError {
  return inputError(
    what === 'zip' ? 'the zip is damaged' : 'this is damaged inside the zip',
    'download or zip it again',
  );
}
