/** The arguments and help of `roomwright init`. */
import type { Command } from 'commander';

/** Adds the command to the program. */
export function defineInit(program: Command): void {
  program
    .command('init')
    .description('write a small, commented game to start from')
    .argument('<file>', 'the file to write, such as game.yaml, or a folder/ for it')
    .option('--force', 'replace the file if it exists')
    .action(async (file: string, { force }: { force?: boolean }) => {
      const { runInit } = await import('./run.js');
      await runInit(file, force);
    });
}
