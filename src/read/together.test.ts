import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { both, box, drawio, HARBOUR, png } from '../../test/diagrams.js';
import { checkerOf, reportData, sourceReportText } from '../check/check-source.js';
import { flatFindings } from '../world/finding.js';
import { readTogether } from './together.js';

const FOLDER = new URL('../../test/fixtures/designs/four-file-design/', import.meta.url);
const FOUR = Object.fromEntries(readdirSync(FOLDER).map((name) => [name, readFileSync(new URL(name, FOLDER), 'utf8')]));

async function check(contents) {
  const { source, files } = await readTogether(Object.entries(contents).map(([name, content]) => ({ name, content })));
  const report = (await checkerOf(source))({}, {});
  const holds = Object.fromEntries(files.map(({ name, holds }) => [name, `${holds}`]));
  return { ...reportData(report), files, holds, text: sourceReportText(report, 'design', source.text) };
}

describe('a storyboard, a map and two halves', () => {
  test('are one design, with one checklist, whose oar lies behind the villain', async () => {
    const { verdict, findings, checklist, assumed } = await check(FOUR);
    expect(verdict).toBe('has-holes');
    expect(findings[0].message).toMatch(/Oar lies in the Loft, and the only way to the Loft is through the Reef/);
    expect(assumed).toMatchObject({ start: 'Pier', villain: 'Reef' });
    expect(checklist.map(({ part, file }) => `${part} ${file}`)).toEqual([
      ...Array(7).fill('move move.pseudo'),
      ...Array(7).fill('get get_item.pseudo'),
    ]);
  });

  test('each finding names its own file, and a line of that file', async () => {
    const get = FOUR['get_item.pseudo'].replace(/ +REMOVE.*\n/, '    WAVE wanted about\n');
    const { findings, files, text, designFiles } = await check({ ...FOUR, 'get_item.pseudo': get });
    const lineOf = ({ file, line }) =>
      files
        .find(({ name }) => name === file)
        .text.split('\n')
        [line - 1].trim();
    expect(Object.fromEntries(flatFindings(findings).map((finding) => [finding.code, lineOf(finding)]))).toMatchObject({
      'unreachable-item': 'item: Oar [guessed]',
      'item-counted-twice': 'ADD wanted TO inventory',
      'loop-never-ends': 'WHILE the game is not over',
    });
    expect(text).toMatch(
      /get_item\.pseudo:4:5\n {2}4 \| +ADD wanted.*\n.*\n {2}fix: After line 4 of get_item\.pseudo add/,
    );
    expect(text).toContain('get_item.pseudo, line 5: WAVE wanted about');
    expect(designFiles).toContainEqual({ name: 'get_item.pseudo', linesNotUnderstood: [5] });
  });

  test('give the same findings in any order', async () => {
    const reversed = await check(Object.fromEntries(Object.entries(FOUR).reverse()));
    expect(reversed.findings).toEqual((await check(FOUR)).findings);
  });
});

test('a picture, a copy, a template and a README add nothing, and spoil nothing', async () => {
  const { findings, holds, files } = await check({
    'README.md': FOUR['move.pseudo'].replace('way is an exit', 'way is a door'),
    ...FOUR,
    'game_map.drawio.png': png(FOUR['game_map.drawio']),
    'photo.png': png('nothing'),
    'blank.pseudo': '# TODO 1: IF the way is open, say what follows.\n',
  });
  expect(findings).toEqual((await check(FOUR)).findings);
  expect(Object.keys(holds).filter((name) => holds[name])).toEqual(Object.keys(FOUR));
  expect(files.find(({ name }) => name === 'photo.png').problem.message).toMatch(/picture/);
});

test('one file alone is read as it always is, and none is no design', async () => {
  const { findings } = await check({ 'move.pseudo': FOUR['move.pseudo'], 'notes.txt': 'Buy milk.' });
  expect(findings.map(({ file }) => file)).toEqual([undefined, undefined, undefined]);
  expect((await readTogether([{ name: 'notes.txt', content: 'Buy milk.' }])).source.kind).toBe('none');
});

describe('what a drawing leaves open', () => {
  const STORY = '# Storyboard\nCollect every item.\n## Rooms\n- Pier\n- Shed\n- Reef\n';
  const design = (cells, story = STORY, more = {}) =>
    check({ 'map.drawio': drawio(cells), 'story.md': story, ...more });
  const west = (text) => [...HARBOUR, box(text, -200, 20, { id: 'new' }), both('Shed', 'new', 'West / East')];
  const aside = (text, style) => [...HARBOUR, box(text, 600, 400, { style })];

  test.each([
    ['a condition in a room', HARBOUR.with(0, box('Shed\nItem: Rope\nOnly opens with the Rope', 0, 0))],
    ['a lock in a note', aside('The door is locked', 'shape=note')],
    ['a condition that names an item', aside('You need the rope to go north', 'text')],
    ['an item far from any room', aside('Loft\nItem: Oar', 'text')],
    ['a second villain', west('Cave\nVillain')],
    ['a second start', [...HARBOUR, box('Cave (start)', 400, 20), both('Reef', 'Cave', 'West / East')]],
    ['a hint in place of a room', west('Room name\nItem: item name')],
    [
      'a name in the villain’s room that only the map calls an item',
      HARBOUR.with(1, box('Reef\nVillain\nItem: Eel', 200, 0)),
    ],
    ['a lock in the story', HARBOUR, `The Shed is locked.\n${STORY}`],
    ['another start in the storyboard', HARBOUR, STORY.replace('- Shed', '- Shed (start room)')],
    ['another villain’s room in the storyboard', HARBOUR, STORY.replace('- Shed', '- Shed (villain room)')],
  ])('%s is neither sound nor an error', async (_, cells, story) => {
    expect((await design(cells, story)).verdict).toBe('undecided');
  });

  test.each([
    ['a legend', aside('Legend\nGreen is safe')],
    ['a key of colours', aside('Villain room')],
    ['a template’s rule', aside('Every room must have a name', 'text')],
    ['a room that is named for a boss', west('Boss Office\nItem: Oar')],
    ['a villain that is written as an item', HARBOUR.with(1, box('Reef\nItem: Eel (Villain)', 200, 0))],
  ])('%s does no harm', async (_, cells) => {
    expect(await design(cells)).toMatchObject({ verdict: 'sound', assumed: { start: 'Pier', villain: 'Reef' } });
  });

  test('a drawing does not supply an exit that the steps lack', async () => {
    const block = (room, way, to) =>
      `  IF room is "${room}"\n    IF direction is "${way}"\n      SET room TO "${to}"\n    ELSE\n      OUTPUT "No"\n`;
    const blocks = block('Pier', 'north', 'Shed') + block('Shed', 'south', 'Pier') + block('Reef', 'west', 'Shed');
    const { verdict, findings } = await design(HARBOUR, STORY, {
      'move.pseudo': `WHILE playing\n  INPUT direction\n${blocks}`,
    });
    expect(verdict).not.toBe('sound');
    expect(findings.find(({ code }) => code === 'design-differs').message).toMatch(/leads east from Shed to Reef, and/);
    expect(findings.find(({ code }) => code === 'no-win-condition').severity).toBe('note');
  });

  test('a second map that differs is said to be passed over', async () => {
    const { files } = await design(HARBOUR, STORY, { 'final.drawio': drawio(west('Cave')) });
    expect(files.at(-1).problem.message).toMatch(/not checked, as it differs from map\.drawio/);
  });

  test.each([
    ['a flowchart with no decision', ['Start', 'Ask for a move', 'End'], /flowchart/],
    ['boxes that still hold their hints', ['Type room name here', 'Enter a room here', 'Room name'], /no map/],
  ])('%s is no map', async (_, texts, message) => {
    const cells = [
      ...texts.map((text, at) => box(text, 0, 150 * at)),
      both(texts[0], texts[1]),
      both(texts[1], texts[2]),
    ];
    const { source, files } = await readTogether([{ name: 'a.drawio', content: drawio(cells) }]);
    expect([source.kind, files[0].problem.message]).toEqual(['none', expect.stringMatching(message)]);
  });
});

describe('a storyboard beside a map', () => {
  const board = (rooms, items, more = '') =>
    `# Storyboard\nCollect every item.\n## Rooms\n${rooms.map((it) => `- ${it}\n`).join('')}## Items\n${items.map((it) => `- ${it}\n`).join('')}${more}`;
  const bare = (...texts) => [...HARBOUR.slice(3), box(texts[0], 0, 0), box(texts[1], 200, 0), box(texts[2], 0, 150)];
  const withMap = (cells, story) => check({ 'map.drawio': drawio(cells), 'storyboard.md': story });
  const ROOMS = ['Pier - Start room', 'Shed', 'Reef - Villain room'];

  test.each([
    ['confirms a second line as the item', bare('Shed\nRope', 'Reef\nEel', 'Pier'), board(ROOMS, ['Rope'])],
    ['places an item', bare('Shed', 'Reef', 'Pier'), board(ROOMS, ['Rope: found in the Shed'])],
    [
      'names the villain',
      bare('Shed\nRope', 'Reef\nEel', 'Pier'),
      board(ROOMS.with(2, 'Reef'), ['Rope'], '## Villain\nAn eel.'),
    ],
    ['may spell a name a little otherwise', HARBOUR, board(ROOMS.with(1, 'The Boat Shed'), ['Ropes'])],
  ])('%s', async (_, cells, story) => {
    const { verdict, assumed, findings } = await withMap(cells, story);
    expect([verdict, assumed, findings]).toEqual(['sound', { start: 'Pier', villain: 'Reef', needed: null }, []]);
  });

  test.each([
    ['a room', board([...ROOMS, 'Cove'], ['Rope']), /lists Cove, which I did not find on the map/],
    ['an item', board(ROOMS, ['Rope', 'Oar']), /lists Oar, which I did not find in a room/],
    ['a place', board(ROOMS, ['Rope (Pier)']), /Rope is in Pier here, and in Shed on line 3 of map\.drawio/],
  ])('asks about %s on which they differ', async (_, story, message) => {
    const { verdict, findings } = await withMap(HARBOUR, story);
    expect(verdict).toBe('undecided');
    expect(findings).toMatchObject([
      { severity: 'warning', file: 'storyboard.md', message: expect.stringMatching(message) },
    ]);
  });

  test('only guesses from a description', async () => {
    const story = board(ROOMS, ['Rope - long enough to pull the door off the Shed']);
    const { verdict, assumed } = await withMap(bare('Shed', 'Reef', 'Pier'), story);
    expect([verdict, assumed.guesses]).toEqual(['undecided', ['I guessed that Rope is in Shed.']]);
  });

  test('an item in the villain’s room is an item, if it is called one', async () => {
    const { findings } = await withMap(
      HARBOUR.with(1, box('Reef\nVillain\nItem: Oar', 200, 0)),
      board(ROOMS, ['Rope', 'Oar']),
    );
    expect(flatFindings(findings).map(({ code }) => code)).toContain('unreachable-item');
  });

  test('a variable in the pseudocode is no undefined room', async () => {
    const move = `SET current_room TO saved_spot\n${FOUR['move.pseudo']}    IF current_room is eel_den\n        OUTPUT "You lose"`;
    const cells = [...HARBOUR, both('Pier', 'Shed')];
    const { findings, assumed } = await check({ 'map.drawio': drawio(cells), 'move.pseudo': move });
    expect(assumed).toMatchObject({ start: 'Pier', villain: 'Reef' });
    expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});
