/**
 * One turn of a game. The terminal, the page and the proof all run this function. It is pure: all
 * that it knows comes from `store.get` and `store.roll`, and all that it changes goes through `store.set`.
 */
import { lastRefusal, type Rule, rulesIn } from '../world/rule.js';
import { known } from './catalogue.js';
import { isAtHand, isDark, isReady, readVariable } from './conditions.js';
import { endGame, isCutShort, noteVisit, runRule } from './effects.js';
import { NO_MENU } from './layout.js';
import { type Action, currentRoom, type Game, type Narrator, type Turn, thingAt } from './model.js';
import type { Outcome, Store, Tracer } from './store.js';
import { refuse, refuseWith, runVerb } from './verbs/verb.js';
import { roomEvent } from './view.js';

/** How many times in a row `enter` rules may move the player on before the turn counts as endless. */
const LONGEST_ENTER_CHAIN = 1000;

/** Plays one action. `tracer` learns what happened on the way; `narrator` gets the events to show. */
export function step(game: Game, store: Store, action: Action, tracer?: Tracer, narrator?: Narrator): Outcome {
  const turn = newTurn(game, store, tracer, narrator);
  let outcome = answer(turn, action);
  for (const rule of game.world.everyTurn) {
    if (isCutShort(turn, outcome)) break;
    outcome = followWith(turn, rule);
  }
  return outcome;
}

/** A turn in which nothing has happened yet. */
export function newTurn(game: Game, store: Store, tracer?: Tracer, narrator?: Narrator): Turn {
  return { game, store, tracer, narrator, moved: false, wasHurt: false, wasReset: false, rolls: undefined, perform };
}

/** The first stage of a step: the command. Each stage does the same in a new turn, so the proof can learn it alone. */
export function answer(turn: Turn, action: Action): Outcome {
  if (action.luck) turn.rolls = new Map(action.luck.rolls);
  return settle(turn, perform(turn, action));
}

/** A later stage: one `everyTurn` rule. */
export function followWith(turn: Turn, rule: Rule): Outcome {
  return isReady(turn, rule) ? settle(turn, runRule(turn, rule)) : 'turn';
}

/** Answers the command itself: by the first rule that holds, or else by its built-in meaning. */
function perform(turn: Turn, action: Action): Outcome {
  if (action.choices.length > 0) return reply(turn, action);
  for (const thing of action.things) if (!isAtHand(turn, thing)) return refuseAbsent(turn, thing);
  for (const rule of action.rules) if (isReady(turn, rule)) return runRule(turn, rule);

  return action.verb && action.hasMeaning ? runVerb(turn, action.verb, action) : decline(turn, action);
}

/** Answers a command that no rule took up, and that has no built-in meaning. */
function decline(turn: Turn, action: Action): Outcome {
  if (!turn.narrator) return 'free';
  const rules = rulesIn(action.rules, currentRoom(turn).id);
  const refusal = lastRefusal(rules);
  const hasOwnRule = rules.some((rule) => !rule.wildcard && !rule.topic);
  if (refusal !== undefined || hasOwnRule) return refuseWith(turn, refusal, 'not-now');
  return action.verb?.decline?.(turn, action) ?? refuse(turn, action.rules.length > 0 ? 'not-now' : 'no-use');
}

function refuseAbsent(turn: Turn, thing: number): Outcome {
  if (!turn.narrator) return 'free';
  if (isDark(turn)) return refuse(turn, 'too-dark');
  return refuseWith(turn, thingAt(turn.game, thing).absent, 'absent', thing);
}

/** Picks a choice of the open menu. */
function reply(turn: Turn, action: Action): Outcome {
  const { world, layout, catalogue } = turn.game;
  if (layout.menu === undefined) return 'free';
  const open = turn.store.get(layout.menu);
  const speaker = world.menus[open]?.character;
  const picked = action.choices.find(({ menu, choice }) => menu === open && isReady(turn, choice));
  if (!picked || !isAtHand(turn, known(catalogue.things, speaker))) return refuse(turn, 'no-choice');
  if (picked.choice.ends) turn.store.set(layout.menu, NO_MENU);
  return runRule(turn, picked.choice);
}

/** Follows up a command or a rule: the player may have died, or have come into a room with `enter` rules. */
function settle(turn: Turn, first: Outcome): Outcome {
  const { player } = turn.game.world;
  let outcome = first;
  for (let arrivals = 0; !isCutShort(turn, outcome); arrivals++) {
    if (player && turn.wasHurt && readVariable(turn, 'health') === 0) return endGame(turn, 'lost', player);
    if (!turn.moved) break;
    if (arrivals > LONGEST_ENTER_CHAIN) return 'endless';
    turn.moved = false;
    turn.narrator?.tell(roomEvent(turn, true));
    const rule = currentRoom(turn).enter.find((each) => isReady(turn, each));
    noteVisit(turn);
    if (rule) outcome = runRule(turn, rule);
  }
  return outcome;
}
