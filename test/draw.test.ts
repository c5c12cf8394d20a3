import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkWorld } from '../src/check/check-world.js';
import { checkDraft } from '../src/check/draft/index.js';
import { writePseudocode } from '../src/draw/pseudocode.js';
import { readPseudocode } from '../src/read/pseudocode/read.js';
import { readGame } from '../src/read/yaml/read-game.js';
import { InputError } from '../src/world/source.js';
import { ROOT, workspace } from './cli.js';
import { randomWorld } from './properties/random-world.js';
import { varied } from './python-game.js';

const HOLES = join(ROOT, 'examples/holes.yaml');

/** A draft with a room that is never defined, a missing way back, no win, and no answer to bad input. */
const FLAWED = `Set ROOM to DOCK
While ROOM = DOCK
  User enters EAST
  If EAST set ROOM = DECK
While ROOM = DECK
  User enters NORTH, EAST or SOUTH
  ADD ROPE TO INVENTORY
  If NORTH set ROOM = GALLEY
  If EAST set ROOM = HOLD
  If SOUTH = game over
While ROOM = GALLEY
  User enters SOUTH
  ADD LADLE TO INVENTORY
  If SOUTH set ROOM = DECK
`;

/** A game whose `enter` rules never end is refused, and so is not sound. */
function isSound(world) {
  try {
    return checkWorld(world).verdict === 'sound';
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function reportOn(run, text) {
  return JSON.parse(run(['check', '-', '--format', 'json'], text).stdout).reports[0];
}

describe('map', () => {
  // If a finding has been reworded, run scripts/draw-readme-map.ts.
  it('draws the picture that the README shows', () => {
    const { run, read } = workspace();
    expect(run(['map', HOLES, '-o', 'map.svg'])).toMatchObject({ status: 0, stdout: '', stderr: '' });
    expect(read('map.svg')).toBe(readFileSync(join(ROOT, 'docs/images/map-with-holes.svg'), 'utf8'));
  });

  it('marks holes unless the proof is skipped', () => {
    const { run } = workspace();
    expect(run(['map', HOLES]).stdout).toMatch(/no way back.*no way out.*not defined/s);
    expect(run(['map', HOLES, '--no-check']).stdout).not.toContain('no way');
  });

  it('still draws the map when the proof runs out of time', () => {
    const { status, stdout, stderr } = workspace().run(['map', 'showcase', '--time-limit', '0.001']);
    expect([status, stdout.includes('start')]).toEqual([0, true]);
    expect(stderr).toContain('the proof ran out of time');
  });

  it('draws the route from the start that is asked for', () => {
    const { stdout } = workspace().run(['map', 'dragon', '--route', '--start', 'crossroads']);
    expect(stdout).toMatch(/Route from Crossroads, in \d+ steps: 1 go /);
    expect(stdout.match(/step 1\b/g)).toHaveLength(1);
  });

  it('draws a draft as it is written, and a maze with its monsters', () => {
    const { run } = workspace({ 'draft.txt': FLAWED });
    expect(run(['map', 'draft.txt']).stdout).toMatch(/HOLD.*\n.*!\d not defined/i);
    expect(run(['map', 'maze']).stdout).toContain('† Red Dragon');
  });

  it('takes its format from the extension, and refuses one that it does not know', () => {
    const { run, read, path } = workspace();
    run(['map', 'timeline', '--no-check', '-o', 'map.GV']);
    expect(read('map.GV')).toMatch(/^digraph/);
    const { status, stderr } = run(['map', 'timeline', '-o', 'map.png']);
    expect([status, existsSync(path('map.png'))]).toEqual([2, false]);
    expect(stderr).toContain('cannot write a .png file');
  });

  it('leaves an existing file alone without --force', () => {
    const { run, read } = workspace({ 'map.svg': 'mine' });
    expect([run(['map', 'timeline', '-o', 'map.svg']).status, read('map.svg')]).toEqual([2, 'mine']);
  });
});

it.each(['map', 'flowchart', 'pseudocode'])('%s never writes over the file that it reads', (command) => {
  const { run, read } = workspace({ draft: FLAWED });
  expect([run([command, 'draft', '-o', 'draft', '--force']).status, read('draft')]).toEqual([2, FLAWED]);
});

describe('flowchart', () => {
  it('lists the charts, and writes the one that is picked', () => {
    const { run, read } = workspace();
    expect(run(['flowchart', 'dragon', '--list']).stdout).toMatch(
      /^rule_talk_to_baker +The rule for "talk to baker"$/m,
    );
    run(['flowchart', 'dragon', '--part', 'rule_talk_to_baker', '-o', 'baker.svg']);
    expect(read('baker.svg')).toMatch(/is not at hand.*What baker\?/s);
    expect(read('baker.svg').match(/data-part/g)).toHaveLength(1);
  });

  it('says when Mermaid would refuse so large a diagram', () => {
    expect(workspace().run(['flowchart', 'showcase']).stderr).toContain('pick one chart with --part');
  });
});

describe('pseudocode', () => {
  it('of timeline checks as sound, with nothing to report', () => {
    const { run } = workspace();
    expect(reportOn(run, run(['pseudocode', 'timeline']).stdout)).toMatchObject({ verdict: 'sound', findings: [] });
  });

  it.each(['games/dragon', 'games/cloak', 'games/showcase', 'test/fixtures/draw/every-feature'])(
    'of %s is never given a false error',
    (game) => {
      const world = readGame(readFileSync(join(ROOT, `${game}.yaml`), 'utf8'));
      expect(['sound', 'undecided']).toContain(checkDraft(readPseudocode(writePseudocode(world))).verdict);
    },
  );

  it('of a random sound game is never given a false error', () => {
    const worlds = Array.from({ length: 50 }, (_, index) => randomWorld(300 + index)).filter(isSound);
    const verdicts = worlds.map((world) => checkDraft(readPseudocode(writePseudocode(world))).verdict);
    expect(verdicts.length).toBeGreaterThan(5);
    expect(verdicts).not.toContain('has-holes');
  });

  it('mends a flawed draft, marks each change, and then checks as sound', () => {
    const { run } = workspace({ 'draft.txt': FLAWED });
    const { stdout } = run(['pseudocode', 'draft.txt', '--mended']);
    const listed = [...stdout.matchAll(/^\/\/ Change (\d+):/gm)].map(([, number]) => number);
    const marked = [...stdout.matchAll(/<-- change (.*)/g)].flatMap(([, numbers]) => numbers.split(', '));
    expect(listed.length).toBeGreaterThan(3);
    expect(new Set(marked)).toEqual(new Set(listed));
    expect(reportOn(run, stdout)).toMatchObject({ verdict: 'sound', findings: [] });
  });

  it('sends the author of a game file to check --fix', () => {
    const { status, stderr } = workspace().run(['pseudocode', HOLES, '--mended']);
    expect([status, stderr.includes('check --fix')]).toEqual([2, true]);
  });
});

it('the map and the mended pseudocode of a Python game say of it what check does', () => {
  const { run } = workspace({
    'crash.py': varied('bag = []', 'bags = []'),
    // The map holds two items and the win takes three, but a command of its own makes a third.
    'made.py': varied(
      '== 2',
      '== 3',
      'elif verb',
      "elif verb == 'Tie' and len(bag) == 2:\n        bag = bag + bag[:1]\n    elif verb",
    ),
  });
  expect(run(['map', 'crash.py']).stderr).toContain('the code has an error');
  expect(run(['pseudocode', 'crash.py', '--mended']).stderr).toContain('the game crashes as it starts');
  const map = run(['map', 'made.py', '--route']);
  expect(map.stdout).not.toContain('!1');
  expect(map.stderr).toContain('solve --typed');
  expect(run(['pseudocode', 'made.py', '--mended']).stderr).toContain('the program can be won as it is');
});
