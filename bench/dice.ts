/** Seeded random choices, for games that are generated: the same seed always gives the same game. */
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** A source of random choices. */
export class Dice {
  private readonly random;

  constructor(seed: number) {
    this.random = xoroshiro128plus(seed);
    // Without the jump, neighbouring seeds give neighbouring first rolls.
    this.random.jump();
  }

  /** A whole number from `min` to `max`, both included. */
  roll(min: number, max: number): number {
    return uniformInt(this.random, min, max);
  }

  /** True this many times in a hundred. */
  chance(percent: number): boolean {
    return this.roll(1, 100) <= percent;
  }

  /** One entry of a list that is not empty. */
  pick<T>(list: readonly T[]): T {
    return list[this.roll(0, list.length - 1)] as T;
  }

  /** `count` different entries of the list, or all if it has fewer, in random order. */
  sample<T>(list: readonly T[], count: number): T[] {
    const left = [...list];
    return Array.from(
      { length: Math.min(count, list.length) },
      () => left.splice(this.roll(0, left.length - 1), 1)[0] as T,
    );
  }
}
