import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, workspace } from './cli.js';
import { codeBlocks, patternOf } from './docs.js';

const example = (name) => readFileSync(join(ROOT, 'examples', name));

const FILES = {
  'examples/museum.py': example('museum.py'),
  'examples/space-station.txt': example('space-station.txt'),
  'class/a/museum.py': example('museum.py'),
  'class/b/space-station.txt': example('space-station.txt'),
};

const SESSIONS = ['README.md', 'docs/drafts.md']
  .flatMap(codeBlocks)
  .filter(({ language }) => language === 'console')
  .map(({ code }) => /^\$ roomwright ([^\n]*)\n(.*)$/s.exec(code).slice(1));

test('the README shows a report, and the guide both examples, a conversion and a class', () => {
  expect(SESSIONS.map(([command]) => command.split(' ')[0])).toEqual(['check', 'check', 'check', 'convert', 'check']);
});

test.each(SESSIONS)('"%s" prints what the guide shows', (command, shown) => {
  const { stdout, stderr } = workspace(FILES).run(command.split(' '));
  expect((stderr + stdout).replaceAll('\\', '/').trim()).toMatch(patternOf(shown));
});
