/** The arguments and help of `roomwright map`. */
import type { Command } from 'commander';

/** Adds the command to the program. */
export function defineMap(program: Command): void {
  program.command('map');
}
