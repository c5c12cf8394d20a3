/**
 * Makes the monsters' roars. They are the only random thing in a fight, and they never change its outcome.
 *
 * A long battle roars a million times, so a roar is joined from two ready-made halves of three parts
 * each. That is several times faster than shuffling six parts, and gives every roar the same chance.
 */
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

const DEFAULT_SEED = 1;

/** A part of a roar, as the ways in which it can be spelt. */
type Part = readonly string[];

/** One way to share the six parts out between two halves, with every spelling of each half. */
interface Split {
  readonly heads: readonly string[];
  readonly tails: readonly string[];
}

const runsOf = (letter: string): Part => [3, 4, 5, 6].map((length) => letter.repeat(length));
const PARTS: readonly Part[] = [['H'], ['W'], ['L'], runsOf('R'), runsOf('O'), runsOf('A')];

/** Made at the first roar, as most adventures have none. */
let splits: Split[] | undefined;

/**
 * A source of roars such as `WHAAAARRROOOL`: H, W and L once each and a run of 3 to 6 each of
 * R, O and A, shuffled. The same seed gives the same roars in the same order.
 */
export function createRoars(seed = DEFAULT_SEED): () => string {
  const random = xoroshiro128plus(seed);
  // Without a jump, neighbouring seeds would begin with nearly the same numbers.
  random.jump();
  // The generator's lowest bits are its least random.
  const pick = <T>(options: readonly T[]): T => options[(random.next() >>> 4) % options.length] as T;
  return () => {
    splits ??= trios(PARTS).map((trio) => ({
      heads: spellings(trio),
      tails: spellings(PARTS.filter((part) => !trio.includes(part))),
    }));
    const { heads, tails } = pick(splits);
    return pick(heads) + pick(tails);
  };
}

/** Every choice of three of the parts. */
function trios(parts: readonly Part[]): Part[][] {
  return parts.flatMap((first, i) =>
    parts.slice(i + 1).flatMap((second, j) => parts.slice(i + j + 2).map((third) => [first, second, third])),
  );
}

/** Every text that the parts make, in any order. */
function spellings(parts: readonly Part[]): string[] {
  if (parts.length === 0) return [''];
  return parts.flatMap((first) => {
    const endings = spellings(parts.filter((part) => part !== first));
    return first.flatMap((beginning) => endings.map((ending) => beginning + ending));
  });
}
