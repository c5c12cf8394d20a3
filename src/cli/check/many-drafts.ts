/** Tunes the JavaScript engine for a large class's drafts. */
import { setFlagsFromString } from 'node:v8';

const MANY_FILES = 50;
/** A game file may need a long proof, which is faster with the usual settings. */
const GAME_FILE = /\.(?:ya?ml|json)$/i;

/**
 * Reading drafts runs a great deal of code a little, so V8's optimiser works about as long as the
 * reader does. Telling it not to inline calls halves its work.
 */
export function tuneForManyDrafts(files: readonly string[]): void {
  if (files.length >= MANY_FILES && !files.some((file) => GAME_FILE.test(file)))
    setFlagsFromString('--no-turbo-inlining');
}
