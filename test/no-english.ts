/** Finds English in what a German or a Spanish game shows. */
import { readFileSync } from 'node:fs';
import { MESSAGES, WORDS } from '../src/world/language/bundled.js';

/** The text of the test game in a language. */
export const gameIn = (language) =>
  readFileSync(new URL(`fixtures/languages/${language}.yaml`, import.meta.url), 'utf8');

const wordsIn = (text) =>
  text
    .replace(/\{\w+\}/g, '')
    .toLowerCase()
    .match(/\p{L}{2,}/gu) ?? [];

/** Words of the engine's English that the language spells the same, and names that no language translates. */
const SHARED = {
  de: 'in an so was all also hat name format monster ring stand wink west browser sing tab json javascript roomwright saves previous',
  es: 'no me has real he come tab json javascript roomwright saves previous',
};

const ENGLISH = [...Object.values(MESSAGES).map(([english]) => english), ...Object.keys(WORDS), 'true false'];

/** The words of a text that are the engine's English. */
export function englishIn(language, text) {
  const english = new Set(ENGLISH.flatMap(wordsIn));
  return [...new Set(wordsIn(text))].filter((word) => english.has(word) && !SHARED[language].split(' ').includes(word));
}
