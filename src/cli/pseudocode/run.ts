/** Runs `roomwright pseudocode`. */
import { writePseudocode } from '../../draw/pseudocode.js';
import type { Corrections } from '../../world/draft.js';
import { loadWorld, printNotes } from '../load.js';
import { type OutputOptions, writeOutput } from '../output.js';

/** The command's flags. */
export interface PseudocodeCommandOptions extends OutputOptions, Corrections {}

/** Prints a game as pseudocode. */
export async function runPseudocode(game: string, options: PseudocodeCommandOptions): Promise<void> {
  const loaded = await loadWorld(game, options);
  printNotes(loaded);
  await writeOutput(writePseudocode(loaded.world), options);
}
