/**
 * A first guess at the order of the levels, for sifting to improve on. Slots that depend on each
 * other should be neighbours. What lies behind a door can be held only if its key is, so the order
 * follows the map, depth first from the bottom level up, with each key at its door. Counters, such
 * as health, change all over the map. They go to the very bottom, because saturation works best
 * when each command has a top level of its own.
 */
import type { Slot } from '../../engine/store.js';
import type { Knowledge } from './chart.js';
import { depthFirst } from './walks.js';

/** The slots that vary, from the top level to the bottom one. */
export function firstOrder({ game, codes, commands }: Knowledge, startRooms: readonly number[]): number[] {
  const branchesIn = (room: number) => commands.in(room).flatMap(({ branches }) => branches);
  const rooms = depthFirst(startRooms, (room) => branchesIn(room).map(({ to }) => to)).met;
  const positions = new Map(rooms.map((room, position) => [room, position]));

  // By slot: where on the map it is first changed, and where it first decides whether the player goes further.
  const firstChange: number[] = [];
  const firstDoor: number[] = [];
  for (const [position, room] of rooms.entries()) {
    for (const { to: next, paths } of branchesIn(room).filter(({ outcome }) => outcome === 'turn')) {
      const beyond = positions.get(next) as number;
      for (const path of paths) {
        for (const { slot, from, to } of path) {
          if (from !== to) firstChange[slot] ??= position;
          else if (beyond > position) firstDoor[slot] ??= beyond - 0.5;
        }
      }
    }
  }
  const placeOf = (slot: number): number =>
    isCounter(game.slots[slot] as Slot) ? -1 : (firstDoor[slot] ?? firstChange[slot] ?? rooms.length);
  return codes.varying.toSorted((a, b) => placeOf(b) - placeOf(a));
}

/** A flag has two values and a door three. */
function isCounter({ kind, min, max }: Slot): boolean {
  return kind === 'tally' || (kind === 'variable' && max - min >= 3);
}
