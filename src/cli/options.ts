/** The options that commands share, and parsers for the values of options. */
import { InvalidArgumentError, Option } from 'commander';

/** A parser for a whole number from `min` to `max`. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

/** Parses `--seed`. */
export const parseSeed = wholeNumber(0, 2 ** 32 - 1);

/** Parses a number of seconds above 0, such as `--time-limit`. */
export function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (Number.isFinite(seconds) && seconds > 0) return seconds;
  throw new InvalidArgumentError('Give a number of seconds above 0, such as 30.');
}

const DEFAULT_SECONDS = 30;

/** `--walkthrough`. */
export function walkthroughOption(): Option {
  return new Option('--walkthrough <file>', 'play a transcript or a list of commands, and count its win as proved');
}

/** `--time-limit`. Its value arrives as `timeLimit`. */
export function timeLimitOption(): Option {
  return new Option('--time-limit <seconds>', 'give up on a proof after this long')
    .argParser(parseSeconds)
    .default(DEFAULT_SECONDS);
}
