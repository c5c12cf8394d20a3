/** Reads the other ways to speak to a character: "ask the cook for the key", "butler, where is the pudding". */
import { plainWords, type Term } from '../../world/command.js';
import type { Phrase } from '../../world/lexicon.js';
import { type Action, type Scene, thingAt } from '../model.js';
import { actionsFor, type Parsed, readPhrases } from '../parse.js';
import { thingsAtHand } from '../view.js';
import { hasWord, isPreposition } from './vocabulary.js';
import { GIVING_VERBS, SPEAKING_VERBS, VERBS_ALIKE } from './words.js';

/** Whether a part of a command names a character. */
export function isPerson({ game }: Scene, part: Phrase | undefined): boolean {
  return typeof part === 'object' && part.some((thing) => thingAt(game, thing).kind === 'character');
}

function peopleHere(scene: Scene): number[] {
  return thingsAtHand(scene).filter((thing) => isPerson(scene, [thing]));
}

/** Puts "give cook ladle", and "give ladle" where only the cook is, as "give ladle to cook". */
export function withReceiver(scene: Scene, command: readonly Phrase[]): readonly Phrase[] {
  const [verb = '', first = '', ...rest] = command;
  if (!GIVING_VERBS.has(VERBS_ALIKE.get(`${verb}`) ?? `${verb}`) || rest.includes('to') || !first) return command;
  if (isPerson(scene, first)) return rest[0] ? [verb, ...rest.filter((part) => part !== 'with'), 'to', first] : command;
  const people = peopleHere(scene);
  return people.length === 1 && !rest.some((part) => isPerson(scene, part)) ? [...command, 'to', people] : command;
}

/** What speech comes to: a password, the known topic that has most of its words, a greeting, or a shrug. */
export function speechMeant(
  scene: Scene,
  [verb, ...rest]: readonly Phrase[],
  words: readonly string[],
): Parsed | undefined {
  const { game } = scene;
  if (!SPEAKING_VERBS.has(`${verb}`)) return undefined;
  const addressed = rest.find((part, at) => isPerson(scene, part) && (at === 0 || rest[at - 1] === 'to'));
  const said = rest.filter((part) => part !== addressed && !isPreposition(part));
  const [password] = [['say', ...said], verb === 'say' ? said : []]
    .flatMap((phrases) => actionsFor(game, phrases))
    .filter(({ things, verb, rules }) => things.length === 0 && !verb && rules.length > 0);
  if (password) return { kind: 'action', action: password };

  const people = typeof addressed === 'object' ? addressed : peopleHere(scene);
  if (people.length === 0) return undefined;
  const isSaid = (term: Term): boolean =>
    typeof term === 'string'
      ? isPreposition(term) || hasWord(words, term)
      : said.some((part) => typeof part === 'object' && part.includes(term)) ||
        (!people.includes(term) && hasWord(words, plainWords(thingAt(game, term).name).at(-1) ?? ''));
  const [topic] = game.grammar.named
    .filter(({ terms: [ask, who, about] }) => ask === 'ask' && people.includes(who as number) && about === 'about')
    .filter(({ terms }) => terms.length > 3 && terms.slice(3).every(isSaid))
    .sort((a: Action, b: Action) => b.terms.length - a.terms.length);
  if (topic && (addressed || people.length === 1)) return { kind: 'action', action: topic };
  const isGreeting =
    (said.length === 0 && (verb === 'ask' || verb === 'say')) || verb === 'hello' || said.includes('hello');
  if (isGreeting) return readPhrases(scene, ['talk', 'to', people]);
  return readPhrases(scene, ['ask', people, 'about', ...(topic?.terms.slice(3) ?? []).map(asPhrase)]);
}

function asPhrase(term: Term): Phrase {
  return typeof term === 'string' ? term : [term];
}
