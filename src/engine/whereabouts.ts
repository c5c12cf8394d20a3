/**
 * Works out, without playing, where each thing could ever be. It may list a place that no play
 * reaches, but never misses one. This keeps the proof from trying every thing in every room.
 */
import type { SomeOrAll } from '../world/lists.js';
import { allEffects } from '../world/walk.js';
import { PLAYER, type World } from '../world/world.js';
import {
  type Catalogue,
  HELD,
  holderOf,
  inside,
  isCarried,
  known,
  NOWHERE,
  placeOf,
  startingPlace,
  WORN,
} from './catalogue.js';
import { type Layout, placeSlot } from './layout.js';
import { VERBS } from './verbs/index.js';
import { requires } from './verbs/verb.js';

/** Some rooms, or undefined for all of them. */
export type Rooms = SomeOrAll<number>;

/** With more pairs of a thing and a place than this, what can be carried is taken to go anywhere. */
const MOST_PAIRS = 2_000_000;

/** For each thing, the places that it could be in, in rising order, or undefined if they are too many to list. */
export function possiblePlaces(world: World, catalogue: Catalogue): (number[] | undefined)[] {
  const places = new Map(world.things.map((thing) => [thing.id, new Set([startingPlace(catalogue, thing)])]));
  const effects = allEffects(world);
  const anywhere = new Set<Set<number>>();
  const isHuge = (world.rooms.length + world.things.length) * world.things.length > MOST_PAIRS;
  // Things that change places share one set.
  for (const effect of effects) {
    if (effect.kind !== 'swap') continue;
    const [kept, merged] = effect.things.map((id) => known(places, id)) as [Set<number>, Set<number>];
    if (isHuge) anywhere.add(kept).add(merged);
    if (isHuge || kept === merged) continue;
    for (const [id, set] of places) if (set === merged) places.set(id, kept);
    for (const place of merged) kept.add(place);
  }
  const addRooms = (found: Set<number>): void => {
    if (world.rooms.length * world.things.length > MOST_PAIRS) anywhere.add(found);
    else for (const room of world.rooms.keys()) found.add(room);
  };
  for (const effect of effects) {
    if (effect.kind === 'bring') addRooms(known(places, effect.thing));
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

  const moves = VERBS.flatMap((verb) => {
    const seconds = [...world.things.entries()].filter(([, other]) => verb.second?.takes(other));
    const needsCarrying = requires(verb, 'carried') || requires(verb, 'worn');
    return verb.effect?.to ? [{ verb, to: verb.effect.to, seconds, needsCarrying }] : [];
  }).sort((a, b) => Number(a.needsCarrying) - Number(b.needsCarrying));
  const placesEach = (world.allowDrop ? world.rooms.length : 0) + world.things.filter(({ holds }) => holds).length;
  // One pass is enough, since the verbs that take a thing up are sorted before those that need it carried.
  for (const { verb, to, seconds, needsCarrying } of moves) {
    for (const thing of world.things) {
      const found = known(places, thing.id);
      if (!verb.takes?.(thing, world) || (needsCarrying && !found.has(HELD) && !found.has(WORN))) continue;
      if (to === 'hands' || to === 'body') found.add(to === 'hands' ? HELD : WORN);
      else if (placesEach * world.things.length > MOST_PAIRS) anywhere.add(found);
      else if (to === 'room') addRooms(found);
      else
        for (const [index, other] of seconds) if (verb.second?.suits?.(thing, other) ?? true) found.add(inside(index));
    }
  }
  for (const { id, kind } of world.things) {
    const found = known(places, id);
    // A character that is swapped with a carried thing comes to the player's room.
    if (kind === 'character' && [...found].some((place) => place < NOWHERE)) addRooms(found);
  }
  return world.things.map(({ id }) => {
    const found = known(places, id);
    return anywhere.has(found) ? undefined : [...found].sort((a, b) => a - b);
  });
}

/** The rooms in which something at one of these places could be at hand. No list means any place. */
export function roomsAround(layout: Layout, places: readonly number[] | undefined): Set<number> | undefined {
  const rooms = new Set<number>();
  // A set is walked in the order of insertion, so the places of each holder join the walk as it goes.
  const lists = new Set([places]);
  for (const list of lists) {
    if (!list || list.some(isCarried)) return undefined;
    for (const place of list) {
      const holder = holderOf(place);
      if (holder !== undefined) lists.add(layout.slots[placeSlot(holder)]?.values);
      else if (place >= 0) rooms.add(place);
    }
  }
  return rooms;
}

/** By thing: the rooms in which it could be at hand. */
export function possibleRooms(world: World, catalogue: Catalogue, layout: Layout): Rooms[] {
  const rooms = world.things.map((_, thing) => roomsAround(layout, layout.slots[placeSlot(thing)]?.values));
  for (const [room, { exits }] of world.rooms.entries()) {
    for (const { door } of exits) if (door !== undefined) rooms[known(catalogue.things, door)]?.add(room);
  }
  return rooms;
}
