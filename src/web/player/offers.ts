/**
 * Chooses the commands to offer as buttons. They come from the list that the proof searches, so
 * whatever can be won by typing can be won by tapping, but for what the author keeps back.
 */

import { actionsIn } from '../../engine/actions.js';
import type { Action, Scene } from '../../engine/model.js';
import { isSecret, thingAt } from '../../engine/model.js';
import type { Session } from '../../engine/session.js';
import { wordsFor } from '../../engine/spelling.js';
import { step } from '../../engine/step.js';
import { arrayStore, ROOM_SLOT } from '../../engine/store.js';
import { exitsHere, thingsAtHand } from '../../engine/view.js';
import type { World } from '../../world/world.js';

/** The commands worth a button now. A menu's choices are in the status, and are not repeated here. */
export interface Offers {
  /** Each exit's direction, and the command that takes it. */
  readonly exits: readonly (readonly [string, string])[];
  /** By the id of each thing at hand: the commands that name it. */
  readonly byThing: ReadonlyMap<string, readonly string[]>;
  /** The commands that name nothing. */
  readonly others: readonly string[];
}

/** Whether a game keeps no command off its buttons. */
export function offersAll({ buttons = 'all', rules }: World): boolean {
  return buttons === 'all' && !rules.some(({ secret }) => secret);
}

/**
 * The action as the buttons may know it, if at all. The rules that are kept back have no say in whether it is offered,
 * so neither a button nor its coming and going gives them away.
 */
function asKnown({ buttons, everyTurn }: World, action: Action): Action | undefined {
  const { rules, things, verb, hasMeaning } = action;
  if (buttons !== 'plain' && !isSecret(action)) return { ...action, rules: rules.filter(({ secret }) => !secret) };
  const isOfferedAnyway = hasMeaning && !verb?.addsNoMove && (things.length > 0 || everyTurn.length > 0);
  // To put or to use one thing with another is the answer to many a puzzle.
  return isOfferedAnyway && (buttons !== 'plain' || things.length < 2) ? { ...action, rules: [] } : undefined;
}

/** What the player could do next. It changes nothing in the session. */
export function offersOf({ game, now }: Session): Offers {
  const sceneNow = (): Scene => ({ game, store: arrayStore([...now.values]) });
  const scene = sceneNow();
  const atHand = thingsAtHand(scene);
  const exits = exitsHere(scene).map((exit) => [exit, game.lexicon.spell(['go', exit])] as const);
  // A refusal that the author wrote is part of the story, and often the clue to a puzzle.
  const isWorthTrying = (action: Action | undefined): boolean | undefined =>
    action &&
    (action.rules.some((rule) => rule.refusal !== undefined && !rule.wildcard) ||
      step(game, sceneNow().store, action) !== 'free');
  const textsOf = (actions: readonly Action[]): string[] => [
    ...new Set(actions.flatMap((action) => wordsFor(scene, action) ?? [])),
  ];
  const room = scene.store.get(ROOM_SLOT);
  // An exit has a button of its own, or is hidden.
  const actions = actionsIn(game, room)
    .filter(
      ({ terms, choices }) => choices.length === 0 && !(terms[0] === 'go' && game.exits[room]?.has(`${terms[1]}`)),
    )
    .filter(
      (action) => action.things.every((thing) => atHand.includes(thing)) && isWorthTrying(asKnown(game.world, action)),
    );

  const commandsFor = (thing: number): string[] => {
    const freeVerbs = thingAt(game, thing).kind === 'character' ? [['talk', 'to'], ['examine']] : [['examine']];
    const free = freeVerbs.flatMap((verb) => game.grammar.actionFor([...verb, thing]) ?? []);
    return textsOf([...actions.filter(({ things }) => things.includes(thing)), ...free]);
  };
  return {
    exits,
    byThing: new Map(atHand.map((thing) => [thingAt(game, thing).id, commandsFor(thing)])),
    others: [
      ...new Set([game.lexicon.phrase(['look']), ...textsOf(actions.filter(({ things }) => things.length === 0))]),
    ],
  };
}
