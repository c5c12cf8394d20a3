/** The faults that follow from what a reader understood, whichever the notation. */
import type { Draft, DraftFault } from '../../world/draft.js';
import { nearest } from '../../world/nearest.js';
import { countOf } from '../../world/text.js';
import { inDoubt } from './doubts.js';

/** The draft with a fault for a missing win and for a start that is no room, unless its reader has reported them. */
export function withOwnFaults(draft: Draft): Draft {
  return { ...draft, faults: [...draft.faults, ...noWin(draft), ...noSuchStart(draft)] };
}

function noWin({ win, villain, needed, rooms, faults }: Draft): DraftFault[] {
  if (win?.value.kind !== 'never' || faults.some(({ code }) => code === 'no-win-condition')) return [];
  const where = villain ? `when the player enters ${villain.value}` : 'when the player enters the last room';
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
