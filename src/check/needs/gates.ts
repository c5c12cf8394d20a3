/**
 * Finds what keeps the player out of each room that cannot be reached. Such rooms come in clusters,
 * and a whole cluster lies behind one gate: a blocked exit, a misspelt one, or no way in at all.
 */

import { onlyRoomOf } from '../../world/condition.js';
import { addTo } from '../../world/lists.js';
import type { Room } from '../../world/world.js';
import type { MapHole } from '../holes/map-holes.js';
import { roomById } from '../words.js';
import type { Need } from './graph.js';
import type { Needs } from './needs.js';
import type { Achiever } from './sources.js';

/** What stands between the player and a cluster of rooms. `room` is the first room of the cluster. */
export type Gate = { readonly room: Room } & (
  | { readonly kind: 'blocked'; readonly way: Need }
  /** Mending this hole would open the way. */
  | { readonly kind: 'hole'; readonly hole: MapHole }
  | { readonly kind: 'no-way-in' }
);

/** By room that cannot be entered: its likeliest gate, and then one other if it has more. */
export function findGates(needs: Needs, holes: readonly MapHole[]): Map<Room, Gate[]> {
  const { game } = needs;
  const cutOff = game.world.rooms.filter((room) => !needs.enter(room).isMet);
  const isCutOff = new Set(cutOff);
  const gates = new Map<Room, Gate[]>();

  const leaps = new Map<string | undefined, Room[]>();
  for (const room of cutOff) {
    for (const source of needs.sources.effects.get(`room ${room.id}`) ?? [])
      addTo(leaps, lostRoomOf(needs, source), room);
  }

  const spread = (seeds: readonly Gate[]): void => {
    const queue = seeds.map((gate) => ({ room: gate.room, gate }));
    for (const { room, gate } of queue) {
      const known = gates.get(room) ?? [];
      if (!isCutOff.has(room) || known.includes(gate) || known.length >= (gate.kind === 'no-way-in' ? 1 : 2)) continue;
      gates.set(room, [...known, gate]);
      if (needs.stay(room).isMet) continue;
      for (const { to } of room.exits) if (game.catalogue.rooms.has(to)) queue.push({ room: roomById(game, to), gate });
      for (const target of leaps.get(room.id) ?? []) queue.push({ room: target, gate });
    }
  };
  const mended = (kind: 'redirect-exit' | 'add-exit'): Gate[] =>
    holes.flatMap((hole): Gate[] => {
      const { edit } = hole;
      if (edit?.kind !== kind || (kind === 'add-exit' && !needs.stay(roomById(game, edit.room)).isMet)) return [];
      return [{ kind: 'hole', hole, room: roomById(game, edit.to) }];
    });

  spread(mended('redirect-exit'));
  spread(blockedWays(needs, cutOff, leaps.get(undefined) ?? []));
  spread(mended('add-exit'));
  const hasNoExitIn = (room: Room): boolean => !needs.sources.exitsInto.has(room.id);
  for (const room of [...cutOff.filter(hasNoExitIn), ...cutOff]) spread([{ kind: 'no-way-in', room }]);
  return gates;
}

/** The exits that lead from a room that can be visited into one that cannot, and the rules that would move there. */
function blockedWays(needs: Needs, cutOff: readonly Room[], movedTo: readonly Room[]): Gate[] {
  const exits = cutOff.flatMap((room) =>
    (needs.sources.exitsInto.get(room.id) ?? [])
      .filter((from) => needs.visit(from.room).isMet)
      .map((from) => ({ room, way: needs.exit(from.room, from.exit), isDeadly: !needs.stay(from.room).isMet })),
  );
  const moves = [...new Set(movedTo)].map((room) => ({ room, way: needs.moveTo(room), isDeadly: false }));
  // An exit from a room that ends the game was hardly meant as the way in.
  const ways = [...exits, ...moves].sort((a, b) => Number(a.isDeadly) - Number(b.isDeadly));
  return ways.map(({ room, way }) => ({ kind: 'blocked', room, way }));
}

/** A rule that moves the player from a room that is itself cut off is no gate: it only extends that room's cluster. */
function lostRoomOf(needs: Needs, { owner }: Achiever): string | undefined {
  if (!('rule' in owner)) return undefined;
  if (owner.on === 'enter') return needs.enter(owner.room).isMet ? undefined : owner.room.id;
  const id = onlyRoomOf(owner.rule.condition);
  return id === undefined || needs.visit(roomById(needs.game, id)).isMet ? undefined : id;
}
