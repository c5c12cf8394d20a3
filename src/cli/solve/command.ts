/** The arguments and help of `roomwright solve`. */
import type { Command } from 'commander';
import { addCorrectionOptions } from '../corrections.js';
import { timeLimitOption } from '../time-limit.js';
import type { SolveCommandOptions } from './run.js';

const HELP = `
In a game with several starts, --start chooses one; the default is the first.
Exit status: 1 if the game cannot be won, 3 if the search ran out of time or memory.

Examples:
  roomwright solve timeline
  roomwright solve dragon --start 9 | roomwright play dragon --start 9`;

/** Adds the command to the program. */
export function defineSolve(program: Command): void {
  const command = program
    .command('solve')
    .description('print the commands that win a game, one to a line')
    .argument('<game>', 'a game, a draft, a maze or a bundled name; - reads standard input')
    .addOption(timeLimitOption());
  addCorrectionOptions(command)
    .addHelpText('after', HELP)
    .action(async (game: string, options: SolveCommandOptions) => {
      const { runSolve } = await import('./run.js');
      await runSolve(game, options);
    });
}
