/** Tells when an edit has changed only a game's prose, in which a check reads nothing but clues. */
import { cluesOf } from '../../../check/fairness/texts.js';
import type { World } from '../../../world/world.js';
import { POSITION_KEYS } from '../../page.js';

/** The keys whose text is only ever shown. Names, commands and choices are typed, so they are not among them. */
const PROSE_KEYS = new Set(['title', 'intro', 'otherwise', 'absent', 'shrug', 'refusal', 'border', 'death']);

/** The same for two worlds that differ only in their prose and in where things are written. */
export function logicKey(world: World): string {
  const cluesIn = cluesOf(world);
  return JSON.stringify(world, function (this: object, key, value: unknown) {
    if (POSITION_KEYS.has(key)) return undefined;
    // Of all that has a `text`, only a menu's choice has effects of its own.
    const isProse = PROSE_KEYS.has(key) || (key === 'text' && !('effects' in this));
    return isProse && typeof value === 'string' ? cluesIn(value) : value;
  });
}
