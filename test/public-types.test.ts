import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { expect, test } from 'vitest';
import { ROOT, workspace } from './cli.js';

/** Every declaration that `src/index.ts` reaches, exported or not, in order of name and without comments. */
function publicTypes() {
  const { folder, path, read } = workspace({ 'package.json': '{ "name": "roomwright", "type": "module" }' });
  const tsc = ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.lib.json', '--emitDeclarationOnly'];
  execFileSync(process.execPath, [...tsc, '--removeComments', '--outDir', folder], { cwd: ROOT });
  const compilerOptions = { target: 'ES2023', module: 'NodeNext', types: [], strict: true };
  const silent = { default: { logLevel: 'none' } };
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: path('package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: path('index.d.ts'),
      compiler: { overrideTsconfig: { compilerOptions, files: ['index.d.ts'] } },
      newlineKind: 'lf',
      apiReport: {
        enabled: true,
        includeForgottenExports: true,
        reportFileName: 'types',
        reportFolder: folder,
        reportTempFolder: path('new'),
      },
      messages: { extractorMessageReporting: silent },
    },
  });
  Extractor.invoke(config, {
    localBuild: true,
    messageCallback: (message) => Object.assign(message, { handled: true }),
  });
  const [, code] = read('new/types.api.md').split(/^```.*\n+/m);
  return code.replace(/^ *\/\/.*\n/gm, '').trimEnd();
}

// What is in the snapshot is released. After adding to it, run `npm run types:update`, and read the diff.
test('the public types are those of the snapshot', async () => {
  await expect(`${publicTypes()}\n`).toMatchFileSnapshot(join(ROOT, 'test/fixtures/public-types.d.ts'));
});
