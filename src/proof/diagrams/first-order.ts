/**
 * A first guess at the order of the levels, for sifting to improve on. Slots that depend on each
 * other should be neighbours.
 *
 * - What lies past a guard can change only once the guard holds. So the order follows the locations,
 *   depth first from the bottom level up, with each slot where it first guards the way.
 * - Slots that change together often say the same, so they are pulled together.
 * - Counters change at many locations. They go to the very bottom, because saturation works best
 *   when each command has a top level of its own.
 */
import type { Branch } from './commands.js';
import { depthFirst, type Knowledge } from './partition.js';

/** A slot that changes together with more others than this cannot be near them all. */
const MOST_PARTNERS = 8;

/** The slots that vary, from the top level to the bottom one. */
export function firstOrder({ model, codes, commands }: Knowledge): number[] {
  const starts = model.origins.map((origin) => origin[model.locationSlot] as number);
  const turnsAt = (location: number): Branch[] =>
    commands.at(location).flatMap(({ branches }) => branches.filter(({ outcome }) => outcome === 'turn'));
  const locations = depthFirst(starts, (location) => turnsAt(location).map(({ to }) => to)).met;
  const turns = locations.flatMap(turnsAt);
  const places = placesOfSlots(locations, turns);

  const counters = new Set(codes.varying.filter((slot) => model.isCounter?.(slot)));
  const partners = partnersOf(turns, counters);
  const byPlace = codes.varying.toSorted((a, b) => (places[a] ?? locations.length) - (places[b] ?? locations.length));
  return depthFirst([...counters, ...byPlace], (slot) => partners.get(slot) ?? []).met.reverse();
}

/** By slot: how far along the locations it first guards the way on, or else is first changed. */
function placesOfSlots(locations: readonly number[], turns: readonly Branch[]): (number | undefined)[] {
  const positions = new Map(locations.map((location, position) => [location, position]));
  const firstChange: number[] = [];
  const firstGuard: number[] = [];
  for (const branch of turns) {
    const here = positions.get(branch.command.location) as number;
    const beyond = positions.get(branch.to) as number;
    for (const path of branch.paths) {
      for (const { slot, from, to } of path) {
        if (from !== to) firstChange[slot] ??= here;
        else if (beyond > here) firstGuard[slot] ??= beyond - 0.5;
      }
    }
  }
  return Object.assign(firstChange, firstGuard);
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
