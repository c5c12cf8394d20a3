import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkFile } from '../../check/check-source.js';
import { readPseudocode } from './read.js';

const sample = (name) => readFileSync(new URL(`../../../test/fixtures/designs/${name}`, import.meta.url), 'utf8');
const names = (things) => things.map(({ name }) => name);
const placed = ({ rooms }) =>
  rooms.flatMap((room) => room.items.map(({ name, guessed }) => `${name}${guessed ? '?' : ''} ${room.name}`));

describe('a room’s header is told by what is indented under it', () => {
  test.each(['START at Pier', 'Standing on the pier', 'WHILE we idle about the Pier', 'The Pier scene:'])(
    '%s',
    (header) => {
      const draft = readPseudocode(sample('design-room-headers.txt').replace('START at Pier', header));
      expect(names(draft.rooms)).toEqual(['Pier', 'Shed', 'Loft', 'Reef']);
      expect(draft).toMatchObject({ mapIsComplete: true, start: { value: 'Pier' } });
      expect(draft.rooms[0].exits).toMatchObject([{ direction: 'north', to: 'Shed' }]);
    },
  );

  test('a line that names no room heads none', () => {
    const draft = readPseudocode(sample('design-room-headers.txt').replace('START at Pier', 'START the game'));
    expect(names(draft.rooms)).toEqual(['Shed', 'Loft', 'Reef']);
  });
});

describe('items are placed by any frame of words that repeats', () => {
  const SIX = ['Book Library', 'Goggles Lab', 'Key Office', 'Whistle Gym', 'Towel Locker Room', 'Salt Cafeteria'];
  const reworded = (frame) => sample('item-lines.txt').replace(/^(\w.*) has (\w+)$/gm, frame);
  test.each([
    '$1 has $2',
    'The $2 can be found in the $1.',
    '$1: $2',
    '- $2 ($1)',
    'SET $1 item TO "$2"',
    'Somebody left a $2 lying about the $1',
  ])('%s', (frame) => {
    const draft = readPseudocode(reworded(frame));
    expect(placed(draft)).toEqual(SIX);
    expect(draft).toMatchObject({ mapIsComplete: true, linesNotUnderstood: [] });
  });

  test('where nothing speaks of items they are guesses, and descriptions are none', () => {
    const inStory = (lines) => readPseudocode(`${lines}\n${reworded('')}`);
    expect(placed(inStory('Library has Book\nLab has Goggles\nGym has Whistle'))).toEqual([
      'Book? Library',
      'Goggles? Lab',
      'Whistle? Gym',
    ]);
    expect(placed(inStory('Library has Book\nLab has Goggles'))).toEqual(['Book? Library', 'Goggles? Lab']);
    expect(placed(inStory('Library is Locked\nLab is Locked'))).toEqual([]);
    expect(placed(inStory('Library is dusty\nLab is cold\nGym is loud'))).toEqual([]);
  });

  test.each(['Gymn has Whistle', 'Gym has Whistle and Ball', 'Gym has a very old and dented tin Whistle'])(
    'the map is in doubt if one of the lines is "%s"',
    (line) => {
      const draft = readPseudocode(sample('item-lines.txt').replace('Gym has Whistle', line));
      expect(draft).toMatchObject({ mapIsComplete: false, linesNotUnderstood: [49] });
    },
  );

  test('too few are a sure shortage, unless another line names an empty room', () => {
    const five = sample('item-lines.txt').replace('Gym has Whistle\n', '');
    expect(readPseudocode(five).mapIsComplete).toBe(true);
    expect(readPseudocode(`A whistle hangs in the Gym.\n${five}`).mapIsComplete).toBe(false);
  });

  test('a room in an item’s name places nothing', () => {
    expect(placed(readPseudocode(reworded('$1 $2')))).toEqual([]);
  });
});

describe('a win that only the prose tells of is no error', () => {
  const BOARD = 'Storyboard\nRooms: Pier (start), Shed, Loft, Reef (villain)\nItems: Rope (Shed), Oar (Loft)\n';
  const STEPS = `Pseudocode\n${sample('design-room-headers.txt')}`;
  const noWin = async (text) => (await checkFile(text)).findings.find(({ code }) => code === 'no-win-condition');

  test.each([
    ['in the storyboard', `${BOARD}Collect all 2 items to win.\n${STEPS}`],
    ['as an aim', `${BOARD}You need both to defeat the eel.\n${STEPS}`],
    ['as a condition', `${BOARD}You cannot win without both.\n${STEPS}`],
    ['after the steps', `${BOARD}${STEPS}\nCollect all 2 items to win`],
    ['with no villain', `Collect all 2 items to win.\n${STEPS}`],
  ])('%s', async (_, text) => {
    expect(await noWin(text)).toMatchObject({ severity: 'note' });
    expect((await checkFile(text)).winnable).not.toBe(false);
  });

  test('the map is proved by what it tells', async () => {
    const text = `${BOARD}Collect all 2 items to win.\n${STEPS}`;
    expect((await checkFile(text)).winnable).toBe(true);
    expect((await checkFile(text.replace('ENTER "Reef"', 'ENTER "Shed"'))).winnable).toBe(false);
  });

  test('beside steps that only lose, it is a question', async () => {
    const text = `${BOARD}Collect all 2 items to win.\n${STEPS}    PRINT "You lose"\n`;
    expect(await noWin(text)).toMatchObject({ severity: 'warning' });
    expect((await checkFile(text)).winnable).toBe(null);
  });

  test('a story that tells of no win leaves the error', async () => {
    expect(await noWin(`${BOARD}Collect 2 items first.\n${STEPS}`)).toMatchObject({ severity: 'error' });
  });
});

describe('a storyboard', () => {
  test.each([
    [
      'numbered, under headings',
      '## Rooms\nThere must be three.\n1. Pier — Start room\n2. Net Loft\n3. Reef (Villain)\n\nAdd more.\n## Items\n1. Oar\n2. Tar',
    ],
    ['on the lines of its headings', 'Rooms: Pier (start), Net Loft, and Reef (villain room).\nItems: Oar, Tar.'],
    [
      'in plain lines',
      'Rooms\nStart room: Pier\nNet Loft\nVillain room: Reef\nItems:\nOar\nTar\nThat is all there is to find.',
    ],
    [
      'with descriptions',
      '**Rooms:**\n- **Pier** (start). It is wet.\n- Net Loft: where the villain’s friends start fights\n- Reef\n    - Villain room\n**Items:**\n- Oar – to row\n- Tar: sticky',
    ],
    [
      'written after the hints',
      '# Rooms\n1. TODO: Start room: Pier\n2. TODO: Net Loft\n3. TODO: Room\n4. TODO: Villain room (Reef)\n# Items\n1. TODO: Oar\n2. Tar\n3. **Item3** — TODO: describe it',
    ],
  ])('%s gives rooms, items, start and villain', (_, text) => {
    const { listed, start, villain, rooms, faults } = readPseudocode(`Storyboard\n${text}`);
    expect([names(listed.rooms), names(listed.items)]).toEqual([
      ['Pier', 'Net Loft', 'Reef'],
      ['Oar', 'Tar'],
    ]);
    expect([start, villain]).toMatchObject([
      { value: 'Pier', sure: true },
      { value: 'Reef', sure: true },
    ]);
    expect([rooms, faults]).toEqual([[], []]);
  });

  test('that holds only hints is no design, and nor is a README with lists', () => {
    const hints =
      '# Rooms\n1. TODO: Start room\n2. <room name>\n3. [Name a room]\n4. Room 4\n# Items\n- TODO: Item\n- Item 2';
    expect(readPseudocode(`# Storyboard\n${hints}`)).toBeUndefined();
    expect(readPseudocode('# My game\n## Rooms\n- Pier\n- Shed\n## Items\n- Oar\n- Tar')).toBeUndefined();
  });

  test('a box to tick says nothing of the game', () => {
    const text = 'Storyboard\nRooms: Pier, Shed\n- [x] The player can collect six items.';
    expect(readPseudocode(text).needed).toBeUndefined();
    expect(readPseudocode(text.replace('[x] ', '')).needed.value).toBe(6);
  });
});
