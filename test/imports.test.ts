/** The linter must refuse each import that the table in docs/architecture.md does not allow, and no other. */
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const BIOME = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');

const MAY_IMPORT = {
  proof: [],
  python: [],
  world: [],
  battle: ['world'],
  engine: ['world', 'battle'],
  television: ['world', 'battle', 'engine'],
  read: ['world', 'python'],
  write: ['world'],
  check: ['proof', 'python', 'world', 'battle', 'engine', 'read', 'write'],
  draw: ['world', 'engine'],
  classroom: ['world', 'read', 'check', 'draw'],
};

/** Lints a file for each `[folder, specifier]`, and returns the pairs that were refused. */
function refused(imports) {
  const root = mkdtempSync(join(tmpdir(), 'roomwright-imports-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  copyFileSync('biome.json', join(root, 'biome.json'));
  for (const [index, [folder, specifier]] of imports.entries()) {
    const file = join(root, 'src', folder, `case${index}.ts`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `import type { A } from '${specifier}';\n\nexport type B = A;\n`);
  }
  const args = [BIOME, 'lint', '--vcs-enabled=false', '--reporter=github', '--max-diagnostics=none'];
  const { stdout } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' });
  return imports.filter((_, index) => new RegExp(`::error .*noRestrictedImports.*\\bcase${index}\\.ts`).test(stdout));
}

test('a folder may import only the folders that are listed for it, from any depth', () => {
  const folders = [...Object.keys(MAY_IMPORT), 'cli', 'web'];
  const imports = folders.flatMap((from) =>
    folders.flatMap((to) => [
      [from, `../${to}/a.js`, from === to || (MAY_IMPORT[from]?.includes(to) ?? true)],
      [`${from}/inner`, `../../${to}/inner/a.js`, from === to || (MAY_IMPORT[from]?.includes(to) ?? true)],
    ]),
  );
  expect(refused(imports)).toEqual(imports.filter(([, , isAllowed]) => !isAllowed));
});

test('the proof may import no package, nothing of Node, and not the library', () => {
  const wrong = ['yaml', 'yaml/util', 'node:fs', '../index.js'].map((name) => ['proof', name]);
  expect(refused([...wrong, ['proof', './states/a.js'], ['proof/states', '../model.js']])).toEqual(wrong);
});
