/**
 * A first guess at the order of the levels, for sifting to improve on. Slots that depend on each
 * other should be neighbours. What lies behind a door can be held only if its key is, so the order
 * follows the map, depth first, with each key at its door.
 */
import type { Commands } from './commands.js';
import { depthFirst } from './walks.js';

/** The `varying` slots, from the top level to the bottom one. */
export function firstOrder(commands: Commands, startRooms: readonly number[], varying: readonly number[]): number[] {
  const branchesIn = (room: number) => commands.in(room).flatMap(({ branches }) => branches);
  const rooms = depthFirst(startRooms, (room) => branchesIn(room).map(({ to }) => to)).met;
  const positions = new Map(rooms.map((room, position) => [room, position]));

  const firstChange = new Map<number, number>();
  const firstDoor = new Map<number, number>();
  for (const [position, room] of rooms.entries()) {
    for (const { outcome, to, paths } of branchesIn(room)) {
      if (outcome !== 'turn') continue;
      const beyond = positions.get(to) as number;
      for (const { slot, from, to: code } of paths.flat()) {
        if (from !== code && !firstChange.has(slot)) firstChange.set(slot, position);
        if (from === code && beyond > position && !firstDoor.has(slot)) firstDoor.set(slot, beyond - 0.5);
      }
    }
  }
  const placeOf = (slot: number): number => firstDoor.get(slot) ?? firstChange.get(slot) ?? rooms.length;
  return varying.toSorted((a, b) => placeOf(a) - placeOf(b));
}
