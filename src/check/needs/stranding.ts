/**
 * Finds a blocker that the graph of needs cannot see, since it forgets where the player is: the key
 * can be fetched and the gate can be reached, but nothing leads from the key back to the gate.
 */

import { onlyRoomOf } from '../../world/condition.js';
import type { Room } from '../../world/world.js';
import type { MapHole } from '../holes/map-holes.js';
import { roomById } from '../words.js';
import type { Goal, Need } from './graph.js';
import type { Needs } from './needs.js';

/** The player must go to `room`, and can then never get on to `target`. */
export interface Stranding {
  readonly kind: 'stranded';
  readonly room: Room;
  readonly target: Room;
  /** The goals that lead from the blocked one to `room`. */
  readonly errand: readonly Goal[];
  /** Mending this hole would open a way out. */
  readonly hole?: MapHole | undefined;
}

/** Each errand costs a walk over the whole map. */
const MOST_ERRANDS = 200;

/** For a need whose parts can all be met: an errand that it calls for and from which there is no way on. */
export function findStranding(needs: Needs, need: Need, holes: readonly MapHole[]): Stranding | undefined {
  const errands = [...errandsOf(need)].slice(0, MOST_ERRANDS);
  const onward = new Map(errands.map(([room]) => [room, roomsBeyond(needs, room)]));
  const final = need.goal?.kind === 'win' ? errands[0]?.[1][0] : need.goal;
  const last = final && placeOf(needs, final);
  // Nobody has to get on from the last stop.
  for (const [room, errand] of errands.filter(([each]) => each !== last)) {
    const beyond = onward.get(room) as Set<Room>;
    // Errands may be run in any order, so two clash only if neither leads to the other.
    const rival = errands.find(([other]) => !beyond.has(other) && !onward.get(other)?.has(room))?.[0];
    const target = last && !beyond.has(last) ? last : rival;
    if (!target) continue;
    const isWithin = (id: string): boolean => beyond.has(roomById(needs.game, id));
    const hole = holes.find(({ edit }) => edit && 'to' in edit && isWithin(edit.room) && !isWithin(edit.to));
    return { kind: 'stranded', room, target, errand, hole };
  }
  return undefined;
}

/** The room in which a goal has to be achieved, if there is just one. */
function placeOf({ game }: Needs, goal: Goal): Room | undefined {
  if (goal.kind === 'exit') return goal.room;
  if (goal.kind !== 'run') return undefined;
  if (goal.placed.on === 'enter') return goal.placed.room;
  const id = onlyRoomOf(goal.placed.rule.condition);
  return id === undefined ? undefined : roomById(game, id);
}

/** The rooms that a need cannot be met without visiting, each with the goals that lead there. */
function errandsOf(start: Need): Map<Room, Goal[]> {
  const errands = new Map<Room, Goal[]>();
  const paths = new Map<Need, Goal[]>([[start, []]]);
  for (const [{ goal, parts, least }, path] of paths) {
    if (path.length > 0 && (goal?.kind === 'stay' || goal?.kind === 'enter')) {
      if (!errands.has(goal.room)) errands.set(goal.room, path);
      continue;
    }
    const possible = parts.filter((part) => part.isMet);
    if (possible.length !== least) continue;
    for (const part of possible) if (!paths.has(part)) paths.set(part, part.goal ? [...path, part.goal] : path);
  }
  return errands;
}

/** Every room that might be reached from one. A rule that moves the player is taken to work from anywhere. */
function roomsBeyond(needs: Needs, from: Room): Set<Room> {
  const { game } = needs;
  const rooms = new Set([from, ...game.world.rooms.filter((room) => needs.moveTo(room).isMet)]);
  for (const room of rooms) {
    for (const exit of room.exits) {
      // The exit that is being explained counts as unmet, so only a room that is never entered is ruled out.
      const target = game.catalogue.rooms.has(exit.to) ? roomById(game, exit.to) : undefined;
      if (target && needs.visit(target).isMet) rooms.add(target);
    }
  }
  return rooms;
}
