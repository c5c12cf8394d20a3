/**
 * Where a thing is, as one number. Rooms count up from 0, so a thing lies in the player's room when
 * its slot equals the room slot. Every other place is negative.
 */

/** Out of the world. */
export const NOWHERE = -1;
/** In the player's hands. */
export const HELD = -2;
/** On the player's body. */
export const WORN = -3;

const FIRST_HOLDER = -4;

/** The place that means in or on `world.things[holder]`. */
export function inside(holder: number): number {
  return FIRST_HOLDER - holder;
}

/** The index of the container or supporter that a place means, or undefined for any other place. */
export function holderOf(place: number): number | undefined {
  return place <= FIRST_HOLDER ? FIRST_HOLDER - place : undefined;
}

/** Whether a thing at this place counts for `has`. */
export function isCarried(place: number): boolean {
  return place === HELD || place === WORN;
}
