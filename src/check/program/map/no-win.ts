/** The fault of a game with a map in which nothing is a win. */
import type { Written } from '../../../read/python/written.js';
import { type DraftFault, type DraftRoom, fault } from '../../../world/draft.js';
import type { FoundEnding } from '../endings.js';
import type { Identifiers } from './checklist.js';
import type { Survey } from './survey.js';

/** A word such as "leave" that ends the game in one room only may be the way to win it. */
export function isNoWin({ kind, text, moves }: FoundEnding, { visits }: Survey): boolean {
  const rooms = new Set(moves.map(({ from }) => visits.get(from)?.room));
  return (
    kind === 'loss' ||
    text === '' ||
    (kind === 'quit' && (rooms.size > 1 || rooms.has(undefined) || /bye|thank/i.test(text)))
  );
}

/** A game with no win, and the lines that would give it one. */
export function noWin(
  written: Written,
  rooms: readonly DraftRoom[],
  villain: string | undefined,
  names: Identifiers,
  loop = 1,
): DraftFault {
  const room = villain ?? rooms.at(-1)?.name ?? '';
  const count = rooms.flatMap(({ items }) => items).length;
  const isThere = `${names.room} == ${/^\d+$/.test(room) ? room : written.literal(room)}`;
  const hasAll = `len(${names.bag}) == ${count}`;
  const test = count === 0 ? isThere : villain ? `${isThere} and ${hasAll}` : hasAll;
  return fault(
    'no-win-condition',
    { at: written.position(written.spanOf(loop)) },
    {
      message: 'nothing ever tells the player that they have won',
      fix: `inside this loop${villain ? ', before the game can be lost,' : ''} add: if ${test}: print('You win!'); break`,
      why: 'Reaching a room or collecting everything does not end a game by itself.',
      blocksEveryWin: true,
    },
  );
}
