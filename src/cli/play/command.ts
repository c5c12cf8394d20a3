/** The arguments and help of `roomwright play`. */
import type { Command } from 'commander';

/** Adds the command to the program. */
export function definePlay(program: Command): void {
  program.command('play');
}
