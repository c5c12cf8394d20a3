/**
 * What a map shows, before any format is chosen: a box for each room, the links between them, and
 * a legend. A plan is made from a world, a maze or what a player has seen; every format draws one.
 */

import { opposite } from '../../world/directions.js';
import type { Language } from '../../world/language/language.js';
import type { Exit, Room, Thing, World } from '../../world/world.js';
import type { Point } from '../measure.js';

/** What a piece of the map means. Each format picks its own colour for it. */
export type Tone = 'name' | 'plain' | 'quiet' | 'start' | 'win' | 'danger' | 'lock' | 'hole' | 'route';

/** A few words in a box, on a link or in the legend. */
export interface Note {
  readonly text: string;
  readonly tone: Tone;
  /** The sign that it opens with, if the key explains that. */
  readonly sign?: string;
  /** In the legend: it belongs to the sentence before. */
  readonly isIndented?: boolean;
}

/** A room on the map. */
export interface Box {
  readonly id: string;
  readonly name: string;
  readonly notes: Note[];
  /** A special outline. `start` also marks where the player is. */
  frame?: 'start' | 'hole' | 'undefined';
}

/** Where a link meets a room. */
export interface End {
  readonly room: string;
  /** The exit or the command that leaves from here. Absent where a one-way link arrives. */
  readonly direction?: string;
  /** The direction as it is written on the map, where that differs. */
  readonly label?: string;
  readonly marks: Note[];
}

/** An exit with its way back, if it has one, or a move made by a rule. */
export interface Link {
  readonly from: End;
  /** Absent when the exit is unexplored. */
  readonly to?: End;
  readonly byRule?: boolean;
  tone?: 'hole' | 'route';
}

/** A whole map. */
export interface Plan {
  readonly title: string;
  /** For the words around the map. Default: English. */
  readonly language?: Language;
  readonly boxes: readonly Box[];
  readonly links: readonly Link[];
  /** The cell of each box. No two share one. */
  readonly cells: ReadonlyMap<string, Point>;
  /** What the signs mean, a few words each. */
  readonly key: readonly Note[];
  /** Sentences about the locks, the holes and the route. */
  readonly legend: readonly Note[];
}

/** The step that a compass direction takes on the page, or undefined for any other exit. */
export function compassStep(direction = ''): Point | undefined {
  const [whole, vertical, horizontal] = /^(north|south)?(east|west)?$/.exec(direction) ?? [];
  if (!whole) return undefined;
  const sign = (word: string | undefined, forward: string): number => (word ? (word === forward ? 1 : -1) : 0);
  return [sign(horizontal, 'east'), sign(vertical, 'south')];
}

/** Whether the link can be followed only from its `from` end. */
export function isOneWay({ to }: Link): boolean {
  return to !== undefined && to.direction === undefined;
}

/** A link that can be followed only from the first room. */
export function oneWayLink(room: string, direction: string, to: string): Link {
  return { from: { room, direction, marks: [] }, to: { room: to, marks: [] } };
}

/** The sign that stands before each kind of thing. */
export const THING_SIGNS = { item: '•', scenery: '◦', character: '@', monster: '†' } as const;

/** A thing as its room's box lists it. */
export function thingNote({ name, kind, fixed, monster }: Thing): Note {
  const signed = (sign: string, tone: Tone): Note => ({ text: `${sign} ${name}`, tone, sign });
  if (monster) return signed(THING_SIGNS.monster, 'danger');
  if (kind === 'character') return signed(THING_SIGNS.character, 'plain');
  return fixed ? signed(THING_SIGNS.scenery, 'quiet') : signed(THING_SIGNS.item, 'plain');
}

/** The world's room ids, those in which play can start first. The map is laid out in this order. */
export function startsFirst({ starts, rooms }: World): string[] {
  return [...new Set([...starts, ...rooms.map(({ id }) => id)])];
}

/** One number for a point, to use in a set or as a map's key. It is kept small, as small whole numbers are the fastest. */
export function pointKey(x: number, y: number): number {
  return x * 131_101 + y;
}

/** A way and its way back are drawn as one link. Those with opposite directions come first, and one-way links last. */
export function exitLinks(rooms: readonly Pick<Room, 'id' | 'exits'>[]): Link[] {
  const unpaired = new Map(rooms.map(({ id, exits }) => [id, new Set(exits)]));
  const links: Link[] = [];
  const end = (room: string, { direction }: Exit): End => ({ room, direction, marks: [] });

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
    for (const exit of exits) links.push(oneWayLink(id, exit.direction, exit.to));
  }
  return links;
}
