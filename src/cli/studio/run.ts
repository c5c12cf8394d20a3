/** Runs `roomwright studio`: serves the studio, or writes it as a static page. */

import { partsOf, type StudioFile } from '../../web/studio-file.js';
import { inputError } from '../../world/source.js';
import { printable } from '../../world/text.js';
import { errorCode } from '../failure.js';
import { refuseOverwritingInput } from '../load.js';
import { type OutputOptions, writeOutput } from '../output.js';
import { studioPage } from '../pages.js';
import { OpenFile } from './file.js';
import { OpenFolder } from './folder.js';
import { serveStudio } from './server.js';

/** A browser keeps each port's storage apart, so work that is kept there is found again only on the same port. */
const USUAL_PORT = 7666;

/** The flags of `roomwright studio`. */
export interface StudioOptions extends OutputOptions {
  readonly port?: number;
}

/** Opens the studio on `argument`: a path, a bundled name, `-` or nothing. */
export async function runStudio(argument: string | undefined, options: StudioOptions): Promise<void> {
  const game = argument === undefined ? undefined : new OpenFolder(new OpenFile(argument));
  const opened = await game?.readWhole();
  const { output } = options;
  if (output === undefined) {
    const address = await listen(game, options.port);
    say(`The studio is ready. Open this address in your browser:\n\n  ${address}\n\n${whereWorkGoes(opened)}`);
    say('Press Ctrl+C here to stop.');
    return;
  }
  const parts = opened && partsOf(opened);
  if (game) refuseOverwritingInput({ name: game.main.path, path: game.main.path, parts }, output);
  await writeOutput(studioPage({ file: opened && { ...opened, isWritable: false, identity: undefined } }), options);
  if (output !== '-') say(`Wrote ${output}. Open it in a browser, hand it out, or put it on any web server.`);
}

async function listen(game: OpenFolder | undefined, port: number | undefined): Promise<string> {
  try {
    return await serveStudio(game, port ?? USUAL_PORT);
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined) throw error;
    if (port === undefined) return listen(game, 0);
    throw inputError(`port ${port} cannot be used (${code})`, 'choose another with --port, or leave the flag out');
  }
}

function whereWorkGoes(file: StudioFile | undefined): string {
  const others = file && partsOf(file) ? ' and the files that it includes' : '';
  if (file?.isWritable) return `Your edits are saved to ${file.name}${others} as you type.`;
  const copy = file?.name ? `${file.name} opens as a copy, and is never changed. ` : '';
  return `${copy}Your work is kept in the browser: download it to get a file.`;
}

function say(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}
