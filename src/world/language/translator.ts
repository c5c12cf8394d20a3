/**
 * Turns a command in the game's language into the English that the parser reads, and back. It goes by
 * the shape of a command and not by grammar, and leaves alone what it does not know, so English passes
 * through. An author's commands and a player's take the same way.
 */
import { splitWords } from '../command.js';
import { standardDirection } from '../directions.js';
import { addTo } from '../lists.js';
import type { Thing, World } from '../world.js';
import { byLength, type Frame, reframe, sideOf } from './frames.js';
import { directionKey, type Language, languageOf } from './language.js';
import {
  directionOf,
  folded,
  isDirection,
  isList,
  isSmall,
  receiverLast,
  settled,
  standsAnywhere,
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
  private readonly articles: ReadonlySet<string>;
  private readonly ending: RegExp;
  /** The parser reads its own English again, so "kiss" must not be put right as the German "Kissen". */
  private readonly english: ReadonlySet<string>;
  private readonly exits: ReadonlySet<string>;
  /** From a small word or a direction, folded, to its English. */
  private readonly small = new Map<string, string[]>();
  private readonly joinedPronouns = new Map<string, string>();
  /** By their first word, or `_`. */
  private readonly frames = new Map<string, Frame[]>();
  private framesBack: Frame[] = [];
  private readonly names = new Map<string, Name>();
  /** By their stems. Null where two things share those. */
  private readonly looseNames = new Map<string, Name | null>();
  /** By the stem of any word of its name. */
  private readonly owners = new Map<string, Thing>();
  /** The first words of the author's commands, by themselves and by their stems. */
  private readonly ownVerbs = new Map<string, string>();
  private longest = 1;

  constructor(world: World) {
    const language = languageOf(world);
    this.language = language;
    this.articles = new Set(language.forms('articles').flatMap(splitWords));
    const endings = language.forms('endings').map((ending) => folded(ending).replace(/\P{L}/gu, ''));
    this.ending = new RegExp(`(?<=...)(${endings.join('|')})$`);
    this.english = new Set(language.known.flatMap((english) => english.split(' ')));
    for (const english of language.known) if (!isList(english)) this.learnForms(english);
    this.framesBack = byLength(this.framesBack);
    this.exits = new Set(world.rooms.flatMap(({ exits }) => exits.map(({ direction }) => direction)));
    for (const { name } of world.rooms) this.learnName({ text: name });
    for (const text of this.exits) if (!standardDirection(text)) this.learnName({ text });
    // Where a word is in both, it is an item's and not a character's.
    for (const thing of world.things.toSorted((a, b) => Number(a.kind === 'item') - Number(b.kind === 'item'))) {
      for (const text of [thing.name, ...thing.aliases, thing.id]) this.learnName({ text, thing });
    }
    const commands = world.rules.flatMap(({ commands }) => commands.map((command) => this.split(command)));
    for (const [verb = ''] of commands) this.ownVerbs.set(this.stem(verb), verb);
    for (const [verb = '', more] of commands) {
      this.ownVerbs.set(verb, verb);
      // The Spanish "no" is an answer, and not short for "noroeste", in a game with a rule for it and no such exit.
      const [direction = ''] = this.small.get(verb) ?? [];
      if (!more && verb.length === 2 && isDirection(direction) && !this.exits.has(direction)) this.small.delete(verb);
    }
  }

  /** A word without its accents and its ending. */
  stem(word: string): string {
    return folded(word).replace(this.ending, '');
  }

  /** Whether the language has a use for a word. With `asVerb`, whether a command can open with it. */
  knows(word: string, asVerb = false): boolean {
    const stem = this.stem(word);
    const english = this.small.get(folded(word));
    if (this.frames.has(stem) || isDirection(english?.[0])) return true;
    return !asVerb && (english !== undefined || this.articles.has(word));
  }

  /** The words of a name or an answer, without its articles. */
  bare(text: string): string[] {
    return this.split(text).filter((word, at, all) => !this.articles.has(word) || at === all.length - 1);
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
      last && !last.thing && !last.isName && last.key !== folded(last.text) && !this.english.has(first.text);
    const isObjectFirst = !opening || (first.isName && !this.ownVerbs.has(first.text.toLowerCase()));
    return (
      (mayBeLast && isObjectFirst && this.opened(last, [first, ...others.slice(0, -1)])) ||
      opening || [first, ...others]
    );
  }

  private opened(verb: Word, rest: readonly Word[]): Word[] | undefined {
    const frames = byLength([verb.key, '_'].flatMap((key) => this.frames.get(key) ?? []));
    const own = this.ownVerbs.get(verb.typed ?? '') ?? this.ownVerbs.get(verb.key);
    const isOwn = own !== undefined && !verb.english && !this.english.has(verb.text);
    return reframe(frames, [verb, ...rest], settled) ?? (isOwn ? [settled(own), ...rest] : undefined);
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
    return (reframe(this.framesBack, words, settled) ?? words).map(({ text }) => text).join(' ');
  }

  /** A name in a form that needs no case: without its article, and perhaps in quotes. */
  private cited(name: string): string {
    const [first = '', ...rest] = name.split(' ');
    const isBare =
      rest.length > 0 && this.articles.has(first.toLowerCase()) && this.looseNames.get(this.looseKey(name));
    const bare = isBare ? rest.join(' ') : name;
    return bare.includes(' ') ? this.language.say('long-name', { name: bare }) : bare;
  }

  /** The French "l'épée" is two words, if "l" is an article. */
  private split(text: string): string[] {
    return splitWords(
      text.replace(/(\p{L}+)['’]/gu, (whole, word: string) =>
        this.articles.has(word.toLowerCase()) ? `${word} ` : whole,
      ),
    );
  }

  private looseKey(name: string): string {
    return this.bare(name)
      .map((word) => this.stem(word))
      .join(' ');
  }

  private learnForms(english: string): void {
    const forms = this.language.forms(english);
    for (const [at, form] of forms.entries()) {
      if (form.startsWith('-')) {
        this.joinedPronouns.set(form.slice(1), english);
        continue;
      }
      if (standsAnywhere(english)) {
        const words = this.split(form);
        this.longest = Math.max(this.longest, words.length);
        addTo(this.small, words.map(folded).join(' '), english);
        continue;
      }
      const from = sideOf(form).flatMap((word) =>
        word === '_' ? word : this.split(word).map((each) => this.stem(each)),
      );
      addTo(this.frames, from[0] as string, { from, to: sideOf(english) });
      // The German "heb _ auf" is also "aufheben".
      const [, verb, particle] = /^(\S+) _ (\p{L}+)$/u.exec(form) ?? [];
      const joined = verb && this.stem(`${particle}${verb}`.toLowerCase());
      if (joined) addTo(this.frames, joined, { from: [joined, '_'], to: sideOf(english) });
      if (at === 0) this.framesBack.push({ from: sideOf(english), to: sideOf(form) });
    }
  }

  private learnName(name: Name): void {
    const words = this.split(name.text);
    const key = this.looseKey(name.text);
    const other = this.looseNames.get(key);
    const isSame =
      other === undefined || (other && (other.text === name.text || (name.thing && other.thing === name.thing)));
    this.names.set(words.join(' '), name);
    this.looseNames.set(key, isSame ? name : null);
    this.longest = Math.max(this.longest, words.length + 1);
    if (name.thing) for (const stem of key.split(' ')) this.owners.set(stem, name.thing);
  }

  /** The Spanish "cógela" is "coge" and "it". */
  private withoutPronoun(word: string): string[] {
    if (this.knows(word, true) || this.ownVerbs.has(word) || this.names.has(word)) return [word];
    for (const [ending, english] of this.joinedPronouns) {
      const verb = word.slice(0, -ending.length);
      if (word.endsWith(ending) && [this.frames, this.ownVerbs].some((verbs) => verbs.has(this.stem(verb))))
        return [verb, english];
    }
    return [word];
  }

  /** Takes the longest name or small word at each point. A name that is inflected or lacks an accent is put right. */
  private wordsOf(command: string): Word[] {
    const typed = this.split(command).flatMap((word, at) => (at === 0 ? this.withoutPronoun(word) : word));
    const words: Word[] = [];
    for (let at = 0, length = 1; at < typed.length; at += length) {
      const isArticle = this.articles.has(typed[at] as string);
      for (length = Math.min(this.longest, typed.length - at); ; length--) {
        const run = typed.slice(at, at + length);
        const text = run.join(' ');
        const english = this.small.get(run.map(folded).join(' '));
        const exact = this.names.get(text);
        const name =
          exact ??
          (english || isArticle || this.english.has(text) ? undefined : this.looseNames.get(this.looseKey(text)));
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
