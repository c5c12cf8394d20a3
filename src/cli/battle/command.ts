/** The arguments and help of `roomwright battle`. */
import { type Command, Option } from 'commander';
import { parseSeed, wholeNumber } from '../options.js';
import type { BattleCommandOptions } from './run.js';

const LONGEST_DELAY = 60_000;

const HELP = `
A maze file has a line for the hero, then a line for each room:
  name,health,attack,speed
  room,monster,health,attack,speed,speed damage,clonable[,item,health,attack,speed]

Examples:
  roomwright battle maze --delay 300   watch the bundled example unfold
  roomwright battle game.txt --summary`;

/** Adds the command to the program. */
export function defineBattle(program: Command): void {
  program
    .command('battle')
    .description('televise a hero’s fight through a maze of monsters')
    .argument('[file]', 'a maze file, or - for standard input (default: game.txt, or else the bundled example)')
    .addOption(new Option('--tv <style>', 'how to show it').choices(['console', 'classic', 'json']).default('console'))
    .option('--seed <number>', 'change the roars, and nothing else', parseSeed)
    .option('--delay <ms>', 'wait this many milliseconds between lines', wholeNumber(0, LONGEST_DELAY))
    .option('--summary', 'show one row for each room instead of every blow')
    .addHelpText('after', HELP)
    .action(async (file: string | undefined, options: BattleCommandOptions) => {
      const { runBattleCommand } = await import('./run.js');
      await runBattleCommand(file, options);
    });
}
