/** Guesses which room an exit was meant to lead to, from the spelling and from the shape of the map. */
import type { Game } from '../../engine/game.js';
import { opposite } from '../../world/directions.js';
import { nameKey } from '../../world/lexicon.js';
import { nearest } from '../../world/nearest.js';
import type { Room } from '../../world/world.js';
import { sourcesOf } from '../needs/sources.js';

/** The room that was probably meant. Only a sure guess may be written into the author's file. */
export interface Guess {
  readonly meant?: Room | undefined;
  readonly isSure: boolean;
}

/** Up to this length, one letter changed often makes another real word. */
const SHORT_WORD = 5;

/** Whether a room has an exit in this direction. */
export function hasExit(room: Room, direction: string): boolean {
  return room.exits.some((exit) => exit.direction === direction);
}

/** The room meant by `written`, the undefined name to which the `direction` exit of `from` leads. */
export function guessRoom(game: Game, from: Room, direction: string, written: string): Guess {
  const others = game.world.rooms.filter((room) => room !== from);
  const sameWords = others.filter(({ id, name }) => [id, name].some((each) => lettersOf(each) === lettersOf(written)));
  if (sameWords.length === 1) return { meant: sameWords[0], isSure: true };

  // A room that leads here, and to which nothing here leads back, is waiting for just this exit.
  const waiting = (sourcesOf(game).exitsInto.get(from.id) ?? []).filter(
    ({ room }) => room !== from && !from.exits.some(({ to }) => to === room.id),
  );
  const waitingAndAlike = nearestRoom(
    written,
    waiting.map(({ room }) => room),
  );
  if (waitingAndAlike) return { meant: waitingAndAlike, isSure: true };

  const alike = nearestRoom(written, others);
  const isOnlyOne = alike !== undefined && nearestRoom(written, others.toReversed()) === alike;
  if (isOnlyOne && !mayBeAnotherRoom(written, direction, alike)) return { meant: alike, isSure: true };
  const facing = waiting.filter(({ exit }) => exit.direction === opposite(direction) && !exit.oneWay);
  return facing.length === 1 ? { meant: facing[0]?.room, isSure: true } : { meant: alike, isSure: false };
}

/** "room7" beside "room1" is a room still to be written. So is "cove" beside "cave", if the cave is not on that side. */
function mayBeAnotherRoom(written: string, direction: string, alike: Room): boolean {
  if (withoutDigits(alike.id) === withoutDigits(written)) return true;
  const isOtherWord = written.length <= SHORT_WORD && written.length === alike.id.length;
  return isOtherWord && hasExit(alike, opposite(direction) ?? '');
}

/** Of rooms that are equally near, the first. */
function nearestRoom(written: string, rooms: readonly Room[]): Room | undefined {
  const id = nearest(
    written,
    rooms.map((room) => room.id),
  );
  return rooms.find((room) => room.id === id);
}

function lettersOf(name: string): string {
  return nameKey(name).replaceAll(' ', '');
}

function withoutDigits(name: string): string {
  return name.replace(/\d+/g, '');
}
