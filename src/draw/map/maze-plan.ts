/** The map of a maze: one chain of rooms, folded to and fro so that it fits a page. */

import type { Figures, Maze, MazeRoom } from '../../world/maze.js';
import type { Point } from '../measure.js';
import { type Box, type Note, oneWayLink, type Plan, THING_SIGNS } from './plan.js';

const ROOMS_IN_A_ROW = 3;

/** The plan of a maze. */
export function mazePlan({ hero, rooms }: Maze): Plan {
  const all = [...rooms];
  const boxes = all.map((room, index): Box => {
    const start: Note[] = index === 0 ? [{ text: 'start', tone: 'start' }] : [];
    const end: Note[] = index === all.length - 1 ? [{ text: '★ win', tone: 'win' }] : [];
    const notes = [...start, ...contents(room), ...end];
    return { id: String(index + 1), name: room.name, notes, frame: index === 0 ? 'start' : undefined };
  });
  const links = boxes.slice(1).map(({ id }, index) => oneWayLink(String(index + 1), '', id));
  const key = [`${THING_SIGNS.monster} monster`, `${THING_SIGNS.item} item`, 'figures are health/attack/speed'];
  return {
    title: `${hero.name}'s maze`,
    boxes,
    links,
    cells: new Map(boxes.map(({ id }, index) => [id, folded(index)])),
    key: key.map((text) => ({ text, tone: 'quiet' })),
    legend: [{ text: `${hero.name} starts with ${figures(hero)}.`, tone: 'start' }],
  };
}

function folded(index: number): Point {
  const [along, row] = [index % ROOMS_IN_A_ROW, Math.floor(index / ROOMS_IN_A_ROW)];
  return [row % 2 === 0 ? along : ROOMS_IN_A_ROW - 1 - along, row];
}

function contents({ monster, item }: MazeRoom): Note[] {
  const powers = [monster.speedDamage > 0 && `slows by ${monster.speedDamage}`, monster.clonable && 'clones'];
  const notes: Note[] = [
    { text: `${THING_SIGNS.monster} ${monster.name}`, tone: 'danger' },
    { text: figures(monster), tone: 'quiet' },
    { text: powers.filter(Boolean).join(', '), tone: 'quiet' },
    { text: item ? `${THING_SIGNS.item} ${item.name} ${figures(item)}` : '', tone: 'plain' },
  ];
  return notes.filter(({ text }) => text);
}

function figures({ health, attack, speed }: Figures): string {
  return `${health}/${attack}/${speed}`;
}
