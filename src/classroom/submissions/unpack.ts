/** Reads one student's files into memory, and opens their zips. What cannot be read is kept, with the reason. */
import { decodeText } from '../../read/decode.js';
import { inMegabytes } from '../../read/documents/limits.js';
import { MAP_NAME } from '../../read/source.js';
import { InputError, inputError, type Problem } from '../../world/source.js';
import { BINARY_NAME, type Entry, LIMITS, PICTURE_NAME, pastLimit, withoutClutter, ZIP_NAME } from './files.js';
import { ONLINE_TEXT } from './layouts.js';
import { onlineText } from './online-text.js';
import { inMemory, listZip } from './zip.js';

/** One of a student's files, as plain data: its content, or else why there is none. */
export type StudentFile = { readonly name: string } & (
  | { readonly content: Uint8Array; readonly problem?: undefined }
  | { readonly content?: undefined; readonly problem: Problem }
);

const OTHER_ARCHIVE_NAME = /\.(?:7z|rar|tar|t?gz|bz2|xz)$/i;
const NOTEBOOK_NAME = /\.ipynb$/i;
const LEAVE_OUT = 'hand in only the game’s own files';

/** Throws an `InputError` if the submission as a whole is past a limit. */
export async function unpack(entries: readonly Entry[]): Promise<StudentFile[]> {
  const files: StudentFile[] = [];
  let [count, bytes] = [0, 0];
  const add = async (own: readonly Entry[], folder: string, depth: number): Promise<void> => {
    count += own.length;
    if (count > LIMITS.files) throw pastLimit(`${LIMITS.files} files for one student`, LEAVE_OUT);
    for (const entry of own) {
      const name = folder + entry.path;
      const refusal = refusalOf(entry, depth);
      bytes += refusal ? 0 : entry.size;
      if (bytes > LIMITS.studentBytes)
        throw pastLimit(`${inMegabytes(LIMITS.studentBytes)} for one student`, LEAVE_OUT);
      const read = refusal ?? (await contentOf(entry));
      if (read instanceof InputError) files.push({ name, problem: read.problems[0] as Problem });
      else if (Array.isArray(read)) await add(read, `${name}/`, depth + 1);
      else files.push({ name: name === `${ONLINE_TEXT}.html` ? ONLINE_TEXT : name, content: read });
    }
  };
  await add(entries, '', 0);
  return files;
}

/** Why a file is not even opened. */
function refusalOf({ path, size }: Entry, depth: number): InputError | undefined {
  if (PICTURE_NAME.test(path) && !MAP_NAME.test(path)) {
    return inputError(
      'this is a picture',
      'a flowchart or a scan cannot be read: hand in the code or the steps as text',
    );
  }
  if (BINARY_NAME.test(path)) return inputError('this is sound, film, a font or compiled code', 'hand in the source');
  if (NOTEBOOK_NAME.test(path))
    return inputError('this is a Jupyter notebook', 'export it as a .py file, and hand that in');
  if (OTHER_ARCHIVE_NAME.test(path)) return inputError('only a .zip archive can be opened', 'hand in a .zip');
  if (ZIP_NAME.test(path)) {
    return depth < LIMITS.nesting ? undefined : pastLimit(`${LIMITS.nesting} zips inside one another`, 'zip it once');
  }
  return size > LIMITS.fileBytes ? pastLimit(`${inMegabytes(LIMITS.fileBytes)} for a file`, LEAVE_OUT) : undefined;
}

/** A file's bytes, or the files of a zip. */
async function contentOf({ path, read }: Entry): Promise<Uint8Array | Entry[] | InputError> {
  try {
    const bytes = await read();
    if (path === `${ONLINE_TEXT}.html`) return new TextEncoder().encode(onlineText(decodeText(bytes)));
    if (!ZIP_NAME.test(path)) return bytes;
    const inside = withoutClutter(await listZip(inMemory(bytes)));
    return inside.length > 0 ? inside : inputError('the zip is empty', 'zip the game’s files again');
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
