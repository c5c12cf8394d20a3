/** The arguments and help of `roomwright solve`. */
import type { Command } from 'commander';

/** Adds the command to the program. */
export function defineSolve(program: Command): void {
  program.command('solve');
}
