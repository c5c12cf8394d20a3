/**
 * Answers questions about a state: whether a condition holds, what is at hand, whether it is dark.
 * Each answer reads as few slots as it can, because the proof branches on every read.
 */

import { type Comparison, type Condition, type VariableValue, visitFlag } from '../world/condition.js';
import type { Rule } from '../world/rule.js';
import type { Exit } from '../world/world.js';
import { HELD, holderOf, inside, known, placeOf, WORN } from './catalogue.js';
import { decode, encode, placeSlot } from './layout.js';
import { currentRoom, type Scene, thingAt } from './model.js';
import { isBetween, ROOM_SLOT, type Store } from './store.js';

/** Whether a condition is true now. No condition is always true. */
export function holds(scene: Scene, condition: Condition | undefined): boolean {
  if (condition === undefined) return true;
  const { store, game } = scene;
  const { catalogue, layout } = game;
  switch (condition.kind) {
    case 'has':
      return isAt(scene, known(catalogue.things, condition.item), HELD);
    case 'has-all':
      return hasAll(scene, condition.tag ?? '');
    case 'carrying':
      return compareSlot(store, known(layout.carrying, condition.tag ?? ''), condition.is, condition.count);
    case 'wearing':
      return isAt(scene, known(catalogue.things, condition.item), WORN);
    case 'at':
      return isBetween(store, ROOM_SLOT, catalogue.rooms.get(condition.room) ?? -1);
    case 'here':
      return reachOf(scene, known(catalogue.things, condition.thing)) !== 'absent';
    case 'in':
      return isAt(scene, known(catalogue.things, condition.thing), placeOf(catalogue, condition.place));
    case 'visited':
      return readVariable(scene, visitFlag(condition.room)) === true;
    case 'versus':
    case 'compare': {
      const value = 'other' in condition ? readVariable(scene, condition.other) : condition.value;
      const wanted = encode(known(catalogue.variables, condition.variable), value);
      const slot = known(layout.variables, condition.variable);
      return compareSlot(store, slot, condition.is, wanted - bonusTo(scene, condition.variable));
    }
    case 'done':
      return store.get(known(layout.once, condition.rule)) === 1;
    case 'busy':
      return isBusy(scene, known(catalogue.things, condition.thing));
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
  if (tally !== undefined) return isBetween(scene.store, tally, items.length);
  return items.every((item) => isAt(scene, item, HELD));
}

function isBusy(scene: Scene, thing: number): boolean {
  const { world, layout } = scene.game;
  const { id, monster } = thingAt(scene.game, thing);
  const isEngaged =
    (monster && isBetween(scene.store, known(layout.monsters, thing).health, 0, monster.health - 1)) ||
    world.menus.some(({ character }, menu) => character === id && isBetween(scene.store, layout.menu as number, menu));
  return isEngaged && reachOf(scene, thing) !== 'absent';
}

function compareSlot(store: Store, slot: number, is: Comparison, right: number): boolean {
  const min = is === '<=' || is === '>' ? -Infinity : right;
  const max = is === '>=' || is === '<' ? Infinity : right;
  return isBetween(store, slot, min, max) === (is === '=' || is === '<=' || is === '>=');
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

/** Whether a thing is at a place. What is worn counts as held. */
export function isAt({ store }: Scene, thing: number, place: number): boolean {
  return isBetween(store, placeSlot(thing), place === HELD ? WORN : place, place);
}

/** A variable's value now. The player's attack and speed include what their items add. */
export function readVariable(scene: Scene, id: string): VariableValue {
  const { catalogue, layout } = scene.game;
  return decode(known(catalogue.variables, id), scene.store.get(known(layout.variables, id)) + bonusTo(scene, id));
}

function bonusTo({ game, store }: Scene, id: string): number {
  const bonus = game.layout.bonuses.get(id);
  return bonus === undefined ? 0 : store.get(bonus);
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
  const rooms = game.possibleRooms[thing];
  if (rooms && !isInOneOf(store, rooms)) return 'absent';
  if (thingAt(game, thing).kind === 'door') return 'touch';
  if (isAt(scene, thing, HELD)) return 'touch';
  const holder = holderAround(scene, thing);
  if (holder === undefined) return isAt(scene, thing, store.get(ROOM_SLOT)) ? 'sight' : 'absent';
  const reach = reachOf(scene, holder, [...within, thing]);
  return reach !== 'absent' && isShut(scene, holder) ? 'absent' : reach;
}

function isInOneOf(store: Store, rooms: ReadonlySet<number>): boolean {
  if (rooms.size > 1 || !store.isBetween) return rooms.has(store.get(ROOM_SLOT));
  return [...rooms].some((room) => isBetween(store, ROOM_SLOT, room));
}

/** What a thing is right in or on, if anything. */
function holderAround(scene: Scene, thing: number): number | undefined {
  return isBetween(scene.store, placeSlot(thing), -Infinity, inside(0)) ? holderOf(whereIs(scene, thing)) : undefined;
}

/** Whether a command may name the thing. A door is hidden along with its exit. */
export function isAtHand(scene: Scene, thing: number): boolean {
  const reach = reachOf(scene, thing);
  const { id, kind } = thingAt(scene.game, thing);
  if (kind === 'door' && reach !== 'absent')
    return currentRoom(scene).exits.some((exit) => exit.door === id && !isHidden(scene, exit));
  return reach === 'touch' || (reach === 'sight' && !isDark(scene));
}

/** Whether an exit of the player's room is hidden now. */
export function isHidden(scene: Scene, { hidden, condition }: Exit): boolean {
  return hidden === true && !holds(scene, condition);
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
    const outer = holderAround(scene, inner);
    if (outer === holder) return true;
    if (outer !== undefined) chain.add(outer);
  }
  return false;
}
