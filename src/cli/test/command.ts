/** The arguments and help of `roomwright test`. */
import type { Command } from 'commander';

/** Adds the command to the program. */
export function defineTest(program: Command): void {
  program.command('test');
}
