/** The map in play. The two formats are separate functions so that a page which wants SVG bundles no more than that. */
import type { World } from '../world/world.js';
import { type Explored, seenPlan } from './map/seen.js';
import { planSvg } from './map/svg.js';
import { planText, type TextOptions } from './map/text.js';

export type { Explored };

/** What the player has explored, in box drawing. */
export function seenMapText(world: World, explored: Explored, options?: TextOptions): string {
  return planText(seenPlan(world, explored), options);
}

/** What the player has explored, as SVG. */
export function seenMapSvg(world: World, explored: Explored): string {
  return planSvg(seenPlan(world, explored));
}
