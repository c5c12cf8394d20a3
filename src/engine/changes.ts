/** The few ways in which a state changes. Rules and built-in verbs are both made of these. */
import type { VariableValue } from '../world/condition.js';
import { isCarried, known } from './catalogue.js';
import { whereIs } from './conditions.js';
import { encode, NO_MENU, placeSlot, shareAt } from './layout.js';
import { type Game, type Scene, type Turn, thingAt } from './model.js';
import { ROOM_SLOT, type Slot } from './store.js';

/** The slots of a play that begins in `start`, an index into `world.rooms`. */
export function initialState({ layout }: Game, start: number): number[] {
  const values = [...layout.initial];
  values[ROOM_SLOT] = start;
  if (layout.start !== undefined) values[layout.start] = start;
  return values;
}

/** Puts a thing somewhere, and keeps the tallies that it counts toward in step. */
export function relocate(scene: Scene, thing: number, place: number): void {
  const { game, store } = scene;
  for (const share of game.layout.shares[thing] ?? []) {
    const change = shareAt(share, place) - shareAt(share, whereIs(scene, thing));
    if (change !== 0) store.set(share.slot, store.get(share.slot) + change);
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
  if (amount !== 0) setVariable(turn, id, turn.store.get(known(turn.game.layout.variables, id)) + amount);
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
