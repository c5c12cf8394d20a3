/** Makes the monsters' roars. They are the only random thing in a fight, and they never change its outcome. */
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

const DEFAULT_SEED = 1;

const once = (letter: string): string[] => [letter];
const runsOf = (letter: string): string[] => [3, 4, 5, 6].map((length) => letter.repeat(length));

/** The six parts of a roar, each with the ways in which it can be spelt. */
const PARTS = [once('H'), once('W'), once('L'), runsOf('R'), runsOf('O'), runsOf('A')];

/**
 * A source of roars such as `WHAAAARRROOOL`: H, W and L once each and a run of 3 to 6 each of
 * R, O and A, shuffled. The same seed gives the same roars in the same order.
 */
export function createRoars(seed = DEFAULT_SEED): () => string {
  const random = xoroshiro128plus(seed);
  // Without a jump, neighbouring seeds would begin with nearly the same numbers.
  random.jump();
  const parts = [...PARTS];
  return () => {
    // There are only 46,080 roars, so one random number is enough: each choice is read off it like a digit.
    let digits = random.next() >>> 2;
    let roar = '';
    for (let left = parts.length; left > 0; left--) {
      const pick = digits % left;
      const spellings = parts[pick] ?? [];
      digits = (digits / left) | 0;
      roar += spellings[digits % spellings.length];
      digits = (digits / spellings.length) | 0;
      // The part that was used moves behind those still to be picked.
      parts[pick] = parts[left - 1] ?? [];
      parts[left - 1] = spellings;
    }
    return roar;
  };
}
