/** Runs `roomwright pseudocode`. */
import { writePseudocode } from '../../draw/pseudocode.js';
import type { Corrections } from '../../world/draft.js';
import { loadWorld, printNotes } from '../load.js';
import { type OutputOptions, writeOutput } from '../output.js';

/** The command's flags. */
export interface PseudocodeCommandOptions extends OutputOptions, Corrections {
  readonly mended?: boolean;
}

/** Prints a path, a bundled name or `-` as pseudocode. */
export async function runPseudocode(argument: string, options: PseudocodeCommandOptions): Promise<void> {
  if (options.mended) {
    const { mendedPseudocode } = await import('./mended.js');
    return writeOutput(await mendedPseudocode(argument, options), options);
  }
  const loaded = await loadWorld(argument, options);
  printNotes(loaded);
  await writeOutput(writePseudocode(loaded.world), options);
}
