/** Builds `dist/`: the command, the pages, the schema and the typed library. */
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { GAME_SCHEMA } from '../src/read/yaml/schema.js';
import { buildCommand } from './build-command.js';
import { buildPages } from './build-pages.js';

rmSync('dist', { recursive: true, force: true });
await Promise.all([buildCommand(), buildPages()]);
writeFileSync('dist/game.schema.json', `${JSON.stringify(GAME_SCHEMA, null, 2)}\n`);
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.lib.json'], { stdio: 'inherit' });
