/** Looks up a world's rooms and things, by id and by the words that a rule uses for them. */
import { Lexicon } from '../world/lexicon.js';
import { thingsNeeded } from '../world/pattern.js';
import { isPortable, type Thing, type World } from '../world/world.js';

/** A rule's command, taken apart. */
export interface ReadCommand {
  /** The words in their normal form, with `_` for each thing: `put _ in _`. A bare direction gains its `go`. */
  readonly pattern: string;
  /** The things that must be at hand: those named before any "about". */
  readonly things: readonly Thing[];
}

/** Finds things and names by id. */
export interface Names {
  thing(id: string): Thing | undefined;
  /** A room's name, with its id added if another room shares the name. An undefined room goes by its id. */
  room(id: string): string;
  /** Likewise for a thing. */
  of(thingId: string): string;
  /** How many items `has all` asks for. */
  countItems(tag?: string): number;
  read(command: string): ReadCommand;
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
    read: (command) => readCommand(world, lexicon, command),
  };
}

function distinctNames(named: readonly { readonly id: string; readonly name: string }[]): Map<string, string> {
  const counts = new Map<string, number>();
  for (const { name } of named) counts.set(name.toLowerCase(), (counts.get(name.toLowerCase()) ?? 0) + 1);
  return new Map(named.map(({ id, name }) => [id, counts.get(name.toLowerCase()) === 1 ? name : `${name} (${id})`]));
}

/** Where a name fits several things, the first stands for them all. */
function readCommand({ things }: World, lexicon: Lexicon, command: string): ReadCommand {
  const [terms = []] = lexicon.authorReadings(command);
  const topic = terms.includes('about') ? terms.indexOf('about') : terms.length;
  const gaps = terms.slice(0, topic).map((term) => (typeof term === 'number' ? '_' : term));
  return {
    pattern: lexicon.spell([...gaps, ...terms.slice(topic)]),
    things: thingsNeeded(terms).map((thing) => things[thing] as Thing),
  };
}
