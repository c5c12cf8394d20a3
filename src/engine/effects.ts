/** Runs a rule's effects, and the few changes of state that they and the built-in verbs are made of. */

import { type VariableValue, visitFlag } from '../world/condition.js';
import type { Chance, Effect, Rule } from '../world/rule.js';
import { type Menu, PLAYER } from '../world/world.js';
import { HELD, holderOf, isCarried, known, NOWHERE, placeOf, WORN } from './catalogue.js';
import { holds, isAt, isWithin, reachOf, whereIs } from './conditions.js';
import { encode, NO_MENU, placeSlot, shareAt } from './layout.js';
import { currentRoom, type Game, type Scene, type Turn, thingAt } from './model.js';
import { addToSlot, arrayStore, type Finish, type Outcome, ROOM_SLOT, type Slot } from './store.js';
import { fillIn, roomEvent, tellWalk } from './view.js';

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
export function endGame(turn: Turn, outcome: 'won' | 'lost', by: Finish): Outcome {
  const { text, ending: name } = 'death' in by ? { text: by.death, ending: undefined } : by;
  const score = outcome === 'won' && turn.game.world.scored ? turn.game.layout.variables.get('score') : undefined;
  turn.tracer?.ended?.(by, score === undefined ? undefined : turn.store.get(score));
  turn.narrator?.tell({ kind: 'ending', outcome, text: fillIn(turn, text), ...(name && { name }) });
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
      if (effect.isWalk && turn.narrator) tellWalk(turn, known(catalogue.things, effect.thing), effect.place);
      if (effect.thing === PLAYER) movePlayer(turn, known(catalogue.rooms, effect.place));
      else moveUnlessIntoItself(turn, known(catalogue.things, effect.thing), placeOf(catalogue, effect.place));
      break;
    case 'bring':
      moveThing(turn, known(catalogue.things, effect.thing), turn.store.get(ROOM_SLOT));
      break;
    case 'swap':
      swap(turn, ...(effect.things.map((id) => known(catalogue.things, id)) as [number, number]));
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
      return endGame(turn, 'won', effect);
    case 'lose':
      return endGame(turn, 'lost', effect);
    case 'menu':
      return openMenu(turn, known(catalogue.menus, effect.menu));
    case 'if':
      return runEffects(turn, holds(turn, effect.condition) ? effect.whenTrue : effect.whenFalse);
    case 'chance':
      return runEffects(turn, rolledBranch(turn, effect));
  }
  return 'turn';
}

function rolledBranch(turn: Turn, chance: Chance): readonly Effect[] {
  const { number, results } = known(turn.game.dieOf, chance);
  // It only says things, and nobody is listening.
  if (results.length === 1 && !turn.narrator) return [];
  turn.rolls ??= new Map();
  const branch = turn.rolls.get(number) ?? turn.store.roll?.(number, results) ?? (results[0] as number);
  turn.rolls.set(number, branch);
  return chance.branches[branch] as readonly Effect[];
}

function moveUnlessIntoItself(turn: Turn, thing: number, place: number): void {
  const holder = holderOf(place);
  if (holder === undefined || !isWithin(turn, holder, thing)) moveThing(turn, thing, place);
}

function swap(turn: Turn, one: number, other: number): void {
  if (isWithin(turn, one, other) || isWithin(turn, other, one)) return;
  const land = (thing: number, place: number): void => {
    const { kind, wearable } = thingAt(turn.game, thing);
    const isMisplaced = kind === 'character' && place < NOWHERE;
    moveThing(turn, thing, isMisplaced ? turn.store.get(ROOM_SLOT) : place === WORN && !wearable ? HELD : place);
  };
  const place = whereIs(turn, one);
  land(one, whereIs(turn, other));
  land(other, place);
}

/** Remembers that the player has been in this room, in a game that asks. */
export function noteVisit(scene: Scene): void {
  const slot = scene.game.layout.variables.get(visitFlag(currentRoom(scene).id));
  if (slot !== undefined) scene.store.set(slot, 1);
}

/** The slots of a play that begins in `start`, an index into `world.rooms`. */
export function initialState(game: Game, start: number): number[] {
  const { layout } = game;
  const values = [...layout.initial];
  values[ROOM_SLOT] = start;
  if (layout.start !== undefined) values[layout.start] = start;
  noteVisit({ game, store: arrayStore(values) });
  return values;
}

/** Puts a thing somewhere, and keeps the tallies that it counts toward in step. */
export function relocate(scene: Scene, thing: number, place: number): void {
  const { game, store } = scene;
  for (const share of game.layout.shares[thing] ?? []) {
    const change = shareAt(share, place) - (isAt(scene, thing, share.onlyWorn ? WORN : HELD) ? share.amount : 0);
    if (change !== 0) addToSlot(store, share.slot, game.slots[share.slot] as Slot, change);
  }
  store.set(placeSlot(thing), place);
}

/** Moves a thing in play. An item that reaches the player for the first time gives its health bonus. */
export function moveThing(turn: Turn, thing: number, place: number): void {
  relocate(turn, thing, place);
  if (!isCarried(place)) return;
  turn.tracer?.gained?.(thing);
  const taken = turn.game.layout.bonusTaken.get(thing);
  if (taken === undefined || turn.store.get(taken) === 1) return;
  turn.store.set(taken, 1);
  addToVariable(turn, 'health', thingAt(turn.game, thing).bonus?.health ?? 0);
}

/** Moves the player, which ends any conversation. */
export function movePlayer(turn: Turn, room: number): void {
  const { game, store } = turn;
  // Elsewhere no menu can be open, and leaving its slot alone keeps walking free of effects for the proof.
  if (game.layout.menu !== undefined && game.menuRooms?.has(store.get(ROOM_SLOT)) !== false)
    store.set(game.layout.menu, NO_MENU);
  store.set(ROOM_SLOT, room);
  turn.moved = true;
  turn.tracer?.entered?.(room);
}

/** Sets a variable. A number is clamped to its bounds. */
export function setVariable(turn: Turn, id: string, value: VariableValue): void {
  const { game, store } = turn;
  const slot = known(game.layout.variables, id);
  const { min, max } = game.slots[slot] as Slot;
  store.set(slot, Math.min(max, Math.max(min, encode(known(game.catalogue.variables, id), value))));
  if (id === 'health' && Number(value) <= 0) turn.wasHurt = true;
}

/** Adds to a number, within its bounds. */
export function addToVariable(turn: Turn, id: string, amount: number): void {
  if (amount === 0) return;
  const { game, store } = turn;
  const slot = known(game.layout.variables, id);
  if (id === 'health') setVariable(turn, id, store.get(slot) + amount);
  else addToSlot(store, slot, game.slots[slot] as Slot, amount);
}

/** Puts everything back as it was when this play began. */
export function resetState(turn: Turn): void {
  const { game, store } = turn;
  const { start } = game.layout;
  const room = start === undefined ? known(game.catalogue.rooms, game.world.starts[0]) : store.get(start);
  for (const [slot, value] of initialState(game, room).entries()) store.set(slot, value);
  turn.moved = false;
  turn.wasReset = true;
}
