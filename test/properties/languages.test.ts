/** A game's states and verdict do not depend on its language, even where its names and commands take each other's words. */
import { expect, test } from 'vitest';
import { checkWorld } from '../../src/check/check-world.js';
import { InputError } from '../../src/world/source.js';
import { clashingWorld } from './random-world.js';
import { SEEDS } from './small-games.js';

/** A check also types each walkthrough and replay, and throws if the parser reads one as something else. */
function proofOf(world) {
  let questions = 0;
  try {
    const { gaveUp, verdict, states, winnable } = checkWorld(world, { shouldStop: () => ++questions > 100 });
    return gaveUp ? undefined : { verdict, states, winnable };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

test('the proof is the same in German and in Spanish', () => {
  const seeds = SEEDS.slice(0, SEEDS.length / 4);
  const proofs = seeds
    .map((seed) => {
      const world = clashingWorld(seed);
      return ['en', 'de', 'es'].map((language) => ({ seed, proof: proofOf({ ...world, language }) }));
    })
    .filter((each) => each.every(({ proof }) => proof));
  expect(proofs.length).toBeGreaterThan(seeds.length / 3);
  for (const [english, ...others] of proofs) expect(others).toEqual([english, english]);
}, 120_000);
