/** Runs the built command with this script's arguments, and adds the code that V8 compiled for it to the cache. */
import { resolve } from 'node:path';
import { runBundle, writeCache } from '../src/cli/bundle.js';

const folder = resolve('dist/cli');
const script = runBundle(folder);
process.on('exit', () => writeCache(folder, script));
