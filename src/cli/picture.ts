/** Chooses the format of a picture, from `--format` or from the name of the file to write. */
import { extname } from 'node:path';
import type { MapFormat } from '../draw/map.js';
import { inputError } from '../world/source.js';
import { listOf } from '../world/text.js';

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
