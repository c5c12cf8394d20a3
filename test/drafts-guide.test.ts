import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, workspace } from './cli.js';
import { codeBlocks, patternOf } from './docs.js';

const example = (name) => readFileSync(join(ROOT, 'examples', name));

const FILES = {
  'examples/museum.py': example('museum.py'),
  'examples/space-station.txt': example('space-station.txt'),
};

const SESSIONS = ['README.md', 'docs/drafts.md', 'docs/designs.md']
  .flatMap(codeBlocks)
  .filter(({ language }) => language === 'console')
  .map(({ code }) => /^\$ roomwright ([^\n]*)\n(.*)$/s.exec(code).slice(1));

test('the README shows a report, and the guides both examples and a conversion', () => {
  expect(SESSIONS.map(([command]) => command.split(' ')[0])).toEqual(['check', 'check', 'convert', 'check']);
});

test('the README quotes the program, what it says to type shows the hole, and its fix closes it', () => {
  const [program, session] = codeBlocks('README.md');
  const space = workspace({ 'game.py': example('museum.py') });
  expect(space.read('game.py')).toContain(program.code);

  const [, typed] = /type: "(.*)"/.exec(session.code);
  const hintAfterTyping = () => space.run(['run', 'game.py'], `${typed}\n:hint\n`).stdout;
  expect(hintAfterTyping()).toContain('no way to win');

  const [, entry, room] = /fix: add (.*) to rooms\[(.*)\]/.exec(session.code);
  space.write('game.py', space.read('game.py').replace(`${room}: {`, `${room}: {${entry}, `));
  expect(hintAfterTyping()).toMatch(/Go (South|West)/i);
});

test('the README’s example folder gives a class’s pages', () => {
  const space = workspace();
  const { status } = space.run(['class', join(ROOT, 'examples'), '--assignment', 'project-two', '-o', 'feedback/']);
  expect(status).toBe(0);
  expect(space.read('feedback/index.html')).toContain('museum');
});

test.each(SESSIONS)('"%s" prints what the guide shows', (command, shown) => {
  const { stdout, stderr } = workspace(FILES).run(command.split(' '));
  expect((stderr + stdout).replaceAll('\\', '/').trim()).toMatch(patternOf(shown));
});
