/** Looks up a world's rooms and things, by id and by the words that a rule uses for them. */

import { thingsNeeded } from '../world/command.js';
import { Lexicon } from '../world/lexicon.js';
import { isPortable, type Thing, type World } from '../world/world.js';

/** Finds things and names by id. */
export interface Names {
  thing(id: string): Thing | undefined;
  /** A room's name, with its id added if another room shares the name. An undefined room goes by its id. */
  room(id: string): string;
  /** Likewise for a thing. */
  of(thingId: string): string;
  /** How many items `has all` asks for. */
  countItems(tag?: string): number;
  /** The things that a rule's command needs at hand. Where a name fits several, the first stands for them all. */
  neededBy(command: string): Thing[];
}

/** The names of one world. */
export function namesOf(world: World): Names {
  const [roomNames, thingNames] = [distinctNames(world.rooms), distinctNames(world.things)];
  const things = new Map(world.things.map((thing) => [thing.id, thing]));
  const lexicon = new Lexicon(world);
  const items = world.things.filter(isPortable);
  return {
    thing: (id) => things.get(id),
    room: (id) => roomNames.get(id) ?? id,
    of: (id) => thingNames.get(id) ?? id,
    countItems: (tag) => items.filter(({ tags }) => tag === undefined || tags.includes(tag)).length,
    neededBy: (command) =>
      thingsNeeded(lexicon.authorReadings(command)[0] ?? []).map((thing) => world.things[thing] as Thing),
  };
}

function distinctNames(named: readonly { readonly id: string; readonly name: string }[]): Map<string, string> {
  const counts = new Map<string, number>();
  for (const { name } of named) counts.set(name.toLowerCase(), (counts.get(name.toLowerCase()) ?? 0) + 1);
  return new Map(named.map(({ id, name }) => [id, counts.get(name.toLowerCase()) === 1 ? name : `${name} (${id})`]));
}
