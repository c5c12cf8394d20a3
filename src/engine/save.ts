/** The save format: JSON that names everything by id, so that it outlives rewording and additions. */

import type { VariableValue } from '../world/condition.js';
import { ENGLISH, type Language, type MessageKey } from '../world/language/language.js';
import { escapeUnprintable } from '../world/text.js';
import { PLAYER } from '../world/world.js';
import { HELD, holderOf, NOWHERE, WORN } from './catalogue.js';
import { decode, NO_MENU, placeSlot, QUEUE } from './layout.js';
import { type Game, thingAt } from './model.js';
import { ROOM_SLOT } from './store.js';

/** The newest version of the save format. Every older one must still load. */
const SAVE_FORMAT = 1;

/** The state of the largest game has fewer. Parsing more would take a gigabyte. */
const MOST_VALUES = 1_000_000;

/** A game in progress. */
export interface Progress {
  readonly values: readonly number[];
  /** The room in which this play began, as an index into `world.rooms`. */
  readonly start: number;
  readonly turns: number;
  /** With the turns, it settles how the dice fall. */
  readonly seed?: number | undefined;
  /** Ids of the rooms that the player has seen by light. */
  readonly seen: readonly string[];
}

/** Where a thing is in a save. */
export type SavedPlace = 'nowhere' | typeof PLAYER | 'worn' | { readonly room: string } | { readonly holder: string };

/** A monster that has been fought. */
export interface SavedMonster {
  readonly health: number;
  readonly clone?: { readonly health: number; readonly inFront: boolean };
}

/** A save, as its JSON has it. */
export interface Save {
  readonly roomwrightSave: number;
  readonly title: string;
  readonly start: string;
  readonly room: string;
  readonly turns: number;
  /** Only in a game that has dice. */
  readonly seed?: number | undefined;
  readonly seen: readonly string[];
  readonly things: Readonly<Record<string, SavedPlace>>;
  readonly vars: Readonly<Record<string, VariableValue>>;
  /** Ids of the once-only rules that have run. */
  readonly done: readonly string[];
  /** Ids of the items whose health bonus has been given. */
  readonly bonusesTaken: readonly string[];
  readonly monsters: Readonly<Record<string, SavedMonster>>;
  readonly menu: string | null;
}

/** Writes a game in progress as JSON. */
export function writeSave(game: Game, progress: Progress): string {
  return `${escapeUnprintable(JSON.stringify(toSave(game, progress), null, 2))}\n`;
}

/** A game in progress, with ids in place of numbers. */
export function toSave(game: Game, { values, start, turns, seed, seen }: Progress): Save {
  const { world, layout, catalogue } = game;
  const at = (slot: number | undefined): number => values[slot ?? -1] ?? NO_MENU;
  const roomId = (room: number): string => world.rooms[room]?.id ?? '';
  const variables = [...catalogue.variables].map(([id, each]) => [id, decode(each, at(layout.variables.get(id)))]);
  return {
    roomwrightSave: SAVE_FORMAT,
    title: world.title,
    start: roomId(start),
    room: roomId(at(ROOM_SLOT)),
    turns,
    ...(game.dice.length > 0 && { seed }),
    seen,
    things: Object.fromEntries(world.things.map(({ id }, thing) => [id, savedPlace(game, at(placeSlot(thing)))])),
    vars: Object.fromEntries(variables),
    done: [...layout.once].filter(([, slot]) => at(slot) === 1).map(([id]) => id),
    bonusesTaken: [...layout.bonusTaken].filter(([, slot]) => at(slot) === 1).map(([item]) => thingAt(game, item).id),
    monsters: Object.fromEntries(foughtMonsters(game, at)),
    menu: world.menus[at(layout.menu)]?.id ?? null,
  };
}

function savedPlace(game: Game, place: number): SavedPlace {
  if (place === NOWHERE) return 'nowhere';
  if (place === HELD) return PLAYER;
  if (place === WORN) return 'worn';
  const holder = holderOf(place);
  return holder === undefined ? { room: game.world.rooms[place]?.id ?? '' } : { holder: thingAt(game, holder).id };
}

function* foughtMonsters(game: Game, at: (slot: number) => number): Iterable<[string, SavedMonster]> {
  for (const [thing, { health, clone }] of game.layout.monsters) {
    if (at(health) === game.layout.initial[health]) continue;
    const hasCloned = clone !== undefined && at(clone.queue) !== QUEUE.notCloned;
    const cloned = hasCloned && {
      clone: { health: at(clone.health), inFront: at(clone.queue) === QUEUE.cloneInFront },
    };
    yield [thingAt(game, thing).id, { health: at(health), ...cloned }];
  }
}

type Check = (value: unknown) => boolean;

const isString: Check = (value) => typeof value === 'string';
const isCount: Check = (value) => Number.isSafeInteger(value) && (value as number) >= 0;
const isListOf =
  (isEntry: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(isEntry);
const isTableOf =
  (isEntry: Check): Check =>
  (value) =>
    isRecord(value) && Object.values(value).every(isEntry);
const isPlace: Check = (value) =>
  isRecord(value) ? isString(value.room ?? value.holder) : value === 'nowhere' || value === PLAYER || value === 'worn';
const isClone: Check = (value) => isRecord(value) && isCount(value.health) && typeof value.inFront === 'boolean';

const FIELDS: Readonly<Record<Exclude<keyof Save, 'roomwrightSave'>, Check>> = {
  title: isString,
  start: isString,
  room: isString,
  turns: isCount,
  seed: (value) => value === undefined || isCount(value),
  seen: isListOf(isString),
  things: isTableOf(isPlace),
  vars: isTableOf((value) => isString(value) || typeof value === 'boolean' || Number.isSafeInteger(value)),
  done: isListOf(isString),
  bonusesTaken: isListOf(isString),
  monsters: isTableOf(
    (value) => isRecord(value) && isCount(value.health) && (!('clone' in value) || isClone(value.clone)),
  ),
  menu: (value) => value === null || isString(value),
};

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function damaged({ problem, say }: Language, why: MessageKey, id = ''): Error {
  return problem('save-damaged', { why: say(why, { id }) });
}

/** Reads a save's JSON, without regard to any game. Throws an `InputError` if it is damaged or too new. */
export function readSave(text: string, language = ENGLISH): Save {
  if (text.split(/[[{,]/, MOST_VALUES + 1).length > MOST_VALUES) throw damaged(language, 'damaged-size');
  let json: unknown;
  try {
    json = JSON.parse(text.replace(/^\ufeff/, ''));
  } catch {
    throw damaged(language, 'damaged-json');
  }
  return checkedSave(json, language);
}

/** The same, for JSON that has been parsed. */
export function checkedSave(json: unknown, language = ENGLISH): Save {
  if (!isRecord(json) || !isCount(json.roomwrightSave) || json.roomwrightSave === 0) {
    throw damaged(language, 'damaged-mark');
  }
  if (json.roomwrightSave !== SAVE_FORMAT) {
    throw language.problem('save-newer', { format: `${json.roomwrightSave}` });
  }
  for (const [field, isRight] of Object.entries(FIELDS)) {
    if (!isRight(json[field])) throw damaged(language, 'damaged-field', field);
  }
  return json as unknown as Save;
}

/** Where a save goes when another replaces it. */
export function previousName(name: string): string {
  return name.replace(/(\.json)?$/i, '.previous$1');
}

/** Puts a save among others by name. The one that it replaces stays, unless the two are the same. */
export function putSave(saves: Map<string, string>, name: string, json: string): void {
  const replaced = saves.get(name) ?? json;
  if (replaced !== json) saves.set(previousName(name), replaced);
  saves.set(name, json);
}
