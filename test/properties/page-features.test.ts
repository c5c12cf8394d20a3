/** A page leaves out what its game does not use. What is left must play exactly as the whole engine does. */
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { Dice } from '../../bench/dice.js';
import { playerScript } from '../../scripts/player-script.js';
import { readGame } from '../../src/read/yaml/read-game.js';
import { FEATURES, scriptFor } from '../../src/web/features.js';
import { wordingForPage } from '../../src/web/player-page.js';
import './page-engine.js';
import { randomWorld } from './random-world.js';

const VERBS =
  'get,drop,open,close,lock,unlock,wear,remove,turn on,turn off,attack,talk to,ask,x,use,exmaine,search'.split(',');
const JOINED = ['put _ in _', 'put _ on _', 'get _ from _', 'unlock _ with _', 'give _ to _', 'attack _ with _'];
const OTHERS = ['help', 'reload', 'undo', '1', '2', 'wait', 'i', 'get all', 'score', 'reply yes', 'go back'];

const WRITTEN = ['games', 'test/fixtures/formats', 'test/fixtures/languages']
  .flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`))
  .filter((path) => path.endsWith('.yaml'))
  .map((path) => readGame(readFileSync(path, 'utf8')));

test('a game plays the same with its unused features left out', { timeout: 180_000 }, async () => {
  const warn = vi.spyOn(console, 'warn');
  const { code } = await playerScript('test/properties/page-engine.ts');
  expect(warn.mock.calls).toEqual([]);
  const random = Array.from({ length: 40 }, (_, seed) => ({
    ...randomWorld(seed),
    ...(seed % 9 === 0 && { buttons: 'none' }),
  }));
  const worlds = [...WRITTEN, ...random];
  for (const [seed, world] of worlds.entries()) {
    const page = {};
    new Function('globalThis', scriptFor(world, code))(page);
    const whole = globalThis.sitDown(JSON.stringify(world), seed);
    const cut = page.sitDown(JSON.stringify({ ...world, ...wordingForPage(world) }), seed);
    const dice = new Dice(seed);
    const name = () => dice.pick([...world.things, { name: 'wall' }]).name;
    let buttons = [];
    for (let turn = 0; turn < 60; turn++) {
      const typed = [`${dice.pick(VERBS)} ${name()}`, dice.pick(JOINED).replaceAll('_', name), dice.pick(OTHERS)];
      const line = dice.pick(turn % 2 && buttons.length > 0 ? buttons : typed);
      const shown = whole(line);
      expect(cut(line), `game ${seed}: ${line}`).toBe(shown);
      [, buttons] = JSON.parse(shown);
    }
  }
  for (const [feature, { isUsed }] of Object.entries(FEATURES).filter(([each]) => each !== 'never')) {
    expect(new Set(worlds.map(isUsed)).size, `games with and without ${feature}`).toBe(2);
  }
});
