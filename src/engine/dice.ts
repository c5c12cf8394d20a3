/**
 * Each `chance` and `oneOf` is a die. How it falls follows from the seed, the turn and the die alone, so there is
 * no generator to keep in step: `undo`, a save and a transcript all bring back the same luck.
 */
import type { Chance, Effect } from '../world/rule.js';
import { allEffects, flatEffects } from '../world/walk.js';
import type { World } from '../world/world.js';

/** A chance, ready to roll. */
export interface Die {
  readonly chance: Chance;
  /** Its place among the dice of its game. */
  readonly number: number;
  /** The branches that the proof must tell apart. One, the first, stands for all that only say things. */
  readonly results: readonly number[];
}

/** The dice of a world, in order. */
export function diceOf(world: World): Die[] {
  return allEffects(world)
    .filter((effect) => effect.kind === 'chance')
    .map((chance, number) => {
      const quiet = chance.branches.findIndex(onlySays);
      const others = chance.branches.flatMap((branch, at) => (onlySays(branch) ? [] : at));
      return { chance, number, results: quiet === -1 ? others : [quiet, ...others] };
    });
}

function onlySays(effects: readonly Effect[]): boolean {
  return flatEffects(effects).every(({ kind }) => kind === 'say' || kind === 'if' || kind === 'chance');
}

/** The branch that a die takes after so many turns of a play. */
export function draw({ chance: { percent, branches }, number }: Die, seed: number, turns: number): number {
  const share = mix(mix(mix(seed) + turns) + number) / 2 ** 32;
  return percent ? Number(100 * share >= percent) : Math.floor(share * branches.length);
}

/** Scrambles 32 bits, so that neighbouring numbers give unrelated ones. */
function mix(value: number): number {
  let bits = value + 1;
  for (let round = 0; round < 3; round++) bits = Math.imul(bits ^ (bits >>> 16), 0x45d9f3b);
  return bits >>> 0;
}
