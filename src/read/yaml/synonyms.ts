/** Reads `synonyms`: other words that the player may type for some, anywhere in the game. */
import { LONGEST_SYNONYM, plainWords } from '../../world/command.js';
import type { World } from '../../world/world.js';
import type { NameReader } from './names.js';
import type { Node } from './tree.js';

/** The synonyms of a game, or undefined if it has none. */
export function readSynonyms(names: NameReader, node: Node | undefined): World['synonyms'] {
  /** By each synonym, as it is typed: the word that it stands for. */
  const meanings = new Map<string, string>();
  const synonyms = names.entries(node, 'give: [hand, pass]').map(({ key: word, at, value }) => {
    if (plainWords(word).length === 0) names.report(`"${word}" has no word to type`, 'write a word of the game', at);
    const others = names.phrases(value).map(({ text, at }) => {
      const words = plainWords(text);
      const earlier = meanings.get(`${words}`) ?? word;
      if (words.length === 0 || words.length > LONGEST_SYNONYM)
        names.report(`"${text}" cannot be a synonym`, `write 1 to ${LONGEST_SYNONYM} words`, at);
      else if (earlier !== word) names.report(`"${text}" already stands for "${earlier}"`, 'keep one of the two', at);
      meanings.set(`${words}`, earlier);
      return text;
    });
    if (others.length === 0) names.report(`"${word}" has no synonyms`, 'list some, as in "give: [hand, pass]"', at);
    return { word, others, at };
  });
  return synonyms.length > 0 ? synonyms : undefined;
}
