/** Reads the file that `--walkthrough` names. */
import type { CheckOptions } from '../check/report.js';
import { decodeText } from '../read/decode.js';
import { inputError, splitLines } from '../world/source.js';
import { withFile } from './failure.js';
import { inputName, MEGABYTE, readInput } from './input.js';
import type { Loaded } from './load.js';

const LARGEST_FILE = 4 * MEGABYTE;

/**
 * The commands of a transcript, which follow `>`, or else every line that is not blank or a comment. Without
 * `--seed`, a line `# seed: N` gives the seed.
 */
export async function readWalkthrough(
  { walkthrough: path, seed }: { readonly walkthrough?: string; readonly seed?: number },
  game: Loaded,
): Promise<Pick<CheckOptions, 'walkthrough' | 'seed'>> {
  if (path === undefined) return { seed };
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
    const own = lines.map((line) => /^#\s*seed:\s*(\d{1,10})$/i.exec(line)?.[1]).find(Boolean);
    return { walkthrough: commands, seed: seed ?? (own === undefined ? own : Number(own)) };
  } catch (error) {
    throw withFile(error, inputName(path));
  }
}
