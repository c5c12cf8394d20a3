/** Joins findings, rooms of the map and places in the text. */
import type { Finding } from '../../../world/finding.js';
import type { Position } from '../../../world/source.js';
import type { Subject } from '../workers/analysis.js';

/** A room, under the id that its shape has on the map. */
export interface MapRoom {
  readonly id: string;
  readonly name: string;
  /** Where it is written. A plain cell of a grid is written nowhere. */
  readonly at?: Position | undefined;
}

/** Where a finding is in the text, if it is anywhere. */
export function placeOf({ line, column = 1, length = 1, file }: Finding): Position | undefined {
  return line === undefined ? undefined : { line, column, length, ...(file && { file }) };
}

/** The rooms of the map. A maze's rooms go by number, and an undefined room is found at the exit that names it. */
export function roomsOf(subject: Subject): MapRoom[] {
  if (subject.kind === 'maze') {
    return subject.maze.rooms.map(({ name, line = 1 }, index) => ({
      id: String(index + 1),
      name,
      at: { line, column: 1, length: name.length },
    }));
  }
  const { rooms } = subject.world;
  const byId = new Map<string, MapRoom>(rooms.map((room) => [room.id, room]));
  for (const { to, toAt } of rooms.flatMap(({ exits }) => exits)) {
    if (!byId.has(to)) byId.set(to, { id: to, name: to, at: toAt });
  }
  return [...byId.values()];
}

/** The id of the room on the map that a finding is about. */
export function roomOf(finding: Finding, subject: Subject): string | undefined {
  if (subject.kind === 'maze') return roomsOf(subject).find(({ at }) => at?.line === finding.line)?.id;
  return finding.room ?? finding.exit?.room ?? subject.world.things.find(({ id }) => id === finding.item)?.place;
}
