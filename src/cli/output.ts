/** Writes files so that none is ever lost or left half written, and pictures in the format that their names ask for. */
import { existsSync, statSync, writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import type { MapFormat } from '../draw/map.js';
import { inputError } from '../world/source.js';
import { listOf, printable } from '../world/text.js';
import { errorCode, fileError } from './failure.js';

const REMEDIES = new Map([
  ['ENOENT', 'make its folder first'],
  ...['ENOSPC', 'EDQUOT', 'EFBIG'].map(
    (code) => [code, 'free some space, and try again: nothing was changed'] as const,
  ),
]);

/** The flags of a command that can write a file. */
export interface OutputOptions {
  readonly output?: string;
  readonly force?: boolean;
}

/** Writes a line to standard error, so that it stays out of output that is piped on. */
export function printAside(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Throws a `FileError` if `path` is taken and `force` is not set. Call it before slow work. */
export function refuseExisting(path: string, force = false): void {
  if (!existsSync(path)) return;
  const stats = statSync(path);
  if (stats.isDirectory()) {
    throw fileError(path, 'this is a folder, not a file', 'name a file to write');
  }
  if (stats.isFile() && !force) {
    throw fileError(path, 'this file already exists', 'choose another name, or add --force to replace it');
  }
}

/** Replaces a file in one step, keeping its permissions and following a link to it. */
export async function writeAtomically(path: string, content: string | Uint8Array): Promise<void> {
  await writeAllAtomically(new Map([[path, content]]));
}

/** The same for several files, by path. If one cannot be written, none is replaced. */
export async function writeAllAtomically(files: ReadonlyMap<string, string | Uint8Array>): Promise<void> {
  const { replaceFiles } = await import('./replace-file.js');
  try {
    // Renaming onto a device or a pipe would replace it.
    const devices = new Map([...files].filter(([path]) => existsSync(path) && !statSync(path).isFile()));
    replaceFiles(new Map([...files].filter(([path]) => !devices.has(path))));
    for (const [path, content] of devices) writeFileSync(path, content);
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined) throw error;
    const remedy = REMEDIES.get(code) ?? 'check the folder’s permissions, and that no other program has the file open';
    throw fileError(listOf([...files.keys()], 'or'), `the file cannot be written (${code})`, remedy);
  }
}

/** Writes to the file named by `-o`, or to standard output when there is none. */
export async function writeOutput(content: string, { output, force }: OutputOptions): Promise<void> {
  if (output === undefined || output === '-') {
    process.stdout.write(content);
    return;
  }
  refuseExisting(output, force);
  await writeAtomically(output, content);
}

const EXTENSIONS = new Map<string, MapFormat>([
  ['.txt', 'text'],
  ['.svg', 'svg'],
  ['.mmd', 'mermaid'],
  ['.mermaid', 'mermaid'],
  ['.dot', 'dot'],
  ['.gv', 'dot'],
]);

/** The format asked for, or else the one that the extension means, or else the first of `formats`. */
export function pictureFormat<Format extends MapFormat>(
  formats: readonly [Format, ...Format[]],
  { format, output }: { readonly format?: Format; readonly output?: string },
): Format {
  const extension = extname(output ?? '').toLowerCase();
  if (format !== undefined || extension === '') return format ?? formats[0];
  const meant = formats.find((each) => each === EXTENSIONS.get(extension));
  if (meant) return meant;
  const known = [...EXTENSIONS].filter(([, each]) => formats.includes(each as Format)).map(([name]) => name);
  throw inputError(
    `this command cannot write a ${extension} file`,
    `end the name in ${listOf(known, 'or')}, or add --format`,
  );
}

/** By default Mermaid refuses a longer diagram, or one with more arrows. */
const MERMAID_LIMITS = { characters: 50_000, arrows: 500 };

/** Writes a picture. If it is Mermaid that most viewers would refuse, says so, with `remedy`. */
export async function writePicture(
  picture: string,
  format: MapFormat,
  options: OutputOptions,
  remedy: string,
): Promise<void> {
  await writeOutput(picture, options);
  if (format !== 'mermaid') return;
  const arrows = picture.match(/^\s*\w+ <?[-=~]/gm)?.length ?? 0;
  if (picture.length > MERMAID_LIMITS.characters || arrows > MERMAID_LIMITS.arrows) {
    process.stderr.write(`note: this is larger than Mermaid draws by default; ${remedy}\n`);
  }
}
