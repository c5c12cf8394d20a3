/** Makes a world ready to run. */

import { Lexicon, nameKey } from '../world/lexicon.js';
import { addTo } from '../world/lists.js';
import { isPortable, type World } from '../world/world.js';
import { type Catalogue, catalogueOf, known } from './catalogue.js';
import { WorldGrammar } from './grammar.js';
import { type Layout, layOut, placeSlot } from './layout.js';
import type { Game } from './model.js';
import { holderOf, isCarried } from './places.js';

export { initialState } from './changes.js';
export type { Action, Game } from './model.js';

/** Lays out a world's slots and indexes its words and rules. An exit to an undefined room leads nowhere. */
export function compileGame(world: World): Game {
  const catalogue = catalogueOf(world);
  const layout = layOut(world, catalogue);
  const lexicon = new Lexicon(world);
  const haunts = hauntsOf(world, catalogue, layout);
  const guards = world.rooms.map((): number[] => []);
  for (const [thing, { monster }] of world.things.entries()) {
    if (monster?.bars.length) for (const room of haunts[thing] ?? world.rooms.keys()) guards[room]?.push(thing);
  }
  return {
    world,
    catalogue,
    layout,
    lexicon,
    haunts,
    guards,
    slots: layout.slots,
    grammar: new WorldGrammar(world, lexicon),
    exits: world.rooms.map(
      ({ exits }) =>
        new Map(
          exits.map((exit) => [lexicon.exits.has(exit.direction) ? exit.direction : nameKey(exit.direction), exit]),
        ),
    ),
    lights: world.things.flatMap((thing, index) => (thing.light ? [index] : [])),
    collections: collectionsOf(world),
  };
}

/** The rooms in which something at one of these places could be at hand, or undefined for any room. */
export function roomsAround(layout: Layout, places: readonly number[]): Set<number> | undefined {
  const rooms = new Set<number>();
  // A set is walked in the order of insertion, so the places of each holder join the walk as it goes.
  const toVisit = new Set(places);
  for (const place of toVisit) {
    if (isCarried(place)) return undefined;
    if (place >= 0) rooms.add(place);
    const holder = holderOf(place);
    if (holder !== undefined) for (const outer of layout.slots[placeSlot(holder)]?.values ?? []) toVisit.add(outer);
  }
  return rooms;
}

function hauntsOf(world: World, catalogue: Catalogue, layout: Layout): (Set<number> | undefined)[] {
  const haunts = world.things.map((_, thing) => roomsAround(layout, layout.slots[placeSlot(thing)]?.values ?? []));
  for (const [room, { exits }] of world.rooms.entries()) {
    for (const { door } of exits) if (door !== undefined) haunts[known(catalogue.things, door)]?.add(room);
  }
  return haunts;
}

function collectionsOf(world: World): Map<string, number[]> {
  const collections = new Map<string, number[]>();
  for (const [index, thing] of world.things.entries()) {
    if (!isPortable(thing)) continue;
    for (const tag of ['', ...thing.tags]) addTo(collections, tag, index);
  }
  return collections;
}
