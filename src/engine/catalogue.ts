/**
 * How the engine numbers a world. Rooms and things go by their index, and where a thing is is one
 * number too. Rooms count up from 0, so a thing lies in the player's room when its slot equals the
 * room slot. Every other place is negative.
 */
import { testsIn, visitFlag } from '../world/condition.js';
import { allConditions } from '../world/walk.js';
import { PLAYER, type Thing, thingStates, type Variable, type World } from '../world/world.js';

/** Out of the world. */
export const NOWHERE = -1;
/** In the player's hands. */
export const HELD = -2;
/** On the player's body. */
export const WORN = -3;

const FIRST_HOLDER = -4;

/** The place that means in or on `world.things[holder]`. */
export function inside(holder: number): number {
  return FIRST_HOLDER - holder;
}

/** The index of the container or supporter that a place means, or undefined for any other place. */
export function holderOf(place: number): number | undefined {
  return place <= FIRST_HOLDER ? FIRST_HOLDER - place : undefined;
}

/** Whether a thing at this place counts for `has`. */
export function isCarried(place: number): boolean {
  return place === HELD || place === WORN;
}

/** A world's ids, indexed. */
export interface Catalogue {
  readonly rooms: ReadonlyMap<string, number>;
  readonly things: ReadonlyMap<string, number>;
  /** The author's variables, those of doors, lids and lamps, and a flag for each room that `visited` names. */
  readonly variables: ReadonlyMap<string, Variable>;
  readonly menus: ReadonlyMap<string, number>;
}

/** Indexes a world. */
export function catalogueOf(world: World): Catalogue {
  const indexById = (list: readonly { id: string }[]): Map<string, number> =>
    new Map(list.map(({ id }, index) => [id, index]));
  const visits = allConditions(world)
    .flatMap(testsIn)
    .flatMap((test) => (test.kind === 'visited' ? visitFlag(test.room) : []))
    // Sorted, so that a state keeps its slots when `check` adds rules of its own to a game.
    .sort()
    .map((id): Variable => ({ id, show: false, kind: 'flag', start: false }));
  const variables = [...world.variables, ...thingStates(world.things), ...visits];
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
