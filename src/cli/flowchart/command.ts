/** The arguments and help of `roomwright flowchart`. */
import type { Command } from 'commander';

/** Adds the command to the program. */
export function defineFlowchart(program: Command): void {
  program.command('flowchart');
}
