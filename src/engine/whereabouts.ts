/**
 * Works out, without playing, where each thing could ever be. It may list a place that no play
 * reaches, but never misses one. This keeps the proof from trying every thing in every room.
 */
import { allEffects } from '../world/walk.js';
import { isPortable, PLAYER, type Thing, type World } from '../world/world.js';
import { type Catalogue, known, placeOf } from './catalogue.js';
import { HELD, inside, NOWHERE, WORN } from './places.js';

/** Where a thing is when a play begins. */
export function startingPlace(catalogue: Catalogue, thing: Thing): number {
  return thing.worn ? WORN : placeOf(catalogue, thing.place);
}

/** Whether the player may put `item` in or on `holder`. */
export function accepts(holder: Thing, item: Thing): boolean {
  return holder.holds !== undefined && holder !== item && (holder.accepts?.includes(item.id) ?? true);
}

/** For each thing, the places that it could be in, in rising order. */
export function possiblePlaces(world: World, catalogue: Catalogue): number[][] {
  const places = new Map(world.things.map((thing) => [thing.id, new Set([startingPlace(catalogue, thing)])]));
  for (const effect of allEffects(world)) {
    if (effect.kind === 'give') known(places, effect.item).add(HELD);
    if (effect.kind === 'remove') known(places, effect.thing).add(NOWHERE);
    if (effect.kind === 'move' && effect.thing !== PLAYER) {
      known(places, effect.thing).add(placeOf(catalogue, effect.place));
    }
  }
  for (const { id, monster } of world.things) {
    if (monster) known(places, id).add(NOWHERE);
    for (const item of monster?.loot ?? []) known(places, item).add(HELD);
  }

  const holders = world.things.filter((thing) => thing.holds);
  return world.things.map((thing) => {
    const found = known(places, thing.id);
    if (isPortable(thing) || found.has(WORN)) found.add(HELD);
    if (found.has(HELD)) {
      if (thing.wearable) found.add(WORN);
      if (world.allowDrop) for (const room of world.rooms.keys()) found.add(room);
      for (const holder of holders) if (accepts(holder, thing)) found.add(inside(known(catalogue.things, holder.id)));
    }
    return [...found].sort((a, b) => a - b);
  });
}
