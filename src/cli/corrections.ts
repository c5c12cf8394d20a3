/** The flags that correct what was understood of a draft. */
import { type Command, Option } from 'commander';
import { wholeNumber } from './options.js';

const MOST_NEEDED = 10_000;

/** Adds `--start`, `--villain` and `--needed`. Their values arrive in the shape of `Corrections`. */
export function addCorrectionOptions(
  command: Command,
  startHelp = 'for a draft: the room in which the player starts',
): Command {
  return command
    .option('--start <room>', startHelp)
    .option('--villain <room>', 'for a draft: the villain’s room')
    .option('--needed <count>', 'for a draft: how many items the win asks for', wholeNumber(0, MOST_NEEDED));
}

/** `--win-line`, for the commands that run a Python program. */
export function winLineOption(): Option {
  return new Option('--win-line <line>', 'for Python: the line of the message that tells of the win').argParser(
    wholeNumber(1, 1_000_000),
  );
}
