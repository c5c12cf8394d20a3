/**
 * Finds the command that the player meant among those that the game answers. Two commands are alike
 * when their verbs are, and they name the same things: "use the rake with the pond" is "use rake on
 * pond", and so are "use rake" and "put the rake in the pond".
 */
import { plainWords, type Term } from '../../world/command.js';
import type { Phrase } from '../../world/lexicon.js';
import { groupBy } from '../../world/lists.js';
import { rulesIn } from '../../world/rule.js';
import { actionsIn } from '../actions.js';
import { isAtHand, isReady } from '../conditions.js';
import { type Action, currentRoom, type Scene, thingAt } from '../model.js';
import { outcomeOf, type Parsed } from '../parse.js';
import { ROOM_SLOT } from '../store.js';
import { hasWord, inUsualWords, isPreposition, textOf } from './vocabulary.js';
import { NARROWER_VERBS, NOT_USING, USE, WEAK_WORDS } from './words.js';

/** Whether a built-in meaning or the author has an answer to an action in this room. */
export function isAnswered(scene: Scene, { hasMeaning, choices, rules }: Action): boolean {
  return (
    hasMeaning ||
    choices.length > 0 ||
    rulesIn(rules, currentRoom(scene).id).some(
      (rule) => !rule.wildcard || rule.refusal !== undefined || isReady(scene, rule),
    )
  );
}

/** The one action that is like a command, or the question that tells several apart. The command is in its usual words. */
export function actionLike(scene: Scene, command: readonly Phrase[]): Parsed | undefined {
  const { game } = scene;
  const [verb, ...parts] = command.filter((part, at) => at === 0 || !WEAK_WORDS.has(part as string));
  const nouns = parts.filter((part) => !isPreposition(part));
  const isUse = verb === USE;
  const isSame = (part: Phrase, term: Term): boolean =>
    typeof part === 'object'
      ? part.some((thing) => thing === term || plainWords(thingAt(game, thing).name).includes(term as string))
      : typeof term === 'string' && hasWord([part], term);

  /** If the action is like the command, the things of it that the player left out. */
  const leftOut = (action: Action): Term[] | undefined => {
    const [own, ...terms] = inUsualWords(game, action.terms).filter(
      (term, at) => at === 0 || !WEAK_WORDS.has(`${term}`),
    );
    const isBroader = (broad: unknown, narrow: unknown): boolean | undefined =>
      NARROWER_VERBS.get(`${broad}`)?.has(`${narrow}`) ||
      (broad === USE && (isUse || nouns.length > 1) && !NOT_USING.has(`${narrow}`) && narrow !== (isUse ? '' : 'give'));
    if (own !== verb && !isBroader(own, verb) && !isBroader(verb, own)) return undefined;
    const counts = (part: Phrase | Term): boolean => own === verb || !isPreposition(part);
    const extra = parts.filter((part) => counts(part) && !terms.some((term) => isSame(part, term)));
    const missing = terms.filter((term) => counts(term) && !parts.some((part) => isSame(part, term)));
    // "dig with the spade" is the rule "dig", if that asks for the spade.
    const isTool = (part: Phrase): boolean =>
      typeof part === 'object' &&
      (isUse ? nouns.length > 1 : command[command.indexOf(part) - 1] === 'with') &&
      part.some((thing) =>
        action.rules.some(({ condition }) =>
          JSON.stringify([condition]).includes(`"item":"${thingAt(game, thing).id}"`),
        ),
      );
    // A word is never supplied unless it is in view, since it may be a password.
    const isInView = (term: Term): boolean =>
      typeof term === 'number' || (isUse && hasWord(plainWords(textOf(scene, currentRoom(scene))), term));
    const mayLeaveOut = nouns.length > extra.length && (isUse || own === verb) && action.verb?.effect?.to !== 'second';
    return extra.length < 2 && extra.every(isTool) && (missing.length === 0 || (mayLeaveOut && missing.every(isInView)))
      ? missing
      : undefined;
  };

  const builtIn = isUse && nouns.length > 0 ? actionsIn(game, scene.store.get(ROOM_SLOT)) : [];
  let alike = [...game.grammar.named, ...builtIn].flatMap((action) => {
    const isOpen = action.things.every((thing) => isAtHand(scene, thing)) && !action.terms.includes('about');
    const isOwn = action.hasMeaning || action.rules.some(({ wildcard }) => !wildcard);
    const missing = isOpen && isOwn && isAnswered(scene, action) ? leftOut(action) : undefined;
    return missing ? [{ action, missing, outcome: outcomeOf(scene, action) }] : [];
  });
  type Likeness = (typeof alike)[number];
  const preferences = [({ outcome }: Likeness) => outcome !== 'free', ({ missing }: Likeness) => missing.length === 0];
  for (const isPreferred of preferences) if (alike.some(isPreferred)) alike = alike.filter(isPreferred);
  const distinct = groupBy(alike, ({ action }) => action.rules.find(({ wildcard }) => !wildcard) ?? action).map(
    ([first]) => first,
  );
  const [best, other] = distinct;
  // A guess at "use" never loses the game.
  if (!best || (isUse && best.outcome === 'lost' && best.action.terms[0] !== USE)) return undefined;
  if (!other || best.outcome === 'free' || (!isUse && best.missing.length === 0))
    return { kind: 'action', action: best.action };
  const options = [...new Set(distinct.map(({ missing }) => missing[0]))].filter((term) => typeof term === 'number');
  return options.length === distinct.length
    ? { kind: 'ambiguous', actions: distinct.map(({ action }) => action), options }
    : undefined;
}
