/**
 * Answers questions about a state: whether a condition holds, what is at hand, whether it is dark.
 * Each answer reads as few slots as it can, because the proof branches on every read.
 */

import type { Comparison, Condition, VariableValue } from '../world/condition.js';
import type { Rule } from '../world/rule.js';
import { HELD, holderOf, isCarried, known, placeOf, WORN } from './catalogue.js';
import { decode, encode, placeSlot } from './layout.js';
import { currentRoom, type Scene, thingAt } from './model.js';
import { ROOM_SLOT } from './store.js';

/** Whether a condition is true now. No condition is always true. */
export function holds(scene: Scene, condition: Condition | undefined): boolean {
  if (condition === undefined) return true;
  const { store, game } = scene;
  const { catalogue, layout } = game;
  switch (condition.kind) {
    case 'has':
      return isCarried(whereIs(scene, known(catalogue.things, condition.item)));
    case 'has-all':
      return hasAll(scene, condition.tag ?? '');
    case 'carrying':
      return compare(store.get(known(layout.carrying, condition.tag ?? '')), condition.is, condition.count);
    case 'wearing':
      return whereIs(scene, known(catalogue.things, condition.item)) === WORN;
    case 'at':
      return store.get(ROOM_SLOT) === catalogue.rooms.get(condition.room);
    case 'here':
      return reachOf(scene, known(catalogue.things, condition.thing)) !== 'absent';
    case 'in': {
      const place = whereIs(scene, known(catalogue.things, condition.thing));
      return (place === WORN ? HELD : place) === placeOf(catalogue, condition.place);
    }
    case 'compare': {
      const wanted = encode(known(catalogue.variables, condition.variable), condition.value);
      return compare(storedValue(scene, condition.variable), condition.is, wanted);
    }
    case 'done':
      return store.get(known(layout.once, condition.rule)) === 1;
    case 'dark':
      return isDark(scene);
    case 'not':
      return !holds(scene, condition.operand);
    case 'and':
      return condition.operands.every((operand) => holds(scene, operand));
    case 'or':
      return condition.operands.some((operand) => holds(scene, operand));
  }
}

function hasAll(scene: Scene, tag: string): boolean {
  const items = scene.game.collections.get(tag) ?? [];
  const tally = scene.game.layout.collected.get(tag);
  if (tally !== undefined) return scene.store.get(tally) === items.length;
  return items.every((item) => isCarried(whereIs(scene, item)));
}

/** Whether `left` stands to `right` as the comparison says. */
export function compare(left: number, is: Comparison, right: number): boolean {
  switch (is) {
    case '=':
      return left === right;
    case '!=':
      return left !== right;
    case '<':
      return left < right;
    case '<=':
      return left <= right;
    case '>':
      return left > right;
    case '>=':
      return left >= right;
  }
}

/** Whether a rule would run now: its condition holds, and it is not a once-only rule that is spent. */
export function isReady(scene: Scene, rule: Rule): boolean {
  if (!holds(scene, rule.condition)) return false;
  return !rule.once || scene.store.get(known(scene.game.layout.once, rule.id)) === 0;
}

/** Where a thing is, as `catalogue.ts` numbers it. */
export function whereIs({ store }: Scene, thing: number): number {
  return store.get(placeSlot(thing));
}

/** A variable's value now. The player's attack and speed include what their items add. */
export function readVariable(scene: Scene, id: string): VariableValue {
  return decode(known(scene.game.catalogue.variables, id), storedValue(scene, id));
}

function storedValue({ game: { layout }, store }: Scene, id: string): number {
  const bonus = layout.bonuses.get(id);
  return store.get(known(layout.variables, id)) + (bonus === undefined ? 0 : store.get(bonus));
}

/** Whether a door or a lid is closed or locked. A thing with neither is never shut. */
export function isShut(scene: Scene, thing: number): boolean {
  const { id, closure } = thingAt(scene.game, thing);
  return closure !== undefined && readVariable(scene, id) !== 'open';
}

/** How a thing can be reached: by touch, even in the dark; by sight; or not at all. */
export function reachOf(scene: Scene, thing: number, within: readonly number[] = []): 'touch' | 'sight' | 'absent' {
  const { game, store } = scene;
  // No play puts a box inside itself, but the proof tries each slot's values on their own.
  if (within.includes(thing)) return 'absent';
  if (game.possibleRooms[thing]?.has(store.get(ROOM_SLOT)) === false) return 'absent';
  if (thingAt(game, thing).kind === 'door') return 'touch';
  const place = whereIs(scene, thing);
  if (isCarried(place)) return 'touch';
  const holder = holderOf(place);
  if (holder === undefined) return place === store.get(ROOM_SLOT) ? 'sight' : 'absent';
  const reach = reachOf(scene, holder, [...within, thing]);
  return reach !== 'absent' && isShut(scene, holder) ? 'absent' : reach;
}

/** Whether a command may name the thing. */
export function isAtHand(scene: Scene, thing: number): boolean {
  const reach = reachOf(scene, thing);
  return reach === 'touch' || (reach === 'sight' && !isDark(scene));
}

/** Whether the player's room is dark, with no light in it. */
export function isDark(scene: Scene): boolean {
  const { dark } = currentRoom(scene);
  if (dark === undefined || (dark !== true && !holds(scene, dark))) return false;
  return !scene.game.lights.some((light) => reachOf(scene, light) !== 'absent' && isLit(scene, light));
}

function isLit(scene: Scene, thing: number): boolean {
  const { id, light } = thingAt(scene.game, thing);
  return light === 'always' || readVariable(scene, id) === 'on';
}

/** Whether `thing` is `holder`, or is in or on it however deeply. */
export function isWithin(scene: Scene, thing: number, holder: number): boolean {
  if (thing === holder) return true;
  if (!thingAt(scene.game, holder).holds) return false;
  const chain = new Set([thing]);
  for (const inner of chain) {
    const outer = holderOf(whereIs(scene, inner));
    if (outer === holder) return true;
    if (outer !== undefined) chain.add(outer);
  }
  return false;
}
