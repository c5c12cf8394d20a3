/** Runs `roomwright map`. */
import { drawMap, type MapFormat, type MapOptions, refuseTooLarge } from '../../draw/map.js';
import type { Corrections } from '../../world/draft.js';
import { inputError } from '../../world/source.js';
import type { World } from '../../world/world.js';
import { paintFor } from '../colour.js';
import { aboutFile } from '../failure.js';
import { type Loaded, loadMapped, refuseMaplessProgram, refuseOverwritingInput, titleOf, toWorld } from '../load.js';
import { type OutputOptions, pictureFormat, refuseExisting, writePicture } from '../output.js';

/** The command's flags. */
export interface MapCommandOptions extends OutputOptions, Corrections {
  readonly format?: MapFormat;
  readonly route?: boolean;
  readonly check: boolean;
  /** In seconds. */
  readonly timeLimit: number;
  readonly width?: number;
}

/** Draws the map of a path, a bundled name or `-`. Holes do not change the exit status: that is for `check`. */
export async function runMap(argument: string, options: MapCommandOptions): Promise<void> {
  const format = pictureFormat(['text', 'svg', 'mermaid', 'dot'], options);
  const isToFile = options.output !== undefined && options.output !== '-';
  if (isToFile) refuseExisting(options.output, options.force);
  const terminal = isToFile ? {} : { width: process.stdout.columns || undefined, paint: paintFor(process.stdout) };
  const look: MapOptions = { format, ...terminal, ...(options.width && { width: options.width }) };
  const loaded = await loadMapped(argument, options, true);
  refuseOverwritingInput(loaded, options.output);
  await writePicture(await draw(loaded, look, options), format, options, 'write SVG instead');
}

async function draw(loaded: Loaded, look: MapOptions, options: MapCommandOptions): Promise<string> {
  const inFile = <Result>(work: () => Result): Result => aboutFile(loaded.name, loaded.text, work);
  if (loaded.kind === 'maze') return inFile(() => drawMap(loaded.maze, look));
  const world = loaded.kind === 'draft' ? await asWritten(loaded, options) : (await toWorld(loaded, options)).world;
  inFile(() => refuseTooLarge(world));
  if (!options.check) return drawMap(world, look);
  const { overlaysFor } = await import('./overlays.js');
  return drawMap(world, { ...look, ...(await overlaysFor(loaded, world, options)) });
}

/** A draft's world with nothing supplied, so that its holes show. */
async function asWritten(loaded: Loaded & { kind: 'draft' }, corrections: Corrections): Promise<World> {
  const [{ correctDraft }, { draftToWorld }] = await Promise.all([
    import('../../read/draft/correct.js'),
    import('../../read/draft/to-world.js'),
  ]);
  refuseMaplessProgram(loaded);
  return aboutFile(loaded.name, loaded.text, () => {
    if (loaded.draft.rooms.length === 0) {
      throw inputError('I found no map in this draft', 'list each room with the rooms that its exits lead to');
    }
    return draftToWorld(correctDraft({ ...loaded.draft, title: titleOf(loaded) }, corrections));
  });
}
