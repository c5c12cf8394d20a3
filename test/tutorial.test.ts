import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { MAIN, workspace } from './cli.js';
import { codeBlocks, patternOf } from './docs.js';

/** Runs one line of the tutorial, which may be a pipeline, without a shell. */
function run(space, line) {
  return line.split(' | ').reduce((input, command) => {
    const args = command.split(' ').slice(1);
    return spawnSync(process.execPath, [MAIN, ...args], { cwd: space.folder, env: space.env, input, encoding: 'utf8' })
      .stdout;
  }, '');
}

function applyEdit(text, diff) {
  const side = (dropped) =>
    diff
      .split('\n')
      .filter((line) => !line.startsWith(dropped))
      .map((line) => line.slice(1))
      .join('\n');
  expect(text.split(`\n${side('+')}\n`), `the lines to edit stand once:\n${diff}`).toHaveLength(2);
  return text.replace(`\n${side('+')}\n`, () => `\n${side('-')}\n`);
}

it('the tutorial’s steps print what it shows, and end with a sound game', () => {
  const space = workspace();
  for (const { language, code } of codeBlocks('docs/tutorial.md')) {
    if (language === 'diff') space.write('garden.yaml', applyEdit(space.read('garden.yaml'), code));
    for (const step of language === 'console' ? code.split(/^\$ /m).slice(1) : []) {
      const [command, ...shown] = step.split('\n');
      expect(run(space, command).trim(), command).toMatch(patternOf(shown.join('\n')));
    }
  }
  expect(space.run(['check', 'garden.yaml', '--strict']).status).toBe(0);
  expect(space.read('garden.html')).toContain('The Locked Garden');
});
