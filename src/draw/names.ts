/** Looks up a world's rooms and things, by id and by the words that a rule uses for them. */
import { commandWords, plainWords } from '../world/command.js';
import { standardDirection } from '../world/directions.js';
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
  const byWords = new Map<string, Thing>();
  for (const thing of world.things.toReversed()) {
    for (const name of [thing.id, thing.name, ...thing.aliases]) byWords.set(plainWords(name).join(' '), thing);
  }
  const exits = new Set(world.rooms.flatMap((room) => room.exits.map(({ direction }) => direction)));
  const items = world.things.filter(isPortable);
  return {
    thing: (id) => things.get(id),
    room: (id) => roomNames.get(id) ?? id,
    of: (id) => thingNames.get(id) ?? id,
    countItems: (tag) => items.filter(({ tags }) => tag === undefined || tags.includes(tag)).length,
    read(command) {
      const words = commandWords(command);
      const way = words.slice(words[0] === 'go' ? 1 : 0).join(' ');
      const direction = exits.has(way) ? way : standardDirection(way);
      return direction ? { pattern: `go ${direction}`, things: [] } : findThings(words, byWords);
    },
  };
}

function distinctNames(named: readonly { readonly id: string; readonly name: string }[]): Map<string, string> {
  const counts = new Map<string, number>();
  for (const { name } of named) counts.set(name.toLowerCase(), (counts.get(name.toLowerCase()) ?? 0) + 1);
  return new Map(named.map(({ id, name }) => [id, counts.get(name.toLowerCase()) === 1 ? name : `${name} (${id})`]));
}

/** The first word is the verb. After it the longest name wins, so "brass key" is not also "key". */
function findThings(words: readonly string[], byWords: ReadonlyMap<string, Thing>): ReadCommand {
  const topic = words.includes('about') ? words.indexOf('about') : words.length;
  const pattern = words.slice(0, 1);
  const things: Thing[] = [];
  for (let start = 1; start < words.length; ) {
    let end = topic;
    while (end > start && !byWords.has(words.slice(start, end).join(' '))) end--;
    const thing = end > start ? byWords.get(words.slice(start, end).join(' ')) : undefined;
    if (thing) things.push(thing);
    pattern.push(thing ? '_' : (words[start] as string));
    start = thing ? end : start + 1;
  }
  return { pattern: pattern.join(' '), things };
}
