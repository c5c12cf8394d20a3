/** Reads the pictures of a game into addresses that hold the whole file, so that a page need not ask for one. */
import { strFromU8 } from 'fflate';
import type { Image } from '../world/presentation.js';
import { InputError, inputError, type Problem } from '../world/source.js';
import type { World } from '../world/world.js';
import { decodeNarrow } from './decode.js';
import { type ReadFile, readNamed } from './yaml/files.js';
import { LIMITS } from './yaml/limits.js';

/** A `data:` address for each picture, by its path. */
export type Pictures = Readonly<Record<string, string>>;

/** How each kind of file opens. Its name may be wrong. */
const KINDS: readonly [type: string, opening: RegExp][] = [
  ['png', /^\x89PNG/],
  ['jpeg', /^\xff\xd8\xff/],
  ['gif', /^GIF8[79]a/],
  ['webp', /^RIFF.{4}WEBP/s],
];

/** The images of a game, with only the first use of each file. */
export function imagesOf({ rooms, things }: World): Image[] {
  const paths = new Set<string>();
  return [...rooms, ...things].flatMap(({ image }) =>
    image && !paths.has(image.path) && paths.add(image.path) ? image : [],
  );
}

/** Every picture of a game. Throws an `InputError` that lists those that cannot be used. */
export function readPictures(world: World, readFile: ReadFile | undefined): Pictures {
  const { pictures, unreadable } = tryPictures(world, readFile);
  if (Object.keys(unreadable).length > 0) throw new InputError(Object.values(unreadable));
  return pictures;
}

/** The pictures that can be used, and what is wrong with each of the others, by path. */
export function tryPictures(
  world: World,
  readFile: ReadFile | undefined,
): { pictures: Pictures; unreadable: Record<string, Problem> } {
  const pictures: Record<string, string> = {};
  const problems: Problem[] = [];
  const unreadable: Record<string, Problem> = {};
  let total = 0;
  const addressOf = (content: string | Uint8Array): string => {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    refusePast(LIMITS.pictureBytes, bytes.length, 'it is');
    total += bytes.length;
    refusePast(LIMITS.allPictureBytes, total, 'with it, the pictures are');
    const letters = strFromU8(bytes, true);
    const type = KINDS.find(([, opening]) => opening.test(letters))?.[0] ?? svgType(bytes);
    return `data:image/${type};base64,${btoa(letters)}`;
  };
  for (const { path, at } of imagesOf(world)) {
    if (total > LIMITS.allPictureBytes || problems.length >= LIMITS.problems) break;
    const address = readNamed({ text: path, at }, readFile, problems, addressOf);
    if (address) pictures[path] = address;
    else unreadable[path] = problems.at(-1) as Problem;
  }
  return { pictures, unreadable };
}

function refusePast(limit: number, bytes: number, subject: string): void {
  if (bytes <= limit) return;
  const remedy = 'scale it down, or save it as WebP or JPEG; 1,280 pixels across are enough';
  throw inputError(`${subject} larger than the limit of ${limit / 2 ** 20} MB`, remedy);
}

/** An SVG may hold scripts and addresses. A page shows it only in an `<img>`, where a browser runs and fetches none. */
function svgType(bytes: Uint8Array): string {
  const { text } = decodeNarrow(bytes);
  if (!/^\s*</.test(text) || !/<svg[\s>]/.test(text) || /^\s*<(?:!doctype )?html/i.test(text))
    throw inputError('it is not a picture', 'save it as SVG, PNG, JPEG, GIF or WebP');
  if (text.includes('http://www.w3.org/2000/svg')) return 'svg+xml';
  throw inputError('a browser would show nothing for it', 'add xmlns="http://www.w3.org/2000/svg" to its <svg> tag');
}
