/** Mends a game file, one proved edit at a time. */
import { type GameFile, type ReadOptions, readGameFile } from '../../read/yaml/read-game.js';
import type { Guard, MapEdit } from '../../world/finding.js';
import type { World } from '../../world/world.js';
import { type CheckContext, contextOf, type GameOptions } from '../check-world.js';
import { describeEdit, type Edit, guardData } from '../edit.js';
import { aimedAt } from '../endings.js';
import { guardsFor } from '../holes/guards.js';
import { isAllowed } from '../holes/hole.js';
import { findMistakes } from '../holes/soft-locks.js';
import { type Fingerprint, pointFingerprint } from '../mend.js';
import { Searcher } from '../searcher.js';
import { refuseEndless, survey } from '../survey.js';
import { editGameFile } from './edit-text.js';

/** A game file, mended as far as it safely can be. */
export interface Fixed {
  readonly text: string;
  /** For a game with `include`: the text of each included file, changed or not, by its path. */
  readonly parts?: Readonly<Record<string, string>>;
  /** What the texts read as. */
  readonly world: World;
  /** In the order in which they were made. */
  readonly edits: readonly MapEdit[];
  /** The conditions that were added, if any were. A `line` is that of the text as it was when the condition was added. */
  readonly guards?: readonly Guard[];
  /** What ran out, if some fixes could not be tried. */
  readonly gaveUp?: 'time' | 'memory';
}

/** How to mend a game. */
export interface FixOptions extends GameOptions, ReadOptions {
  /** Also adds the conditions that remove soft locks, which changes the game's design. */
  readonly rules?: boolean | undefined;
}

/** The same as `Fixed`, with all the changes in one list, as data and in words. */
export type MendedGame = GameFile & {
  readonly made: readonly { readonly data: MapEdit | Guard; readonly words: string }[];
  readonly gaveUp?: 'time' | 'memory';
};

/**
 * Corrects misspelt rooms, adds missing ways back, and turns ways back that point wrong. The game
 * is proved again after each edit, which is kept only if it removes an error or a warning and causes
 * none. Throws an `InputError` if the text is not a game.
 */
export function fixGame(text: string, options: FixOptions = {}): Fixed {
  const { made, ...file } = mendGame(text, options);
  const changes = made.map(({ data }) => data);
  const guards = changes.filter((change) => change.kind === 'add-condition');
  const edits = changes.filter((change) => change.kind !== 'add-condition');
  return { ...file, edits, ...(guards.length > 0 && { guards }) };
}

/** Does the work of `fixGame`. */
export function mendGame(text: string, options: FixOptions): MendedGame {
  let mended: MendedGame = { ...readGameFile(text, options.readFile), made: [] };
  for (;;) {
    const next = mendOnce(mended, options);
    if (next.made.length === mended.made.length) return next;
    if (options.shouldStop?.()) return { ...next, gaveUp: 'time' };
    mended = next;
  }
}

function mendOnce(mended: MendedGame, options: FixOptions): MendedGame {
  const searcher = new Searcher(options);
  const proof = searcher.prove(aimedAt(mended.world, options.ending));
  refuseEndless(proof);
  const context = contextOf(searcher, survey(searcher, proof));
  searcher.allow('mending', Infinity);
  for (const [edit, holes] of proposals(context, options)) {
    const trial = context.mender.tryEdit(edit);
    if (trial === 'untried') return { ...mended, gaveUp: searcher.shortage };
    const data =
      trial !== 'costly' && context.mender.offer(edit, holes) && (edit.kind === 'guard' ? guardData(edit) : edit);
    const file = data && editGameFile(mended, data);
    if (file) return { ...file, made: [...mended.made, { data, words: describeEdit(edit) }] };
  }
  return options.rules && searcher.gaveUp ? { ...mended, gaveUp: searcher.gaveUp } : mended;
}

/** Each edit that is worth trying, with the holes that it must remove. A hole that is allowed is left alone. */
function* proposals(context: CheckContext, { rules }: FixOptions): Iterable<[Edit, Fingerprint[]]> {
  const { game, mapHoles } = context;
  // Misspelt rooms come first in this list. Until they are mended, a way back may only seem to be missing.
  for (const hole of mapHoles) if (hole.edit && !isAllowed(hole, game.world)) yield [hole.edit, []];
  for (const mistake of rules ? findMistakes(context).mistakes : []) {
    const holes = mistake.points.map((point) => pointFingerprint(context, point));
    if (!mistake.isMeant) for (const { guard } of guardsFor(game, mistake)) yield [guard, holes];
  }
}
