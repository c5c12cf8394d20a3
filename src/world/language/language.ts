/** The language of a game: a bundled set of texts and words, with the author's own in place of any of them. */
import { DIRECTIONS } from '../directions.js';
import { memoised } from '../lists.js';
import { type InputError, inputError } from '../source.js';
import { capitalised, theName } from '../text.js';
import type { Wording } from '../world.js';
import { MESSAGES, WORDS } from './bundled.js';

/** The name of a text that the engine says. */
export type MessageKey = keyof typeof MESSAGES;

/** A message that has a remedy beside it. */
export type ProblemKey = { [Key in MessageKey]: `${Key}-remedy` extends MessageKey ? Key : never }[MessageKey];

/** What fills the gaps of a message. */
export type Parts = Readonly<Record<string, string | number>>;

/** In the order of each row's texts. Any other language starts from English. */
export const BUNDLED_LANGUAGES: readonly string[] = ['en', 'de', 'es'];

/** A gap in a message. */
export const GAP = /\{(\w+)\}/g;

/** Says things in one language. Its functions may be taken apart from it. */
export interface Language {
  /** The first part of its tag: `de` for `de-CH`. */
  readonly code: string;
  /** A message, with its gaps filled. Without `parts`, they stay as they are written. */
  say(key: MessageKey, parts?: Parts): string;
  /** A problem with its remedy, to throw. */
  problem(key: ProblemKey, parts?: Parts): InputError;
  /** "a, b and c". */
  list(items: readonly string[], conjunction?: 'and' | 'or'): string;
  /** A name as it reads inside a sentence. */
  the(name: string): string;
  /** An exit's direction as it is listed. */
  exit(direction: string): string;
  /** The ways to type an English word or phrase. In English there are none but itself. */
  forms(english: string): readonly string[];
  /** Words of a command in the normal form, each as the player might have typed it. */
  echo(words: string): string;
  /** The English words and phrases that have other forms. */
  readonly known: readonly string[];
}

/** A standard direction as a key of `words`, where "in" is the preposition. */
export function directionKey(direction: string): string {
  return direction.replace(/^(in|out)$/, '$1side');
}

/** The language of a world, or of the event that begins a play. */
export const languageOf = memoised(({ language = 'en', messages, words }: Wording): Language => {
  const code = language.toLowerCase().replace(/-.*/, '');
  const column = Math.max(0, BUNDLED_LANGUAGES.indexOf(code));
  const say: Language['say'] = (key, parts = {}) =>
    (messages?.[key] ?? MESSAGES[key]?.[column] ?? key).replace(GAP, (gap, name: string) => {
      const part = parts[name.charAt(0).toLowerCase() + name.slice(1)];
      return part === undefined ? gap : name in parts ? `${part}` : capitalised(`${part}`);
    });
  const forms: Language['forms'] = (english) => words?.[english] ?? WORDS[english]?.[column - 1]?.split(', ') ?? [];
  return {
    code,
    say,
    problem: (key, parts) => inputError(say(key, parts), say(`${key}-remedy`, parts)),
    list: (items, conjunction = 'and') =>
      items.length > 1
        ? say(`list-${conjunction}`, { others: items.slice(0, -1).join(', '), last: items.at(-1) as string })
        : items.join(''),
    the: (name) =>
      theName(name) === name || forms('articles').includes(name.split(/[ '’]/)[0] ?? '')
        ? name
        : say('the-name', { name }),
    exit: (direction) => (DIRECTIONS.includes(direction) && forms(directionKey(direction))[0]) || direction,
    forms,
    echo: (text) => text.replace(/\S+/g, (word) => forms(word)[0]?.replace(' _', '') ?? word),
    known: Object.keys({ ...WORDS, ...words }).filter((english) => forms(english).length > 0),
  };
});

/** The language of a game that names none. */
export const ENGLISH = languageOf({});
