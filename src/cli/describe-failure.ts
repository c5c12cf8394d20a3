/** Words bad input for the terminal. What that takes is loaded only when there is some. */
import type { InputError } from '../world/source.js';
import { resolveGame } from './bundled.js';
import { FileError } from './failure.js';

/** Each problem with its place, its line and its remedy. */
export async function describeFailure(error: InputError): Promise<string> {
  const { describeProblems } = await import('../world/excerpt.js');
  if (!(error instanceof FileError)) return describeProblems(error.problems);
  const { partText } = await import('./game-folder.js');
  const { problems, file, source } = error;
  return describeProblems(problems, file, (part) => (part === undefined ? source : partText(resolveGame(file), part)));
}
