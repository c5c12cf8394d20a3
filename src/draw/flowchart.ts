/** The flowcharts of a game, in any format. */
import { nearest } from '../world/nearest.js';
import { inputError } from '../world/source.js';
import type { World } from '../world/world.js';
import { chartOf } from './flow/chart.js';
import { chartsDot, chartsMermaid } from './flow/graph.js';
import { chartsSvg } from './flow/svg.js';
import { logicOf } from './logic/logic.js';

/** The formats in which a flowchart can be written. */
export type FlowchartFormat = 'svg' | 'mermaid' | 'dot';

/** Which charts to draw, and how. */
export interface FlowchartOptions {
  /** Default `svg`. */
  readonly format?: FlowchartFormat;
  /** The id of the one chart to draw. Without it, all are drawn. */
  readonly part?: string;
}

/** The charts that a game has, in order. Each id is also the name of a function in its pseudocode. */
export function flowchartParts(world: World): { readonly id: string; readonly title: string }[] {
  return logicOf(world).map(({ id, title }) => ({ id, title }));
}

/** Draws flowcharts. Throws an `InputError` for a part that the game lacks. */
export function drawFlowchart(world: World, { format = 'svg', part }: FlowchartOptions = {}): string {
  const all = logicOf(world);
  const charts = all.filter(({ id }) => part === undefined || id === part).map(chartOf);
  if (part !== undefined && charts.length === 0) {
    const ids = all.map(({ id }) => id);
    const meant = nearest(part, ids) ?? ids.find((id) => id.includes(part.toLowerCase().replaceAll(' ', '_')));
    throw inputError(
      `this game has no chart called "${part}"`,
      meant ? `did you mean "${meant}"?` : `choose one of ${ids.join(', ')}`,
    );
  }
  const title = `Flowchart of ${world.title}`;
  if (format === 'svg') return chartsSvg(title, charts);
  return format === 'dot' ? chartsDot(charts) : chartsMermaid(title, charts);
}
