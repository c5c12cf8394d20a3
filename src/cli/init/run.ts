/** Runs `roomwright init`. */

import { lstatSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { GAME_NAME } from '../../read/source.js';
import { inputError, pathBeside } from '../../world/source.js';
import { countOf, listOf, printable } from '../../world/text.js';
import { bundledGames, packagePath } from '../bundled.js';
import { ifReadable } from '../failure.js';
import { namedBy } from '../game-folder.js';
import { type OutputOptions, refuseExisting, writeAllAtomically, writeAtomically } from '../output.js';

/**
 * A copy beside the game works wherever the folder goes. It is hidden, so that a check of the folder
 * passes it over.
 */
const SCHEMA_COPY = '.roomwright-schema.json';

/**
 * Writes the starter game, linked to the schema. A name with no extension gets `.yaml`, and `sub/`
 * gets `game.yaml`.
 */
export async function runInit(
  name: string,
  { force, from }: OutputOptions & { readonly from?: string },
): Promise<void> {
  if (from !== undefined) return copyBundled(from, name, force);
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
  sayWhatIsNext(file);
}

/** The other files of the game go beside the copy of its main one. None is written if any is in the way. */
async function copyBundled(game: string, name: string, force: boolean | undefined): Promise<void> {
  const adventures = new Map([...bundledGames()].filter(([, path]) => GAME_NAME.test(path)));
  const main = adventures.get(game);
  if (!main) throw inputError(`"${game}" is not a bundled adventure`, `use ${listOf([...adventures.keys()], 'or')}`);
  const others = await namedBy(main);
  if (name === '-' && others.length > 0)
    throw inputError(`${game} has several files`, `name a folder, such as ${game}/`);
  if (name === '-') return void process.stdout.write(readFileSync(main));
  const file = fileFor(name);
  const files = new Map(
    [undefined, ...others].map((path) => [pathBeside(file, path), readFileSync(pathBeside(main, path))]),
  );
  for (const path of files.keys()) refuseExisting(path, force);
  for (const path of others) ifReadable(() => mkdirSync(dirname(pathBeside(file, path)), { recursive: true }));
  await writeAllAtomically(files);
  sayWhatIsNext(file, others.length > 0 ? ` and ${countOf(others.length, 'file')} that it names` : '');
}

function sayWhatIsNext(file: string, others = ''): void {
  const typed = asTyped(file);
  process.stdout.write(
    `Wrote ${typed}${others}. Next:\n  roomwright play ${typed}\n  roomwright check ${typed} --watch\n`,
  );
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
