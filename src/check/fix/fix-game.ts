/** Mends the map of a game file, one proved edit at a time. */
import { readGame } from '../../read/yaml/read-game.js';
import type { MapEdit } from '../../world/finding.js';
import type { World } from '../../world/world.js';
import { Mender } from '../mend.js';
import type { CheckOptions } from '../report.js';
import { Searcher } from '../searcher.js';
import { refuseEndless, survey } from '../survey.js';
import { editGameFile } from './edit-text.js';

/** A game file, mended as far as it safely can be. */
export interface Fixed {
  readonly text: string;
  /** What `text` reads as. */
  readonly world: World;
  /** In the order in which they were made. */
  readonly edits: readonly MapEdit[];
  /** What ran out, if some fixes could not be tried. */
  readonly gaveUp?: 'time' | 'memory';
}

/**
 * Corrects misspelt rooms, adds missing ways back, and turns ways back that point wrong. The game
 * is proved again after each edit, which is kept only if it removes an error or a warning and causes
 * none. Throws an `InputError` if the text is not a game.
 */
export function fixGame(text: string, options: CheckOptions = {}): Fixed {
  let fixed: Fixed = { text, world: readGame(text), edits: [] };
  for (;;) {
    const next = fixOnce(fixed, options);
    if (next.edits.length === fixed.edits.length) return next;
    if (options.shouldStop?.()) return { ...next, gaveUp: 'time' };
    fixed = next;
  }
}

function fixOnce(fixed: Fixed, options: CheckOptions): Fixed {
  const searcher = new Searcher(options);
  const proof = searcher.prove(fixed.world);
  refuseEndless(proof);
  const facts = survey(searcher, proof);
  const mender = new Mender(searcher, facts);
  searcher.allow('mending', Infinity);
  // Misspelt rooms come first in this list. Until they are mended, a way back may only seem to be missing.
  for (const edit of facts.mapHoles.flatMap((hole) => hole.edit ?? [])) {
    const trial = mender.tryEdit(edit);
    if (trial === 'untried') return { ...fixed, gaveUp: searcher.shortage };
    const file = trial === 'rejected' ? undefined : editGameFile(fixed, edit);
    if (file) return { ...file, edits: [...fixed.edits, edit] };
  }
  return fixed;
}
