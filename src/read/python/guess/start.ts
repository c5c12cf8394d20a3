/** Guesses the room in which a game starts. */
import type { Reading } from '../../../world/draft.js';
import type { Table } from '../game/tables.js';
import { meansQuitting, suggestsLastRoom, suggestsPlace, suggestsVillain } from '../words.js';
import type { Surface } from './surface.js';

/** The room that is first given to a name such as `current_room`, or to any variable, or else the first of the map. */
export function guessStart(surface: Surface, table: Table | undefined): Reading<string> | undefined {
  const named = surface.bindings.flatMap(({ name, value }) => {
    const room = surface.textOf(value.kind === 'index' ? value.key : value);
    const isRoom = room && !meansQuitting(room) && (table ? table.rooms.has(room) : suggestsPlace(name));
    return isRoom && !suggestsVillain(name) && !suggestsLastRoom(name) ? [{ name, room, at: value }] : [];
  });
  const best =
    named.find(({ name }) => /cur|start/i.test(name)) ??
    named.find(({ name }) => surface.isAssigned(name)) ??
    (table ? undefined : named[0]);
  if (best) return surface.guess(best.room, best.at);
  const [first] = table?.rooms.values() ?? [];
  return first && surface.guess(first.name, first.at);
}
