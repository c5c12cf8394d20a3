/** Draws a walkthrough on a map: its links are picked out, and each room lists the steps that reach it. */

import { addTo } from '../../world/lists.js';
import { countOf } from '../../world/text.js';
import type { Link } from './plan.js';
import type { Sketch } from './sketch.js';

/** A play of the game, as the engine ran it. */
export interface Route {
  readonly start: string;
  /** `entered` lists the rooms that the command led through, in order. It is empty if the player stayed. */
  readonly steps: readonly { readonly command: string; readonly entered: readonly string[] }[];
}

/** A room that is passed more often than this lists only its first visits. */
const MOST_VISITS = 6;

/** Adds the route to the sketch. */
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
