/** Parsers for the values of command-line options. */
import { InvalidArgumentError } from 'commander';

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
