/** Makes a world ready to run. */

import { Lexicon, nameKey } from '../world/lexicon.js';
import { addTo, union } from '../world/lists.js';
import { isPortable, type World } from '../world/world.js';
import { catalogueOf, known } from './catalogue.js';
import { diceOf } from './dice.js';
import { Grammar } from './grammar.js';
import { byTag, layOut } from './layout.js';
import type { Game } from './model.js';
import { possiblePlaces, possibleRooms } from './whereabouts.js';

export { initialState } from './effects.js';
export type { Action, Game } from './model.js';

/** Lays out a world's slots and indexes its words and rules. An exit to an undefined room leads nowhere. */
export function compileGame(world: World): Game {
  const catalogue = catalogueOf(world);
  const layout = layOut(world, catalogue, possiblePlaces(world, catalogue));
  const lexicon = new Lexicon(world);
  const rooms = possibleRooms(world, catalogue, layout);
  const keys = new Map<string, number[]>();
  const guards = world.rooms.map((): number[] => []);
  for (const [thing, { monster, unlocks }] of world.things.entries()) {
    if (monster?.bars.length) for (const room of rooms[thing] ?? world.rooms.keys()) guards[room]?.push(thing);
    for (const lock of new Set(unlocks)) addTo(keys, lock, thing);
  }
  const dice = diceOf(world);
  return {
    world,
    catalogue,
    layout,
    lexicon,
    possibleRooms: rooms,
    menuRooms: union(world.menus.map(({ character }) => rooms[known(catalogue.things, character)])),
    keys,
    guards,
    dice,
    dieOf: new Map(dice.map((die) => [die.chance, die])),
    slots: layout.slots,
    grammar: new Grammar(world, lexicon),
    exits: world.rooms.map(
      ({ exits }) =>
        new Map(
          exits.map((exit) => [lexicon.exits.has(exit.direction) ? exit.direction : nameKey(exit.direction), exit]),
        ),
    ),
    lights: world.things.flatMap((thing, index) => (thing.light ? [index] : [])),
    collections: byTag(world, isPortable),
  };
}
