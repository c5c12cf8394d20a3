/** The holes that show on the map alone: exits to nowhere, exits with no way back, and ways back that point wrong. */
import type { Game } from '../../engine/game.js';
import { opposite } from '../../world/directions.js';
import { groupBy } from '../../world/lists.js';
import type { Exit, Room } from '../../world/world.js';
import { endsTheVisit } from '../needs/sources.js';
import { quote, roomById, theRoom } from '../words.js';
import { type Guess, guessRoom, hasExit } from './guess-room.js';
import type { Hole } from './hole.js';
import { wrongReturns } from './wrong-returns.js';

/** A hole about one exit. Its `edit`, if it has one, has not been tried yet. */
export interface MapHole extends Hole {
  readonly exit: { readonly room: string; readonly direction: string };
}

/** Each guess compares a name with that of every room. */
const MOST_GUESSES = 100;
const NO_GUESS: Guess = { isSure: false };

/** The cause shared by all holes that one exit makes. */
export function exitCause(room: string, direction: string): string {
  return `exit ${direction} of ${room}`;
}

/** Every hole of the map. `endsPlay` says which rooms, of those that no rule gives away, nobody stays in. */
export function findMapHoles(game: Game, endsPlay: (rooms: readonly Room[]) => ReadonlySet<Room>): MapHole[] {
  const exits = game.world.rooms.flatMap((room) => room.exits.map((exit) => ({ room, exit })));
  const misspelt = exits
    .filter(({ exit }) => !game.catalogue.rooms.has(exit.to))
    .map(({ room, exit }, index) =>
      undefinedRoom(room, exit, index < MOST_GUESSES ? guessRoom(game, room, exit.direction, exit.to) : NO_GUESS),
    );
  const misspeltIn = new Map(groupBy(misspelt, ({ room }) => room).map((holes) => [holes[0].room, holes]));
  const oneWay = exits
    .filter(({ exit }) => game.catalogue.rooms.has(exit.to) && !exit.oneWay)
    .map(({ room, exit }) => ({ room, exit, target: roomById(game, exit.to) }))
    .filter(({ room, target }) => !target.exits.some(({ to }) => to === room.id) && !alwaysEndsPlay(target));
  const final = endsPlay([...new Set(oneWay.map(({ target }) => target))]);
  return [
    ...misspelt,
    ...oneWay
      .filter(({ target }) => !final.has(target))
      .map((way) => oneWayExit(way, misspeltIn.get(way.target.id) ?? [])),
    ...wrongReturns(game),
  ];
}

/** Whether a room's `enter` rules plainly let nobody stay. */
function alwaysEndsPlay(room: Room): boolean {
  const catchAll = room.enter.findIndex((rule) => !rule.condition && endsTheVisit(rule, room));
  return catchAll !== -1 && room.enter.slice(0, catchAll).every((rule) => endsTheVisit(rule, room));
}

function undefinedRoom(room: Room, { direction, to, at, toAt }: Exit, { meant, isSure }: Guess): MapHole {
  const define = `add a room called ${quote(to)}`;
  return {
    code: 'undefined-room',
    message: `going ${direction} from ${theRoom(room)} leads to ${quote(to)}, but there is no such room`,
    at: toAt ?? at,
    label: meant ? `did you mean ${quote(meant.id)}?` : 'this room is never defined',
    room: room.id,
    exit: { room: room.id, direction },
    fix: meant ? `correct the name, or ${define}` : `${define}, or remove this exit`,
    ...(meant && isSure && { edit: { kind: 'redirect-exit', room: room.id, direction, to: meant.id } }),
    cause: meant ? exitCause(room.id, direction) : `undefined ${to}`,
  };
}

function oneWayExit({ room, exit, target }: { room: Room; exit: Exit; target: Room }, misspelt: MapHole[]): MapHole {
  const back = opposite(exit.direction);
  const meantAsWayBack = misspelt.find(({ exit: other, edit }) =>
    edit && 'to' in edit ? edit.to === room.id : other.direction === back,
  );
  const door = exit.door && { door: exit.door };
  const canAdd = back !== undefined && !hasExit(target, back) && !meantAsWayBack;
  return {
    code: 'one-way-exit',
    message: `you can go ${exit.direction} from ${theRoom(room)} to ${theRoom(target)}, but no exit leads back`,
    at: exit.at ?? room.at,
    label:
      back && hasExit(target, back) ? `going ${back} again leads somewhere else` : 'there is no way back from here',
    room: room.id,
    exit: { room: room.id, direction: exit.direction },
    fix: `give ${target.id} an exit that leads to ${room.id}, or add "oneWay: true" to this exit if none is meant`,
    why: 'An exit leads one way only, so the way back has to be written in the other room.',
    ...(canAdd && { edit: { kind: 'add-exit', room: target.id, direction: back, to: room.id, ...door } }),
    cause: meantAsWayBack?.cause ?? exitCause(room.id, exit.direction),
  };
}
