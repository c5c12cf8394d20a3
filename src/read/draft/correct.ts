/** Lets the user overrule what a reader made of a draft's start, villain and count. */
import { plainWords } from '../../world/command.js';
import type { Corrections, Draft, Reading } from '../../world/draft.js';
import { nearest } from '../../world/nearest.js';
import { inputError } from '../../world/source.js';
import { listOf } from '../../world/text.js';

const MOST_ROOMS_LISTED = 12;

/**
 * The draft with the user's facts in place of those read. A map with no start gets its first room,
 * as a guess. Throws an `InputError` for a room that the draft does not have.
 */
export function correctDraft(draft: Draft, { start, villain, needed }: Corrections = {}): Draft {
  let corrected = draft;
  const [first] = draft.rooms;
  if (start !== undefined) {
    corrected = { ...corrected, start: given(matchRoom('--start', start, roomNames(draft))) };
  } else if (first && !draft.start) {
    corrected = { ...corrected, start: { value: first.name, at: first.at, sure: false } };
  }
  if (villain !== undefined) corrected = withVillain(corrected, matchRoom('--villain', villain, placeNames(draft)));
  if (needed !== undefined) corrected = withCount(corrected, needed);
  return villain === undefined && needed === undefined ? corrected : withWinSettled(corrected);
}

/** The corrections that name a room which the draft does not have, as after an edit has renamed it. */
export function lapsedCorrections(draft: Draft, corrections: Corrections): ('start' | 'villain')[] {
  const names = { start: roomNames(draft), villain: placeNames(draft) };
  return (['start', 'villain'] as const).filter((fact) => {
    const typed = corrections[fact];
    return typed !== undefined && findRoom(typed, names[fact]) === undefined;
  });
}

function given<T>(value: T): Reading<T> {
  return { value, sure: true };
}

function roomNames(draft: Draft): string[] {
  return draft.rooms.map((room) => room.name);
}

/** The villain's room need not be defined: an exit to it is enough. */
function placeNames(draft: Draft): string[] {
  const destinations = draft.rooms.flatMap((room) => room.exits.flatMap((exit) => exit.to ?? []));
  const villain = draft.villain && draft.rooms.length > 0 ? [draft.villain.value] : [];
  return [...new Set([...roomNames(draft), ...destinations, ...villain])];
}

/** The room that the user means, whatever its letter case, spacing, punctuation or article. */
function findRoom(typed: string, names: readonly string[]): string | undefined {
  // With no map there is nothing to match against, and nothing rests on the name.
  if (names.length === 0 || names.includes(typed)) return typed;
  return key(typed) === '' ? undefined : names.find((name) => key(name) === key(typed));
}

function key(name: string): string {
  return plainWords(name).join('');
}

function matchRoom(flag: string, typed: string, names: readonly string[]): string {
  const match = findRoom(typed, names);
  if (match !== undefined) return match;
  const meant = nearest(typed, names) ?? names.find((name) => key(typed) !== '' && key(name).includes(key(typed)));
  const choices = names.slice(0, MOST_ROOMS_LISTED).map((name) => `"${name}"`);
  throw inputError(
    `${flag} names "${typed}", which is not a room of this draft`,
    meant === undefined ? `name one of its rooms, such as ${listOf(choices, 'or')}` : `did you mean "${meant}"?`,
  );
}

/** Drafts often store the villain as its room's item, so moving the villain changes which entries are items. */
function withVillain(draft: Draft, villain: string): Draft {
  const { villainAsItem, ...rest } = draft;
  const misjudged = draft.villain?.value;
  if (misjudged === villain) return { ...draft, villain: given(villain) };
  const rooms = draft.rooms.map((room) => {
    if (room.name === villain) return { ...room, items: [] };
    return room.name === misjudged && villainAsItem ? { ...room, items: [...room.items, villainAsItem] } : room;
  });
  const { win } = draft;
  const wasWonThere = win?.value.kind === 'room' && win.value.room === misjudged;
  const moved = wasWonThere && { win: { ...win, value: { ...win.value, room: villain } } };
  return { ...rest, ...moved, rooms, villain: given(villain) };
}

/** A count from the user replaces any list of items that the win was thought to ask for. */
function withCount(draft: Draft, needed: number): Draft {
  const { win } = draft;
  if (!win || win.value.kind === 'never') return { ...draft, needed: given(needed) };
  const { items: _replaced, ...counted } = win.value;
  return { ...draft, needed: given(needed), win: { ...win, value: counted } };
}

/** Once the villain and the count are both certain, so is the win, unless the draft plainly has none. */
function withWinSettled(draft: Draft): Draft {
  const { win, villain, needed } = draft;
  if (win?.sure || !villain?.sure || !needed?.sure) return draft;
  const isRead = win !== undefined && win.value.kind !== 'never';
  return { ...draft, win: isRead ? { ...win, sure: true } : given({ kind: 'villain-room' }) };
}
