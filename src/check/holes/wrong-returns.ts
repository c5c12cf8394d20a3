/** Finds ways back that are not the opposite of the way there, and works out which of the two exits is the slip. */
import type { Game } from '../../engine/game.js';
import { opposite } from '../../world/directions.js';
import { groupBy } from '../../world/lists.js';
import type { Exit, Room } from '../../world/world.js';
import { roomById, theRoom } from '../words.js';
import { hasExit } from './guess-room.js';
import type { MapHole } from './map-holes.js';

/** An exit, with the rooms at its two ends. */
interface Way {
  readonly room: Room;
  readonly exit: Exit;
  readonly target: Room;
}

/** Where a room lies on a chart drawn from the exits that agree. Each piece of the map has a chart of its own. */
interface Spot {
  readonly piece: Room;
  readonly east: number;
  readonly north: number;
}

/** One hole for each pair of rooms whose exits to each other disagree. */
export function wrongReturns(game: Game): MapHole[] {
  const order = orderOfWalking(game);
  const pairs = [...order.keys()].flatMap((room) =>
    groupBy(waysFrom(game, room), ({ target }) => target).flatMap((ways) => {
      const [there] = ways;
      if ((order.get(room) ?? 0) >= (order.get(there.target) ?? 0)) return [];
      const back = waysFrom(game, there.target).filter(({ target }) => target === room);
      const clash = ways.every((way) => back.every((other) => disagree(way.exit, other.exit)));
      return clash && back[0] ? [{ there, back: back[0] }] : [];
    }),
  );
  const chart = pairs.length > 0 ? drawChart(game) : new Map<Room, Spot>();
  const isMadeByGrid = ({ exit }: Way): boolean => game.world.grid !== undefined && !exit.at;
  return pairs.map(({ there, back }) => {
    // Authors write the way out with care and the way back in haste, unless the rest of the map says otherwise.
    const blameWayThere =
      canTurn(there, back) && (fitsChart(chart, back) || !canTurn(back, there) || isMadeByGrid(back));
    return blameWayThere ? wrongReturn(there, back) : wrongReturn(back, there);
  });
}

function waysFrom(game: Game, room: Room): Way[] {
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

function canTurn(wrong: Way, right: Way): boolean {
  return !hasExit(wrong.room, opposite(right.exit.direction) as string);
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

function drawChart(game: Game): Map<Room, Spot> {
  const chart = new Map<Room, Spot>();
  for (const piece of game.world.rooms) {
    const queue = [{ room: piece, east: 0, north: 0 }];
    for (const { room, east, north } of queue) {
      if (chart.has(room)) continue;
      chart.set(room, { piece, east, north });
      for (const { exit, target } of waysFrom(game, room)) {
        const isAnswered = target.exits.some(
          ({ direction, to }) => to === room.id && direction === opposite(exit.direction),
        );
        if (isAnswered)
          queue.push({ room: target, east: east + offsetOf(exit).east, north: north + offsetOf(exit).north });
      }
    }
  }
  return chart;
}

function fitsChart(chart: ReadonlyMap<Room, Spot>, { room, exit, target }: Way): boolean {
  const [from, to] = [chart.get(room), chart.get(target)];
  if (!from || !to || from.piece !== to.piece) return false;
  const { east, north } = offsetOf(exit);
  return Math.sign(to.east - from.east) === east && Math.sign(to.north - from.north) === north;
}

function wrongReturn(wrong: Way, right: Way): MapHole {
  const { room, exit, target } = wrong;
  const newDirection = opposite(right.exit.direction) as string;
  const place = { room: room.id, direction: exit.direction };
  return {
    code: 'wrong-return-direction',
    message: `you go ${right.exit.direction} from ${theRoom(target)} to ${theRoom(room)}, but the way back is ${exit.direction} and not ${newDirection}`,
    at: exit.at ?? room.at,
    label: `the opposite of ${right.exit.direction} is ${newDirection}`,
    room: room.id,
    exit: place,
    fix: `the ${newDirection} exit of ${room.id} is taken, so join the two rooms by another pair of directions`,
    why: 'Players retrace their steps by going the opposite way.',
    ...(canTurn(wrong, right) && {
      fix: `make the two exits opposites, and update any rule about going ${exit.direction}`,
      edit: { kind: 'turn-exit', ...place, newDirection },
    }),
    cause: `return ${exit.direction} of ${room.id}`,
  };
}
