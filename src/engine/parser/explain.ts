/** Answers words that come to no action: with a question, a stock verb's harmless answer, or what is wrong with them. */
import { plainWords } from '../../world/command.js';
import { standardDirection } from '../../world/directions.js';
import type { Phrase } from '../../world/lexicon.js';
import { isAtHand, isDark } from '../conditions.js';
import type { Refusal } from '../events.js';
import { currentRoom, type Scene, thingAt } from '../model.js';
import { type Parsed, readPhrases, refusal } from '../parse.js';
import { exitsHere, named, thingsAtHand } from '../view.js';
import { isPerson } from './talking.js';
import { hasWord, inUsualWords, isPreposition, textOf, vocabularyOf } from './vocabulary.js';
import { ALL, BACK, HANDLING, RESPELLINGS, STOCK_ANSWERS, SURROUNDINGS, THEM, THEN, USE } from './words.js';

/** The harmless answer to a verb in its usual word, if it is a stock verb. */
export function stockAnswer(verb: Phrase | undefined): Refusal | undefined {
  return STOCK_ANSWERS.find(([, verbs]) => verbs.has(`${verb}`))?.[0];
}

/** Whether a room's or a thing's description has all these words. */
export function mentions(scene: Scene, part: Parameters<typeof textOf>[1], words: readonly string[]): boolean {
  const described = plainWords(textOf(scene, part));
  const { translator } = scene.game.lexicon;
  const stems = described.map((word) => translator?.stem(word));
  return words.every((word) => hasWord(described, word) || (translator && stems.includes(translator.stem(word))));
}

/** The thing at hand whose description has these words, as a door's has "lock". */
export function ownerOf(scene: Scene, words: readonly string[]): number | undefined {
  return thingsAtHand(scene).find((thing) => mentions(scene, thingAt(scene.game, thing), words));
}

/** Whether the game or the parser has a use for a word, or the player has just been shown it. */
export function isKnownWord(scene: Scene, word: string): boolean {
  const { own, verbs, synonyms } = vocabularyOf(scene.game);
  const { lexicon } = scene.game;
  return (
    own.has(word) ||
    verbs.has(word) ||
    lexicon.translator?.knows(word) ||
    isPreposition(word) ||
    [...RESPELLINGS.keys(), ...synonyms.keys(), BACK, THEN, THEM, 'it him her'].some((words) =>
      words.split(' ').includes(word),
    ) ||
    lexicon.words(`${word} ${word}`)[0] !== word ||
    lexicon.exitNamed([word]) !== undefined ||
    mentions(scene, currentRoom(scene), [word]) ||
    ownerOf(scene, [word]) !== undefined
  );
}

/** The answer to a command that no pass could read. It never takes a turn. */
export function explain(scene: Scene, phrases: readonly Phrase[]): Parsed {
  const { game } = scene;
  const [verb = '', ...rest] = inUsualWords(game, phrases);
  const words = phrases.filter((part) => typeof part === 'string');
  const notUnderstood = (): Parsed => ({
    kind: 'refused',
    event: { kind: 'not-understood', word: words.find((word) => !isKnownWord(scene, word)) },
  });
  if (!vocabularyOf(game).verbs.has(`${verb}`)) return notUnderstood();

  const names = rest.filter((part) => typeof part === 'object');
  const things = names.map((options) => options.find((thing) => isAtHand(scene, thing)));
  // The step refuses a thing that is not at hand, in the author's words if there are any.
  if (things.includes(undefined) && verb !== 'go')
    return readPhrases(scene, ['examine', names[things.indexOf(undefined)] as Phrase]);
  const [thing] = things;
  const stock = stockAnswer(verb);
  const patterns = [...game.grammar.patterns];
  const isNoun = (part: Phrase): boolean =>
    typeof part === 'string' && !isPreposition(part) && !standardDirection(part) && part !== ALL && part !== BACK;
  const start = rest.findIndex(isNoun);
  if (verb === 'go' && rest.length > 0 && thing === undefined) {
    return rest[0] === 'to' || names.length > 0
      ? refusal('no-route')
      : refusal('no-exit', { word: rest.join(' '), exits: exitsHere(scene) });
  }
  if (start >= 0 && (stock !== 'no-reply' || verb === 'knock')) {
    const end = rest.findIndex((part, at) => at > start && !isNoun(part));
    const noun = rest.slice(start, end < 0 ? undefined : end) as string[];
    const word = noun.join(' ');
    if (isDark(scene)) return refusal('too-dark');
    if (
      mentions(scene, currentRoom(scene), noun) ||
      hasWord([...SURROUNDINGS, ...game.lexicon.language.forms('surroundings')], word)
    )
      return refusal('scenery', { word });
    const owner = ownerOf(scene, noun);
    if (owner !== undefined) return refusal('detail', { word, thing: named(scene, owner) });
    if (typeof rest[start - 1] === 'object') return notUnderstood();
    const takesThings = stock || patterns.some((pattern) => pattern.startsWith(`${verb} `) && pattern.includes('_'));
    return takesThings ? refusal('absent', { word }) : notUnderstood();
  }

  const ask = (...more: string[]): Parsed => {
    const command = game.lexicon.spell([
      ...phrases.map((part) => (typeof part === 'string' ? part : (things.shift() as number))),
      ...more,
    ]);
    return { kind: 'refused', event: { kind: 'question', command, options: [] } };
  };
  const about = thing === undefined ? {} : { thing: named(scene, thing) };
  if (verb === USE && things.length === 1)
    return { kind: 'refused', event: { kind: 'question', command: '', options: [], ...about } };
  for (const opening of [phrases, [verb, ...rest]]) {
    const shape = opening.map((part) => (typeof part === 'string' ? part : '_')).join(' ');
    const endings = patterns
      .filter((pattern) => pattern.startsWith(`${shape} `))
      .map((pattern) => pattern.slice(shape.length + 1).split(' '));
    if (endings.some(([next]) => next === '_') && (!stock || thing === undefined) && !stock?.match(/smelt|heard/))
      return ask();
    const [joining] = endings.find(([, next]) => next === '_') ?? [];
    if (joining && !stock) return ask(joining);
  }
  if (!stock) return things.length > 0 ? refusal('no-use') : notUnderstood();
  const isHandling = HANDLING.has(stock);
  if (thing === undefined && (isHandling || stock === 'right-here' || verb === USE)) return ask();
  return refusal(isHandling && isPerson(scene, [thing as number]) ? 'unwelcome' : stock, about);
}
