/** Makes a draft playable by supplying what it lacks, and says what that was. Its other holes are left as they are. */
import { plainWords } from '../../world/command.js';
import { opposite, standardDirection } from '../../world/directions.js';
import type { Draft, DraftNote, DraftRoom, DraftWin } from '../../world/draft.js';
import { nearest } from '../../world/nearest.js';
import { inputError, lineName } from '../../world/source.js';
import { countOf } from '../../world/text.js';
import { allRules } from '../../world/walk.js';
import type { Room, World } from '../../world/world.js';
import { exitsOf, goalOf, hasUnplacedItems, itemsOf } from './goal.js';
import { guessesOf } from './guesses.js';
import { draftToWorld, GAME_OVER } from './to-world.js';

/** A draft as a game that can be played and written to a file. */
export interface CompletedDraft {
  readonly world: World;
  readonly notes: readonly DraftNote[];
}

/** The name of the room that is supplied behind an exit that ends the game, when the win is put there. */
const THE_ENDING = 'The Ending';

/** Completes a draft that has been through `correctDraft`. Throws an `InputError` if it has no map. */
export function completeDraft(draft: Draft): CompletedDraft {
  if (draft.rooms.length === 0) {
    throw inputError(
      'I found no map in this draft, so there is no game to make of it',
      'list each room with the rooms that its exits lead to; "roomwright check" can look it over as it is',
    );
  }
  const { draft: winnable, note: winNote } = supplyWin(draft);
  const added = missingRooms(winnable);
  const rooms = [...winnable.rooms, ...added].map(withExitsTypable);
  const world = draftToWorld(withItemsObtainable({ ...winnable, rooms }), { ids: 'file' });
  const roomNotes = added.map((room, index) => ({
    text: describeMissingRoom(room, draft),
    part: world.rooms[winnable.rooms.length + index] as Room,
  }));
  const win = allRules(world).find(({ rule }) => rule.effects.some((effect) => effect.kind === 'win'))?.rule;
  const winNotes = winNote === undefined ? [] : [{ text: winNote, ...(win && { part: win }) }];
  return { world, notes: [...roomNotes, ...winNotes, ...caveats(draft).map((text) => ({ text }))] };
}

/** The draft without the faults of its own parser, which do not carry over to the engine's. */
export function withItemsObtainable(draft: Draft): Draft {
  const rooms = draft.rooms.map((room) => ({
    ...room,
    items: room.items.map(({ name, at, needs }) => ({ name, at, needs })),
  }));
  return { ...draft, rooms };
}

/** A game file needs each exit of a room to have words of its own. */
function withExitsTypable(room: DraftRoom): DraftRoom {
  const exits = room.exits.map((exit, index) => {
    const typed = plainWords(exit.direction).join(' ') || `exit ${index + 1}`;
    return { ...exit, direction: standardDirection(typed) ?? typed };
  });
  const distinct = new Map(exits.map((exit) => [exit.direction, exit]));
  return { ...room, exits: [...distinct.values()] };
}

function supplyWin(draft: Draft): { draft: Draft; note?: string } {
  const goal = goalOf(draft);
  if (goal && !hasUnplacedItems(draft, goal)) return { draft };
  const placed = goal || draft.villain ? draft : withEndingRoom(draft);
  const room = goal?.room ?? placed.villain?.value;
  const hasItems = itemsOf(draft).length > 0;
  if (room === undefined && !hasItems) {
    const { win: _none, ...endless } = draft;
    return { draft: endless, note: 'I found no villain and no items in its rooms, so nothing wins this game yet.' };
  }
  const count = hasItems ? draft.needed?.value : 0;
  const withItems: DraftWin = { kind: room === undefined ? 'last-pickup' : 'villain-room' };
  const win: DraftWin = room === undefined || hasItems ? withItems : { kind: 'room', room };
  const needed = count === undefined ? {} : { needed: { value: count, sure: true } };
  const items = count === undefined ? 'every item' : countOf(count, 'item');
  const rule = room === undefined ? `collect ${items}` : `reach ${room} with ${items}`;
  return {
    draft: { ...placed, ...needed, win: { value: win, sure: true } },
    note: hasItems
      ? `I found no ${draft.notation === 'python' ? 'win that a map can hold' : 'way to win'}, so I supplied the usual one: ${rule}.`
      : `I found no items in its rooms, so I supplied a win for simply reaching ${room}.`,
  };
}

/** Where a single exit ends the game and there is no villain, that exit is taken to be the way to the villain. */
function withEndingRoom(draft: Draft): Draft {
  const [ending, ...others] = exitsOf(draft).filter((exit) => exit.to === undefined);
  if (!ending || others.length > 0) return draft;
  const rooms = draft.rooms.map((room) => ({
    ...room,
    exits: room.exits.map((exit) => (exit === ending ? { ...exit, to: THE_ENDING } : exit)),
  }));
  return { ...draft, rooms, villain: { value: THE_ENDING, at: ending.at, sure: false } };
}

/** An empty room for each name that is used and never defined, with a way back so that nobody is stuck in it. */
function missingRooms(draft: Draft): DraftRoom[] {
  const known = new Set([...draft.rooms.map((room) => room.name), draft.villain?.value, goalOf(draft)?.room]);
  const missing = new Map<string, DraftRoom>();
  for (const from of draft.rooms) {
    for (const { to, direction, at } of from.exits) {
      if (to === undefined || to === GAME_OVER || known.has(to) || missing.has(to)) continue;
      const back = { direction: opposite(direction) ?? 'back', to: from.name, at };
      missing.set(to, { name: to, at, items: [], exits: [back] });
    }
  }
  return [...missing.values()];
}

function describeMissingRoom({ name, at }: DraftRoom, { rooms }: Draft): string {
  const meant = nearest(
    name,
    rooms.map((room) => room.name),
  );
  const supplied = `Line ${lineName(at)} leads to ${name}, which is not defined, so I supplied an empty room with a way back.`;
  return meant === undefined ? supplied : `${supplied} Did you mean ${meant}?`;
}

/** The ways in which the game may differ from the draft, other than by what was supplied. */
function caveats(draft: Draft): string[] {
  const { start, villain, needed, win, rooms, mapIsComplete } = draft;
  const startIsRoom = rooms.some((room) => room.name === start?.value);
  const items = rooms.flatMap((room) => room.items);
  return [
    start && !startIsRoom && `The start, ${start.value}, is not a room, so the game starts in ${rooms[0]?.name}.`,
    start?.sure === false && startIsRoom && `I guessed that the game starts in ${start.value}.`,
    villain?.sure === false && `I guessed that the villain is in ${villain.value}.`,
    needed?.sure === false && `I guessed that the win takes ${countOf(needed.value, 'item')}.`,
    win?.sure === false && goalOf(draft) && 'I guessed how the game is won.',
    ...guessesOf(draft),
    !mapIsComplete && 'The draft may have moves, locks or items that I did not understand, and those are left out.',
    items.some((item) => item.repeatable) && 'Each item can be collected only once here, unlike in the draft.',
    items.some((item) => item.unobtainable) && 'Every item can be collected here, unlike in the draft.',
  ].filter((text) => typeof text === 'string');
}
