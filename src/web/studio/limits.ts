/** How much text the studio takes. */
import { inputError } from '../../world/source.js';
import { withCommas } from '../../world/text.js';

/** Several times the size of a 1,000-room game, and still within what a browser will store. */
export const LONGEST_TEXT = 2_000_000;

/** Throws an `InputError` for a text that is too long to edit in the studio. */
export function refuseLongText(text: string): void {
  if (text.length <= LONGEST_TEXT) return;
  throw inputError(
    `this is longer than the studio’s limit of ${withCommas(LONGEST_TEXT)} characters`,
    'use "roomwright check" in a terminal for it',
  );
}
