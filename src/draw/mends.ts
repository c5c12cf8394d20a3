/**
 * The changes that turn a flawed draft into the pseudocode that is printed for it. Holes in its map
 * are mended by the proof. Faults in its logic are mended just by printing the logic afresh.
 */

import type { Mend } from '../world/draft.js';
import type { DRAFT_CODES, Finding } from '../world/finding.js';
import { listOf } from '../world/text.js';
import { allEffects } from '../world/walk.js';
import type { World } from '../world/world.js';

const CHANGES: Partial<Record<keyof typeof DRAFT_CODES, string>> = {
  'syntax-error': 'The rooms are written out again, without the syntax error',
  'duplicate-key': 'No key is written twice in the room table',
  'bad-direction-key': 'Each direction is spelt as the player types it',
  'item-cannot-be-typed': 'Every item can be typed as it is named',
  'no-prompt': 'The player is asked for a command',
  'input-outside-loop': 'The command is read inside the loop, on every pass',
  'room-never-updated': 'A valid move sets the current room',
  'comparison-as-assignment': 'A valid move sets the current room, and does not just compare it',
  'no-outer-loop': 'One loop serves every room, so the player can go back to an earlier one',
  'crash-on-empty-input': 'An empty or unknown command gets an answer',
  'crash-on-get': 'Getting checks first that the room has that item',
  'item-counted-twice': 'An item leaves its room when it is taken, so it counts once',
  'placeholder-item': 'A room with no item has nothing to get',
  'no-invalid-direction-branch': 'An invalid direction gets an answer in every room',
  'no-invalid-item-branch': 'An item that is not in the room gets an answer',
  'prompt-without-branch': 'Every exit in the room table is handled, by one test',
  'no-get-command': 'An item is taken only when the player asks for it',
  'item-not-checked': 'An item is taken only if it is in the room',
  'loop-never-ends': 'The player can quit',
  'name-spelled-differently': 'Each name has one spelling, the one in the room table',
  'no-lose-condition': 'The game can be lost',
};

/** One mend for each kind of fault that the pseudocode of the mended `world` does not share. */
export function mendsForFaults(faults: readonly Finding[], world: World): Mend[] {
  const canBeLost = allEffects(world).some(({ kind }) => kind === 'lose' || kind === 'reset');
  return Object.entries(CHANGES).flatMap(([code, change]): Mend[] => {
    const found = faults.filter((fault) => fault.code === code);
    const [first] = found;
    if (!first || (code === 'no-lose-condition' && !canBeLost)) return [];
    const lines = [...new Set(found.flatMap(({ line }) => line ?? []))].sort((a, b) => a - b).map(String);
    const where = lines.length > 0 ? ` (see ${lines.length > 1 ? 'lines' : 'line'} ${listOf(lines)} of the draft)` : '';
    return [{ code: first.code, text: `${change}${where}.` }];
  });
}
