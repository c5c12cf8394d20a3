/** Looks up the parts of a world by id. Inside the engine, rooms and things go by their index. */
import type { Thing, Variable, World } from '../world/world.js';
import { PLAYER, thingStates } from '../world/world.js';
import { HELD, inside, NOWHERE, WORN } from './places.js';

/** A world's ids, indexed. */
export interface Catalogue {
  readonly rooms: ReadonlyMap<string, number>;
  readonly things: ReadonlyMap<string, number>;
  /** The author's variables, and those of doors, lids and lamps. */
  readonly variables: ReadonlyMap<string, Variable>;
  readonly menus: ReadonlyMap<string, number>;
}

/** Indexes a world. */
export function catalogueOf(world: World): Catalogue {
  const indexById = (list: readonly { id: string }[]): Map<string, number> =>
    new Map(list.map(({ id }, index) => [id, index]));
  const variables = [...world.variables, ...thingStates(world.things)];
  return {
    rooms: indexById(world.rooms),
    things: indexById(world.things),
    variables: new Map(variables.map((variable) => [variable.id, variable])),
    menus: indexById(world.menus),
  };
}

/** The entry for a key that a reader has already checked. A miss means that the world was built wrongly. */
export function known<Key, Entry>(entries: ReadonlyMap<Key, Entry>, key: Key | undefined): Entry {
  const entry = entries.get(key as Key);
  if (entry === undefined) throw new Error(`The world refers to "${String(key)}", which it does not define.`);
  return entry;
}

/** The place that an id means: `player`, a room, a container or a supporter. No id means nowhere. */
export function placeOf(catalogue: Catalogue, id: string | undefined): number {
  if (id === undefined) return NOWHERE;
  if (id === PLAYER) return HELD;
  return catalogue.rooms.get(id) ?? inside(known(catalogue.things, id));
}

/** Where a thing is when a play begins. */
export function startingPlace(catalogue: Catalogue, thing: Thing): number {
  return thing.worn ? WORN : placeOf(catalogue, thing.place);
}
