/** Reads the file that `--walkthrough` names. */
import { decodeText } from '../read/decode.js';
import { inputError, splitLines } from '../world/source.js';
import { withFile } from './failure.js';
import { inputName, MEGABYTE, readInput } from './input.js';
import type { Loaded } from './load.js';

const LARGEST_FILE = 4 * MEGABYTE;

/** The commands of a transcript, which follow `>`, or else every line that is not blank or a comment. */
export async function readWalkthrough(path: string | undefined, game: Loaded): Promise<string[] | undefined> {
  if (path === undefined) return undefined;
  if (game.kind !== 'game') {
    const remedy = 'leave it out, or make a game file with "roomwright convert"';
    throw withFile(inputError('--walkthrough is only for a game file', remedy), game.name);
  }
  const bytes = await readInput(path, LARGEST_FILE);
  try {
    const lines = splitLines(decodeText(bytes)).map((line) => line.trim());
    const prompted = lines.filter((line) => line.startsWith('>')).map((line) => line.slice(1).trim());
    const commands = (prompted.length > 0 ? prompted : lines).filter((line) => line !== '' && !line.startsWith('#'));
    if (commands.length === 0) throw inputError('the walkthrough has no commands', 'write one on each line');
    return commands;
  } catch (error) {
    throw withFile(error, inputName(path));
  }
}
