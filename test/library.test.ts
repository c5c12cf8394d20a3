import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { describe, expect, it } from 'vitest';
import * as library from '../src/index.js';
import { ROOT, workspace } from './cli.js';
import { codeBlocks, patternOf } from './docs.js';

const examples = codeBlocks('docs/library.md').flatMap(({ language, code }, index, blocks) =>
  language === 'js' ? [{ code, shown: blocks[index + 1].code }] : [],
);

describe('the library', () => {
  it.each(examples)('runs example %# of its page', ({ code, shown }) => {
    const space = workspace({ 'example.mjs': code });
    mkdirSync(space.path('node_modules'));
    symlinkSync(ROOT, space.path('node_modules/roomwright'), 'junction');
    const { stdout, stderr } = spawnSync(process.execPath, [space.path('example.mjs')], { env: {}, encoding: 'utf8' });
    expect(stderr).toBe('');
    expect(stdout.trim()).toMatch(patternOf(shown));
  });

  it('keeps every name that it has released', () => {
    const released = `InputError adventureTelevision battleEvents battleTelevision checkFile checkWorld classicTelevision
      drawFlowchart drawMap fixGame readGame readMaze runBattle solveWorld startGame summariseBattle writePseudocode`;
    expect(Object.keys(library).sort()).toEqual(released.split(/\s+/));
  });

  it('bundles for a browser, and proves a game where there is no Node', async () => {
    const entryPoints = [join(ROOT, 'dist/lib/index.js')];
    const options = { bundle: true, write: false, platform: 'browser', globalName: 'roomwright', logLevel: 'silent' };
    const { outputFiles } = await build({ entryPoints, external: ['unpdf'], ...options });
    const game = '{ format: 1, start: a, rooms: { a: }, rules: { command: win, do: win } }';
    const script = `${outputFiles[0].text}; roomwright.checkWorld(roomwright.readGame(game)).verdict`;
    expect(runInNewContext(script, { game, TextDecoder, TextEncoder })).toBe('sound');
  });
});

describe('the format reference', () => {
  it('opens with a sound game', () => {
    const [{ code }] = codeBlocks('docs/game-format.md');
    expect(library.checkWorld(library.readGame(code))).toMatchObject({ verdict: 'sound', findings: [] });
  });
});
