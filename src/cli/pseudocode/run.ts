/** Runs `roomwright pseudocode`. */
import { writePseudocode } from '../../draw/pseudocode.js';
import type { Corrections } from '../../world/draft.js';
import { loadMapped, printNotes, refuseOverwritingInput, toWorld } from '../load.js';
import { type OutputOptions, writeOutput } from '../output.js';

/** The command's flags. */
export interface PseudocodeCommandOptions extends OutputOptions, Corrections {
  readonly mended?: boolean;
}

/** Prints a path, a bundled name or `-` as pseudocode. */
export async function runPseudocode(argument: string, options: PseudocodeCommandOptions): Promise<void> {
  const loaded = await loadMapped(argument, options);
  refuseOverwritingInput(loaded, options.output);
  if (options.mended) {
    const { mendedPseudocode } = await import('./mended.js');
    return writeOutput(await mendedPseudocode(loaded, options), options);
  }
  const game = await toWorld(loaded, options);
  printNotes(game);
  await writeOutput(writePseudocode(game.world), options);
}
