/** The map of a whole game, in any format. */
import type { Maze } from '../world/maze.js';
import { inputError } from '../world/source.js';
import { withCommas } from '../world/text.js';
import type { World } from '../world/world.js';
import { planDot, planMermaid } from './map/graph.js';
import { mazePlan } from './map/maze-plan.js';
import { drawLegend, planSvg } from './map/svg.js';
import { planText, type TextOptions } from './map/text.js';
import { type Overlays, worldPlan } from './map/world-plan.js';

/** `text` is box drawing for a terminal. */
export type MapFormat = 'text' | 'svg' | 'mermaid' | 'dot';

/** What to draw, and how. `width` and `paint` apply only to text, and findings and routes only to a world. */
export interface MapOptions extends Overlays, TextOptions {
  /** Default `text`. */
  readonly format?: MapFormat;
}

const MOST_ROOMS = 10_000;

/** Draws a map. The same game always gives the same bytes. Throws an `InputError` for a game too large to draw. */
export function drawMap(game: World | Maze, options: MapOptions = {}): string {
  refuseTooLarge(game);
  const plan = 'hero' in game ? mazePlan(game) : worldPlan(game, options);
  switch (options.format ?? 'text') {
    case 'text':
      return planText(plan, options);
    case 'svg':
      return planSvg(plan, drawLegend);
    case 'mermaid':
      return planMermaid(plan);
    case 'dot':
      return planDot(plan);
  }
}

/** Throws an `InputError` if the game has more rooms than a map may hold. */
export function refuseTooLarge({ rooms }: World | Maze): void {
  let count = 0;
  for (const _ of rooms) {
    if (++count <= MOST_ROOMS) continue;
    throw inputError(
      `a map can hold at most ${withCommas(MOST_ROOMS)} rooms`,
      'draw a smaller game, or a part of this one',
    );
  }
}
