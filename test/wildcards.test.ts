/** No shell stands between these tests and the command, so it gets each `*` as it does on Windows. */
import { expect, test } from 'vitest';
import { workspace } from './cli.js';

const GAME = 'format: 1\nstart: hall\nrooms: { hall: {} }\nrules: [{ command: go, do: win }]\n';
const FILES = ['a.yaml', 'b (2).yaml', '.hidden.yaml', 'a.yaml.old', 'x/c.yaml', 'y/c.yaml'];
const space = () => workspace(Object.fromEntries(FILES.map((name) => [name, GAME])));

test.each([
  ['*.yaml', ['a.yaml', 'b (2).yaml']],
  ['? (?).yaml', ['b (2).yaml']],
  ['*/c.yaml', ['x/c.yaml', 'y/c.yaml']],
  ['*.py', ['*.py']],
])('check %s', (pattern, files) => {
  const { reports } = JSON.parse(space().run(['check', pattern, '--format', 'json']).stdout);
  expect(reports.map(({ file }) => file.replaceAll('\\', '/'))).toEqual(files);
});

test('test *.transcript', () => {
  const { run } = space();
  run(['play', 'a.yaml', '--record', 'a.transcript'], 'look\n');
  expect(run(['test', '*.transcript']).stdout).toContain('1 passed');
});
