/** The holes that show on the map alone: exits to nowhere, exits with no way back, and ways back that point wrong. */

import type { Game } from '../../engine/game.js';
import { opposite } from '../../world/directions.js';
import { nameKey } from '../../world/lexicon.js';
import { addTo, groupBy, memoised } from '../../world/lists.js';
import { nearest } from '../../world/nearest.js';
import type { Exit, Room } from '../../world/world.js';
import type { Limits } from '../limits.js';
import { endsTheVisit, sourcesOf } from '../needs/sources.js';
import { roomById } from '../words.js';
import type { MapHole, PlacedExit } from './hole.js';

/** An exit, with the rooms at its two ends. */
type Crossing = PlacedExit & { readonly target: Room };

/** The room that was probably meant. Only a sure guess may be written into the author's file. */
type RoomGuess = { readonly meant?: Room; readonly isSure: boolean };

/** Where a room lies on a chart drawn from the exits that agree. Each piece of the map has a chart of its own. */
type Bearings = { readonly piece: Room; readonly east: number; readonly north: number };

/** Up to this length, one letter changed often makes another real word. */
const SHORT_WORD = 5;

/** Each guess compares a name with that of every room. */
const MOST_GUESSES = 100;

/** The cause shared by all holes that one exit makes. */
export function exitCause(room: string, direction: string): string {
  return `exit ${direction} of ${room}`;
}

/** A room's exits by direction, and by the id that they lead to. One room may have thousands. */
type ExitIndex = { readonly going: Map<string | undefined, Exit>; readonly into: Map<string, Exit[]> };

const exitsOf = memoised((room: Room): ExitIndex => {
  const index: ExitIndex = { going: new Map(room.exits.map((exit) => [exit.direction, exit])), into: new Map() };
  for (const exit of room.exits) addTo(index.into, exit.to, exit);
  return index;
});

/** Whether a room has an exit in this direction. */
export function hasExit(room: Room, direction: string | undefined): boolean {
  return exitsOf(room).going.has(direction);
}

/** Every hole of the map, its edit untried. `endsPlay` says which rooms, of those that no rule gives away, nobody stays in. */
export function findMapHoles(
  game: Game,
  limits: Limits,
  endsPlay: (rooms: readonly Room[]) => ReadonlySet<Room>,
): MapHole[] {
  const { rooms } = game.world;
  const nowhere = rooms.flatMap((room) =>
    room.exits.filter(({ to }) => !game.catalogue.rooms.has(to)).map((exit) => ({ room, exit })),
  );
  const spellings = nowhere.length > 0 ? spellingsOf(rooms) : new Map();
  const guesses = limits.map(nowhere.slice(0, MOST_GUESSES), (passage) => guessRoom(game, spellings, passage));
  const misspelt = nowhere.map((passage, index) => undefinedRoom(passage, guesses[index] ?? { isSure: false }));
  const wayBackOf = misspeltWaysBack(misspelt);
  const isInMaze = mazeTest(rooms);
  const oneWay = rooms
    .flatMap((room) => waysFrom(game, room))
    .filter(({ room, exit, target }) => !exit.oneWay && !exitsOf(target).into.has(room.id))
    .filter((way) => !isInMaze(way));
  const open = new Set([...new Set(oneWay.map(({ target }) => target))].filter((room) => !alwaysEndsPlay(room)));
  for (const room of endsPlay([...open])) open.delete(room);
  return [
    ...misspelt,
    ...oneWay.filter(({ target }) => open.has(target)).map((way) => oneWayExit(way, wayBackOf(way))),
    ...wrongReturns(game, isInMaze),
  ];
}

/** Rooms that share a name are a maze, whose ways back are meant to be missing or crooked. */
function mazeTest(rooms: readonly Room[]): (way: Crossing) => boolean {
  const maze = new Set(
    groupBy(rooms, ({ name }) => name).flatMap((namesakes) => (namesakes.length > 1 ? namesakes : [])),
  );
  return ({ room, target }) => maze.has(room) || maze.has(target);
}

/** Finds the first exit to nowhere that was meant as the way back: by the room that it must mean, or else by its direction. */
function misspeltWaysBack(misspelt: readonly MapHole[]): (way: Crossing) => MapHole | undefined {
  const keyOf = ({ subject: { room, passage }, edit }: MapHole): string =>
    edit && 'to' in edit ? `${room.id}\nto ${edit.to}` : `${room.id}\ngo ${passage.exit.direction}`;
  const firstPlaces = new Map(misspelt.map((hole, index) => [keyOf(hole), index] as const).reverse());
  return ({ room, exit, target }) => {
    const back = opposite(exit.direction);
    const keys = [`${target.id}\nto ${room.id}`, ...(back ? [`${target.id}\ngo ${back}`] : [])];
    return misspelt[Math.min(...keys.map((key) => firstPlaces.get(key) ?? Infinity))];
  };
}

function subjectOf({ room, exit }: PlacedExit, at = exit.at ?? room.at): MapHole['subject'] {
  return { at, room, passage: { room, exit } };
}

/** Whether a room's `enter` rules plainly let nobody stay. */
function alwaysEndsPlay(room: Room): boolean {
  const catchAll = room.enter.findIndex((rule) => !rule.condition && endsTheVisit(rule, room));
  return catchAll !== -1 && room.enter.slice(0, catchAll).every((rule) => endsTheVisit(rule, room));
}

function oneWayExit({ room, exit, target }: Crossing, meantAsWayBack: MapHole | undefined): MapHole {
  const back = opposite(exit.direction);
  const door = exit.door && { door: exit.door };
  const isMeantTrap = [exit, target].some(({ allow }) => allow?.includes('soft-lock') || allow?.includes('no-way-out'));
  const canAdd = back !== undefined && !hasExit(target, back) && !meantAsWayBack && !isMeantTrap;
  return {
    code: 'one-way-exit',
    subject: subjectOf({ room, exit }),
    parts: [exit, room, target],
    cause: meantAsWayBack?.cause ?? exitCause(room.id, exit.direction),
    edit: canAdd ? { kind: 'add-exit', room: target.id, direction: back, to: room.id, ...door } : undefined,
    target,
  };
}

function undefinedRoom({ room, exit }: PlacedExit, { meant, isSure }: RoomGuess): MapHole {
  const { direction } = exit;
  return {
    code: 'undefined-room',
    subject: subjectOf({ room, exit }, exit.toAt),
    cause: meant ? exitCause(room.id, direction) : `undefined ${exit.to}`,
    edit: meant && isSure ? { kind: 'redirect-exit', room: room.id, direction, to: meant.id } : undefined,
    meant,
  };
}

/** The room that an exit to nowhere was meant to lead to, going by the spelling and by the shape of the map. */
function guessRoom(
  game: Game,
  spellings: ReadonlyMap<string, readonly Room[]>,
  { room: from, exit: { direction, to: written } }: PlacedExit,
): RoomGuess {
  const others = game.world.rooms.filter((room) => room !== from);
  const sameWords = (spellings.get(lettersOf(written)) ?? []).filter((room) => room !== from);
  if (sameWords.length === 1) return { meant: sameWords[0], isSure: true };

  // A room that leads here, and to which nothing here leads back, is waiting for just this exit.
  const waiting = (sourcesOf(game).exitsInto.get(from.id) ?? []).filter(
    ({ room }) => room !== from && !exitsOf(from).into.has(room.id),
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
  return isOtherWord && hasExit(alike, opposite(direction));
}

/** Of rooms that are equally near, the first. */
function nearestRoom(written: string, rooms: readonly Room[]): Room | undefined {
  const id = nearest(
    written,
    rooms.map((room) => room.id),
  );
  return rooms.find((room) => room.id === id);
}

/** The rooms by the letters of their ids and of their names. */
function spellingsOf(rooms: readonly Room[]): Map<string, Room[]> {
  const spellings = new Map<string, Room[]>();
  for (const room of rooms)
    for (const letters of new Set([room.id, room.name].map(lettersOf))) addTo(spellings, letters, room);
  return spellings;
}

function lettersOf(name: string): string {
  return nameKey(name).replaceAll(' ', '');
}

function withoutDigits(name: string): string {
  return name.replace(/\d+/g, '');
}

/** One hole for each pair of rooms whose exits to each other disagree. */
function wrongReturns(game: Game, isInMaze: (way: Crossing) => boolean): MapHole[] {
  const order = orderOfWalking(game);
  const pairs = [...order.keys()].flatMap((room) =>
    groupBy(waysFrom(game, room), ({ target }) => target).flatMap((ways) => {
      const [there] = ways;
      if ((order.get(room) ?? 0) >= (order.get(there.target) ?? 0) || isInMaze(there)) return [];
      const back = exitsOf(there.target).into.get(room.id) ?? [];
      const clash = ways.every((way) => back.every((other) => disagree(way.exit, other)));
      return clash && back[0] ? [{ there, back: { room: there.target, exit: back[0], target: room } }] : [];
    }),
  );
  const chart = pairs.length > 0 ? drawChart(game) : new Map<Room, Bearings>();
  const isMadeByGrid = ({ exit }: Crossing): boolean => game.world.grid !== undefined && !exit.at;
  return pairs.map(({ there, back }) => {
    // Authors write the way out with care and the way back in haste, unless the rest of the map says otherwise.
    const blameWayThere =
      canTurn(there, back) && (fitsChart(chart, back) || !canTurn(back, there) || isMadeByGrid(back));
    return blameWayThere ? wrongReturn(there, back) : wrongReturn(back, there);
  });
}

function waysFrom(game: Game, room: Room): Crossing[] {
  return room.exits
    .filter(({ to }) => game.catalogue.rooms.has(to))
    .map((exit) => ({ room, exit, target: roomById(game, exit.to) }));
}

/** A named exit has no opposite, and "out" answers any way in, as "in" does any way out. */
function disagree(there: Exit, back: Exit): boolean {
  const [expected, other] = [opposite(there.direction), opposite(back.direction)];
  if (!expected || !other || expected === back.direction || there.oneWay || back.oneWay) return false;
  return (
    there.direction === back.direction || ![there, back].some(({ direction }) => ['in', 'out'].includes(direction))
  );
}

function canTurn(wrong: Crossing, right: Crossing): boolean {
  return !hasExit(wrong.room, opposite(right.exit.direction));
}

/** Numbers the rooms as a walk from the start would meet them, with those that it never meets last. */
function orderOfWalking(game: Game): Map<Room, number> {
  const met = new Set(game.world.starts.map((id) => roomById(game, id)));
  for (const room of met) for (const { target } of waysFrom(game, room)) met.add(target);
  return new Map([...new Set([...met, ...game.world.rooms])].map((room, index) => [room, index]));
}

function offsetOf({ direction }: Exit): { east: number; north: number } {
  const points = (to: string, away: string): number =>
    Number(direction.includes(to)) - Number(direction.includes(away));
  return { east: points('east', 'west'), north: points('north', 'south') };
}

function drawChart(game: Game): Map<Room, Bearings> {
  const chart = new Map<Room, Bearings>();
  for (const piece of game.world.rooms) {
    const queue = [{ room: piece, east: 0, north: 0 }];
    for (const { room, east, north } of queue) {
      if (chart.has(room)) continue;
      chart.set(room, { piece, east, north });
      for (const { exit, target } of waysFrom(game, room)) {
        if (exitsOf(target).going.get(opposite(exit.direction))?.to === room.id)
          queue.push({ room: target, east: east + offsetOf(exit).east, north: north + offsetOf(exit).north });
      }
    }
  }
  return chart;
}

function fitsChart(chart: ReadonlyMap<Room, Bearings>, { room, exit, target }: Crossing): boolean {
  const [from, to] = [chart.get(room), chart.get(target)];
  if (!from || !to || from.piece !== to.piece) return false;
  const { east, north } = offsetOf(exit);
  return Math.sign(to.east - from.east) === east && Math.sign(to.north - from.north) === north;
}

function wrongReturn(wrong: Crossing, right: Crossing): MapHole {
  const [room, direction] = [wrong.room.id, wrong.exit.direction];
  const newDirection = opposite(right.exit.direction) as string;
  return {
    code: 'wrong-return-direction',
    subject: subjectOf(wrong),
    parts: [wrong.exit, wrong.room, right.exit, right.room],
    cause: `return ${direction} of ${room}`,
    edit: canTurn(wrong, right) ? { kind: 'turn-exit', room, direction, newDirection } : undefined,
    target: wrong.target,
    there: right.exit,
    canTurn: canTurn(wrong, right),
  };
}
