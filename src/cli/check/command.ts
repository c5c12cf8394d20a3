/** The arguments and help of `roomwright check`. */
import { type Command, Option } from 'commander';
import { addCorrectionOptions, winLineOption } from '../corrections.js';
import { timeLimitOption } from '../time-limit.js';
import type { CheckCommandOptions } from './check-file.js';

const HELP = `
Exit status: 2 for bad usage or an unreadable file, 1 for an error (with --strict,
a warning too), 3 for a proof that ran out of time or memory, and otherwise 0.

Examples:
  roomwright check game.yaml                   find the holes in a game
  roomwright check game.yaml --fix --dry-run   see how its map would be mended
  roomwright check homework.py                 play a student’s program in every way
  roomwright check class/ --format csv         a row for each student’s file`;

/** Adds the command to the program. */
export function defineCheck(program: Command): void {
  const command = program
    .command('check')
    .description('prove that a game can be won, and find its holes')
    .argument('<file...>', 'games, drafts, mazes, folders or bundled names; - reads standard input')
    .addOption(new Option('--format <format>', 'how to report').choices(['text', 'json', 'csv']).default('text'))
    .option('--strict', 'let warnings fail the check too')
    .addOption(timeLimitOption())
    .addOption(winLineOption())
    .option('--fix', 'mend the plain holes of a game file or a .py file, and show the changes')
    .addOption(new Option('--dry-run', 'show what --fix would change, and write nothing').implies({ fix: true }))
    .addOption(new Option('--watch', 'check again each time that a file is saved').conflicts(['fix', 'dryRun']));
  addCorrectionOptions(command)
    .addHelpText('after', HELP)
    .action(async (files: string[], options: CheckCommandOptions) => {
      const { runCheck } = await import('./run.js');
      await runCheck(files, options);
    });
}
