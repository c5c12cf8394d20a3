/**
 * Loads the built command. Most of a short run would go into compiling it, so the build keeps V8's
 * compiled code beside it. Another version of Node ignores that code, and is only slower to start.
 */
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';

/** The whole command as one function, which takes what a module would be given. */
export const BUNDLE_FILE = 'bundle.js';

/** V8's compiled code for the bundle. */
export const CACHE_FILE = 'bundle.cache';

type Bundle = (require: NodeJS.Require, filename: string, url: string) => void;

/** Runs the bundle in `folder`. The script that is returned knows what has been compiled so far. */
export function runBundle(folder: string): Script {
  const [filename, cache] = [join(folder, BUNDLE_FILE), join(folder, CACHE_FILE)];
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
  (script.runInThisContext() as Bundle)(createRequire(filename), filename, pathToFileURL(filename).href);
  return script;
}
