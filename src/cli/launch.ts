#!/usr/bin/env node
/** The file that `roomwright` runs. It is built as CommonJS, which Node starts sooner than a module. */
import { runBundle } from './bundle.js';

runBundle(__dirname);
