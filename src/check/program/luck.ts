/** Which results of `random` to try in a turn: all of them in order, or a sample. */
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { outside } from '../../python/machine/outside.js';

/** Gives the result of the `nth` roll of a turn, from those below `count`. */
export type Roller = (count: number, nth: number) => number;

/** The next run of luck in order, after one in which the rolls had these counts. */
export function nextRolls(rolls: readonly number[], counts: readonly number[]): number[] | undefined {
  const at = rolls.findLastIndex((roll, index) => roll + 1 < (counts[index] as number));
  return at === -1 ? undefined : [...rolls.slice(0, at), (rolls[at] as number) + 1];
}

/** The search's own dice. They are seeded, so a report is the same on each run. */
export class Chance {
  private readonly generator = xoroshiro128plus(1);

  below(count: number): number {
    return uniformInt(this.generator, 0, count - 1);
  }

  pick<Item>(items: readonly Item[]): Item | undefined {
    return items[this.below(items.length || 1)];
  }

  /** Luck that leans one way at each place in the code. A fight is won when the hero's rolls are all high and the troll's all low. */
  leaning(): Roller {
    const ways = new Map<unknown, number>();
    return (count) => {
      if (!ways.has(outside.caller)) ways.set(outside.caller, this.below(5));
      const way = ways.get(outside.caller) as number;
      return way === 4 || this.below(12) === 0 ? this.below(count) : (way % 2) * (count - 1);
    };
  }
}
