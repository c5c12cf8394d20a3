/** Finds the word that somebody probably meant. */
import { distance } from 'fastest-levenshtein';

/** Longer words are not typing slips, and comparing them would be slow. */
const LONGEST_WORD = 80;

/**
 * The known word closest to `word`, ignoring letter case, or undefined when none is close enough
 * to be a slip. A third of the letters may differ, and two swapped neighbours count as one slip.
 */
export function nearest(word: string, known: Iterable<string>): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  const typed = word.toLowerCase();
  let best: string | undefined;
  let bestSlips = Math.max(1, Math.floor((typed.length + 1) / 3)) + 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - typed.length) >= bestSlips) continue;
    const slips = countSlips(typed, candidate.toLowerCase());
    if (slips < bestSlips && slips < Math.max(typed.length, candidate.length)) {
      best = candidate;
      bestSlips = slips;
    }
  }
  return best;
}

/** Whether two words differ by one letter, or by two neighbours swapped. */
export function isOneSlip(word: string, other: string): boolean {
  return countSlips(word, other) === 1;
}

function countSlips(typed: string, candidate: string): number {
  const edits = distance(typed, candidate);
  return edits === 2 && isOneSwap(typed, candidate) ? 1 : edits;
}

function isOneSwap(typed: string, candidate: string): boolean {
  let at = 0;
  while (typed[at] === candidate[at]) at++;
  return typed.slice(0, at) + typed.charAt(at + 1) + typed.charAt(at) + typed.slice(at + 2) === candidate;
}
