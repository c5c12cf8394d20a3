/** Drawn maps and storyboards, through the command. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, workspace } from './cli.js';
import { both, compressed, drawio, HARBOUR, png, svg } from './diagrams.js';

const MAP = drawio(HARBOUR.with(4, both('Shed', 'Reef')), compressed);
const GUESS = 'From the layout, I guessed that east from Shed is Reef.';
const sample = (name) => readFileSync(join(ROOT, 'test/fixtures/designs', name), 'utf8');

test('a folder’s maps are checked in every form, and its other pictures are passed over', () => {
  const files = { 'a.drawio': MAP, 'b.drawio.png': png(MAP), 'c.drawio.svg': svg(MAP), 'd.png': png('nothing') };
  const { stdout, stderr } = workspace(files).run(['check', '.', '--format', 'json']);
  const read = JSON.parse(stdout).reports.map(({ file, assumed }) => [file, assumed.start, assumed.guesses]);
  expect(read).toEqual(['a.drawio', 'b.drawio.png', 'c.drawio.svg'].map((file) => [file, 'Pier', [GUESS]]));
  expect(stderr).toBe('');
});

test('a drawn map is drawn, played and converted, and what was guessed is said', () => {
  const { run } = workspace({ 'map.drawio.png': png(MAP) });
  expect(run(['map', 'map.drawio.png']).stdout).toMatch(/Shed.*Reef[\s\S]*Pier/);
  const played = run(['play', 'map.drawio.png'], 'north\nget rope\neast\n');
  expect(played.stdout).toContain('You win!');
  for (const { stderr } of [played, run(['convert', 'map.drawio.png', '-o', 'game.yaml'])]) {
    expect(stderr).toContain(`note: I guessed how the game is won.\nnote: ${GUESS}`);
  }
  expect(run(['check', 'game.yaml']).stdout).toContain('game.yaml is sound');
});

test.each([
  ['a warning', sample('four-file-design/move.pseudo')],
  ['nothing but lists', sample('four-file-design/game_storyboard.md')],
  ['a step that was not understood', sample('four-file-design/get_item.pseudo').replace('OUTPUT "Taken"', 'WAVE it')],
])('a report with %s does not open with "No holes found"', (_, text) => {
  expect(workspace().run(['check', '-'], text).stdout).toMatch(/^What I understood/);
});
