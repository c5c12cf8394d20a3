/** Answers words that come to no action: with a question, a stock verb's harmless answer, or what is wrong with them. */
import type { Term } from '../../world/command.js';
import type { Phrase } from '../../world/lexicon.js';
import { isAtHand, isDark } from '../conditions.js';
import type { Refusal } from '../events.js';
import type { Scene } from '../model.js';
import { type Parsed, question, readPhrases, refusal } from '../parse.js';
import { exitsHere, named } from '../view.js';
import { mentions, ownerOf } from './descriptions.js';
import { isPerson } from './talking.js';
import { hasWord, inUsualWords, isKnownVerb, isNoun, vocabularyOf } from './vocabulary.js';
import { HANDLING, PRONOUNS, RESPELLINGS, SENSING, SPEAKING_VERBS, STOCK_ANSWERS, SURROUNDINGS, USE } from './words.js';

/** The harmless answer to a verb in its usual word, if it is a stock verb. */
export function stockAnswer(verb: Phrase | undefined): Refusal | undefined {
  return STOCK_ANSWERS.find(([, verbs]) => verbs.has(`${verb}`))?.[0];
}

/** Whether the game or the parser has a use for a word, or the player has just been shown it. */
export function isKnownWord(scene: Scene, word: string): boolean {
  const { game } = scene;
  const { own, synonyms } = vocabularyOf(game);
  return (
    own.has(word) ||
    isKnownVerb(game, word) ||
    !isNoun(word) ||
    game.lexicon.translator?.knows(word) ||
    [...RESPELLINGS.keys(), ...synonyms.keys(), ...PRONOUNS].some((words) => words.split(' ').includes(word)) ||
    // An article, or a verb such as "take" that the normal form replaces.
    game.lexicon.words(`${word} ${word}`)[0] !== word ||
    game.lexicon.words(word)[0] !== word ||
    mentions(scene, [word]) ||
    ownerOf(scene, [word]) !== undefined
  );
}

/** The answer to a command that no pass could read. It never takes a turn. */
export function explain(scene: Scene, command: readonly Phrase[]): Parsed {
  const { game } = scene;
  const usual = inUsualWords(game, command);
  const [verb = '', ...rest] = usual;
  const word = command.find((part): part is string => typeof part === 'string' && !isKnownWord(scene, part));
  const notUnderstood: Parsed = { kind: 'refused', event: { kind: 'not-understood', word } };
  if (!isKnownVerb(game, verb)) return notUnderstood;

  const thingOf = (options: readonly number[]): number | undefined => options.find((thing) => isAtHand(scene, thing));
  const names = rest.filter((part) => typeof part === 'object');
  const thing = names[0] && thingOf(names[0]);
  if (verb === 'go' && rest.length > 0 && thing === undefined) {
    if (rest[0] === 'to' || names.length > 0) return refusal('no-route');
    return refusal('no-exit', { word: rest.join(' '), exits: exitsHere(scene) });
  }
  // The step refuses a thing that is not at hand, in the author's words if there are any.
  const absent = names.find((options) => thingOf(options) === undefined);
  if (absent) return readPhrases(scene, ['examine', absent]);
  if (rest.some(isNoun) && !SPEAKING_VERBS.has(`${verb}`)) return explainNoun(scene, usual) ?? notUnderstood;

  const about = thing === undefined ? undefined : { thing: named(scene, thing) };
  const terms = command.map((part) => (typeof part === 'string' ? part : (thingOf(part) as Term)));
  const ask = (...more: string[]): Parsed =>
    question(game.lexicon.spell([...terms, ...more]), about?.thing && verb === USE ? about : {});
  const stock = stockAnswer(verb);
  const [next] = (stock ? [command] : [command, usual]).flatMap((opening) => beforeNextThing(scene, opening));
  if (!stock && game.grammar.actionFor(terms)) return refusal('no-use');
  if (verb === 'go' && !about) return question(verb);
  if (!stock) return next ? ask(...next) : about ? refusal('no-use') : notUnderstood;
  const isHandling = HANDLING.has(stock);
  const needsThing = isHandling || stock === 'right-here' || (next?.length === 0 && !SENSING.has(stock));
  if (verb === USE ? names.length < 2 : needsThing && !about) return ask();
  return refusal(isHandling && isPerson(scene, names[0]) ? 'unwelcome' : stock, about);
}

/** Why a word names no thing, if it stands where one could. It would be a lie not to see what a description has just shown. */
function explainNoun(scene: Scene, [verb, ...rest]: readonly Phrase[]): Parsed | undefined {
  const { lexicon, grammar } = scene.game;
  const start = rest.findIndex(isNoun);
  const end = rest.findIndex((part, at) => at > start && !isNoun(part));
  const noun = rest.slice(start, end < 0 ? undefined : end) as string[];
  const word = noun.join(' ');
  if (isDark(scene)) return refusal('too-dark');
  if (mentions(scene, noun) || hasWord([...SURROUNDINGS, ...lexicon.language.forms('surroundings')], word))
    return refusal('scenery', { word });
  const owner = ownerOf(scene, noun);
  if (owner !== undefined) return refusal('detail', { word, thing: named(scene, owner) });
  const takesThings =
    stockAnswer(verb) ||
    [...grammar.patterns].some((pattern) => pattern.startsWith(`${verb} `) && pattern.includes('_'));
  return takesThings && typeof rest[start - 1] !== 'object' ? refusal('absent', { word }) : undefined;
}

/** For each way to go on from an unfinished command, the words before its next thing, fewest first: "in" for "put lamp". */
function beforeNextThing({ game }: Scene, opening: readonly Phrase[]): string[][] {
  const shape = `${opening.map((part) => (typeof part === 'string' ? part : '_')).join(' ')} `;
  const endings = [...game.grammar.patterns].flatMap((pattern) =>
    pattern.startsWith(shape) ? [pattern.slice(shape.length).split(' ')] : [],
  );
  return [0, 1].flatMap((length) =>
    endings.filter((words) => words[length] === '_').map((words) => words.slice(0, length)),
  );
}
