/** The rooms and items of a piece of work, and whether they are known to be all that it has. */
import { isDraftReport } from '../check/draft/index.js';
import type { Draft, Reading } from '../world/draft.js';
import type { Position } from '../world/source.js';
import { isPortable, type World } from '../world/world.js';
import type { Work } from './work.js';

/** A room or an item, by the student's name for it. */
export interface Placed {
  readonly name: string;
  readonly at?: Position | undefined;
}

/** What a map holds. */
export interface Contents {
  readonly rooms: readonly Placed[];
  readonly items: readonly (Placed & { readonly room: string | undefined; readonly isGuess?: boolean | undefined })[];
  readonly hasAllRooms: boolean;
  readonly hasAllItems: boolean;
  /** Absent if it is a guess. */
  readonly start?: Placed | undefined;
  readonly villain?: Placed | undefined;
}

/** Nothing, for a maze. */
export function contentsOf({ source, report, conduct }: Work): Contents {
  if (isDraftReport(report)) return ofDraft(report.draft, report.winnable === true, conduct?.isComplete === true);
  return source.kind === 'game'
    ? ofWorld(source.world)
    : { rooms: [], items: [], hasAllRooms: false, hasAllItems: false };
}

function ofDraft(
  { rooms, listed, start, villain, needed, mapIsComplete, checklist }: Draft,
  isWon: boolean,
  isPlayedOut: boolean,
): Contents {
  const sure = (room: Reading<string> | undefined): Placed | undefined =>
    room?.sure ? { name: room.value, at: room.at } : undefined;
  if (rooms.length === 0 && listed) {
    // A list says what there is, but need not say where, nor name everything that is on a map which is a picture.
    const items = listed.items.map(({ name, at }) => ({ name, at, room: undefined }));
    return {
      rooms: listed.rooms,
      items,
      hasAllRooms: false,
      hasAllItems: false,
      start: sure(start),
      villain: sure(villain),
    };
  }
  const items = rooms.flatMap((room) =>
    room.items.map(({ name, at, guessed }) => ({ name, at, room: room.name, isGuess: guessed })),
  );
  // The game ends in the villain's room, so it is a room even if it has no entry of its own.
  const lair = rooms.length === 0 || rooms.some(({ name }) => name === villain?.value) ? undefined : sure(villain);
  const getsItems = needed !== undefined || checklist.some(({ part, line }) => part === 'get' && line !== undefined);
  const hidesItems = items.length === 0 ? getsItems || !isPlayedOut : isWon && (needed?.value ?? 0) > items.length;
  return {
    rooms: lair ? [...rooms, lair] : rooms,
    items,
    hasAllRooms: mapIsComplete,
    hasAllItems: mapIsComplete && !hidesItems,
    start: sure(start),
    villain: sure(villain),
  };
}

function ofWorld({ rooms, things, starts }: World): Contents {
  const nameOf = (id: string | undefined): string | undefined => rooms.find((room) => room.id === id)?.name;
  return {
    rooms,
    items: things.filter(isPortable).map(({ name, at, place }) => ({ name, at, room: nameOf(place) })),
    hasAllRooms: true,
    hasAllItems: true,
    start: starts.length === 1 ? rooms.find(({ id }) => id === starts[0]) : undefined,
  };
}
