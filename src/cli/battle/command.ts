/** The arguments and help of `roomwright battle`. */
import type { Command } from 'commander';

/** Adds the command to the program. */
export function defineBattle(program: Command): void {
  program.command('battle');
}
