/** Tells a command that the game answers from one that only happens to have a known shape. */
import { rulesIn } from '../../world/rule.js';
import { isReady } from '../conditions.js';
import { type Action, currentRoom, type Game, type Scene } from '../model.js';
import { isUnknownTopic, type Parsed } from '../parse.js';
import { ROOM_SLOT } from '../store.js';
import { vocabularyOf } from './vocabulary.js';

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

/** Whether the game answers what was read, so that no other reading is looked for. */
export function isSettled(scene: Scene, parsed: Parsed): boolean {
  if (parsed.kind !== 'action') return parsed.kind === 'ambiguous';
  return isAnswered(scene, parsed.action) && !isMissingExit(scene, parsed.action);
}

/** Whether an action takes an exit that this room does not have. */
export function isMissingExit({ game, store }: Scene, { terms: [verb, exit], rules }: Action): boolean {
  return verb === 'go' && rules.length === 0 && !game.exits[store.get(ROOM_SLOT)]?.has(`${exit}`);
}

/** Whether a built-in verb has words of its own for an action that no rule answers. They stand, unless `synonyms` says more. */
export function isDeclined(game: Game, action: Action): boolean {
  const isShared = [...vocabularyOf(game).synonyms].flat().includes(action.terms[0] as string);
  return action.verb?.decline !== undefined && !isUnknownTopic(action) && !isShared;
}
