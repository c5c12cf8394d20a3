/** The arguments and help of `roomwright pseudocode`. */
import type { Command } from 'commander';
import { addCorrectionOptions } from '../corrections.js';
import type { PseudocodeCommandOptions } from './run.js';

const HELP = `
Examples:
  roomwright pseudocode timeline
  roomwright pseudocode design.docx --mended -o mended.txt`;

/** Adds the command to the program. */
export function definePseudocode(program: Command): void {
  const command = program
    .command('pseudocode')
    .description('print a game’s rooms and logic as pseudocode')
    .argument('<game>', 'a game file, a draft that has a map, or a bundled name')
    .option('--mended', 'for a draft: print it as it should be, with each change marked')
    .option('-o, --output <file>', 'write to a file')
    .option('--force', 'replace the file if it exists');
  addCorrectionOptions(command)
    .addHelpText('after', HELP)
    .action(async (game: string, options: PseudocodeCommandOptions) => {
      const { runPseudocode } = await import('./run.js');
      await runPseudocode(game, options);
    });
}
