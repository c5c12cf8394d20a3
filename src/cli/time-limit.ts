/** The flag that limits how long a proof may take. */
import { Option } from 'commander';
import { parseSeconds } from './options.js';

const DEFAULT_SECONDS = 30;

/** `--time-limit`. Its value arrives as `timeLimit`. */
export function timeLimitOption(): Option {
  return new Option('--time-limit <seconds>', 'give up on a proof after this long')
    .argParser(parseSeconds)
    .default(DEFAULT_SECONDS);
}
