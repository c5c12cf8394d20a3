/** The faults that follow from what a reader understood, whichever the notation. */
import { goalOf, itemsOf } from '../../read/draft/goal.js';
import type { Draft, DraftFault } from '../../world/draft.js';
import { nearest } from '../../world/nearest.js';
import { countOf } from '../../world/text.js';
import { inDoubt } from './doubts.js';

/** The draft with its missing win, its start that is no room and its spare items, unless its reader reported them. */
export function withOwnFaults(draft: Draft): Draft {
  return { ...draft, faults: [...draft.faults, ...noWin(draft), ...noSuchStart(draft), ...spareItems(draft)] };
}

function noWin({ win, villain, needed, rooms, faults }: Draft): DraftFault[] {
  if (win?.value.kind !== 'never' || faults.some(({ code }) => code === 'no-win-condition')) return [];
  const where = villain
    ? `when the player enters ${villain.value}`
    : 'when the player reaches the room where the game should end';
  const items = needed ? countOf(needed.value, 'item') : 'all the items';
  const fault: DraftFault = {
    code: 'no-win-condition',
    severity: rooms.length > 0 ? 'error' : 'note',
    message: 'nothing ever tells the player that they have won',
    ...win.at,
    fix: `${where}, test whether they have ${items}; if so, print that they have won and leave the loop`,
    why: 'Reaching a room or collecting everything does not end a game by itself.',
    consequences: [],
  };
  return [win.sure ? { ...fault, blocksEveryWin: true } : inDoubt(fault, [{ reason: 'I may have missed it' }])];
}

function noSuchStart({ start, rooms, faults, mapIsComplete }: Draft): DraftFault[] {
  const names = rooms.map((room) => room.name);
  if (!start?.sure || rooms.length === 0 || names.includes(start.value)) return [];
  if (faults.some(({ code, line }) => code === 'undefined-room' && line === start.at?.line)) return [];
  const meant = nearest(start.value, names);
  const fault: DraftFault = {
    code: 'undefined-room',
    severity: 'error',
    message: `the game starts in "${start.value}", but there is no such room`,
    ...start.at,
    label: meant ? `did you mean "${meant}"?` : 'this room is never defined',
    fix: `start in one of the rooms, such as "${meant ?? names[0]}"`,
    why: 'A name must be spelt the same way everywhere, down to its capitals and spaces.',
    consequences: [],
  };
  const doubt = { reason: 'there may be rooms that I did not understand' };
  return [mapIsComplete ? { ...fault, blocksEveryWin: true } : inDoubt(fault, [doubt])];
}

/** Optional items may well be meant, but a count that is off by one looks just the same. */
function spareItems(draft: Draft): DraftFault[] {
  const { needed, mapIsComplete, faults } = draft;
  const goal = goalOf(draft);
  const total = itemsOf(draft).length;
  if (!goal?.count || !needed?.sure || !mapIsComplete || goal.count >= total) return [];
  // Where one pickup too many loses the game, the proof has more to say.
  if ((goal.exactly && goal.room !== undefined) || faults.some(({ code }) => code === 'count-mismatch')) return [];
  return [
    {
      code: 'count-mismatch',
      severity: 'note',
      message: `the rooms hold ${total} items, but the win takes only ${goal.count}; is that what you meant?`,
      ...needed.at,
      fix: `if every item should be needed, make the win ask for ${total}`,
      why: 'A count that is off by one is easy to miss, because the game can still be won.',
      consequences: [],
    },
  ];
}
