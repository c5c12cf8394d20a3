/** The arguments and help of `roomwright convert`. */
import type { Command } from 'commander';
import { addCorrectionOptions } from '../corrections.js';
import type { ConvertOptions } from './run.js';

const HELP = `
A draft is a Python program, or pseudocode in a text, Word or PDF file. Its map is read,
and the file is not changed. A missing room or win is supplied, and marked with a comment.

Examples:
  roomwright convert game.py -o game.yaml
  roomwright convert design.docx --villain "Throne Room" --needed 6`;

/** Adds the command to the program. */
export function defineConvert(program: Command): void {
  const command = program
    .command('convert')
    .description('turn a draft or a maze into a game file')
    .argument('<file>', 'a draft or a maze file, or - for standard input')
    .option('-o, --output <file>', 'write the game here instead of printing it')
    .option('--force', 'replace that file if it exists');
  addCorrectionOptions(command)
    .addHelpText('after', HELP)
    .action(async (file: string, options: ConvertOptions) => {
      const { runConvert } = await import('./run.js');
      await runConvert(file, options);
    });
}
