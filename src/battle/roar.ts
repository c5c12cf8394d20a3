/** Makes the monsters' roars. They are the only random thing in a fight, and they never change its outcome. */
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

const DEFAULT_SEED = 1;
const SINGLE_LETTERS = ['H', 'W', 'L'];
const REPEATED_LETTERS = ['R', 'O', 'A'];
const SHORTEST_RUN = 3;
/** A run has 3, 4, 5 or 6 letters. */
const RUN_LENGTHS = 4;
/** A length for each of three runs, then an order for the six parts. */
const POSSIBLE_ROARS = RUN_LENGTHS ** REPEATED_LETTERS.length * (6 * 5 * 4 * 3 * 2);

/** A long battle makes each roar many times over, so each is spelt only once. */
const spelt = new Array<string | undefined>(POSSIBLE_ROARS);

/**
 * A source of roars such as `WHAAAARRROOOL`: H, W and L once each and a run of 3 to 6 each of
 * R, O and A, shuffled. The same seed gives the same roars in the same order.
 */
export function createRoars(seed = DEFAULT_SEED): () => string {
  const random = xoroshiro128plus(seed);
  // Without a jump, neighbouring seeds would begin with nearly the same numbers.
  random.jump();
  return () => {
    const number = uniformInt(random, 0, POSSIBLE_ROARS - 1);
    spelt[number] ??= spellRoar(number);
    return spelt[number];
  };
}

/** Spells the roar with this number, by reading each choice off the number as one reads off digits. */
function spellRoar(number: number): string {
  let rest = number;
  const choose = (options: number): number => {
    const choice = rest % options;
    rest = (rest - choice) / options;
    return choice;
  };
  const runs = REPEATED_LETTERS.map((letter) => letter.repeat(SHORTEST_RUN + choose(RUN_LENGTHS)));
  const shuffled: string[] = [];
  for (const part of [...SINGLE_LETTERS, ...runs]) shuffled.splice(choose(shuffled.length + 1), 0, part);
  return shuffled.join('');
}
