/** The arguments and help of `roomwright map`. */
import { type Command, Option } from 'commander';
import { addCorrectionOptions, winLineOption } from '../corrections.js';
import { parseSeconds, wholeNumber } from '../options.js';
import type { MapCommandOptions } from './run.js';

const HELP = `
For a game with several start rooms, --start picks the one that --route begins in.

Examples:
  roomwright map timeline --route
  roomwright map my-game.py -o map.svg`;

/** Adds the command to the program. */
export function defineMap(program: Command): void {
  const format = new Option('--format <format>', 'default: by the extension given to -o, or else text');
  const command = program
    .command('map')
    .description('draw a game’s map, with its holes marked')
    .argument('<game>', 'a game file, a maze file, a draft that has a map, or a bundled name')
    .addOption(format.choices(['text', 'svg', 'mermaid', 'dot']))
    .addOption(new Option('--route', 'draw a walkthrough that wins').conflicts('check'))
    .option('--no-check', 'skip the proof, and so mark no holes')
    .option('--time-limit <seconds>', 'how long the proof may take', parseSeconds, 10)
    .addOption(winLineOption())
    .option('--width <columns>', 'fit text to this width (default: the terminal’s)', wholeNumber(40, 1000))
    .option('-o, --output <file>', 'write to a file')
    .option('--force', 'replace the file if it exists');
  addCorrectionOptions(command)
    .addHelpText('after', HELP)
    .action(async (game: string, options: MapCommandOptions) => {
      const { runMap } = await import('./run.js');
      await runMap(game, options);
    });
}
