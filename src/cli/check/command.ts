/** The arguments and help of `roomwright check`. */
import type { Command } from 'commander';

/** Adds the command to the program. */
export function defineCheck(program: Command): void {
  program.command('check');
}
