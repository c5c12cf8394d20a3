/** Runs the built command with this script's arguments, and adds the code that V8 compiled for it to the cache. */
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CACHE_FILE, runBundle } from '../src/cli/bundle.js';

const folder = resolve('dist/cli');
const script = runBundle(folder);
process.on('exit', () => writeFileSync(join(folder, CACHE_FILE), script.createCachedData()));
