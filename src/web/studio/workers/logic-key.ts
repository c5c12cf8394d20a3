/** Tells when an edit has changed only a game's prose, in which a check reads nothing but clues. */

import { cluesOf } from '../../../check/fairness/texts.js';
import { isProse } from '../../../world/prose.js';
import type { World } from '../../../world/world.js';
import { POSITION_KEYS } from '../../page.js';

/** Besides the prose, these keys are only ever shown. */
const LOOKS = new Set(['title', 'author', 'theme', 'image']);

/** The same for two worlds that differ only in their prose and in where things are written. */
export function logicKey(world: World): string {
  const cluesIn = cluesOf(world);
  return JSON.stringify(world, function (this: object, key, value: unknown) {
    if (POSITION_KEYS.has(key) || LOOKS.has(key)) return undefined;
    return isProse(this, key) && typeof value === 'string' ? cluesIn(value) : value;
  });
}
