/** Runs a rule's effects. */
import type { Effect, Rule } from '../world/rule.js';
import { type Menu, PLAYER } from '../world/world.js';
import { HELD, holderOf, known, NOWHERE, placeOf } from './catalogue.js';
import { addToVariable, movePlayer, moveThing, resetState, setVariable } from './changes.js';
import { holds, isWithin, reachOf } from './conditions.js';
import type { Turn } from './model.js';
import type { Outcome } from './store.js';
import { fillIn, roomEvent } from './view.js';

/** Whether the rest of the turn is skipped: after an ending, or after a reset. */
export function isCutShort(turn: Turn, outcome: Outcome): boolean {
  return outcome !== 'turn' || turn.wasReset;
}

/** Runs a rule that is ready. */
export function runRule(turn: Turn, rule: Rule): Outcome {
  turn.tracer?.ran?.(rule);
  if (rule.once) turn.store.set(known(turn.game.layout.once, rule.id), 1);
  return runEffects(turn, rule.effects);
}

/** Ends the game with the author's text. */
export function endGame(turn: Turn, outcome: 'won' | 'lost', text: string): Outcome {
  turn.narrator?.tell({ kind: 'ending', outcome, text: fillIn(turn, text) });
  return outcome;
}

/** Opens a conversation menu, if its character is here to talk. */
export function openMenu(turn: Turn, menu: number): Outcome {
  const { world, layout, catalogue } = turn.game;
  const { character, greeting } = world.menus[menu] as Menu;
  if (layout.menu === undefined || reachOf(turn, known(catalogue.things, character)) === 'absent') return 'turn';
  turn.store.set(layout.menu, menu);
  return runEffects(turn, greeting);
}

function runEffects(turn: Turn, effects: readonly Effect[]): Outcome {
  for (const effect of effects) {
    const outcome = runEffect(turn, effect);
    if (isCutShort(turn, outcome)) return outcome;
  }
  return 'turn';
}

function runEffect(turn: Turn, effect: Effect): Outcome {
  const { catalogue } = turn.game;
  switch (effect.kind) {
    case 'say':
      turn.narrator?.tell({ kind: 'say', text: fillIn(turn, effect.text) });
      break;
    case 'give':
      moveThing(turn, known(catalogue.things, effect.item), HELD);
      break;
    case 'remove':
      moveThing(turn, known(catalogue.things, effect.thing), NOWHERE);
      break;
    case 'move':
      if (effect.thing === PLAYER) movePlayer(turn, known(catalogue.rooms, effect.place));
      else moveUnlessIntoItself(turn, known(catalogue.things, effect.thing), placeOf(catalogue, effect.place));
      break;
    case 'set':
      setVariable(turn, effect.variable, effect.value);
      break;
    case 'add':
      addToVariable(turn, effect.variable, effect.amount);
      break;
    case 'reset':
      turn.narrator?.tell({ kind: 'reset', text: fillIn(turn, effect.text) });
      resetState(turn);
      turn.narrator?.tell(roomEvent(turn, true));
      break;
    case 'win':
      return endGame(turn, 'won', effect.text);
    case 'lose':
      return endGame(turn, 'lost', effect.text);
    case 'menu':
      return openMenu(turn, known(catalogue.menus, effect.menu));
    case 'if':
      return runEffects(turn, holds(turn, effect.condition) ? effect.whenTrue : effect.whenFalse);
  }
  return 'turn';
}

function moveUnlessIntoItself(turn: Turn, thing: number, place: number): void {
  const holder = holderOf(place);
  if (holder === undefined || !isWithin(turn, holder, thing)) moveThing(turn, thing, place);
}
