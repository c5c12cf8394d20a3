/** Runs `roomwright init`. */

import { lstatSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { printable } from '../../world/text.js';
import { packagePath } from '../bundled.js';
import { type OutputOptions, refuseExisting, writeAtomically } from '../output.js';

/**
 * A copy beside the game works wherever the folder goes. It is hidden, so that a check of the folder
 * passes it over.
 */
const SCHEMA_COPY = '.roomwright-schema.json';

/**
 * Writes the starter game, linked to the schema. A name with no extension gets `.yaml`, and `sub/`
 * gets `game.yaml`.
 */
export async function runInit(name: string, { force }: OutputOptions): Promise<void> {
  const starter = readFileSync(packagePath('examples', 'starter.yaml'), 'utf8');
  if (name === '-') {
    process.stdout.write(starter.replace(/^.*\$schema=.*\n#\n/, '').replaceAll('FILE', 'game.yaml'));
    return;
  }
  const file = fileFor(name);
  refuseExisting(file, force);
  const game = starter
    .replace(/(?<=\$schema=).*/, `./${SCHEMA_COPY}`)
    .replaceAll('FILE', () => asTyped(basename(file)));
  await writeAtomically(file, game);
  const schema = readFileSync(packagePath('dist', 'game.schema.json'));
  // A device, such as /dev/stdout, has no folder to speak of.
  if (lstatSync(file).isFile()) await writeAtomically(join(dirname(file), SCHEMA_COPY), schema);
  const typed = asTyped(file);
  process.stdout.write(`Wrote ${typed}. Next:\n  roomwright play ${typed}\n  roomwright check ${typed} --watch\n`);
}

/** Windows takes either slash at the end of a folder's name. */
function fileFor(name: string): string {
  if (!/[/\\]$/.test(name)) return extname(name) !== '' || /^\.\.?$/.test(basename(name)) ? name : `${name}.yaml`;
  const folder = `${name.slice(0, -1)}/`;
  try {
    mkdirSync(folder, { recursive: true });
  } catch {
    // Writing into it will fail too, and say why.
  }
  return join(folder, 'game.yaml');
}

function asTyped(path: string): string {
  return printable(/\s/.test(path) ? `"${path}"` : path).replaceAll('\n', ' ');
}
