/** A plan while it is being filled in, and a walkthrough drawn on it. */

import { addTo } from '../../world/lists.js';
import { countOf } from '../../world/text.js';
import type { World } from '../../world/world.js';
import { type Names, namesOf } from '../names.js';
import { type Box, type End, exitLinks, type Link, type Note } from './plan.js';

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

/** A play of the game, as the engine ran it. */
export interface Route {
  readonly start: string;
  /** `entered` lists the rooms that the command led through, in order. It is empty if the player stayed. */
  readonly steps: readonly { readonly command: string; readonly entered: readonly string[] }[];
}

/** A room that is passed more often than this lists only its first visits. */
const MOST_VISITS = 6;

/** Picks out the route's links, and lists in each room the steps that reach it. */
export function markRoute(sketch: Sketch, { start, steps }: Route): void {
  const visits = new Map<string, number[]>();
  let here = start;
  for (const [index, { command, entered }] of steps.entries()) {
    for (const room of entered) {
      const link = linkTaken(sketch, here, room, command);
      if (link) link.tone ??= 'route';
      addTo(visits, room, index + 1);
      here = room;
    }
  }
  for (const [room, numbers] of visits) {
    const shown = numbers.length > MOST_VISITS ? [...numbers.slice(0, MOST_VISITS), '…'] : numbers;
    sketch.boxes
      .get(room)
      ?.notes.push({ text: `${numbers.length > 1 ? 'steps' : 'step'} ${shown.join(', ')}`, tone: 'route' });
  }
  const commands = steps.map(({ command }, index) => `${index + 1} ${command}`).join(', ');
  const text = `Route from ${sketch.names.room(start)}, in ${countOf(steps.length, 'step')}: ${commands}.`;
  sketch.legend.push({ text, tone: 'route' });
}

function linkTaken(sketch: Sketch, from: string, to: string, command: string): Link | undefined {
  const walked = sketch.exit(from, command.replace(/^go /, ''))?.link;
  if (walked && [walked.from.room, walked.to?.room].includes(to)) return walked;
  const byRules = sketch.links.filter((link) => link.byRule && link.from.room === from && link.to?.room === to);
  return byRules.find((link) => link.from.direction === command) ?? byRules[0];
}
