/** The words that a game knows: the names of its things and of its exits. */
import { plainWords } from '../world/command.js';
import { DIRECTIONS, standardDirection } from '../world/directions.js';
import type { World } from '../world/world.js';

/** One part of a command: a word, or the index of a thing. */
export type Term = string | number;

/** A part of a command that is not settled yet: a word, or the things that a name could mean. */
export type Phrase = string | readonly number[];

/** Verbs that mean `go` when an exit follows them. */
const GOING = new Set(['go', 'walk', 'run', 'move', 'head']);

/** A single word with its own meaning is not taken for an exit of that name: that needs `go`. */
const RESERVED = new Set(['look', 'inventory', 'wait']);

/** More readings than this come only from a command that is nonsense. */
const MOST_READINGS = 256;

/** The form in which the name of a thing or an exit is looked up. */
export function nameKey(name: string): string {
  return plainWords(name).join(' ');
}

/** A game's names, indexed. */
export class Lexicon {
  /** Every exit word of the game and every standard direction, from its `nameKey` to its spelling. */
  readonly exits = new Map<string, string>(DIRECTIONS.map((direction) => [direction, direction]));
  private readonly names = new Map<string, number[]>();
  private readonly handles: string[];
  private readonly idKeys: string[];
  private longestName = 1;

  constructor(world: World) {
    for (const { exits } of world.rooms) {
      for (const { direction } of exits) if (!this.exits.has(direction)) this.exits.set(nameKey(direction), direction);
    }
    const spellings = world.things.map((thing) => [thing.name, ...thing.aliases, thing.id]);
    for (const [thing, names] of spellings.entries()) for (const name of names) this.learn(name, thing);
    this.idKeys = world.things.map(({ id }) => nameKey(id));
    this.handles = spellings.map(
      (names, thing) => names.find((name) => this.names.get(nameKey(name))?.length === 1) ?? this.number(names, thing),
    );
  }

  /** A name that means this thing and no other. */
  handle(thing: number): string {
    return this.handles[thing] as string;
  }

  /** The `nameKey` of the exit that these words spell, if they spell one. */
  exitNamed(words: readonly string[]): string | undefined {
    const phrase = words.join(' ');
    return standardDirection(phrase) ?? (this.exits.has(phrase) ? phrase : undefined);
  }

  /**
   * Finds the names in a command, taking the longest at each point. The first word is the verb,
   * even if a thing has that name. `guess` may name a thing by words that are no name in full.
   */
  phrases(words: readonly string[], guess?: (words: readonly string[]) => readonly number[]): Phrase[] {
    const exit = this.exitMeant(words);
    if (exit !== undefined) return ['go', exit];
    const phrases: Phrase[] = words.slice(0, 1);
    for (let at = 1; at < words.length; ) {
      let length = Math.min(this.longestName, words.length - at);
      let things: readonly number[] = [];
      for (; length > 0 && things.length === 0; length--) {
        const name = words.slice(at, at + length);
        things = guess?.(name) ?? [];
        if (things.length === 0) things = this.names.get(name.join(' ')) ?? [];
      }
      phrases.push(things.length > 0 ? things : (words[at] as string));
      at += length + 1;
    }
    return phrases;
  }

  /** Every command that an author's words mean. An id beats another thing's name or alias. */
  authorReadings(words: readonly string[]): Term[][] {
    const byId = (name: readonly string[]): number[] =>
      this.names.get(name.join(' '))?.filter((thing) => this.idKeys[thing] === name.join(' ')) ?? [];
    return readingsOf(this.phrases(words, byId));
  }

  /** Words that give exactly these terms when typed. */
  spell(terms: readonly Term[]): string {
    const spellWord = (word: string, at: number): string =>
      at === 1 && terms[0] === 'go' ? (this.exits.get(word) ?? word) : word;
    return terms.map((term, at) => (typeof term === 'number' ? this.handle(term) : spellWord(term, at))).join(' ');
  }

  private exitMeant(words: readonly string[]): string | undefined {
    if (!GOING.has(words[0] ?? '') || words.length === 1) {
      return RESERVED.has(words.join(' ')) ? undefined : this.exitNamed(words);
    }
    return this.exitNamed(words.slice(1)) ?? (words[1] === 'to' ? this.exitNamed(words.slice(2)) : undefined);
  }

  private learn(name: string, thing: number): void {
    const words = plainWords(name);
    if (words.length === 0) return;
    const things = this.names.get(words.join(' ')) ?? [];
    if (things.at(-1) !== thing) things.push(thing);
    this.names.set(words.join(' '), things);
    this.longestName = Math.max(this.longestName, words.length);
  }

  /** A thing that shares all its names with others gets one more, such as "coin 2". */
  private number(names: readonly string[], thing: number): string {
    let count = 1;
    while (this.names.has(nameKey(`${names[0]} ${count}`))) count++;
    this.learn(`${names[0]} ${count}`, thing);
    return `${names[0]} ${count}`;
  }
}

/** Every way to pick one thing for each name. */
export function readingsOf(phrases: readonly Phrase[]): Term[][] {
  let readings: Term[][] = [[]];
  for (const phrase of phrases) {
    const options: readonly Term[] = typeof phrase === 'string' ? [phrase] : phrase;
    readings = readings.flatMap((terms) => options.map((term) => [...terms, term])).slice(0, MOST_READINGS);
  }
  return readings;
}

/** A command's shape, with `_` for each thing and nothing after `about`: "put _ in _", "ask _ about". */
export function patternOf(terms: readonly Term[]): string {
  return beforeTopic(terms)
    .map((term) => (typeof term === 'number' ? '_' : term))
    .join(' ');
}

/** The things that a command needs at hand: all that it names, but for those after `about`. */
export function thingsNeeded(terms: readonly Term[]): number[] {
  return beforeTopic(terms).filter((term) => typeof term === 'number');
}

/** Fills the gaps of a pattern with things, in order. The last thing fills any that are left. */
export function fillPattern(pattern: string, things: readonly number[]): Term[] {
  let next = 0;
  return pattern
    .split(' ')
    .map((word) => (word === '_' ? (things[Math.min(next++, things.length - 1)] ?? word) : word));
}

function beforeTopic(terms: readonly Term[]): readonly Term[] {
  const about = terms.indexOf('about');
  return about === -1 ? terms : terms.slice(0, about + 1);
}
