/** The words of one game, indexed for the passes that read a line loosely. */
import { LONGEST_SYNONYM, plainWords, type Term } from '../../world/command.js';
import { standardDirection } from '../../world/directions.js';
import type { Phrase } from '../../world/lexicon.js';
import { groupBy, memoised } from '../../world/lists.js';
import { unaccented } from '../../world/text.js';
import type { Game } from '../model.js';
import {
  ADVERB_ENDING,
  ALL,
  BACK,
  EXCEPT,
  PLURALS,
  PREPOSITIONS_ALIKE,
  REQUESTS,
  RESPELLINGS,
  SESSION_WORDS,
  STOCK_ANSWERS,
  STRONG_WORDS,
  VERBS_ALIKE,
  WEAK_WORDS,
} from './words.js';

interface Vocabulary {
  /** The author's names, commands and replies in lower case, each on a line that opens with a space, and then again as plain words. */
  readonly text: string;
  /** The words of the author's names and commands. */
  readonly own: ReadonlySet<string>;
  /** Those words by their spelling without accents, where only one has it. */
  readonly accented: ReadonlyMap<string, string>;
  /** From each of the author's `synonyms` to the words that it stands for. */
  readonly synonyms: ReadonlyMap<string, string>;
  /** Every word that can open a command. */
  readonly verbs: ReadonlySet<string>;
}

/** The form in which a word is compared when it is not spelt exactly. */
export function folded(word: string): string {
  return /[^a-z]/.test(word) ? unaccented(word) : word;
}

/** A game's words. They are gathered only once a line needs them. */
export const vocabularyOf = memoised(({ world, lexicon, grammar }: Game): Vocabulary => {
  const phrases = [
    ...world.things.flatMap(({ name, aliases, id }) => [name, ...aliases, id]),
    ...world.rooms.flatMap(({ name, id, exits }) => [name, id, ...exits.map(({ direction }) => direction)]),
    ...world.rules.flatMap(({ commands }) => commands),
  ];
  const plain = phrases.map(plainWords);
  const own = new Set(plain.flat());
  const normal = (words: string): string => lexicon.words(words).join(' ');
  const synonyms = new Map(
    (world.synonyms ?? []).flatMap(({ word, others }) => others.map((other) => [normal(other), normal(word)] as const)),
  );
  const openings = [
    grammar.patterns,
    ...[synonyms, VERBS_ALIKE, SESSION_WORDS, REQUESTS].map((table) => table.keys()),
    ...STOCK_ANSWERS.map(([, verbs]) => verbs),
  ];
  return {
    text: [...phrases, ...grammar.replies.keys(), ...plain.map((words) => words.join(' '))]
      .map((phrase) => ` ${phrase}\n`)
      .join('')
      .toLowerCase(),
    own,
    accented: new Map(groupBy([...own], folded).flatMap(([word, other]) => (other ? [] : [[folded(word), word]]))),
    synonyms,
    verbs: new Set(openings.flatMap((each) => [...each].map((opening) => opening.split(' ')[0] as string))),
  };
});

/**
 * A command's words in the normal form, with the author's synonyms and the accents put in, and the
 * padding left out: "Please pass my cafe to Bob" is "give café to bob". A comma becomes "and".
 */
export function tidyWords(game: Game, typed: string): string[] {
  const { own, accented, synonyms } = vocabularyOf(game);
  const words = game.lexicon.words(typed.replace(/,(?=.*[\p{L}\p{N}])/gu, ' and '));
  const tidy: string[] = [];
  const respelt = (run: readonly string[]): string | undefined => {
    const [phrase, isOwn] = [run.join(' '), run.every((word) => own.has(word))];
    // In "pass the hand mirror", only the verb is a synonym.
    if (isOwn) return tidy.length === 0 ? synonyms.get(phrase) : undefined;
    const isAdverb = run.length === 1 && tidy.length > 0 && ADVERB_ENDING.test(phrase);
    return synonyms.get(phrase) ?? RESPELLINGS.get(phrase) ?? (isAdverb ? '' : accented.get(folded(phrase)));
  };
  while (words.length > 0) {
    let length = Math.min(words.length, LONGEST_SYNONYM);
    while (length > 1 && respelt(words.slice(0, length)) === undefined) length--;
    const run = words.splice(0, length);
    const meant = respelt(run) ?? `${run}`;
    if (meant) tidy.push(meant);
  }
  return game.lexicon.words(tidy.join(' '));
}

/** A command with the usual word for its verb, and for each preposition. */
export function inUsualWords<Part extends Phrase | Term>(game: Game, command: readonly Part[]): (Part | string)[] {
  const [first, second] = command;
  const pair = VERBS_ALIKE.get(`${first} ${second}`);
  const [verb = '', ...more] = (vocabularyOf(game).synonyms.get(`${first}`) ?? `${first}`).split(' ');
  const rest = command.slice(pair ? 2 : 1).map((part) => PREPOSITIONS_ALIKE.get(part as string) ?? part);
  // Between two things, "down" is "in": "throw the coin down the well".
  if (rest[1] === 'down' && rest.length > 2) rest[1] = 'in';
  return [pair ?? VERBS_ALIKE.get(verb) ?? verb, ...more, ...rest];
}

/** Whether a part of a command only joins the others. */
export function isPreposition(part: Phrase | Term): boolean {
  return WEAK_WORDS.has(part as string) || STRONG_WORDS.has(part as string) || PREPOSITIONS_ALIKE.has(part as string);
}

/** Whether a part of a command is a word that could name something, and is no thing's name. */
export function isNoun(part: Phrase): part is string {
  return (
    typeof part === 'string' && !isPreposition(part) && !standardDirection(part) && ![ALL, EXCEPT, BACK].includes(part)
  );
}

/** Whether a word opens some command. */
export function isKnownVerb(game: Game, word: Phrase | undefined): boolean {
  return vocabularyOf(game).verbs.has(word as string);
}

/** What a word would be if it were a plural. */
export function singularsOf(word: string): string[] {
  return PLURALS.flatMap(([plural, singular]) =>
    word.endsWith(plural) ? word.slice(0, -plural.length) + singular : [],
  );
}

/** Whether some words have this one, whatever its number and accents. */
export function hasWord(words: readonly string[], word: string): boolean {
  const forms = (each: string): string[] => [each, ...singularsOf(each)].map(folded);
  const wanted = forms(word);
  return words.some((each) => forms(each).some((form) => wanted.includes(form)));
}
