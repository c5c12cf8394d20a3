/** The arguments and help of `roomwright pseudocode`. */
import type { Command } from 'commander';

/** Adds the command to the program. */
export function definePseudocode(program: Command): void {
  program.command('pseudocode');
}
