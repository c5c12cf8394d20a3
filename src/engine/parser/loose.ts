/** Tries each loose reading of a command in turn: other words for it, a way to go, a list. The last resort is to explain. */
import type { Phrase } from '../../world/lexicon.js';
import { isSecret, type Scene } from '../model.js';
import { guesser, outcomeOf, type Parsed, parse, readPhrases, refusal } from '../parse.js';
import { usualWords } from '../spelling.js';
import { isDeclined, isSettled } from './answers.js';
import { withOwners, withoutAdjectives } from './descriptions.js';
import { explain } from './explain.js';
import { stepsMeant, type Travels } from './going.js';
import { expandList } from './lists.js';
import { actionLike } from './rephrase.js';
import { isPerson, speechMeant, withReceiver } from './talking.js';
import { folded, inUsualWords, isKnownVerb } from './vocabulary.js';
import { ALL, AND, PARTICLES, PLURALS, THEM, USE } from './words.js';

/** What the session remembers for the parser. */
export interface Memory extends Travels {
  /** The things that a pronoun could mean, the latest first. */
  readonly recent: readonly number[];
  /** The things of the last list, unless another has been named since. */
  readonly group: readonly number[];
}

/** What some tidy words come to, in order. */
export function readLoosely(scene: Scene, words: readonly string[], memory: Memory): Parsed[] {
  const [, first, ...rest] = findNames(scene, [USE, ...words], memory);
  // In "cook, where is the soup", the cook is no verb.
  const isAddressed = isPerson(scene, first) && (rest.length === 0 || rest[0] === AND);
  const hasVerb = isKnownVerb(scene.game, words[0]) && !isAddressed;
  let command = findNames(scene, words, memory);
  // With no verb, a password is said, a person is spoken to, a thing is used, and a place is gone to.
  if (!hasVerb) {
    const said = parse(scene, `say ${words.join(' ')}`);
    if (said.kind === 'action' && said.action.rules.some(({ wildcard }) => !wildcard)) return [said];
    if (typeof first === 'object') command = [isPerson(scene, first) ? 'ask' : USE, first, ...rest];
    if (command[0] === USE && rest.length === 0) return [explain(scene, command)];
  }

  const whole = command.includes(ALL) ? undefined : readOne(scene, command, words);
  const parts = whole ? [whole] : stepsMeant(scene, hasVerb ? words : ['go', ...words], memory);
  if (parts) return parts;
  const ordered = withReceiver(scene, command);
  const list = expandList(scene, ordered, memory.group);
  if (!list) return [explain(scene, ordered)];
  if (list.length === 0) return [refusal('nothing-to-get', { word: words[0] })];
  return list.map((each) => ({ ...(readOne(scene, each, words) ?? explain(scene, each)), isListed: true }));
}

/** Finds the things in a command, whatever their accents. "match" finds the matches, and "them" is left for a list. */
function findNames(scene: Scene, words: readonly string[], { recent, group }: Memory): Phrase[] {
  const guess = guesser(scene, recent, folded);
  const find = (name: readonly string[]): number[] => {
    if (group.length > 1 && `${name}` === THEM) return [];
    const things = guess(name);
    const isSingular = things.length === 0 && name.length === 1 && `${name}`.length > 2;
    return isSingular
      ? (PLURALS.map(([plural]) => guess([name + plural])).find(({ length }) => length > 0) ?? [])
      : things;
  };
  return withoutAdjectives(scene, scene.game.lexicon.phrases(words, find));
}

/** The one action that a command means, in its own words or in others. */
function readOne(scene: Scene, command: readonly Phrase[], words: readonly string[]): Parsed | undefined {
  const { game } = scene;
  const asTyped = readPhrases(scene, command);
  if (isSettled(scene, asTyped)) return asTyped;
  const usual = withReceiver(scene, inUsualWords(game, command));
  const hasThing = usual.some((part) => typeof part === 'object');
  const plain = usual.filter((part) => !(hasThing && PARTICLES.has(part as string)));
  const owned = withOwners(scene, usual);
  const readings = [usual, plain, usual[0] === 'examine' ? owned : []].map((each) => readPhrases(scene, each));
  const meant =
    readings.find((each) => isSettled(scene, each)) ??
    actionLike(scene, usual) ??
    (owned.some((part, at) => part !== usual[at]) ? actionLike(scene, owned) : undefined) ??
    speechMeant(scene, usual, words);
  if (asTyped.kind !== 'action' || !isDeclined(game, asTyped.action))
    return meant ?? readings.find((each) => each.kind === 'action' && each.action.verb?.decline);

  // A built-in verb keeps its refusal, and at most points to the rule that was probably meant.
  const rule =
    meant?.kind === 'action' && !meant.action.hasMeaning && !isSecret(meant.action) ? meant.action : undefined;
  return rule && outcomeOf(scene, rule) !== 'free' ? { ...asTyped, suggestion: usualWords(game, rule) } : asTyped;
}
