/**
 * Turns a command in the game's language into the English that the parser reads, and back. It goes by
 * the shape of a command and not by grammar, and leaves alone what it does not know, so English passes
 * through. An author's commands and a player's take the same way.
 */
import { isJoiningWord, splitWords } from '../command.js';
import { standardDirection } from '../directions.js';
import { addTo } from '../lists.js';
import { unaccented } from '../text.js';
import type { Thing, World } from '../world.js';
import { byLength, type Frame, reframe, sideOf, type Token } from './frames.js';
import { directionKey, type Language, languageOf } from './language.js';

/** A word or a name of a command, with all that it could be. */
interface Word extends Token {
  readonly text: string;
  readonly typed?: string;
  /** The small English words, or the direction, that it may stand for. */
  readonly english?: readonly string[] | undefined;
  readonly isArticle?: boolean;
  readonly isName?: boolean;
  readonly thing?: Thing | undefined;
}

/** The name of a thing, a room or an exit, as the author wrote it. */
interface Name {
  readonly text: string;
  readonly thing?: Thing;
}

/** A part of a command to spell: an English word, or a name. */
export type Spelt = string | { readonly name: string };

const isDirection = (english = ''): boolean => directionKey(standardDirection(english) ?? '_') === english;
const isSmall = (english: string): boolean =>
  isJoiningWord(english) || /^(it|him|her|them|me|except|clone)$/.test(english);
const settled = (text: string): Word => ({ key: text, text });

/** Whether a key of `words` is anything but a verb. */
export function standsAnywhere(english: string): boolean {
  return isSmall(english) || isDirection(english) || english === 'articles' || english === 'endings';
}

/** A word without what a keyboard may lack: "Löffel", "Loeffel" and "Loffel" are all the same. */
export function folded(word: string): string {
  return unaccented(word)
    .replace(/ß/g, 'ss')
    .replace(/(?<=[aou])e/g, '');
}

/** The commands of one game in one language. */
export class Translator {
  private readonly language: Language;
  private readonly articles: ReadonlySet<string>;
  private readonly ending: RegExp;
  /** From a small word or a direction, folded, to its English. */
  private readonly small = new Map<string, string[]>();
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
    this.ending = new RegExp(
      `(?<=...)(${language
        .forms('endings')
        .flatMap(splitWords)
        .map(folded)
        .join('|')
        .replace(/[^\p{L}|]/gu, '')})$`,
    );
    for (const english of language.known) if (english !== 'articles' && english !== 'endings') this.learnForms(english);
    this.framesBack = byLength(this.framesBack);
    for (const { name, exits } of world.rooms) {
      for (const text of [name, ...exits.map(({ direction }) => direction)]) this.learnName({ text });
    }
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
      if (!more && verb.length === 2 && isDirection(direction) && !this.names.has(direction)) this.small.delete(verb);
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
    if (this.frames.has(stem) || this.ownVerbs.has(stem) || isDirection(english?.[0])) return true;
    return !asVerb && (english !== undefined || this.articles.has(word));
  }

  /** "heb den silbernen Löffel auf" becomes "get silberner Löffel". */
  toEnglish(command: string): string {
    const all = this.wordsOf(command);
    const words = all.slice(all.findIndex(({ isArticle }) => !isArticle));
    const [first, ...others] = words;
    if (!first) return '';
    const frames = byLength([first.key, '_'].flatMap((key) => this.frames.get(key) ?? []));
    const isExit = first.isName && !first.thing && others.length === 0;
    const own = this.ownVerbs.get(first.typed ?? '') ?? this.ownVerbs.get(first.key);
    const [verb = first, ...rest] = (!isExit && reframe(frames, words, settled)) || [
      own && !first.english ? settled(own) : first,
      ...others,
    ];
    const direction = directionOf(words) ?? (/^(go|climb)$/.test(verb.text) ? directionOf(rest) : undefined);
    if (direction) return others.length > 0 ? `go ${direction}` : direction;
    const opening = verb.isName ? verb.text : (verb.english?.[0] ?? verb.text);
    const translated = rest.flatMap((_, at) => translateWord(rest, at));
    return [
      opening,
      ...(/^(give|show|offer)$/.test(opening) ? receiverLast(translated) : translated).map(({ text }) => text),
    ].join(' ');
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
      rest.length > 0 && this.articles.has(first.toLowerCase()) && this.looseNames.get(this.looseKey(this.split(name)));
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

  private looseKey(words: readonly string[]): string {
    return words
      .filter((word, at) => !this.articles.has(word) || at === words.length - 1)
      .map((word) => this.stem(word))
      .join(' ');
  }

  private learnForms(english: string): void {
    const forms = this.language.forms(english);
    for (const [at, form] of forms.entries()) {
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
      if (at === 0) this.framesBack.push({ from: sideOf(english), to: sideOf(form) });
    }
  }

  private learnName(name: Name): void {
    const words = this.split(name.text);
    const key = this.looseKey(words);
    const other = this.looseNames.get(key);
    const isSame =
      other === undefined || (other && (other.text === name.text || (name.thing && other.thing === name.thing)));
    this.names.set(words.join(' '), name);
    this.looseNames.set(key, isSame ? name : null);
    this.longest = Math.max(this.longest, words.length + 1);
    if (name.thing) for (const stem of key.split(' ')) this.owners.set(stem, name.thing);
  }

  /** Takes the longest name or small word at each point. A name that is inflected or lacks an accent is put right. */
  private wordsOf(command: string): Word[] {
    const typed = this.split(command);
    const words: Word[] = [];
    for (let at = 0, length = 1; at < typed.length; at += length) {
      const isArticle = this.articles.has(typed[at] as string);
      for (length = Math.min(this.longest, typed.length - at); ; length--) {
        const run = typed.slice(at, at + length);
        const text = run.join(' ');
        const english = this.small.get(run.map(folded).join(' '));
        const exact = this.names.get(text);
        const name = exact ?? (english || isArticle ? undefined : this.looseNames.get(this.looseKey(run)));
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

/** The direction that some words end with, if only small words come before it: "hacia el norte". */
function directionOf(words: readonly Word[]): string | undefined {
  const isOnly = words
    .slice(0, -1)
    .every(({ english, isArticle, text }) => english || isArticle || isJoiningWord(text));
  return isOnly ? standardDirection(words.at(-1)?.english?.find(isDirection) ?? '') : undefined;
}

/** One of the words after a verb, in English if it is a small one. An article goes, unless it is the last. */
function translateWord(words: readonly Word[], at: number): Word[] {
  const [word, before, next] = [
    words[at] as Word,
    words[at - 1],
    words.slice(at + 1).find(({ isArticle }) => !isArticle),
  ];
  if (word.isArticle) return at < words.length - 1 ? [] : [word];
  const options = word.english?.filter((english) => !isDirection(english)) ?? [];
  // "sobre" is an envelope, except between two names.
  const followsName = before && (before.isName || !(before.isArticle || before.english || isJoiningWord(before.text)));
  const isName = word.isName && !(followsName && next);
  // "en" is "on" before a table.
  const english = options.find((option) => option === next?.thing?.holds) ?? options[0];
  return [english && !isName ? settled(english) : word];
}

/** "give the cook the ladle", in either order and with no "to", becomes "give ladle to cook". */
function receiverLast(words: readonly Word[]): readonly Word[] {
  if (words.slice(1).some(({ text }) => text === 'to')) return words;
  const named = words.filter(({ text }) => text !== 'to');
  const characters = named.filter(({ thing }) => thing?.kind === 'character');
  const receiver = characters.length > 0 ? characters : named.filter(({ text }) => text === 'him' || text === 'her');
  const gift = named.filter((word) => !receiver.includes(word));
  return gift.length > 0 && receiver.length > 0 ? [...gift, settled('to'), ...receiver] : named;
}
