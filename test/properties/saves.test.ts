/** A save refuses a thing in a place that the layout does not list, so this also holds the layout to every play. */
import { expect, test } from 'vitest';
import { Dice } from '../../bench/dice.js';
import { compileGame } from '../../src/engine/game.js';
import { restore } from '../../src/engine/restore.js';
import { readSave, writeSave } from '../../src/engine/save.js';
import { ROOM_SLOT } from '../../src/engine/store.js';
import { randomWorld } from './random-world.js';
import { SEEDS, wander } from './small-games.js';

test('every state of a random play comes back from its save', () => {
  for (const seed of SEEDS) {
    const game = compileGame(randomWorld(seed));
    const states = wander(game, new Dice(seed), 60);
    for (const values of states) {
      const save = writeSave(game, { values, start: states[0][ROOM_SLOT], turns: 1, seen: [], seed });
      expect(restore(game, readSave(save)).values, `game ${seed}`).toEqual(values);
    }
  }
});
