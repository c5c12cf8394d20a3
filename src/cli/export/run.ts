/** Runs `roomwright export`: writes a game or a maze as one web page. */

import { parse } from 'node:path';
import { checkWorld } from '../../check/check-world.js';
import { checkMaze } from '../../check/maze.js';
import type { Report } from '../../check/report.js';
import { refuseUndefinedRooms } from '../../engine/start.js';
import { broadcastPage } from '../../web/page.js';
import { playerPage } from '../../web/player-page.js';
import type { Corrections } from '../../world/draft.js';
import { printable } from '../../world/text.js';
import { bundledName } from '../bundled.js';
import { aboutFile, fileError } from '../failure.js';
import { type Loaded, loadMapped, loadPictures, printNotes, refuseOverwritingInput, toWorld } from '../load.js';
import { type OutputOptions, refuseExisting, writeOutput } from '../output.js';
import { pageTemplate } from '../pages.js';
import { withinSeconds } from '../stopwatch.js';

/** The proof is a courtesy here, so it does not keep the author waiting as long as `check` would. */
const PROOF_SECONDS = 5;

const MOST_HOLES_LISTED = 5;

/** Exports `game`: a path, a bundled name or `-`. */
export async function runExport(game: string, options: Corrections & OutputOptions): Promise<void> {
  const loaded = await loadMapped(game, options);
  const output =
    options.output ?? `${loaded.path === '-' ? 'game' : (bundledName(loaded.path) ?? parse(loaded.path).name)}.html`;
  refuseOverwritingInput(loaded, output);
  if (output !== '-') refuseExisting(output, options.force);
  await writeOutput(await pageOf(loaded, options), { ...options, output });
  if (output !== '-') process.stdout.write(printable(`Wrote ${output}. Open it in a browser, or send it on.\n`));
}

async function pageOf(loaded: Loaded, corrections: Corrections): Promise<string> {
  const inFile = <Result>(work: () => Result): Result => aboutFile(loaded.name, loaded.text, work);
  if (loaded.kind === 'maze') {
    const page = inFile(() => broadcastPage(pageTemplate('broadcast'), loaded.maze));
    warnOfHoles(loaded, checkMaze(loaded.maze));
    return page;
  }
  if (loaded.kind === 'game' && corrections.start !== undefined) {
    const message = '--start corrects a draft, and this is a game file';
    throw fileError(loaded.name, message, 'change "start" in the file instead');
  }
  const { world, notes } = await toWorld(loaded, corrections);
  inFile(() => refuseUndefinedRooms(world));
  const pictures = await loadPictures(loaded);
  printNotes({ notes });
  const report = inFile(() => withinSeconds(PROOF_SECONDS, (limits) => checkWorld(world, limits)));
  warnOfHoles(loaded, report);
  return playerPage(pageTemplate('player'), world, pictures);
}

function warnOfHoles({ name }: Loaded, { verdict, findings }: Report): void {
  if (verdict === 'sound') return;
  const errors = findings.filter(({ severity }) => severity === 'error').slice(0, MOST_HOLES_LISTED);
  const trouble = verdict === 'has-holes' ? 'has holes' : `could not be proved sound in ${PROOF_SECONDS} seconds`;
  const lines = [
    `warning: ${name} ${trouble}`,
    ...errors.map(({ message }) => `  ${message}`),
    '  "roomwright check" gives the whole report.',
  ];
  process.stderr.write(printable(`${lines.join('\n')}\n`));
}
