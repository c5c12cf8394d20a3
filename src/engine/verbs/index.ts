/** Every built-in verb but `go`, which takes an exit where the others take things. */
import type { Verb } from '../model.js';
import { CARRYING_VERBS } from './carrying.js';
import { FIGHTING_VERBS } from './fighting.js';
import { WAIT } from './going.js';
import { LOOKING_VERBS } from './looking.js';
import { OPENING_VERBS } from './opening.js';
import { TALKING_VERBS } from './talking.js';

/** The built-in verbs, in the order in which the proof tries them. */
export const VERBS: readonly Verb[] = [
  ...CARRYING_VERBS,
  ...OPENING_VERBS,
  ...FIGHTING_VERBS,
  ...TALKING_VERBS,
  ...LOOKING_VERBS,
  WAIT,
];
