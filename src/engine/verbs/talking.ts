/** Talking, asking, giving and showing. What a character says comes from rules; these are the fallbacks. */
import { refuse, refuseWith } from '../answers.js';
import { isReady } from '../conditions.js';
import { openMenu } from '../effects.js';
import { type Action, nouns, type Turn, thingAt, type Verb } from '../model.js';
import type { Outcome } from '../store.js';
import { named } from '../view.js';

function talk(turn: Turn, action: Action): Outcome {
  const { id } = thingAt(turn.game, nouns(action)[0]);
  const firstMenu = turn.game.world.menus.findIndex((menu) => menu.character === id);
  return openMenu(turn, firstMenu);
}

/** A character with no menu says what can be asked about now. */
function offerTopics(turn: Turn, action: Action): Outcome {
  if (!turn.narrator) return 'free';
  const character = named(turn, nouns(action)[0]);
  const topics = turn.game.world.rules.flatMap((rule) =>
    rule.topic?.character === character.id && isReady(turn, rule) ? [rule.topic.about] : [],
  );
  if (topics.length === 0) return shrug(turn, action);
  turn.narrator.tell({ kind: 'topics', character, topics: [...new Set(topics)] });
  return 'free';
}

function shrug(turn: Turn, action: Action): Outcome {
  const [character] = nouns(action);
  return refuseWith(turn, thingAt(turn.game, character).shrug, 'no-answer', character);
}

function notWanted(turn: Turn, action: Action): Outcome {
  return refuse(turn, 'not-wanted', ...nouns(action));
}

/** The verbs of dialogue. */
export const TALKING_VERBS: readonly Verb[] = [
  {
    pattern: 'talk to _',
    means: ([character], world) => world.menus.some((menu) => menu.character === character?.id),
    run: talk,
    decline: offerTopics,
  },
  { pattern: 'ask _', means: () => false, run: offerTopics, decline: offerTopics },
  { pattern: 'ask _ about', means: () => false, run: shrug, decline: shrug },
  { pattern: 'give _ to _', means: () => false, run: notWanted, decline: notWanted },
  { pattern: 'show _ to _', means: () => false, run: notWanted, decline: notWanted },
];
