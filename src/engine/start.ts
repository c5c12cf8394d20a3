/** Decides whether a world can be played, and in which room a play begins. */
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { nameKey } from '../world/lexicon.js';
import { nearest } from '../world/nearest.js';
import { InputError, inputError, type Problem } from '../world/source.js';
import { listOf } from '../world/text.js';
import type { World } from '../world/world.js';

/** Throws an `InputError` that lists every exit to a room that is not defined. */
export function refuseUndefinedRooms(world: World): void {
  const ids = new Set(world.rooms.map((room) => room.id));
  const broken = world.rooms.flatMap((room) => room.exits).filter((exit) => !ids.has(exit.to));
  const problems = broken.map(({ direction, to, toAt }): Problem => {
    const meant = nearest(to, ids);
    return {
      message: `the ${direction} exit leads to "${to}", which is not a room`,
      remedy: meant ? `did you mean "${meant}"?` : `add "${to}" under rooms`,
      ...(toAt && { at: toAt }),
    };
  });
  if (problems.length > 0) throw new InputError(problems);
}

/** The id of the start room: the one asked for, by id or name, or else one drawn with `seed`. */
export function chooseStart(world: World, seed: number, wanted?: string): string {
  if (wanted === undefined) {
    const random = xoroshiro128plus(seed);
    // Without the jump, neighbouring seeds give neighbouring first rolls.
    random.jump();
    return world.starts[uniformInt(random, 0, world.starts.length - 1)] as string;
  }
  if (world.starts.includes(wanted)) return wanted;
  const starts = world.rooms.filter((room) => world.starts.includes(room.id));
  const room = starts.find(({ id, name }) => [id, name].map(nameKey).includes(nameKey(wanted)));
  if (room) return room.id;
  throw inputError(
    `"${wanted}" is not one of this game's start rooms`,
    `start in ${listOf(world.starts.slice(0, 20), 'or')}`,
  );
}
