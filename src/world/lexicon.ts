/** The words that a game knows: the names of its things and of its exits. */
import { commandWords, isJoiningWord, plainWords, type Term } from './command.js';
import { DIRECTIONS, standardDirection } from './directions.js';
import { type Language, languageOf } from './language/language.js';
import { type Spelt, Translator } from './language/translator.js';
import { onOneLine } from './text.js';
import type { World } from './world.js';

/** A part of a command that is not settled yet: a word, or the things that a name could mean. */
export type Phrase = string | readonly number[];

/** Finds the things that some words name. */
type Finder = (words: readonly string[]) => readonly number[];

/** Verbs that mean `go` when an exit follows them. */
const GOING = new Set(['go', 'walk', 'run', 'move', 'head']);

/** Verbs that need two things, so that "put ship in bottle" is not about the ship in a bottle. */
const TAKING_TWO = new Set(['put', 'place', 'insert', 'hang', 'give', 'show']);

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
  readonly language: Language;
  /** Absent where the game has no words but English. */
  readonly translator: Translator | undefined;
  /** From an exit's words as a command has them to its `nameKey`: "take the lift" is read as "get lift". */
  private readonly exitCommands = new Map<string, string>();
  /** The words that come before a name's final "A". */
  private readonly lettered = new Set<string>();
  private readonly names = new Map<string, number[]>();
  private readonly ownNames: string[];
  private readonly handles: string[];
  private readonly idKeys: string[];
  private longestName = 1;

  constructor(world: World) {
    this.language = languageOf(world);
    this.translator = this.language.known.length > 0 ? new Translator(world) : undefined;
    for (const { exits } of world.rooms) {
      for (const { direction } of exits) if (!this.exits.has(direction)) this.exits.set(nameKey(direction), direction);
    }
    for (const exit of this.exits.keys()) this.exitCommands.set(commandWords(exit).join(' '), exit);
    const spellings = world.things.map((thing) => [thing.name, ...thing.aliases, thing.id].map(onOneLine));
    for (const [thing, names] of spellings.entries()) for (const name of names) this.learn(name, thing);
    this.ownNames = world.things.map(({ name }) => onOneLine(name));
    this.idKeys = world.things.map(({ id }) => nameKey(id));
    this.handles = spellings.map(
      (names, thing) => names.find((name) => this.isClear(name)) ?? this.number(names, thing),
    );
  }

  /** A command's words in their normal form, which is English in every language. */
  words(command: string): string[] {
    const isThingCalledA = this.names.has('a');
    return commandWords(
      this.translator?.toEnglish(command) ?? command,
      (before, after) => this.lettered.has(before) || (isThingCalledA && isJoiningWord(after)),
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
   * Finds the names in a command. The first word is the verb, even if a thing has that name.
   * `guess` may name a thing by words that are no name in full.
   */
  phrases(words: readonly string[], guess?: Finder): Phrase[] {
    const exit = this.exitMeant(words);
    if (exit !== undefined) return ['go', exit];
    const find: Finder = (name) => {
      const guessed = guess?.(name) ?? [];
      return guessed.length > 0 ? guessed : (this.names.get(name.join(' ')) ?? []);
    };
    const longest = this.divide(words, find);
    if (!TAKING_TWO.has(words[0] ?? '') || countNames(longest) !== 1) return longest;
    const shorter = this.divide(words, (name) => (name.length === words.length - 1 ? [] : find(name)));
    return countNames(shorter) === 2 ? shorter : longest;
  }

  /** Every command that an author's words mean. An id beats another thing's name or alias. */
  authorReadings(command: string): Term[][] {
    const byId = (name: readonly string[]): number[] =>
      this.names.get(name.join(' '))?.filter((thing) => this.idKeys[thing] === name.join(' ')) ?? [];
    return readingsOf(this.phrases(this.words(command), byId));
  }

  /** Words that give exactly these terms when typed. */
  spell(terms: readonly Term[]): string {
    const spellWord = (word: string, at: number): string =>
      at === 1 && terms[0] === 'go' ? (this.exits.get(word) ?? word) : word;
    // At the end of a command, even a name such as "A" or "on" is clear.
    const spellThing = (thing: number, at: number): string => {
      const name = this.ownNames[thing] as string;
      return at === terms.length - 1 && this.isUnique(name) ? name : this.handle(thing);
    };
    return this.phrase(
      terms.map((term, at) => (typeof term === 'number' ? { name: spellThing(term, at) } : spellWord(term, at))),
    );
  }

  /** English words, with any names among them, as a command in the game's language. */
  phrase(parts: readonly Spelt[]): string {
    return (
      this.translator?.fromEnglish(parts) ??
      parts.map((part) => (typeof part === 'string' ? part : part.name)).join(' ')
    );
  }

  /** Takes the longest name at each point. The "on" of "turn on lamp" is no name, even if a button has it. */
  private divide(words: readonly string[], find: Finder): Phrase[] {
    const phrases: Phrase[] = words.slice(0, 1);
    for (let at = 1; at < words.length; ) {
      const word = words[at] as string;
      const shortest = isJoiningWord(word) && at < words.length - 1 ? 2 : 1;
      let length = Math.min(this.longestName, words.length - at);
      while (length >= shortest && find(words.slice(at, at + length)).length === 0) length--;
      const isName = length >= shortest;
      phrases.push(isName ? find(words.slice(at, at + length)) : word);
      at += isName ? length : 1;
    }
    return phrases;
  }

  private exitMeant(words: readonly string[]): string | undefined {
    const [verb = '', ...rest] = words;
    if (RESERVED.has(words.join(' '))) return undefined;
    // "move ladder" and "take ladder" are about the thing, where a thing and an exit share the name.
    const object = rest.join(' ');
    if (verb !== 'go' && this.names.has(object) && !standardDirection(object)) return this.exitNamed(words);
    const ways = GOING.has(verb) ? [rest, rest[0] === 'to' ? rest.slice(1) : []] : [];
    const [exit] = [...ways, words].flatMap((way) => this.exitNamed(way) ?? []);
    return exit ?? this.exitCommands.get(words.join(' '));
  }

  /** Whether a name means one thing only, wherever in a command it stands. */
  private isClear(name: string): boolean {
    const key = nameKey(name);
    const survivesInMiddle = this.words(`put ${name} in`).slice(1, -1).join(' ') === key && !isJoiningWord(key);
    return survivesInMiddle && this.isUnique(name);
  }

  private isUnique(name: string): boolean {
    return this.names.get(nameKey(name))?.length === 1;
  }

  private learn(name: string, thing: number): void {
    const words = plainWords(name);
    if (words.length === 0) return;
    if (words.length > 1 && words.at(-1) === 'a') this.lettered.add(words.at(-2) as string);
    const things = this.names.get(words.join(' ')) ?? [];
    if (things.at(-1) !== thing) things.push(thing);
    this.names.set(words.join(' '), things);
    this.longestName = Math.max(this.longestName, words.length);
  }

  /** A thing with no clear name gets one more, such as "coin 2". */
  private number(names: readonly string[], thing: number): string {
    let count = 1;
    while (this.names.has(nameKey(`${names[0]} ${count}`))) count++;
    this.learn(`${names[0]} ${count}`, thing);
    return `${names[0]} ${count}`;
  }
}

function countNames(phrases: readonly Phrase[]): number {
  return phrases.filter((phrase) => typeof phrase !== 'string').length;
}

/** Every way to pick one option for each part, such as one thing for each name. */
export function readingsOf<Option extends Term>(phrases: readonly (string | readonly Option[])[]): Term[][] {
  let readings: Term[][] = [[]];
  for (const phrase of phrases) {
    const options: readonly Term[] = typeof phrase === 'string' ? [phrase] : phrase;
    const longer: Term[][] = [];
    for (const terms of readings)
      for (const term of options.slice(0, MOST_READINGS - longer.length)) longer.push([...terms, term]);
    readings = longer;
  }
  return readings;
}
