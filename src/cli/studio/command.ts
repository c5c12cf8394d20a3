/** The arguments and help of `roomwright studio`. */
import { type Command, Option } from 'commander';
import { wholeNumber } from '../options.js';
import type { StudioOptions } from './run.js';

const HELP = `
The studio is an editor, a map, the findings and a play pane, side by side in your browser.
It saves a game or a maze to its file as you type. A draft is opened as a copy, and never changed.

Examples:
  roomwright studio game.yaml
  roomwright studio -o studio.html   one file to host or hand out, which keeps work in the browser`;

/** Adds the command to the program. */
export function defineStudio(program: Command): void {
  program
    .command('studio')
    .description('write, check and play a game in your browser')
    .argument('[file]', 'a game, a maze or a draft to open, or a bundled name')
    .option('-o, --output <file>', 'write the studio as a static page instead of serving it')
    .option('--force', 'replace that file if it exists')
    .addOption(
      new Option('--port <number>', 'serve on this port, or on any free one for 0')
        .argParser(wholeNumber(0, 65_535))
        .conflicts('output'),
    )
    .addHelpText('after', HELP)
    .action(async (file: string | undefined, options: StudioOptions) => {
      const { runStudio } = await import('./run.js');
      await runStudio(file, options);
    });
}
