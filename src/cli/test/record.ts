/** Writes the transcript of `play --record`. */
import { dirname, relative, sep } from 'node:path';
import { countOf, printable } from '../../world/text.js';
import type { LoadedWorld } from '../load.js';
import { writeAtomically } from '../output.js';
import { headerOf, replay, type Settings, transcriptText } from './transcript.js';

/** The commands are played again, so that the file holds exactly what `test` will see, with no colour or wrapping. */
export async function record(
  file: string,
  loaded: LoadedWorld,
  settings: Settings,
  commands: readonly string[],
): Promise<void> {
  const isBundled = loaded.name !== loaded.path;
  const game = isBundled ? loaded.name : relative(dirname(file), loaded.path).replaceAll(sep, '/');
  const body = await replay(loaded, settings, commands);
  await writeAtomically(file, transcriptText(headerOf({ ...settings, game }), body));
  process.stderr.write(`Recorded ${countOf(commands.length, 'command')} in ${printable(file)}.\n`);
}
