/** The arguments and help of `roomwright play`. */
import { type Command, Option } from 'commander';
import { addCorrectionOptions } from '../corrections.js';
import { parseSeed } from '../options.js';
import type { PlayOptions } from './run.js';

const HELP = `
Type "help" in a game to see its commands. Piped input is echoed, so the output is a transcript.
A Python game is played on its map. "roomwright run" plays the program itself, as this does with no map.

Examples:
  roomwright play dragon
  roomwright solve timeline | roomwright play timeline
  roomwright play game.yaml --record winning.transcript`;

/** Adds the command to the program. */
export function definePlay(program: Command): void {
  const command = program
    .command('play')
    .description('play an adventure, a draft or a maze')
    .argument('<game>', 'a file, or the name of a bundled game')
    .option('--seed <number>', 'fix the start room, the luck and the roars (default: a new seed each time)', parseSeed)
    .addOption(new Option('--tv <style>', 'how to show it').choices(['console', 'json']).default('console'))
    .option('--merciful', 'warn when a command makes the game unwinnable, and before saving such a game')
    .option('--record <file>', 'write a transcript that "roomwright test" can replay')
    .option('--force', 'let --record replace a file');
  addCorrectionOptions(command, 'begin in this start room; for a draft, the room in which the player starts')
    .addHelpText('after', HELP)
    .action(async (game: string, options: PlayOptions) => {
      const { runPlay } = await import('./run.js');
      await runPlay(game, options);
    });
}
