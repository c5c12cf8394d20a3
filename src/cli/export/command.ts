/** The arguments and help of `roomwright export`. */
import type { Command } from 'commander';
import { addCorrectionOptions } from '../corrections.js';
import type { ExportOptions } from './run.js';

const HELP = `
The page is one file that needs no server and no network. An adventure can be played
by typing or by tapping. A maze is shown as a broadcast of its battle.

Examples:
  roomwright export game.yaml -o index.html
  roomwright export maze                      writes maze.html`;

/** Adds the command to the program. */
export function defineExport(program: Command): void {
  const command = program
    .command('export')
    .description('write a game as a web page, to send to a friend or put online')
    .argument('<game>', 'a game, a maze or a draft, a bundled name, or - for standard input')
    .option('-o, --output <file>', 'write the page here, or - to print it (default: the game’s name, with .html)')
    .option('--force', 'replace that file if it exists');
  addCorrectionOptions(command)
    .addHelpText('after', HELP)
    .action(async (game: string, options: ExportOptions) => {
      const { runExport } = await import('./run.js');
      await runExport(game, options);
    });
}
