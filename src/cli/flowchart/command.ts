/** The arguments and help of `roomwright flowchart`. */
import { type Command, Option } from 'commander';
import { addCorrectionOptions } from '../corrections.js';
import type { FlowchartCommandOptions } from './run.js';

const HELP = `
Examples:
  roomwright flowchart timeline -o timeline.svg
  roomwright flowchart timeline --part move --format mermaid
  roomwright flowchart dragon --list`;

/** Adds the command to the program. */
export function defineFlowchart(program: Command): void {
  const format = new Option('--format <format>', 'default: by the extension given to -o, or else mermaid');
  const command = program
    .command('flowchart')
    .description('draw a game’s logic as flowcharts')
    .argument('<game>', 'a game file, a draft that has a map, or a bundled name')
    .addOption(format.choices(['svg', 'mermaid', 'dot']))
    .option('--part <name>', 'draw one chart, such as main, move or get (default: all)')
    .addOption(new Option('--list', 'list the game’s charts').conflicts(['part', 'format', 'output']))
    .option('-o, --output <file>', 'write to a file')
    .option('--force', 'replace the file if it exists');
  addCorrectionOptions(command)
    .addHelpText('after', HELP)
    .action(async (game: string, options: FlowchartCommandOptions) => {
      const { runFlowchart } = await import('./run.js');
      await runFlowchart(game, options);
    });
}
