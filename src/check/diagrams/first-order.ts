/**
 * A first guess at the order of the levels, for sifting to improve on. Slots that depend on each
 * other should be neighbours.
 *
 * - What lies behind a door can be held only if its key is. So the order follows the map, depth
 *   first from the bottom level up, with each key at its door.
 * - A gift is gone exactly when its reward is held. So slots that change together are pulled together.
 * - Counters, such as health, change all over the map. They go to the very bottom, because
 *   saturation works best when each command has a top level of its own.
 */
import type { Slot } from '../../engine/store.js';
import type { Knowledge } from './chart.js';
import type { Branch } from './commands.js';
import { depthFirst } from './graph.js';

/** A slot that changes together with more others than this, as in a `reset`, cannot be near them all. */
const MOST_PARTNERS = 8;

/** The slots that vary, from the top level to the bottom one. */
export function firstOrder({ game, codes, commands }: Knowledge, startRooms: readonly number[]): number[] {
  const turnsIn = (room: number): Branch[] =>
    commands.in(room).flatMap(({ branches }) => branches.filter(({ outcome }) => outcome === 'turn'));
  const rooms = depthFirst(startRooms, (room) => turnsIn(room).map(({ to }) => to)).met;
  const turns = rooms.flatMap(turnsIn);
  const places = placesOnMap(rooms, turns);

  const counters = new Set(codes.varying.filter((slot) => isCounter(game.slots[slot] as Slot)));
  const partners = partnersOf(turns, counters);
  const byPlace = codes.varying.toSorted((a, b) => (places[a] ?? rooms.length) - (places[b] ?? rooms.length));
  return depthFirst([...counters, ...byPlace], (slot) => partners.get(slot) ?? []).met.reverse();
}

/** By slot: how far along the rooms it first lets the player go further, or else is first changed. */
function placesOnMap(rooms: readonly number[], turns: readonly Branch[]): (number | undefined)[] {
  const positions = new Map(rooms.map((room, position) => [room, position]));
  const firstChange: number[] = [];
  const firstDoor: number[] = [];
  for (const branch of turns) {
    const here = positions.get(branch.command.room) as number;
    const beyond = positions.get(branch.to) as number;
    for (const path of branch.paths) {
      for (const { slot, from, to } of path) {
        if (from !== to) firstChange[slot] ??= here;
        else if (beyond > here) firstDoor[slot] ??= beyond - 0.5;
      }
    }
  }
  return Object.assign(firstChange, firstDoor);
}

/** For each slot, those that change together with it, judging by the first path of each branch. */
function partnersOf(turns: readonly Branch[], counters: ReadonlySet<number>): Map<number, number[]> {
  const partners = new Map<number, Set<number>>();
  for (const { paths } of turns) {
    const changed = (paths[0] ?? []).filter(({ slot, from, to }) => from !== to && !counters.has(slot));
    for (const { slot } of changed.length <= MOST_PARTNERS ? changed : []) {
      const others = partners.get(slot) ?? new Set();
      for (const other of changed) others.add(other.slot);
      partners.set(slot, others);
    }
  }
  const hasFew = (slot: number): boolean => (partners.get(slot)?.size ?? 0) <= MOST_PARTNERS;
  return new Map([...partners].filter(([slot]) => hasFew(slot)).map(([slot, all]) => [slot, [...all].filter(hasFew)]));
}

/** A flag has two values and a door three. */
function isCounter({ kind, min, max }: Slot): boolean {
  return kind === 'tally' || (kind === 'variable' && max - min >= 3);
}
