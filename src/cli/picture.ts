/** What `map` and `flowchart` share: choosing the format of a picture, and writing it. */
import { extname } from 'node:path';
import type { MapFormat } from '../draw/map.js';
import { inputError } from '../world/source.js';
import { listOf } from '../world/text.js';
import { type OutputOptions, writeOutput } from './output.js';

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
