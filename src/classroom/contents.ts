/** The rooms and items of a piece of work, and whether they are known to be all that it has. */
import { isDraftReport } from '../check/draft/index.js';
import type { Draft, Reading } from '../world/draft.js';
import { type Position, splitLines } from '../world/source.js';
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
  readonly mostItems: number;
  /** Whether each item is known to be where it is listed here. */
  readonly hasAllItems: boolean;
  /** Absent if it is a guess. */
  readonly start?: Placed | undefined;
  readonly villain?: Placed | undefined;
}

/** A program with these words may have items of which none was found. */
const SPEAKS_OF_ITEMS = /invent|item(?!s\()/i;

const SHORTEST_SENTENCE = 5;

/** Nothing, for a maze. */
export function contentsOf(work: Work): Contents {
  const { source, report } = work;
  if (isDraftReport(report)) return ofDraft(report.draft, work);
  return source.kind === 'game'
    ? ofWorld(source.world)
    : { rooms: [], items: [], mostRooms: Infinity, mostItems: Infinity, hasAllItems: false };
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
      mostItems: Infinity,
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
  const mayHaveMore = kind === 'design' && hasUnreadProse(draft, sheets);
  // The student's own list settles what their prose leaves open.
  const atMost = (found: readonly Placed[], isAll: boolean, list: readonly Placed[] = []): number =>
    isAll && (list.length > 0 || !mayHaveMore) ? Math.max(found.length, list.length) : Infinity;
  const all = lair ? [...rooms, lair] : rooms;
  const [names, code] = [all.map(({ name }) => name), sheets.map(({ text }) => text).join('\n')];
  return {
    rooms: all,
    items,
    mostRooms: kind === 'program' ? mostRoomsIn(code, names, draft) : atMost(all, mapIsComplete, listed?.rooms),
    mostItems: atMost(items, mapIsComplete && !hidesItems, listed?.items),
    hasAllItems: mapIsComplete && !hidesItems,
    start: sure(start),
    villain: sure(villain),
  };
}

/** Whether a sentence names a room or a picture, and gave no fact, as "A key is tucked away in the Attic" may. */
function hasUnreadProse({ rooms, start, villain }: Draft, sheets: Work['sheets']): boolean {
  const facts = [start, villain, ...rooms.flatMap((room) => [room, ...room.exits, ...room.items])];
  const read = new Set(facts.map((fact) => `${fact?.at?.file}:${fact?.at?.line}`));
  const names = [...rooms.map(({ name }) => name.toLowerCase()), 'picture', 'image', 'attached'];
  return sheets.some(({ key, text }) =>
    splitLines(text.toLowerCase()).some(
      (line, at) => isProse(line) && !read.has(`${key}:${at + 1}`) && names.some((name) => line.includes(name)),
    ),
  );
}

/** What stands in quotes is shown to the player, and a line that opens with a test or a loop is a step. */
function isProse(line: string): boolean {
  const words = line.split(/["“]/)[0]?.match(/\p{L}+/gu) ?? [];
  return words.length >= SHORTEST_SENTENCE && !/^(?:if|elif|else|while|set)$/.test(words[0] ?? '');
}

function ofWorld({ rooms, things, starts }: World): Contents {
  const nameOf = (id: string | undefined): string | undefined => rooms.find((room) => room.id === id)?.name;
  return {
    rooms,
    items: things.filter(isPortable).map(({ name, at, place }) => ({ name, at, room: nameOf(place) })),
    mostRooms: rooms.length,
    mostItems: things.filter(isPortable).length,
    hasAllItems: true,
    start: starts.length === 1 ? rooms.find(({ id }) => id === starts[0]) : undefined,
  };
}
