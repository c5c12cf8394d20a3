import { expect, test } from 'vitest';
import { OVERSIZED_FILES } from '../../bench/oversized-files.js';
import { readTranscript } from '../cli/test/transcript.js';
import { readSave } from '../engine/save.js';
import { readSource } from './source.js';
import { refuseManyPieces } from './yaml/syntax.js';

const SLOW_MACHINE = 60_000;
const GAME = 'format: 1\nstart: hall\nrooms: { hall: {} }\n';
const read = (name, text = OVERSIZED_FILES[name]()) => readSource(text, name);

test.each([
  ['flow-list.yaml', '1,000,000 keys, values and comments'],
  ['commas.yaml', '1,000,000 keys, values and comments'],
  ['copied-conditions.yaml', '200,000 copied values'],
  ['brackets.py', '300,000 words and signs'],
  ['short-lines.txt', '50,000 lines'],
])(
  '%s is refused at the limit of %s',
  async (name, limit) => {
    await expect(read(name)).rejects.toThrow(limit);
  },
  SLOW_MACHINE,
);

test.each([
  ['\n', 'lines'],
  [',', 'cells on line 3'],
])('a maze is refused past 10,000,000 of %j', async (empty, what) => {
  const maze = `Hero,20,5,5\nHall,Rat,5,1,1,0,no\n${empty.repeat(10_000_001)}`;
  await expect(read('maze.txt', maze)).rejects.toThrow(`10,000,000 ${what}`);
});

test(
  'a draft with a huge map is refused',
  async () => {
    const map = Array.from({ length: 10_001 }, (_, at) => `Room${at}: north to Room${at + 1}\n`).join('');
    await expect(read('map.txt', map)).rejects.toThrow('20,000 rooms, exits and items');
  },
  SLOW_MACHINE,
);

test('a long description may be copied as often as aliases may be used', async () => {
  const copies = Array.from({ length: 1000 }, (_, at) => `  a${at}: *a\n`).join('');
  const { world } = await read(
    'game.yaml',
    `${GAME}items:\n  a: &a { description: ${'word '.repeat(5000)}}\n${copies}`,
  );
  expect(world.things).toHaveLength(1001);
});

test.each(['# a\n', '\n\n'])(
  '%j counts for less than a value',
  (line) => {
    expect(() => refuseManyPieces(line.repeat(1_100_000))).not.toThrow();
    expect(() => refuseManyPieces(line.repeat(2_100_000))).toThrow('1,000,000');
  },
  SLOW_MACHINE,
);

test('containers that each accept them all are refused', async () => {
  const items = Array.from({ length: 1500 }, (_, at) => `  a${at}: { container: true, tags: t, accepts: t }\n`);
  await expect(read('game.yaml', `${GAME}items:\n${items.join('')}`)).rejects.toThrow('2,000,000 items in all');
});

test('a word that is both an id and a tag is accepted as both, in the order of the file', async () => {
  const items = 'items: { box: { container: true, accepts: gem }, gem: {}, ruby: { tags: [gem, gem] } }';
  expect((await read('game.yaml', GAME + items)).world.things[0].accepts).toEqual(['gem', 'ruby']);
});

test('a transcript may open with any number of comments, but its commands are limited', () => {
  expect(readTranscript(`# game: dragon\n${'#\n'.repeat(200_000)}`).settings).toEqual({ game: 'dragon' });
  expect(() => readTranscript('> z\n'.repeat(200_001))).toThrow('200,000 commands');
});

test('a save that is too large to parse is refused', () => {
  expect(() => readSave(OVERSIZED_FILES['nested.save.json']())).toThrow('more than any game can');
});
