/** Fits a save to a game that may have changed since. What the save does not mention starts afresh. */
import type { VariableValue } from '../world/condition.js';
import { languageOf, type MessageKey, type Parts } from '../world/language/language.js';
import { InputError } from '../world/source.js';
import { PLAYER } from '../world/world.js';
import { HELD, holderOf, inside, NOWHERE, WORN } from './catalogue.js';
import { isWithin, whereIs } from './conditions.js';
import { initialState, relocate } from './effects.js';
import { encode, placeSlot, QUEUE } from './layout.js';
import type { Game, Scene } from './model.js';
import type { Progress, Save, SavedMonster, SavedPlace } from './save.js';
import { arrayStore, ROOM_SLOT } from './store.js';

function misfit({ world }: Game, why: MessageKey, parts?: Parts): Error {
  const { problem, say } = languageOf(world);
  return problem('save-misfit', { why: say(why, parts) });
}

function find<Entry>(game: Game, entries: ReadonlyMap<string, Entry>, id: string, kind: string): Entry {
  const entry = entries.get(id);
  if (entry === undefined) throw misfit(game, 'misfit-missing', { kind, id });
  return entry;
}

/**
 * Whether a save and a game have more than two thirds of their ids in common, as two versions of
 * one game do. A save names every thing and variable of its game, but only the rooms seen.
 */
export function sharesMostIds({ catalogue }: Game, save: Save): boolean {
  const saved = [...Object.keys(save.things), ...Object.keys(save.vars), ...save.seen];
  const own = new Set([...catalogue.things.keys(), ...catalogue.variables.keys()]);
  const shared = new Set(saved.filter((id) => own.has(id) || catalogue.rooms.has(id)));
  // The names of rooms alone, such as "hall", are too common to tell by.
  return own.size > 0 && shared.size > (2 / 3) * new Set([...saved, ...own]).size;
}

/**
 * Whether a save seems to be of another game, and not of this one under an earlier title. Such a
 * save may still fit, so a player should be asked before it is loaded.
 */
export function seemsForeign(game: Game, save: Save): boolean {
  return save.title !== game.world.title && !sharesMostIds(game, save);
}

/** The progress that a save stands for. Throws an `InputError` with the reason if it does not fit. */
export function restore(game: Game, save: Save): Progress {
  try {
    if (game.world.player && save.vars.health === 0) throw misfit(game, 'misfit-dead');
    return restoreParts(game, save, (part) => part());
  } catch (error) {
    if (!(error instanceof InputError && seemsForeign(game, save))) throw error;
    throw languageOf(game.world).problem('save-foreign', { title: save.title });
  }
}

/**
 * Restores each thing, variable, rule and monster through `attempt`. If that catches the
 * `InputError` of a part that does not fit, the part starts afresh. The player's room must fit.
 */
export function restoreParts(game: Game, save: Save, attempt: (part: () => void) => void): Progress {
  const { catalogue, layout, world } = game;
  const room = find(game, catalogue.rooms, save.room, 'room');
  const start = find(
    game,
    catalogue.rooms,
    world.starts.includes(save.start) ? save.start : (world.starts[0] ?? ''),
    'room',
  );
  const values = initialState(game, start);
  const scene = { game, store: arrayStore(values) };
  values[ROOM_SLOT] = room;

  for (const [id, place] of Object.entries(save.things)) attempt(() => restoreThing(scene, id, place));
  refuseLoops(scene);
  for (const [id, value] of Object.entries(save.vars)) attempt(() => restoreVariable(scene, id, value));
  for (const id of save.done) attempt(() => scene.store.set(find(game, layout.once, id, 'once-only rule'), 1));
  for (const id of save.bonusesTaken) {
    attempt(() => {
      const slot = layout.bonusTaken.get(find(game, catalogue.things, id, 'item'));
      if (slot !== undefined) values[slot] = 1;
    });
  }
  for (const [id, monster] of Object.entries(save.monsters)) attempt(() => restoreMonster(scene, id, monster));
  const { menu } = save;
  if (menu !== null) attempt(() => scene.store.set(layout.menu ?? 0, find(game, catalogue.menus, menu, 'menu')));

  const seen = save.seen.filter((id) => catalogue.rooms.has(id));
  return { values, start, turns: save.turns, seed: save.seed, seen };
}

function setWithinBounds({ game, store }: Scene, slot: number, value: number, why: MessageKey, parts: Parts): void {
  const bounds = game.slots[slot];
  if (!(bounds && value >= bounds.min && value <= bounds.max)) throw misfit(game, why, parts);
  store.set(slot, value);
}

function restoreVariable(scene: Scene, id: string, value: VariableValue): void {
  const { game } = scene;
  const { catalogue, layout } = game;
  const variable = find(game, catalogue.variables, id, 'variable');
  const stored = typeof value === typeof variable.start ? encode(variable, value) : Number.NaN;
  setWithinBounds(scene, find(game, layout.variables, id, 'variable'), stored, 'misfit-value', {
    id,
    value: `${value}`,
  });
}

function restoreThing(scene: Scene, id: string, saved: SavedPlace): void {
  const thing = find(scene.game, scene.game.catalogue.things, id, 'item, character or door');
  const place = placeMeant(scene.game, saved);
  const holder = scene.game.world.things[holderOf(place) ?? -1];
  if ((holder && !holder.holds) || scene.game.slots[placeSlot(thing)]?.values?.includes(place) === false) {
    throw misfit(scene.game, 'misfit-place', {
      id,
      value: `${typeof saved === 'string' ? saved : Object.values(saved)}`,
    });
  }
  relocate(scene, thing, place);
}

function placeMeant(game: Game, saved: SavedPlace): number {
  const { catalogue } = game;
  if (typeof saved === 'string') return { nowhere: NOWHERE, [PLAYER]: HELD, worn: WORN }[saved];
  if ('room' in saved) return find(game, catalogue.rooms, saved.room, 'room');
  return inside(find(game, catalogue.things, saved.holder, 'container or supporter'));
}

function refuseLoops(scene: Scene): void {
  for (const [thing, { id }] of scene.game.world.things.entries()) {
    const holder = holderOf(whereIs(scene, thing));
    if (holder !== undefined && isWithin(scene, holder, thing)) throw misfit(scene.game, 'misfit-loop', { id });
  }
}

function restoreMonster(scene: Scene, id: string, { health, clone }: SavedMonster): void {
  const slots = scene.game.layout.monsters.get(find(scene.game, scene.game.catalogue.things, id, 'monster'));
  if (!slots) throw misfit(scene.game, 'misfit-monster', { id });
  if ((clone?.inFront ? clone.health : health) === 0) throw misfit(scene.game, 'misfit-fighting', { id });
  setWithinBounds(scene, slots.health, health, 'misfit-health', { id, value: health });
  if (!clone) return;
  if (!slots.clone) throw misfit(scene.game, 'misfit-clone', { id });
  setWithinBounds(scene, slots.clone.health, clone.health, 'misfit-clone-health', { id, value: clone.health });
  scene.store.set(slots.clone.queue, clone.inFront ? QUEUE.cloneInFront : QUEUE.originalInFront);
}
