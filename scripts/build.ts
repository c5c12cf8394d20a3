/** Builds `dist/`: the typed library and the bundled command. */
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { GAME_SCHEMA } from '../src/read/yaml/schema.js';
import { buildPages } from './build-pages.js';
import { licencesOf } from './licences.js';

rmSync('dist', { recursive: true, force: true });

// One bundle starts in half the time of loose modules. The PDF reader stays outside it, loaded on demand.
const { metafile } = await build({
  entryPoints: ['src/cli/main.ts'],
  outdir: 'dist/cli',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: ['unpdf'],
  banner: {
    js: [
      "import { createRequire as createBundleRequire } from 'node:module';",
      'const require = createBundleRequire(import.meta.url), __filename = import.meta.url;',
    ].join('\n'),
  },
  metafile: true,
  logLevel: 'warning',
});
chmodSync('dist/cli/main.js', 0o755);
writeFileSync('dist/game.schema.json', `${JSON.stringify(GAME_SCHEMA, null, 2)}\n`);
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licencesOf(Object.keys(metafile.inputs)));

await buildPages();

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.lib.json'], { stdio: 'inherit' });
