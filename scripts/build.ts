/** Builds `dist/`: the typed library and the bundled command. */
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });

// One bundle starts in half the time of loose modules. The large readers stay outside it, loaded on demand.
await build({
  entryPoints: ['src/cli/main.ts'],
  outdir: 'dist/cli',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: ['unpdf', '@viz-js/viz'],
  banner: {
    js: [
      "import { createRequire as createBundleRequire } from 'node:module';",
      'const require = createBundleRequire(import.meta.url), __filename = import.meta.url;',
    ].join('\n'),
  },
  logLevel: 'warning',
});
chmodSync('dist/cli/main.js', 0o755);

if (existsSync('scripts/build-pages.ts')) await import(`${'./build-pages.js'}`);

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.lib.json'], { stdio: 'inherit' });
