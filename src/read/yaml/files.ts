/** The files that a game names: which paths it may use, and how their content is asked for. */
import { InputError, type Problem } from '../../world/source.js';
import { listOf } from '../../world/text.js';
import type { Placed, Values } from './values.js';

/**
 * Gives one of a game's files, or undefined if there is none. `path` leads down from the main file's folder, with `/`
 * between its names: it is never absolute, and never holds `..`.
 */
export type ReadFile = (path: string) => string | Uint8Array | undefined;

/** The text of each included file, by its path. */
export type Parts = Readonly<Record<string, string>>;

/** The path in its one spelling. One that could lead out of the game's folder, or has another extension, is reported. */
export function readPath(values: Values, { text, at }: Placed, extensions: readonly string[]): string | undefined {
  const names = text.split(/[/\\]/);
  const path = names.filter((name) => name !== '' && name !== '.').join('/');
  // A colon makes a web address or a drive of it. Windows drops spaces and dots from the end of a name.
  if (names[0] === '' || names[0] === '~' || /[:\p{Cc}]/u.test(text) || names.some((name) => /^\.[. ]+$/.test(name))) {
    const remedy = `put the file in or below the main file's folder, and give its path from there, such as "${names.at(-1)}"`;
    return values.report(`"${text}" is not a path within the game's folder`, remedy, at);
  }
  if (extensions.some((extension) => path.toLowerCase().endsWith(extension))) return path;
  return values.report(`"${text}" is not the right kind of file`, `name a ${listOf(extensions, 'or')} file`, at);
}

/** The content of the file that is named at `at`, as `use` makes it. Whatever goes wrong is added to `problems`. */
export function readNamed<Content>(
  { text: path, at }: Pick<Placed, 'text'> & Pick<Problem, 'at'>,
  readFile: ReadFile | undefined,
  problems: Problem[],
  use: (content: string | Uint8Array) => Content,
): Content | undefined {
  const report = (message: string, remedy: string): undefined => {
    problems.push({ message: `"${path}" cannot be read: ${message}`, remedy, ...(at && { at }) });
  };
  if (!readFile) {
    const remedy = 'name the game by its main file; in the library, pass a "readFile" function';
    return report('the game was given as text, with no way to read its other files', remedy);
  }
  try {
    const content = readFile(path);
    if (content !== undefined) return use(content);
    return report('there is no such file', "check the name; a path starts from the main file's folder");
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    for (const { message, remedy } of error.problems) report(message, remedy);
    return undefined;
  }
}
