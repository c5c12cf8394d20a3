/**
 * Runs a check again whenever a file changes. It looks at the files by name a few times a second,
 * since a watcher that the system ties to a file is lost when an editor saves by renaming another over it.
 */

import { setTimeout as sleep } from 'node:timers/promises';
import { inputError, pathBeside } from '../../world/source.js';
import { resolveGame } from '../bundled.js';
import { paintFor } from '../colour.js';
import { errorCode } from '../failure.js';
import { namedBy, stampOf } from '../game-folder.js';
import { filesUnder, isFolder } from './folder.js';

const LOOK_EVERY_MS = 150;
const CLEAR_SCREEN = '\u001b[2J\u001b[H';

/** Calls `check` now, and after every change to one of the files or folders, or to a file that one names. It never returns. */
export async function watchFiles(files: readonly string[], check: () => Promise<unknown>): Promise<never> {
  if (files.includes('-')) throw inputError('standard input cannot be watched', 'name a file, or leave out --watch');
  const named = files.map(resolveGame);
  for (;;) {
    const paths = [...named];
    for (const main of named) paths.push(...(await namedBy(main)).map((path) => pathBeside(main, path)));
    const look = (): string => JSON.stringify(paths.map(versionsOf));
    const checked = look();
    if (process.stdout.isTTY && process.env.TERM !== 'dumb') process.stdout.write(CLEAR_SCREEN);
    await check();
    const time = new Date().toTimeString().slice(0, 8);
    process.stderr.write(
      `\n${paintFor(process.stderr)('dim', `Checked at ${time}. Waiting for a change; Ctrl-C stops.`)}\n\n`,
    );
    await nextChange(look, checked);
  }
}

/** Waits for two looks in a row that agree, so that a file is not read while it is half saved or briefly missing. */
async function nextChange(look: () => string, checked: string): Promise<void> {
  for (let last = checked; ; ) {
    await sleep(LOOK_EVERY_MS);
    const now = look();
    if (now !== checked && now === last) return;
    last = now;
  }
}

/** Something that differs after any save. */
function versionsOf(path: string): unknown {
  try {
    return isFolder(path) ? filesUnder(path).map((file) => [file, stampOf(file)]) : stampOf(path);
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return errorCode(error);
  }
}
