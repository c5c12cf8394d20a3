import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { expect, test } from 'vitest';
import { gates } from '../bench/proof/gates.js';
import { checkFile } from '../src/index.js';
import { ROOT, workspace } from './cli.js';
import { pdf } from './documents.js';

const SNAPSHOT = join(ROOT, 'test/fixtures/public-types.d.ts');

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
  await expect(`${publicTypes()}\n`).toMatchFileSnapshot(SNAPSHOT);
});

test('FileReport declares just the keys that checkFile returns', async () => {
  const check = (file, options) => checkFile(readFileSync(join(ROOT, file)), options);
  const reports = await Promise.all([
    check('games/dragon.yaml', { shouldStop: () => true }),
    check('test/fixtures/drafts/py08_one_way_soft_lock.py'),
    check('test/fixtures/formats/game-1-chance.yaml'),
    checkFile('Hero,3,1,1\nDen,Wolf,5,2,9,0,no'),
    checkFile(gates(6, true)),
    checkFile(
      pdf([
        [
          [72, 600, 'WHILE playing'],
          [90, 586, 'IF direction is north'],
          [90, 700, 'INPUT direction to move to another room'],
        ],
      ]),
    ),
  ]);
  const interfaces = readFileSync(SNAPSHOT, 'utf8').match(/interface (FileReport|Report_2) .*?^}/gms);
  const declared = interfaces.join('').match(/(?<=^ {4}readonly )\w+/gm);
  expect(new Set(reports.flatMap(Object.keys))).toEqual(new Set(declared));
});
