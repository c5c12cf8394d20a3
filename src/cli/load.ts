/** Turns a command's argument, which is a path, `-` or the name of a bundled game, into what the file holds. */

import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, parse, sep } from 'node:path';
import type { Program } from '../python/machine/machine.js';
import { decodeText } from '../read/decode.js';
import { LARGEST_MAZE_FILE } from '../read/maze/limits.js';
import type { Pictures } from '../read/pictures.js';
import {
  GAME_NAME,
  LONGEST_DRAFT,
  PROGRAM_NAME,
  readSource,
  type SourceFile,
  sourceExtract,
  whyNoGame,
} from '../read/source.js';
import type { Parts } from '../read/yaml/files.js';
import type { Corrections, DraftNote } from '../world/draft.js';
import { InputError, pathBeside } from '../world/source.js';
import type { World } from '../world/world.js';
import { resolveGame } from './bundled.js';
import { aboutFile, FileError, fileError, ifReadable, withFile } from './failure.js';
import { folderOf, mainFileOf } from './game-folder.js';
import { inputName, readInput } from './input.js';
import { printAside } from './output.js';

/** A file that has been read. */
export type Loaded = SourceFile & {
  /** What to call it in messages: the argument as it was typed, or "standard input". */
  readonly name: string;
  /** Where it is, or `-`. */
  readonly path: string;
};

/** A file as a World that can be played. */
export type LoadedWorld = Loaded & {
  readonly world: World;
  /** What was supplied or guessed to make a game of a draft. */
  readonly notes: readonly DraftNote[];
};

/** Reads a file of any kind. Throws a `FileError` for one that cannot be read. */
export async function load(argument: string): Promise<Loaded> {
  const path = resolveGame(argument);
  const name = inputName(argument);
  // A maze is the largest kind of file. The other readers have lower limits of their own.
  const bytes = await readInput(path, LARGEST_MAZE_FILE);
  let text: string | undefined;
  try {
    const extract = await sourceExtract(bytes, path);
    text = extract.text;
    return { ...(await readSource(extract, path, siblingsOf(path), folderOf(path))), name, path };
  } catch (error) {
    throw (await refusalOfPart(error, path, name, text)) ?? withFile(error, name, text);
  }
}

/** An included file is no game by itself, and its errors as one would only mislead. */
async function refusalOfPart(error: unknown, path: string, name: string, text = ''): Promise<FileError | undefined> {
  const mayBePart = error instanceof InputError && GAME_NAME.test(path) && !/^start:/m.test(text);
  const main = mayBePart ? await mainFileOf(path) : undefined;
  return main === undefined ? undefined : fileError(name, `this is a part of ${main}`, 'name that file instead');
}

/** The pictures of a game. Throws a `FileError` for one that cannot be used. */
export async function loadPictures(loaded: Loaded): Promise<Pictures> {
  if (loaded.kind !== 'game') return {};
  const { readPictures } = await import('../read/pictures.js');
  return aboutFile(loaded.name, loaded.text, () => readPictures(loaded.world, folderOf(loaded.path)));
}

/** Like `load`, for a command that needs a map: a program is run for its own. With `isToDraw`, a sketch of its scenes will do. */
export async function loadMapped(argument: string, { winLine }: Corrections = {}, isToDraw = false): Promise<Loaded> {
  const loaded = await load(argument);
  if (loaded.kind !== 'draft' || !loaded.program) return loaded;
  const { withMap } = await import('../check/program/map/run.js');
  return aboutFile(loaded.name, loaded.text, () => withMap(loaded, { winLine, isToDraw }));
}

/** Reads the modules that lie beside a program, or in a folder beside it. A link out of its folder is not followed. */
export function siblingsOf(path: string): ((name: string) => string | undefined) | undefined {
  if (path === '-') return undefined;
  return (name) => {
    try {
      const folder = realpathSync(dirname(path));
      const stem = join(folder, ...name.split('.'));
      const file = name.startsWith('./')
        ? join(folder, name)
        : [`${stem}.py`, join(stem, '__init__.py')].find(existsSync);
      if (file === undefined) return statSync(stem).isDirectory() ? '' : undefined;
      const stats = statSync(file);
      const isFit = realpathSync(file).startsWith(folder + sep) && stats.isFile() && stats.size <= LONGEST_DRAFT;
      return isFit ? decodeText(readFileSync(file)) : undefined;
    } catch {
      // The machine then says that it cannot run this module.
      return undefined;
    }
  };
}

/** A file as a Python program, even one that is no game. Throws a `FileError` for a file of any other kind. */
export function programOf(loaded: Loaded): Program {
  const { name, path, text } = loaded;
  if (loaded.kind === 'draft' && loaded.program) return loaded.program;
  if (PROGRAM_NAME.test(path)) return { file: '__main__.py', text, sibling: siblingsOf(path) };
  const remedy = 'name a .py file; "roomwright play" and "roomwright solve" take a game, a maze or pseudocode';
  throw new FileError(name, [{ message: 'this is not a Python program', remedy }]);
}

/** Whether it is a Python game in which no rooms were found, so that there is only the program itself to play. */
export function isMaplessProgram(loaded: Loaded): boolean {
  return loaded.kind === 'draft' && loaded.program !== undefined && loaded.draft.rooms.length === 0;
}

/** Throws a `FileError` for such a game. */
export function refuseMaplessProgram(loaded: Loaded): void {
  if (!isMaplessProgram(loaded)) return;
  const remedy = 'keep its rooms and exits in a dictionary; "check", "run" and "solve" need no map';
  throw new FileError(loaded.name, [{ message: 'this needs a map of rooms, and I found none in the program', remedy }]);
}

/** Reads a file as a World: a game as it is, a maze converted, or a draft corrected and completed. */
export async function loadWorld(argument: string, corrections: Corrections = {}): Promise<LoadedWorld> {
  return toWorld(await loadMapped(argument, corrections), corrections);
}

/** The World of a file that is already read. `start` corrects only a draft: for a game, it is the caller's to use. */
export async function toWorld(loaded: Loaded, corrections: Corrections = {}): Promise<LoadedWorld> {
  try {
    if (loaded.kind === 'none') throw new InputError([whyNoGame(loaded)]);
    refuseMaplessProgram(loaded);
    if (loaded.kind === 'draft') {
      const { correctDraft } = await import('../read/draft/correct.js');
      const { completeDraft } = await import('../read/draft/complete.js');
      return { ...loaded, ...completeDraft(correctDraft({ ...loaded.draft, title: titleOf(loaded) }, corrections)) };
    }
    refuseCorrections(loaded, corrections, ['villain', 'needed']);
    if (loaded.kind === 'game') return { ...loaded, notes: [] };
    const { mazeToWorld } = await import('../read/maze/to-world.js');
    return { ...loaded, world: mazeToWorld(loaded.maze), notes: [] };
  } catch (error) {
    throw withFile(error, loaded.name, loaded.text);
  }
}

/** Throws a `FileError` if one of these flags was given for a game or a maze, where it would have no effect. */
export function refuseCorrections(
  { kind, name }: Loaded,
  given: Corrections,
  flags: readonly (keyof Corrections)[],
): void {
  const flag = kind === 'game' || kind === 'maze' ? flags.find((each) => given[each] !== undefined) : undefined;
  if (flag === undefined) return;
  throw fileError(name, `--${flag} corrects a draft, and this is a ${kind} file`, 'leave it out');
}

/** A draft's own title, or else its file's name. */
export function titleOf({ draft, path }: Loaded & { readonly kind: 'draft' }): string {
  return draft.title ?? (path === '-' ? 'Untitled' : parse(path).name);
}

/** Says what was supplied. */
export function printNotes({ notes }: Pick<LoadedWorld, 'notes'>): void {
  for (const { text } of notes) printAside(`note: ${text}`);
}

/** Throws a `FileError` if `output` is the loaded file or one that it includes, under any name. Not even `--force` may replace that. */
export function refuseOverwritingInput(
  { name, path, parts = {} }: Pick<Loaded, 'name' | 'path'> & { readonly parts?: Parts },
  output: string | undefined,
  flag = '-o',
): void {
  if (output === undefined || output === '-' || path === '-') return;
  if (![undefined, ...Object.keys(parts)].some((part) => isSameFile(pathBeside(path, part), output))) return;
  throw fileError(name, `${flag} names the file that is being read`, 'name another file');
}

function isSameFile(path: string, other: string): boolean {
  const [a, b] = [path, other].map((each) => ifReadable(() => statSync(each)));
  return a?.isFile() === true && a.dev === b?.dev && a.ino === b.ino;
}

/** Throws if `--ending` was given for anything but a game file. */
export function refuseEnding({ kind, name }: Loaded, { ending }: { readonly ending?: string }): void {
  if (ending === undefined || kind === 'game') return;
  throw fileError(name, '--ending applies only to a game file', 'leave it out, or for Python use --win-line');
}
