/**
 * Finds the command that the player meant among those that the game answers. Two commands are alike
 * when their verbs are, and they name the same things: "use the rake with the pond" is "use rake on
 * pond", and so are "use rake" and "poke the pond with the rake".
 */
import { plainWords, type Term } from '../../world/command.js';
import type { Phrase } from '../../world/lexicon.js';
import { groupBy } from '../../world/lists.js';
import type { Thing } from '../../world/world.js';
import { commandsWith } from '../actions.js';
import { isAtHand } from '../conditions.js';
import { type Action, type Game, isSecret, type Scene, thingAt } from '../model.js';
import { outcomeOf, type Parsed } from '../parse.js';
import type { Outcome } from '../store.js';
import { VERBS, WAIT } from '../verbs/index.js';
import { thingsAtHand } from '../view.js';
import { isAnswered } from './answers.js';
import { mentions } from './descriptions.js';
import { hasWord, inUsualWords, isPreposition } from './vocabulary.js';
import { AND, HIDING_PLACES, NARROWER_VERBS, NOT_USING, RASH_VERBS, USE, WEAK_WORDS } from './words.js';

/** An action that is like the command. */
interface Likeness {
  readonly action: Action;
  /** What it names, and the player did not. */
  readonly missing: readonly Term[];
  /** Whether the player typed all of it and no more, with its own verb or a synonym. */
  readonly isExact: boolean;
  readonly outcome: Outcome;
}

/** The one action that is like a command, or the question that tells several apart. The command is in its usual words. */
export function actionLike(scene: Scene, command: readonly Phrase[]): Parsed | undefined {
  const { game } = scene;
  const isUse = command[0] === USE;
  const atHand = thingsAtHand(scene);
  const verbs = isUse ? VERBS.filter(({ addsNoMove }) => !addsNoMove) : [WAIT];
  const builtIn = verbs
    .flatMap((verb) => [...commandsWith(game, verb, atHand)])
    .flatMap((terms) => game.grammar.actionFor(terms) ?? []);
  let alike = [...game.grammar.named, ...builtIn]
    .filter(({ things }) => things.every((thing) => atHand.includes(thing)))
    .flatMap((action) => likeness(scene, command, action) ?? []);
  const preferences = [({ outcome }: Likeness) => outcome !== 'free', ({ missing }: Likeness) => missing.length === 0];
  for (const isPreferred of preferences) if (alike.some(isPreferred)) alike = alike.filter(isPreferred);
  // A rule with several commands counts once.
  const distinct = groupBy(alike, ({ action }) => action.rules.find(({ wildcard }) => !wildcard) ?? action).map(
    ([first]) => first,
  );
  const [best, other] = distinct;
  if (!best) return undefined;
  if (!other || best.outcome === 'free' || (!isUse && best.missing.length === 0))
    return best.isExact || best.outcome !== 'lost' ? { kind: 'action', action: best.action } : undefined;
  const options = [...new Set(distinct.map(({ missing }) => missing[0]))].filter((term) => typeof term === 'number');
  const actions = distinct.map(({ action }) => action);
  return options.length === actions.length ? { kind: 'ambiguous', actions, options } : undefined;
}

function likeness(scene: Scene, command: readonly Phrase[], action: Action): Likeness | undefined {
  const { game } = scene;
  const hasOwnAnswer = action.hasMeaning || action.rules.some(({ wildcard }) => !wildcard);
  if (action.terms.includes('about') || !hasOwnAnswer || !isAnswered(scene, action)) return undefined;
  const [verb, parts] = gist(command);
  const [own, terms] = gist(inUsualWords(game, action.terms));
  const nouns = parts.filter((part) => !isPreposition(part));
  const isUse = verb === USE;
  const isUncovering = verb === 'move' ? isPeek(own, terms) : own === 'move' && isPeek(verb, parts);
  if (!isUncovering && !areAlike(verb, own, nouns.length)) return undefined;

  // Only with the same verb does "off" or "under" tell two commands apart.
  const counts = (part: Phrase | Term): boolean => own === verb || !isPreposition(part);
  const extra = parts.filter((part) => counts(part) && !terms.some((term) => isSame(game, part, term)));
  const missing = terms.filter((term) => counts(term) && !parts.some((part) => isSame(game, part, term)));
  const isExact = own === verb && extra.length + missing.length === 0;
  // "cut rope with knife" is the rule "cut rope", if that asks for the knife.
  const isTool = (part: Phrase): boolean =>
    (isUse ? nouns.length > 1 : command[command.indexOf(part) - 1] === 'with') && isNeeded(game, part, action);
  // A rule that is only a verb takes any object: "dig a hole", "listen to the clock".
  const isBare = terms.length === 0 && (action.verb ?? WAIT) === WAIT && !command.includes(AND);
  const isThere = (part: Phrase): boolean => typeof part === 'string' || part.some((thing) => isAtHand(scene, thing));
  const mayAdd =
    extra.every(isThere) && (isBare && own === verb ? true : isBare ? extra.some(isTool) : extra.every(isTool));
  // A word is never supplied unless it is in view, since it may be a password.
  const isInView = (term: Term): boolean => typeof term === 'number' || (isUse && mentions(scene, [term]));
  const maySupply =
    nouns.length > extra.length &&
    (isUse || own === verb) &&
    action.verb?.effect?.to !== 'second' &&
    missing.every(isInView);
  const isAlike = mayAdd && (missing.length === 0 || maySupply) && (isExact || action.hasMeaning || !isSecret(action));
  return isAlike ? { action, missing, isExact, outcome: outcomeOf(scene, action) } : undefined;
}

/** A command's verb, and the rest of it without the words that could be left out. */
function gist<Part>([verb, ...rest]: readonly Part[]): [string, Part[]] {
  return [`${verb}`, rest.filter((part) => !WEAK_WORDS.has(part as string))];
}

/** Whether a typed verb may stand for a rule's. With two things, nearly any verb says how one is used on the other. */
function areAlike(typed: string, own: string, nouns: number): boolean {
  if (typed === own || NARROWER_VERBS.get(own)?.has(typed)) return true;
  if (typed === USE) return nouns > (RASH_VERBS.has(own) ? 1 : 0) && !NOT_USING.has(own);
  if (own === USE) return nouns > 1 && !NOT_USING.has(typed) && typed !== 'give';
  return NARROWER_VERBS.get(typed)?.has(own) === true;
}

/** "look under the rug" finds what "move the rug" does. */
function isPeek(verb: string, [place]: readonly (Phrase | Term)[]): boolean {
  return verb === 'look' && HIDING_PLACES.has(place as string);
}

function isSame(game: Game, part: Phrase, term: Term): boolean {
  if (typeof part === 'string') return typeof term === 'string' && hasWord([part], term);
  return part.some((thing) => thing === term || plainWords(thingAt(game, thing).name).includes(term as string));
}

/** Whether a thing counts in an action: a condition of its rules is about having it, or it is a weapon in a fight. */
function isNeeded(game: Game, part: Phrase, { rules, terms }: Action): boolean {
  const conditions = JSON.stringify(rules.map(({ condition }) => condition));
  const counts = ({ id, bonus }: Thing): boolean =>
    conditions.includes(`"item":"${id}"`) || (terms[0] === 'attack' && bonus !== undefined);
  return typeof part === 'object' && part.some((thing) => counts(thingAt(game, thing)));
}
