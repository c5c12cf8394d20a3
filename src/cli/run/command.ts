/** The arguments and help of `roomwright run`. */
import type { Command } from 'commander';
import { winLineOption } from '../corrections.js';
import { parseSeed } from '../options.js';
import type { RunOptions } from './run.js';

const HELP = `
The program runs inside Roomwright, where it can reach no file, network or other program.
Type :undo, :hint or :quit at any prompt. Every other line goes to the program.
Exit status: 1 if the program crashes, 3 if it needs something that Roomwright cannot run.

Examples:
  roomwright run game.py
  roomwright solve game.py --typed | roomwright run game.py`;

/** Adds the command to the program. */
export function defineRun(program: Command): void {
  program
    .command('run')
    .description('play a Python game itself, with its own messages')
    .argument('<program>', 'a Python file')
    .option('--seed <number>', 'fix the rolls of "random" (default: a new seed each time)', parseSeed)
    .addOption(winLineOption())
    .addHelpText('after', HELP)
    .action(async (file: string, options: RunOptions) => {
      const { runRun } = await import('./run.js');
      await runRun(file, options);
    });
}
