/** Guesses the villain's room, by weighing the clues that point to each room. */
import type { Reading } from '../../../world/draft.js';
import type { Table, TableRoom } from '../game/tables.js';
import { entriesOf } from '../logic/values.js';
import { type Expression, lastName, type Span } from '../syntax/tree.js';
import { isPlaceholder, meansQuitting, suggestsLastRoom, suggestsPlace, suggestsVillain } from '../words.js';
import { isCount } from './count.js';
import type { News, Surface, Test } from './surface.js';

/** How much each kind of clue counts. A room gets each kind once. */
const WEIGHTS = {
  /** As in `boss_room = 'Den'`. */
  namedAsVillains: 8,
  /** Its own name, a key or its item says "villain" or the like. */
  marked: 6,
  /** It is tested, and a loss is announced under the test. */
  loses: 4,
  /** As in `final_room = 'Den'`. */
  namedAsLast: 3,
  wins: 2,
  /** It is tested together with the number of items. */
  counts: 1,
  /** As in `while room != 'Den'`. */
  endsLoop: 2,
};
const ENOUGH = 2;
const LONGEST_MARK = 20;

interface Clue {
  readonly kind: keyof typeof WEIGHTS;
  readonly room: string;
  readonly at: Span;
}

/** The likeliest of some rooms, other than the start. With no rooms known, any text that a room is compared with. */
export function guessVillain(
  surface: Surface,
  known: Iterable<string>,
  start: string | undefined,
  table: Table | undefined,
): Reading<string> | undefined {
  const listed = new Set([...known, ...(table?.rooms.keys() ?? [])]);
  const rooms = listed.size > 0 ? listed : new Set(surface.expressions.flatMap((part) => roomTested(part, surface)));
  const signs = new Map([...occupants(table), ...[...rooms].map((room) => [room, room] as const)]);
  const clues = [
    ...namingClues(surface),
    ...surface.tests.flatMap((test) => testClues(test, signs, surface)),
    ...functionClues(surface),
    ...markClues(table),
  ].filter(({ room }) => rooms.has(room) && room !== start && !meansQuitting(room));

  const byRoom = new Map<string, Map<Clue['kind'], Clue>>();
  for (const clue of clues.toReversed()) {
    byRoom.set(clue.room, (byRoom.get(clue.room) ?? new Map()).set(clue.kind, clue));
  }
  const [best] = [...byRoom.values()]
    .map((kinds) => [...kinds.values()].sort((a, b) => WEIGHTS[b.kind] - WEIGHTS[a.kind]))
    .map((own) => ({ clue: own[0], weight: own.reduce((sum, { kind }) => sum + WEIGHTS[kind], 0) }))
    .sort((a, b) => b.weight - a.weight);
  return best?.clue && best.weight >= ENOUGH ? surface.guess(best.clue.room, best.clue.at) : undefined;
}

/** The "Den" of `current_room == 'Den'`. */
function roomTested(test: Expression, surface: Surface): string[] {
  const [left, right] = test.kind === 'operation' && /^[=!]=$/.test(test.operator) ? test.operands : [];
  const room = left && right && suggestsPlace(lastName(left) ?? '') && surface.textOf(right);
  return room ? [room] : [];
}

/** The room of each text that is written in only one. A test for the item "Troll" is a test for its room. */
function occupants(table: Table | undefined): [text: string, room: string][] {
  const homes = new Map<string, string | undefined>();
  for (const { name, record } of table?.rooms.values() ?? []) {
    for (const { value } of entriesOf(record)) {
      if (typeof value === 'string' && !isPlaceholder(value)) homes.set(value, homes.has(value) ? undefined : name);
    }
  }
  return [...homes].flatMap(([text, room]) => (room === undefined ? [] : [[text, room]]));
}

function namingClues(surface: Surface): Clue[] {
  return surface.bindings.flatMap(({ name, value }): Clue[] => {
    const room = surface.textOf(value.kind === 'index' ? value.key : value);
    if (room === undefined) return [];
    if (suggestsVillain(name)) return [{ kind: 'namedAsVillains', room, at: value }];
    return suggestsLastRoom(name) ? [{ kind: 'namedAsLast', room, at: value }] : [];
  });
}

function testClues({ parts, body, isLoop }: Test, signs: ReadonlyMap<string, string>, surface: Surface): Clue[] {
  // `'Rope' in bag` asks what the player holds, and not where the player is.
  const held = new Set(
    parts.flatMap((part) => (part.kind === 'operation' && /^(not )?in$/.test(part.operator) ? part.operands : [])),
  );
  const places = parts.flatMap((at) => {
    const text = surface.textOf(at) ?? '';
    const room = signs.get(text);
    return room === undefined || (room !== text && held.has(at)) ? [] : [{ room, at }];
  });
  if (places.length === 0) return [];
  const kinds: Clue['kind'][] = isLoop ? ['endsLoop'] : kindsOf(surface.newsIn(body));
  if (parts.some(isCount)) kinds.push('counts');
  return places.flatMap((place) => [
    ...kinds.map((kind) => ({ kind, ...place })),
    ...(suggestsVillain(place.room) ? [{ kind: 'marked' as const, ...place }] : []),
  ]);
}

/** In a game with a function for each room, being in the function is the test. */
function functionClues(surface: Surface): Clue[] {
  return surface.statements.flatMap((at) =>
    at.kind === 'def' ? kindsOf(surface.newsOf(at.name)).map((kind) => ({ kind, room: at.name, at })) : [],
  );
}

function kindsOf({ wins, loses }: News): Clue['kind'][] {
  return [...(wins ? ['wins' as const] : []), ...(loses ? ['loses' as const] : [])];
}

/** Where monsters are all over the map, none of them is the villain for that alone. */
function markClues(table: Table | undefined): Clue[] {
  const rooms = [...(table?.rooms.values() ?? [])];
  const occupied = rooms.filter(holdsVillain);
  const marked = [...rooms.filter(({ name }) => suggestsVillain(name)), ...(occupied.length === 1 ? occupied : [])];
  return marked.map(({ name, at }) => ({ kind: 'marked', room: name, at }));
}

function holdsVillain({ record, exits }: TableRoom): boolean {
  const isMark = (text: unknown): boolean =>
    typeof text === 'string' && text.length < LONGEST_MARK && suggestsVillain(text);
  return entriesOf(record).some(({ key, value }) => {
    if (!value || (typeof value === 'string' && isPlaceholder(value))) return false;
    return isMark(key) || (isMark(value) && !exits.some(({ to }) => to === value));
  });
}
