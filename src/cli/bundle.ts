/**
 * Loads the built command. A third of a short run would go into compiling it, so the build keeps
 * V8's compiled code beside it. V8 checks that such code was made with the same flags, but not that
 * it was made by the same build of Node, for the same source, or that it is whole: on any of those
 * it crashes or runs the wrong code. So the cache carries a label, and is ignored unless that fits.
 */
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

/** The whole command as one function, which takes what a module would be given. */
export const BUNDLE_FILE = 'bundle.js';

/** A line with the label, and then V8's compiled code for the bundle. Playing has its own, since the checks' code would slow its start. */
const CACHE_FILE = /^(play|battle)$/.test(process.argv[2] ?? '') ? 'playing.cache' : 'bundle.cache';

type Bundle = (require: NodeJS.Require, filename: string, url: string) => void;

/** Runs the bundle in `folder`. The script that is returned knows what has been compiled so far. */
export function runBundle(folder: string): Script {
  const filename = join(folder, BUNDLE_FILE);
  const source = readFileSync(filename);
  const script = new Script(source.toString(), { filename, cachedData: readCache(folder, source) });
  (script.runInThisContext() as Bundle)(createRequire(filename), filename, pathToFileURL(filename).href);
  return script;
}

/** Keeps what has been compiled of the bundle in `folder`, for this very Node. */
export function writeCache(folder: string, script: Script): void {
  const code = script.createCachedData();
  const label = labelOf(readFileSync(join(folder, BUNDLE_FILE)), code);
  writeFileSync(join(folder, CACHE_FILE), Buffer.concat([Buffer.from(`${label}\n`), code]));
}

function readCache(folder: string, source: Buffer): Buffer | undefined {
  try {
    const cache = readFileSync(join(folder, CACHE_FILE));
    const labelEnd = cache.indexOf('\n');
    const code = cache.subarray(labelEnd + 1);
    return cache.toString('utf8', 0, labelEnd) === labelOf(source, code) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** Two distributions build the same version differently, so the size and date of Node's own file count too. */
function labelOf(source: Buffer, code: Buffer): string {
  const { versions, platform, arch, execPath } = process;
  const { size, mtimeMs } = statSync(execPath);
  return JSON.stringify({ versions, platform, arch, size, mtimeMs, source: crc32(source), code: crc32(code) });
}
