/** Finds the files of a class's folder that may hold a game. */
import { existsSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join, sep } from 'node:path';

/** Hidden files, Word's lock files, and what archivers and Python leave behind. */
const CLUTTER = /^(?:\.|~\$|__MACOSX$|__pycache__$|node_modules$|site-packages$|Thumbs\.db$|desktop\.ini$)/;

/** Pictures, sound, film, fonts and compiled code. They are passed over unopened. */
const NEVER_A_GAME =
  /\.(?:avif|bmp|gif|heic|ico|jpe?g|png|svg|tiff?|webp|m4a|mov|mp[34]|ogg|wav|webm|otf|ttf|woff2?|class|dll|exe|pyc|so)$/i;

/** Whether an argument names a folder. */
export function isFolder(path: string): boolean {
  return path !== '-' && statsOf(path)?.isDirectory() === true;
}

/**
 * The paths of the files in a folder and its subfolders, in order of name. A subfolder that cannot
 * be opened is listed as it is, so that it gets reported rather than overlooked.
 */
export function filesUnder(folder: string): string[] {
  const root = realpathSync(folder);
  const seen = new Set<string>();
  // Puts "student2" before "student10", in the same order on every machine.
  const byName = new Intl.Collator('en', { numeric: true }).compare;

  const walk = (path: string, real: string): string[] => {
    seen.add(real);
    const names = namesIn(path)?.sort(byName);
    if (!names) return [path];
    return names.flatMap((name) => {
      const child = join(path, name);
      const stats = CLUTTER.test(name) ? undefined : statsOf(child);
      if (stats?.isFile()) return NEVER_A_GAME.test(name) ? [] : [child];
      if (!stats?.isDirectory() || isPythonEnvironment(child)) return [];
      const target = realpathSync(child);
      // A link to a folder within the class's would list its files twice, and one to a folder above it is a loop.
      const isDetour = target !== join(real, name) && (contains(root, target) || contains(target, root));
      return isDetour || seen.has(target) ? [] : walk(child, target);
    });
  };
  return walk(folder, root);
}

function namesIn(folder: string): string[] | undefined {
  try {
    return readdirSync(folder);
  } catch {
    return undefined;
  }
}

/** Undefined for a link that leads nowhere, or only to itself. */
function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** An editor puts one in each student's project, with thousands of other people's Python files. */
function isPythonEnvironment(folder: string): boolean {
  return existsSync(join(folder, 'pyvenv.cfg'));
}

function contains(outer: string, inner: string): boolean {
  return join(inner, sep).startsWith(join(outer, sep));
}
