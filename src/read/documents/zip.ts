/** Opens the zip archive that a .docx or .odt file is, unpacking only the parts that are asked for. */
import { type UnzipFileFilter, type Unzipped, unzipSync } from 'fflate';
import { InputError } from '../../world/source.js';
import { damaged, MAX_UNPACKED_BYTES, pastLimit, unpacksPast } from './limits.js';

/** An archive may claim billions of parts. A document has dozens. */
const MAX_PARTS = 10_000;

/** The names of the parts in the archive. */
export function partNames(archive: Uint8Array): string[] {
  const names: string[] = [];
  unzip(archive, ({ name }) => {
    if (names.push(name) > MAX_PARTS) throw pastLimit('has too many parts');
    return false;
  });
  return names;
}

/** The text of each of the `wanted` parts that the archive has. */
export function readParts(archive: Uint8Array, wanted: readonly string[]): Map<string, string> {
  let unpacked = 0;
  const parts = unzip(archive, ({ name, size, originalSize }) => {
    if (!wanted.includes(name)) return false;
    // A part is unpacked into a buffer of the size that it declares, so understating it gains nothing.
    unpacked += Math.max(size, originalSize);
    if (unpacked > MAX_UNPACKED_BYTES) throw unpacksPast(MAX_UNPACKED_BYTES);
    return true;
  });
  return new Map(Object.entries(parts).map(([name, bytes]) => [name, new TextDecoder().decode(bytes)]));
}

function unzip(archive: Uint8Array, filter: UnzipFileFilter): Unzipped {
  try {
    return unzipSync(archive, { filter });
  } catch (error) {
    throw error instanceof InputError ? error : damaged();
  }
}
