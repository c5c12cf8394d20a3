/** The words of a command that are not its verb: directions, prepositions and pronouns, and how each becomes English. */
import { isJoiningWord } from '../command.js';
import { standardDirection } from '../directions.js';
import { unaccented } from '../text.js';
import type { Thing } from '../world.js';
import type { Token } from './frames.js';
import { directionKey } from './language.js';

/** A word or a name of a command, with all that it could be. */
export interface Word extends Token {
  readonly text: string;
  readonly typed?: string;
  /** The small English words, or the direction, that it may stand for. */
  readonly english?: readonly string[] | undefined;
  /** Whether it is a name just as the author wrote it. */
  readonly isName?: boolean;
  readonly thing?: Thing | undefined;
}

/** Whether a key of `words` is a standard direction. */
export function isDirection(english = ''): boolean {
  return directionKey(standardDirection(english) ?? '_') === english;
}

/** Whether a key of `words` joins the parts of a command, or stands for one. */
export function isSmall(english: string): boolean {
  return isJoiningWord(english) || /^(it|him|her|them|me|except|back|clone)$/.test(english);
}

/** Whether a key of `words` only lists some words, which have no English to become. */
export function isList(english: string): boolean {
  return /^(articles|endings|stairs|surroundings)$/.test(english);
}

/** Whether a key of `words` is anything but a verb. */
export function standsAnywhere(english: string): boolean {
  return isSmall(english) || isDirection(english) || isList(english);
}

/** A word that needs no more translating. */
export function settled(text: string): Word {
  return { key: text, text };
}

/** A word without what a keyboard may lack: "Löffel", "Loeffel" and "Loffel" are all the same. */
export function folded(word: string): string {
  return unaccented(word)
    .replace(/ß/g, 'ss')
    .replace(/(?<=[ao]|(?<![aeq])u)e/g, '');
}

/** The direction that some words end with, if only small words come before it: "hacia el norte". */
export function directionOf(words: readonly Word[]): string | undefined {
  const isOnly = words
    .slice(0, -1)
    .every(({ english, isArticle, text }) => english || isArticle || isJoiningWord(text));
  return isOnly ? standardDirection(words.at(-1)?.english?.find(isDirection) ?? '') : undefined;
}

/** One of the words after a verb, in English if it is a small one. An article goes, unless it is all there is, or a last "A". */
export function translateWord(words: readonly Word[], at: number): Word[] {
  const [word, before, next] = [
    words[at] as Word,
    words[at - 1],
    words.slice(at + 1).find(({ isArticle }) => !isArticle),
  ];
  if (word.isArticle) return at === words.length - 1 && (at === 0 || word.text.length === 1) ? [word] : [];
  const options = word.english?.filter((english) => !isDirection(english)) ?? [];
  // "sobre" is an envelope, except between two names.
  const followsName = before && (before.isName || !(before.isArticle || before.english || isJoiningWord(before.text)));
  const isName = word.isName && !(followsName && next);
  // "en" is "on" before a table.
  const english = options.find((option) => option === next?.thing?.holds) ?? options[0];
  return [english && !isName ? settled(english) : word];
}

/** "give the cook the ladle", in either order and with no "to", becomes "give ladle to cook". */
export function receiverLast(words: readonly Word[]): readonly Word[] {
  if (words.slice(1).some(({ text }) => text === 'to')) return words;
  const named = words.filter(({ text }) => text !== 'to');
  const characters = named.filter(({ thing }) => thing?.kind === 'character');
  const receiver = characters.length > 0 ? characters : named.filter(({ text }) => text === 'him' || text === 'her');
  const gift = named.filter((word) => !receiver.includes(word));
  return gift.length > 0 && receiver.length > 0 ? [...gift, settled('to'), ...receiver] : named;
}
