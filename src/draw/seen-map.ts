/**
 * The map that a player gets: only the rooms seen so far, and nothing about locks, endings or rules.
 * Rooms keep the cells that they have on the whole map, so a discovery never rearranges them.
 */
import { languageOf } from '../world/language/language.js';
import { memoised } from '../world/lists.js';
import type { Exit, Thing, World } from '../world/world.js';
import { placeRooms } from './map/place.js';
import { type Box, type End, exitLinks, type Link, type Plan, startsFirst, thingNote } from './map/plan.js';
import { planText, type TextOptions } from './map/text.js';

/** What the player has explored, in box drawing. */
export function seenMapText(world: World, explored: Explored, options?: TextOptions): string {
  return planText(seenPlan(world, explored), options);
}

/** What a player knows. */
export interface Explored {
  /** The id of the player's room. If it is not among `seen`, it is drawn as darkness. */
  readonly here: string;
  /** Ids of the rooms that the player has had a look at. */
  readonly seen: Iterable<string>;
  /** By room id, the things to list. A room with no entry lists none. */
  readonly things?: ReadonlyMap<string, readonly Thing[]>;
  /** Whether a hidden exit of a room is still hidden. Without this, all are. */
  readonly isHidden?: (room: string, exit: Exit) => boolean;
}

/** Every link, and the cell of every room. Laying out a large world is nearly all the work of a map. */
export const wholeMapOf = memoised((world: World): Pick<Plan, 'links' | 'cells'> => {
  const { exit } = languageOf(world);
  const labelled = (end: End): End => ({ ...end, label: end.direction && exit(end.direction) });
  const links = exitLinks(world.rooms).map(({ from, to }) => ({ from: labelled(from), to: to && labelled(to) }));
  return { links, cells: placeRooms(startsFirst(world), links) };
});

/** The plan of what has been explored. An exit to an unseen room is a stub. */
export function seenPlan(world: World, explored: Explored): Plan {
  const { here, things } = explored;
  const language = languageOf(world);
  const seen = new Set(explored.seen);
  const isShown = (id: string): boolean => seen.has(id) || id === here;
  const { links: allLinks, cells } = wholeMapOf(world);

  const boxes = world.rooms
    .filter(({ id }) => isShown(id))
    .map(({ id, name }): Box => {
      const box = {
        id,
        name: seen.has(id) ? name : language.say('map-darkness'),
        notes: (things?.get(id) ?? []).map(thingNote),
      };
      if (id !== here) return box;
      return { ...box, frame: 'start', notes: [{ text: language.say('map-here'), tone: 'start' }, ...box.notes] };
    });

  const hidden = new Set(
    world.rooms.flatMap(({ id, exits }) =>
      exits.flatMap((exit) =>
        exit.hidden && (explored.isHidden?.(id, exit) ?? true) ? `${id} ${exit.direction}` : [],
      ),
    ),
  );
  const isHidden = (end?: End): boolean => hidden.has(`${end?.room} ${end?.direction}`);

  const links = allLinks.flatMap((whole): Link[] => {
    // A link with one end hidden is drawn as the one way that is shown.
    const [from, to] = isHidden(whole.from) ? [whole.to, whole.from] : [whole.from, whole.to];
    if (!from || isHidden(from)) return [];
    const link = to && isHidden(to) ? { from, to: { room: to.room, marks: [] } } : whole;
    const [near, far] = link.to && !seen.has(link.from.room) ? [link.to, link.from] : [link.from, link.to];
    if (!seen.has(near.room) || near.direction === undefined || !far) return [];
    if (seen.has(far.room)) return [link];
    return [{ from: near, to: far.room === here ? { room: here, marks: [] } : undefined }];
  });

  return { title: world.title, language, boxes, links, cells, key: [], legend: [] };
}
