/** Builds the `roomwright` command into `dist/cli/`. `src/cli/bundle.ts` says why it has this shape. */
import { execFileSync } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { BUNDLE_FILE } from '../src/cli/bundle.js';
import { licencesOf } from './licences.js';

const FOR_NODE = { bundle: true, format: 'cjs', platform: 'node', target: 'node20.19', logLevel: 'warning' } as const;

/** Runs whose code is worth having compiled: the arguments, and what is typed. */
const WARM_UPS: readonly [args: string[], input: string][] = [
  [['play', 'dragon'], 'look\nnorth\n'],
  [['battle', 'maze'], ''],
  [['check', 'dragon', 'timeline'], ''],
  [['check', 'bench/lighthouse.py'], ''],
];

/** Builds the bundle, its launcher and its compiled code. */
export async function buildCommand(): Promise<void> {
  const { metafile } = await build({
    ...FOR_NODE,
    entryPoints: ['src/cli/main.ts'],
    outfile: `dist/cli/${BUNDLE_FILE}`,
    // The PDF reader is larger than all the rest, so it stays outside and is loaded on demand.
    external: ['unpdf'],
    // This build of the YAML parser does not ask the environment at every token, which takes a fifth of the time.
    alias: { yaml: './node_modules/yaml/browser/index.js' },
    inject: ['scripts/lazy-segmenter.ts'],
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: '(function (require, __filename, bundleUrl) {' },
    footer: { js: '})' },
    minifyWhitespace: true,
    lineLimit: 200,
    metafile: true,
  });
  writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licencesOf(Object.keys(metafile.inputs)));

  await build({ ...FOR_NODE, entryPoints: ['src/cli/launch.ts'], outfile: 'dist/cli/main.js' });
  writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n');
  chmodSync('dist/cli/main.js', 0o755);

  for (const [args, input] of WARM_UPS) {
    execFileSync(process.execPath, ['--import', 'tsx', 'scripts/warm-up.ts', ...args], { input });
  }
}
