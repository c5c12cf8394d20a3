/** The arguments and help of `roomwright convert`. */
import type { Command } from 'commander';

/** Adds the command to the program. */
export function defineConvert(program: Command): void {
  program.command('convert');
}
