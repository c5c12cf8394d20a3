/** Runs `roomwright convert`: writes a draft or a maze as a game file. */

import type { Corrections } from '../../world/draft.js';
import { countOf, printable } from '../../world/text.js';
import { writeGame } from '../../write/write-game.js';
import { fileError } from '../failure.js';
import { loadMapped, printNotes, refuseCorrections, refuseOverwritingInput, toWorld } from '../load.js';
import { type OutputOptions, refuseExisting, writeOutput } from '../output.js';

/** Converts `file`: a path, a bundled name or `-`. */
export async function runConvert(file: string, options: Corrections & OutputOptions): Promise<void> {
  const output = options.output === '-' ? undefined : options.output;
  const loaded = await loadMapped(file, options);
  if (loaded.kind === 'game') {
    throw fileError(loaded.name, 'this is a game file already', 'play it or check it as it is');
  }
  refuseCorrections(loaded, options, ['start']);
  refuseOverwritingInput(loaded, output);
  if (output !== undefined) refuseExisting(output, options.force);
  const { world, notes } = await toWorld(loaded, options);
  await writeOutput(writeGame(world, notes), options);
  printNotes({ notes });
  if (output === undefined) return;
  const items = world.things.filter((thing) => thing.kind === 'item');
  const size = `${countOf(world.rooms.length, 'room')} and ${countOf(items.length, 'item')}`;
  process.stdout.write(printable(`Wrote ${output}, with ${size}. You can now play it or check it.\n`));
}
