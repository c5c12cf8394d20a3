/** The arguments and help of `roomwright init`. */
import type { Command } from 'commander';

/** Adds the command to the program. */
export function defineInit(program: Command): void {
  program.command('init');
}
