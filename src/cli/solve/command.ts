/** The arguments and help of `roomwright solve`. */
import type { Command } from 'commander';
import { addCorrectionOptions, winLineOption } from '../corrections.js';
import { timeLimitOption } from '../time-limit.js';
import type { SolveCommandOptions } from './run.js';

const HELP = `
In a game with several starts, --start chooses one; the default is the first.
A Python game is solved on its map. With --typed, or with no map, the program itself is.
Exit status: 1 if the game cannot be won, 3 if the search could not tell.

Examples:
  roomwright solve timeline
  roomwright solve dragon --start 9 | roomwright play dragon --start 9
  roomwright solve game.py --typed | python3 game.py`;

/** Adds the command to the program. */
export function defineSolve(program: Command): void {
  const command = program
    .command('solve')
    .description('print the commands that win a game, one to a line')
    .argument('<game>', 'a game, a draft, a maze or a bundled name; - reads standard input')
    .option('--typed', 'for Python: print the lines to give the program itself')
    .addOption(winLineOption().implies({ typed: true }))
    .addOption(timeLimitOption());
  addCorrectionOptions(command)
    .addHelpText('after', HELP)
    .action(async (game: string, options: SolveCommandOptions) => {
      const { runSolve } = await import('./run.js');
      await runSolve(game, options);
    });
}
