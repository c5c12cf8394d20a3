/** Describes a state as the player sees it. Nothing here changes the state, and the proof never calls it. */
import { type Description, PLACEHOLDER, variantsOf } from '../world/rule.js';
import type { Closure, Exit } from '../world/world.js';
import { inside, isCarried, known, WORN } from './catalogue.js';
import { holds, isAtHand, isDark, isHidden, isReady, isShut, readVariable, whereIs } from './conditions.js';
import type { GameEvent, Named, SeenThing, Status } from './events.js';
import { NO_MENU } from './layout.js';
import { currentRoom, type Scene, thingAt } from './model.js';
import { ROOM_SLOT } from './store.js';

/**
 * An author's text, with each `{name}` replaced by that variable's value. Of a `cycle` it is the next
 * text or, where nobody is told, all that the player may have read.
 */
export function fillIn(scene: Scene, text: string): string {
  const { narrator } = scene;
  narrator?.quoted?.(text);
  const [variants, count] = [variantsOf(text), narrator?.cycles?.get(text) ?? 0];
  narrator?.cycles?.set(text, count + 1);
  const shown = narrator ? (variants[count % variants.length] as string) : variants.join(' ');
  return shown.replace(PLACEHOLDER, (whole, escaped?: string, id = '') => {
    if (escaped !== undefined) return escaped;
    return scene.game.catalogue.variables.has(id) ? valueText(scene, id) : whole;
  });
}

/** A variable's value in an author's text. A flag's, and a door's or a lamp's, are the engine's words. */
function valueText(scene: Scene, id: string): string {
  const { lexicon, catalogue, world } = scene.game;
  const value = readVariable(scene, id);
  if (typeof value === 'boolean') return lexicon.language.say(`value-${value}`);
  const isOfThing = catalogue.things.has(id) && !world.variables.some((variable) => variable.id === id);
  return isOfThing ? lexicon.language.say(`note-${value as Closure}`) : `${value}`;
}

/** The parts of a description that apply now, joined. */
export function describe(scene: Scene, description: Description): string {
  return description
    .map((part) => (holds(scene, part.condition) ? part.text : part.otherwise))
    .filter((text) => text !== undefined)
    .map((text) => fillIn(scene, text))
    .join(' ');
}

/** A thing's id and name. */
export function named({ game }: Scene, thing: number): Named {
  const { id, name } = thingAt(game, thing);
  return { id, name };
}

/** The event that names the player's room, with its description if `inFull`. */
export function roomEvent(scene: Scene, inFull: boolean): GameEvent {
  const { id, name, description } = currentRoom(scene);
  const dark = isDark(scene);
  return { kind: 'room', room: { id, name }, dark, description: inFull && !dark ? describe(scene, description) : '' };
}

/** A thing, with its state and whatever can be seen in or on it. */
export function see(scene: Scene, thing: number): SeenThing {
  const { id, name, kind, holds, closure, light } = thingAt(scene.game, thing);
  const notes = [
    ...(whereIs(scene, thing) === WORN ? ['worn'] : []),
    ...(closure || (light && light !== 'always') ? [String(readVariable(scene, id))] : []),
  ];
  const seen = { id, name, kind, handle: scene.game.lexicon.handle(thing), notes, contents: [] };
  if (!holds) return seen;
  const contents = isShut(scene, thing) ? [] : seeAll(scene, (each) => whereIs(scene, each) === inside(thing));
  return { ...seen, holds, contents };
}

function seeAll(scene: Scene, isWanted: (thing: number) => boolean): SeenThing[] {
  return [...scene.game.world.things.keys()].filter(isWanted).map((thing) => see(scene, thing));
}

/** What the player holds and wears. */
export function inventoryOf(scene: Scene): SeenThing[] {
  return seeAll(scene, (thing) => isCarried(whereIs(scene, thing)));
}

/** Every thing that a command may name now. */
export function thingsAtHand(scene: Scene): number[] {
  return [...scene.game.world.things.keys()].filter((thing) => isAtHand(scene, thing));
}

function shownExits(scene: Scene): Exit[] {
  return currentRoom(scene).exits.filter((exit) => !isHidden(scene, exit));
}

/** The directions of the exits that the player is shown. */
export function exitsHere(scene: Scene): string[] {
  return shownExits(scene).map((exit) => exit.direction);
}

/** Tells of a character who is about to walk into the player's sight, or out of it. */
export function tellWalk(scene: Scene, thing: number, to: string): void {
  const [from, here] = [scene.game.world.rooms[whereIs(scene, thing)]?.id, currentRoom(scene).id];
  if ((from === here) === (to === here) || isDark(scene)) return;
  const direction = shownExits(scene).find((exit) => from === here && exit.to === to)?.direction;
  scene.narrator?.tell({ kind: 'walked', character: named(scene, thing), arrives: to === here, direction });
}

/** The texts of the choices that an open menu offers now, as the author wrote them. */
export function offeredChoices(scene: Scene): string[] {
  const { game, store } = scene;
  const menu = game.world.menus[game.layout.menu === undefined ? NO_MENU : store.get(game.layout.menu)];
  if (!menu || !isAtHand(scene, known(game.catalogue.things, menu.character))) return [];
  return [...new Set(menu.choices.filter((choice) => isReady(scene, choice)).map((choice) => choice.text))];
}

/** All that the player can see at the end of a turn. */
export function statusOf(scene: Scene): Status {
  const { id, name } = currentRoom(scene);
  const room = scene.store.get(ROOM_SLOT);
  const dark = isDark(scene);
  const isInView = (thing: number): boolean =>
    thingAt(scene.game, thing).kind === 'door' ? isAtHand(scene, thing) : !dark && whereIs(scene, thing) === room;
  return {
    room: { id, name },
    dark,
    things: seeAll(scene, isInView),
    exits: exitsHere(scene),
    inventory: inventoryOf(scene),
    variables: scene.game.world.variables
      .filter((variable) => variable.show)
      .map((variable) => ({ id: variable.id, value: readVariable(scene, variable.id) })),
    choices: offeredChoices(scene).map((text) => fillIn(scene, text)),
  };
}

/** The score event, in a game that keeps score. */
export function scoreEvent(scene: Scene): GameEvent | undefined {
  const variable = scene.game.catalogue.variables.get('score');
  if (!scene.game.world.scored || variable?.kind !== 'number') return undefined;
  return { kind: 'score', score: Number(readVariable(scene, 'score')), max: variable.max };
}
