/** A plan while it is being filled in, with the look-ups that each step of the filling needs. */
import type { World } from '../../world/world.js';
import { type Names, namesOf } from '../names.js';
import { exitLinks } from './links.js';
import type { Box, End, Link, Note } from './plan.js';

/** The parts of a plan that later steps add to. */
export interface Sketch {
  readonly world: World;
  readonly names: Names;
  /** By room id. It includes rooms that exits lead to but nothing defines. */
  readonly boxes: Map<string, Box>;
  readonly links: Link[];
  readonly legend: Note[];
  /** The link that an exit is part of, and the end of it that is that exit. */
  exit(room: string, direction: string): { readonly link: Link; readonly end: End } | undefined;
}

/** A box for each room and a link for each exit, all bare. */
export function startSketch(world: World): Sketch {
  const boxes = new Map(world.rooms.map(({ id, name }): [string, Box] => [id, { id, name, notes: [] }]));
  const links = exitLinks(world.rooms);
  const exits = new Map<string, { link: Link; end: End }>();
  for (const link of links) {
    for (const end of [link.from, link.to as End]) {
      if (end.direction !== undefined) exits.set(`${end.room}\n${end.direction}`, { link, end });
      if (boxes.has(end.room)) continue;
      boxes.set(end.room, { id: end.room, name: end.room, notes: [], frame: 'undefined' });
    }
  }
  const exit: Sketch['exit'] = (room, direction) => exits.get(`${room}\n${direction}`);
  return { world, names: namesOf(world), boxes, links, legend: [], exit };
}

/** Adds a note unless one with the same words is there. */
export function addNote(notes: Note[], note: Note): void {
  if (!notes.some(({ text }) => text === note.text)) notes.push(note);
}
