/** The files of a class, wherever they lie: in a zip, in a folder, or dropped on a page. */
import { type InputError, inputError } from '../../world/source.js';

const MEGABYTE = 1024 * 1024;

/** Each limit. `docs/classroom.md` lists them for teachers. */
export const LIMITS = {
  /** Files and folders in one zip or folder, clutter included. */
  entries: 200_000,
  students: 5000,
  /** For one student, less clutter. */
  files: 500,
  /** What is read for one student, in all. A zip counts, and then so does what is read out of it. */
  studentBytes: 100 * MEGABYTE,
  /** Any one file but a zip. */
  fileBytes: 20 * MEGABYTE,
  /** Zips inside one another, in one student's work. */
  nesting: 3,
} as const;

/** A file that has not been read yet, or a folder if its path ends with `/`. */
export interface Entry {
  /** With `/` between its parts. */
  readonly path: string;
  readonly size: number;
  /** Rejects with an `InputError` if it is damaged. */
  readonly read: () => Promise<Uint8Array>;
}

/** Hidden files, Word's lock files, and what archivers and Python leave behind. */
export const CLUTTER = /^(?:\.|~\$|__MACOSX$|__pycache__$|node_modules$|site-packages$|Thumbs\.db$|desktop\.ini$)/;

/** An editor puts an environment in each student's project, with thousands of other people's files. This marks one. */
export const ENVIRONMENT_MARK = 'pyvenv.cfg';

/** What Python puts in an environment. A beginner often saves the game there too. */
export const ENVIRONMENT_PART = /^(?:bin|etc|include|lib|lib64|scripts|share|pyvenv\.cfg)$/i;

export const PICTURE_NAME = /\.(?:avif|bmp|gif|heic|ico|jpe?g|png|svg|tiff?|webp)$/i;

/** Sound, film, fonts and compiled code. */
export const BINARY_NAME = /\.(?:m4a|mov|mp[34]|ogg|wav|webm|otf|ttf|woff2?|class|dll|exe|jar|pyc|so)$/i;

/** A game may open one, and a teacher may keep the marks in one. */
export const DATA_NAME = /\.(?:csv|tsv|json|xlsx?|toml|ini|cfg)$/i;

/** It tells of a project, and often quotes its rooms and commands. */
export const README_NAME = /(?:^|\/)readme[^/]*$/i;

export const ZIP_NAME = /\.zip$/i;

/** A student's tests import the game, and are not it. */
export const TEST_NAME = /^tests?[_.]|_tests?\.pyw?$/i;

/** Puts "student2" before "student10", in the same order on every machine. */
export const byName: (a: string, b: string) => number = (a, b) => collator().compare(a, b);

let made: Intl.Collator | undefined;
function collator(): Intl.Collator {
  made ??= new Intl.Collator('en', { numeric: true });
  return made;
}

/** The files among some entries, in order of name, without clutter or environments. */
export function withoutClutter(entries: readonly Entry[]): Entry[] {
  const environments = new Set(
    entries.flatMap(({ path }) => (nameOf(path) === ENVIRONMENT_MARK ? folderOf(path) : [])),
  );
  const isKept = ({ path }: Entry): boolean =>
    path.split('/').every((part, at, parts) => {
      const isPythons = ENVIRONMENT_PART.test(part) && environments.has([...parts.slice(0, at), ''].join('/'));
      return part !== '' && !CLUTTER.test(part) && !isPythons;
    });
  return entries.filter(isKept).sort((a, b) => byName(a.path, b.path));
}

/** The last part of a path. */
export function nameOf(path: string): string {
  return path.slice(folderOf(path).length);
}

/** All but the last part of a path, with its closing `/`. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** The refusal of something that is past a limit. */
export function pastLimit(what: string, remedy: string): InputError {
  return inputError(`this is past the limit of ${what}`, remedy);
}
