/** Turns exits into links. A game writes each direction by itself; a map draws a way and its way back as one line. */
import { opposite } from '../../world/directions.js';
import type { Exit, Room } from '../../world/world.js';
import type { End, Link } from './plan.js';

/** One link for each exit and its way back. Those with opposite directions come first, and one-way links last. */
export function exitLinks(rooms: readonly Pick<Room, 'id' | 'exits'>[]): Link[] {
  const unpaired = new Map(rooms.map(({ id, exits }) => [id, new Set(exits)]));
  const links: Link[] = [];
  const end = (room: string, exit?: Exit): End => ({ room, direction: exit?.direction, marks: [] });

  const pairWhere = (fits: (out: Exit, back: Exit) => boolean): void => {
    for (const [id, exits] of unpaired) {
      for (const out of exits) {
        const backs = out.to === id ? undefined : unpaired.get(out.to);
        const back = backs && [...backs].find((each) => each.to === id && fits(out, each));
        if (!back) continue;
        exits.delete(out);
        backs.delete(back);
        links.push({ from: end(id, out), to: end(out.to, back) });
      }
    }
  };
  pairWhere((out, back) => back.direction === opposite(out.direction));
  pairWhere((out, back) => !out.oneWay && !back.oneWay);

  for (const [id, exits] of unpaired) {
    for (const exit of exits) links.push({ from: end(id, exit), to: end(exit.to) });
  }
  return links;
}
