/** The arguments and help of `roomwright test`. */
import type { Command } from 'commander';
import type { TestOptions } from './run.js';

const HELP = `
Exit status: 0 if every transcript matches, 1 if one differs, 2 if one cannot be read.

Examples:
  roomwright play game.yaml --record winning.transcript
  roomwright test                       every .transcript under this folder
  roomwright test game.yaml --coverage`;

/** Adds the command to the program. */
export function defineTest(program: Command): void {
  program
    .command('test')
    .description('replay recorded transcripts, and show what has changed')
    .argument('[paths...]', 'transcripts, folders of them, or the game whose transcripts to run')
    .option('--update', 'accept the changes, and rewrite the transcripts')
    .option('--coverage', 'list the rooms, rules and texts that no transcript reaches')
    .addHelpText('after', HELP)
    .action(async (paths: string[], options: TestOptions) => {
      const { runTest } = await import('./run.js');
      await runTest(paths, options);
    });
}
