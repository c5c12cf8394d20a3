/**
 * Turns a command in the game's language into the English that the parser reads, and back. It goes by
 * the shape of a command and not by grammar, and leaves alone what it does not know, so English passes
 * through. An author's commands and a player's take the same way.
 */
import { standardDirection } from '../directions.js';
import type { Thing, World } from '../world.js';
import { directionKey, type Language, languageOf } from './language.js';
import { type Phrasebook, phrasebookOf } from './phrasebook.js';
import {
  directionOf,
  folded,
  isDirection,
  isSmall,
  receiverLast,
  settled,
  translateWord,
  type Word,
} from './small-words.js';

/** The name of a thing, a room or an exit, as the author wrote it. */
interface Name {
  readonly text: string;
  readonly thing?: Thing;
}

/** A part of a command to spell: an English word, or a name. */
export type Spelt = string | { readonly name: string };

/** The commands of one game in one language. */
export class Translator {
  private readonly language: Language;
  private readonly book: Phrasebook;
  private readonly exits: ReadonlySet<string>;
  /** The short forms of directions that this game uses for something else. */
  private readonly taken = new Set<string>();
  private readonly names = new Map<string, Name>();
  /** By their stems. Null where two things share those. */
  private readonly looseNames = new Map<string, Name | null>();
  /** By the stem of any word of its name. */
  private readonly owners = new Map<string, Thing>();
  /** The first words of the author's commands, by themselves and by their stems. */
  private readonly ownVerbs = new Map<string, string>();
  /** By the stem of a word: how many words a name that opens with it may take up. */
  private readonly reach = new Map<string, number>();

  constructor(world: World) {
    this.language = languageOf(world);
    this.book = phrasebookOf(world);
    this.exits = new Set(world.rooms.flatMap(({ exits }) => exits.map(({ direction }) => direction)));
    for (const { name } of world.rooms) this.learnName({ text: name });
    for (const text of this.exits) if (!standardDirection(text)) this.learnName({ text });
    // Where a word is in both, it is an item's and not a character's.
    for (const thing of world.things.toSorted((a, b) => Number(a.kind === 'item') - Number(b.kind === 'item'))) {
      for (const text of [thing.name, ...thing.aliases, thing.id]) this.learnName({ text, thing });
    }
    const commands = world.rules.flatMap(({ commands }) => commands.map((command) => this.book.split(command)));
    for (const [verb = ''] of commands) this.ownVerbs.set(this.stem(verb), verb);
    for (const [verb = '', more] of commands) {
      this.ownVerbs.set(verb, verb);
      // The Spanish "no" is an answer, and not short for "noroeste", in a game with a rule for it and no such exit.
      const [direction = ''] = this.book.small.get(verb) ?? [];
      if (!more && verb.length === 2 && isDirection(direction) && !this.exits.has(direction)) this.taken.add(verb);
    }
  }

  /** A word without its accents and its ending. */
  stem(word: string): string {
    return this.book.stem(word);
  }

  /** Whether the language has a use for a word. With `asVerb`, whether a command can open with it. */
  knows(word: string, asVerb = false): boolean {
    const english = this.book.small.get(folded(word));
    if (this.book.isVerb(word) || isDirection(english?.[0])) return true;
    return !asVerb && (english !== undefined || this.book.articles.has(word));
  }

  /** The words of a name or an answer, without its articles. */
  bare(text: string): string[] {
    return this.book.split(text).filter((word, at, all) => !this.book.articles.has(word) || at === all.length - 1);
  }

  /** "heb den silbernen Löffel auf" becomes "get silberner Löffel". */
  toEnglish(command: string): string {
    const all = this.wordsOf(command);
    const words = all.slice(all.findIndex(({ isArticle }) => !isArticle));
    const [first, ...others] = words;
    if (!first) return '';
    const [verb = first, ...rest] = this.withVerb(first, others);
    const direction = directionOf(words) ?? (/^(go|climb|enter)$/.test(verb.text) ? directionOf(rest) : undefined);
    if (direction) return others.length > 0 ? `go ${direction}` : direction;
    const opening = verb.isName ? verb.text : (verb.english?.[0] ?? verb.text);
    const translated = rest.flatMap((_, at) => translateWord(rest, at));
    return [
      opening,
      ...(/^(give|show|offer)$/.test(opening) ? receiverLast(translated) : translated).map(({ text }) => text),
    ].join(' ');
  }

  /** A command with its verb first, in English or else as the author wrote it. */
  private withVerb(first: Word, others: readonly Word[]): readonly Word[] {
    // A name is no verb where it stands alone, as an exit may, or before a comma: "Koch, wo ist der Topf?"
    const isName = others[0] ? first.isName && others[0].text === 'and' : this.exits.has(first.text);
    if (isName) return [first, ...others];
    const opening = this.opened(first, others);
    // The verb may come last, as in "Karte lesen".
    const last = others.at(-1);
    const mayBeLast =
      last && !last.thing && !last.isName && last.key !== folded(last.text) && !this.book.english.has(first.text);
    const isObjectFirst = !opening || (first.isName && !this.ownVerbs.has(first.text.toLowerCase()));
    return (
      (mayBeLast && isObjectFirst && this.opened(last, [first, ...others.slice(0, -1)])) ||
      opening || [first, ...others]
    );
  }

  private opened(verb: Word, rest: readonly Word[]): Word[] | undefined {
    const own = this.ownVerbs.get(verb.typed ?? '') ?? this.ownVerbs.get(verb.key);
    const isOwn = own !== undefined && !verb.english && !this.book.english.has(verb.text);
    return this.book.withEnglishVerb([verb, ...rest]) ?? (isOwn ? [settled(own), ...rest] : undefined);
  }

  /** `['open', { name: 'die Tür' }]` becomes "öffne Tür". */
  fromEnglish(parts: readonly Spelt[]): string {
    const { forms, exit } = this.language;
    const words = parts.map(
      (part): Word =>
        typeof part === 'string'
          ? { key: part, text: (isSmall(part) && forms(part)[0]) || part }
          : { key: '', text: this.cited(part.name) },
    );
    const [verb, way] = words;
    if (verb?.key === 'go' && way && words.length === 2) {
      const listed = exit(way.key) || way.text;
      // No one preposition suits a ladder, a hatch and a path, so such an exit goes by its name alone.
      if (!standardDirection(way.key)) return listed;
      words[1] = { key: '', text: forms(directionKey(way.key)).find((form) => form.endsWith(` ${listed}`)) ?? listed };
    }
    return this.book
      .withOwnVerb(words)
      .map(({ text }) => text)
      .join(' ');
  }

  /** A name in a form that needs no case: without its article, and perhaps in quotes. */
  private cited(name: string): string {
    const [first = '', ...rest] = name.split(' ');
    const isBare =
      rest.length > 0 && this.book.articles.has(first.toLowerCase()) && this.looseNames.get(this.looseKey(name));
    const bare = isBare ? rest.join(' ') : name;
    return bare.includes(' ') ? this.language.say('long-name', { name: bare }) : bare;
  }

  private looseKey(name: string): string {
    return this.bare(name)
      .map((word) => this.stem(word))
      .join(' ');
  }

  private learnName(name: Name): void {
    const words = this.book.split(name.text);
    const key = this.looseKey(name.text);
    const other = this.looseNames.get(key);
    const isSame =
      other === undefined || (other && (other.text === name.text || (name.thing && other.thing === name.thing)));
    this.names.set(words.join(' '), name);
    this.looseNames.set(key, isSame ? name : null);
    // The player may put in an article that the name lacks.
    for (const first of [this.stem(words[0] ?? ''), key.split(' ')[0] as string])
      this.reach.set(first, Math.max(this.reach.get(first) ?? 0, words.length + 1));
    if (name.thing) for (const stem of key.split(' ')) this.owners.set(stem, name.thing);
  }

  /** The Spanish "cógela" is "coge" and "it". */
  private withoutPronoun(word: string): string[] {
    if (this.knows(word, true) || this.ownVerbs.has(word) || this.names.has(word)) return [word];
    for (const [ending, english] of this.book.joinedPronouns) {
      const verb = word.slice(0, -ending.length);
      if (word.endsWith(ending) && (this.book.isVerb(verb) || this.ownVerbs.has(this.stem(verb))))
        return [verb, english];
    }
    return [word];
  }

  /** Takes the longest name or small word at each point. A name that is inflected or lacks an accent is put right. */
  private wordsOf(command: string): Word[] {
    const typed = this.book.split(command).flatMap((word, at) => (at === 0 ? this.withoutPronoun(word) : word));
    const words: Word[] = [];
    for (let at = 0, length = 1; at < typed.length; at += length) {
      const isArticle = this.book.articles.has(typed[at] as string);
      const longest = Math.max(this.book.longestSmall, this.reach.get(this.stem(typed[at] as string)) ?? 0);
      for (length = Math.min(longest, typed.length - at); ; length--) {
        const run = typed.slice(at, at + length);
        const text = run.join(' ');
        const english = this.taken.has(text) ? undefined : this.book.small.get(run.map(folded).join(' '));
        const exact = this.names.get(text);
        const name =
          exact ??
          (english || isArticle || this.book.english.has(text) ? undefined : this.looseNames.get(this.looseKey(text)));
        if (!name && !english && length > 1) continue;
        const key = this.stem(text);
        const thing = name?.thing ?? this.owners.get(key);
        words.push({
          key,
          typed: text,
          text: name?.text ?? text,
          english,
          thing,
          isName: !!exact,
          isArticle: isArticle && length === 1 && !exact,
        });
        break;
      }
    }
    return words;
  }
}
