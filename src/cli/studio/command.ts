/** The arguments and help of `roomwright studio`. */
import type { Command } from 'commander';

/** Adds the command to the program. */
export function defineStudio(program: Command): void {
  program.command('studio');
}
