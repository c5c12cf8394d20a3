/** Runs `roomwright init`. */
import { readFileSync } from 'node:fs';
import { basename, dirname, extname, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { printable } from '../../world/text.js';
import { packagePath } from '../bundled.js';
import { writeOutput } from '../output.js';

/** Writes the starter game, linked to the schema. A name with no extension gets `.yaml`. */
export async function runInit(name: string, force = false): Promise<void> {
  const isFolder = name.endsWith(sep) || /^\.\.?$/.test(basename(name));
  const file = name === '-' || extname(name) !== '' || isFolder ? name : `${name}.yaml`;
  const asTyped = printable(/\s/.test(file) ? `"${file}"` : file);
  const game = readFileSync(packagePath('examples', 'starter.yaml'), 'utf8')
    .replace(/(?<=\$schema=).*/, () => schemaLink(file))
    .replaceAll('FILE', () => asTyped.replaceAll('\n', ' '));
  await writeOutput(game, { output: file, force });
  if (file === '-') return;
  process.stdout.write(
    `Wrote ${asTyped}. Next:\n  roomwright play ${asTyped}\n  roomwright check ${asTyped} --watch\n`,
  );
}

/** A relative link still works when a project that holds the package is shared. Any other needs the full address. */
function schemaLink(file: string): string {
  const schema = packagePath('dist', 'game.schema.json');
  const isInProject = !relative('.', schema).startsWith('..');
  return isInProject ? relative(dirname(file), schema).replaceAll(sep, '/') : pathToFileURL(schema).href;
}
