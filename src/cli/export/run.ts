/** Runs `roomwright export`: writes a game or a maze as one web page. */
import { parse } from 'node:path';
import { refuseUndefinedRooms } from '../../engine/start.js';
import { broadcastPage, playerPage } from '../../web/page.js';
import type { Corrections } from '../../world/draft.js';
import { printable } from '../../world/text.js';
import { aboutFile } from '../failure.js';
import { type Loaded, load, printNotes, toWorld } from '../load.js';
import { type OutputOptions, refuseExisting, writeOutput } from '../output.js';
import { pageTemplate } from '../pages.js';

/** The flags of `roomwright export`. */
export type ExportOptions = Corrections & OutputOptions;

/** Exports `game`: a path, a bundled name or `-`. */
export async function runExport(game: string, options: ExportOptions): Promise<void> {
  const loaded = await load(game);
  const output = options.output ?? `${loaded.path === '-' ? 'game' : parse(loaded.path).name}.html`;
  if (output !== '-') refuseExisting(output, options.force);
  await writeOutput(await pageOf(loaded, options), { ...options, output });
  if (output !== '-') process.stdout.write(printable(`Wrote ${output}. Open it in a browser, or send it on.\n`));
}

async function pageOf(loaded: Loaded, corrections: Corrections): Promise<string> {
  if (loaded.kind === 'maze') {
    return aboutFile(loaded.name, loaded.text, () => broadcastPage(pageTemplate('broadcast'), loaded.maze));
  }
  const { world, notes } = await toWorld(loaded, corrections);
  aboutFile(loaded.name, loaded.text, () => refuseUndefinedRooms(world));
  printNotes({ notes });
  return playerPage(pageTemplate('player'), world);
}
