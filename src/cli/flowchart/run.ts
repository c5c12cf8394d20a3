/** Runs `roomwright flowchart`. */
import { drawFlowchart, type FlowchartFormat, flowchartParts } from '../../draw/flowchart.js';
import type { Corrections } from '../../world/draft.js';
import type { World } from '../../world/world.js';
import { loadWorld, printNotes, refuseOverwritingInput } from '../load.js';
import { type OutputOptions, pictureFormat, writePicture } from '../output.js';

/** The command's flags. */
export interface FlowchartCommandOptions extends OutputOptions, Corrections {
  readonly format?: FlowchartFormat;
  readonly part?: string;
  readonly list?: boolean;
}

/** Draws the charts of a game, or lists them. */
export async function runFlowchart(game: string, options: FlowchartCommandOptions): Promise<void> {
  const format = pictureFormat(['mermaid', 'svg', 'dot'], options);
  const loaded = await loadWorld(game, options);
  refuseOverwritingInput(loaded, options.output);
  printNotes(loaded);
  if (options.list) return listParts(loaded.world);
  const picture = drawFlowchart(loaded.world, { format, part: options.part });
  await writePicture(picture, format, options, 'pick one chart with --part, or write SVG');
}

function listParts(world: World): void {
  const parts = flowchartParts(world);
  const width = Math.max(...parts.map(({ id }) => id.length));
  process.stdout.write(parts.map(({ id, title }) => `${id.padEnd(width)}  ${title}\n`).join(''));
}
