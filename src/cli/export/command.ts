/** The arguments and help of `roomwright export`. */
import type { Command } from 'commander';

/** Adds the command to the program. */
export function defineExport(program: Command): void {
  program.command('export');
}
