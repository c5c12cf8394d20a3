/** The rooms and items of a piece of work, and whether they are known to be all that it has. */
import { isDraftReport } from '../check/draft/index.js';
import type { Draft, Reading } from '../world/draft.js';
import type { Position } from '../world/source.js';
import { isPortable, type World } from '../world/world.js';
import { mostRoomsIn } from './room-bound.js';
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
  /** There are no more rooms than this. Infinity if that cannot be told. */
  readonly mostRooms: number;
  readonly hasAllItems: boolean;
  /** Absent if it is a guess. */
  readonly start?: Placed | undefined;
  readonly villain?: Placed | undefined;
}

/** A program with these words may have items of which none was found. */
const SPEAKS_OF_ITEMS = /invent|item(?!s\()/i;

/** Nothing, for a maze. */
export function contentsOf(work: Work): Contents {
  const { source, report } = work;
  if (isDraftReport(report)) return ofDraft(report.draft, work);
  return source.kind === 'game'
    ? ofWorld(source.world)
    : { rooms: [], items: [], mostRooms: Infinity, hasAllItems: false };
}

function ofDraft(draft: Draft, { kind, sheets, report, conduct }: Work): Contents {
  const { rooms, listed, start, villain, needed, mapIsComplete, linesNotUnderstood } = draft;
  const sure = (room: Reading<string> | undefined): Placed | undefined =>
    room?.sure ? { name: room.value, at: room.at } : undefined;
  if (rooms.length === 0 && listed) {
    // A list says what there is, but need not say where, nor name everything that is on a map which is a picture.
    const items = listed.items.map(({ name, at }) => ({ name, at, room: undefined }));
    return {
      rooms: listed.rooms,
      items,
      mostRooms: Infinity,
      hasAllItems: false,
      start: sure(start),
      villain: sure(villain),
    };
  }
  const items = rooms.flatMap((room) =>
    room.items.map(({ name, at, guessed, unobtainable }) => ({
      name,
      at,
      room: room.name,
      // What cannot be taken in a game that can be won may be scenery.
      isGuess:
        guessed ||
        conduct?.shownItems.includes(name) === false ||
        (report.winnable === true && (unobtainable || linesNotUnderstood.includes(at.line))),
    })),
  );
  // The game ends in the villain's room, so it is a room even if it has no entry of its own.
  const lair = rooms.length === 0 || rooms.some(({ name }) => name === villain?.value) ? undefined : sure(villain);
  const hidesItems =
    items.length === 0
      ? kind === 'design' || !conduct?.isComplete || sheets.some(({ text }) => SPEAKS_OF_ITEMS.test(text))
      : report.winnable !== false && (needed?.value ?? 0) > items.length;
  const all = lair ? [...rooms, lair] : rooms;
  const [names, code] = [all.map(({ name }) => name), sheets.map(({ text }) => text).join('\n')];
  return {
    rooms: all,
    items,
    mostRooms: kind === 'program' ? mostRoomsIn(code, names, draft) : mapIsComplete ? all.length : Infinity,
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
    mostRooms: rooms.length,
    hasAllItems: true,
    start: starts.length === 1 ? rooms.find(({ id }) => id === starts[0]) : undefined,
  };
}
