import { expect, test } from 'vitest';
import { readSource } from './source.js';

const GAME = 'format: 1\nstart: hall\nrooms:\n  hall: {}\n';
const MAZE = 'Beorn,10,2,3\nHall,Rat,3,1,1,0,false\n';
const PYTHON = `rooms = {'Hall': {'North': 'Attic'}, 'Attic': {'South': 'Hall'}}
room = 'Hall'
while True:
    way = input('Where? ')
    if way in rooms[room]:
        room = rooms[room][way]
`;
const PSEUDOCODE = `Set room to HALL
While room = HALL
  Ask the player for a direction
  If NORTH set room to ATTIC
While room = ATTIC
  Ask the player for a direction
  If SOUTH set room to HALL
`;

async function kindOf(input, name = '') {
  const source = await readSource(input, name);
  return source.kind === 'draft' ? source.draft.notation : source.kind;
}

test.each(['', 'work.txt', 'work'])('each kind of file is told by its content when it is named "%s"', async (name) => {
  const kinds = await Promise.all(
    [GAME, MAZE, PYTHON, PSEUDOCODE, 'Dear diary.', ''].map((text) => kindOf(text, name)),
  );
  expect(kinds).toEqual(['game', 'maze', 'python', 'pseudocode', 'none', 'none']);
});

test('pseudocode in a .py file is read as pseudocode', async () => {
  expect(await kindOf(PSEUDOCODE, 'design.py')).toBe('pseudocode');
});

test('a .yaml file is always read as a game, so that its mistakes are explained', async () => {
  await expect(readSource('title: Hello', 'GAME.YML')).rejects.toThrow('has no "start"');
});

test('a game may be written as JSON, and may lack its format line', async () => {
  expect(await kindOf('{"format": 1, "start": "hall", "rooms": {"hall": {}}}')).toBe('game');
  await expect(readSource('start: hall\nrooms:\n  hall:\n    exits: {}\n')).rejects.toThrow('has no "format"');
});

test('notes that quote a game, and code in another language, hold no game', async () => {
  expect(await kindOf(`Notes\n\`\`\`yaml\n${GAME}\`\`\`\n`, 'notes.md')).toBe('none');
  expect(await readSource(PSEUDOCODE, 'Game.java')).toMatchObject({ kind: 'none', language: 'Java' });
  expect(await readSource(`#include <iostream>\n${PSEUDOCODE}`, 'game.txt')).toMatchObject({ language: 'C++' });
});

test('bytes are decoded first, and a byte-order mark is dropped from text', async () => {
  expect(await kindOf(Buffer.from(`\ufeff${PYTHON}`, 'utf16le'))).toBe('python');
  expect(await kindOf(`\ufeff${GAME}`)).toBe('game');
});

test('what is not text, and a draft past the limit, are refused', async () => {
  await expect(readSource(new Uint8Array(100_000))).rejects.toThrow('not a text file');
  await expect(readSource(PSEUDOCODE.repeat(10_000))).rejects.toThrow('limit of 1 MB');
});

test.each(['(Secret) Room', '[Vault]', 'Cell(2)', 'E=mc2', '- Pit -', '{'])(
  'a maze with a room called %s is a maze',
  async (name) => {
    expect((await readSource(`Hero,20,5,5\n${name},Rat,5,1,1,0,no\n`, 'game.txt')).kind).toBe('maze');
  },
);

test('a maze with brackets in a name is told what is wrong with it', async () => {
  await expect(readSource('Hero,20,5,5\n(Secret) Room,Rat,five,1,1,0,no\n')).rejects.toThrow('"five"');
});

const JSON_GAME = '{\n"format": 1,\n"start": "hall",\n"rooms": {"hall": {"exits": {"up": "hall"}}}\n}\n';

test.each([
  [`\`\`\`json\n${JSON_GAME}\`\`\`\n`, 'game'],
  [`\`\`\`\n${GAME}\`\`\``, 'game'],
  [`// exported today\n${JSON_GAME}`, 'game'],
  [`# exported today\n${JSON_GAME}`, 'game'],
  [`\`\`\`csv\n${MAZE}\`\`\`\n`, 'maze'],
])('a fence or a comment around %j leaves it a %s', async (text, kind) => {
  expect(await kindOf(text, 'copied.txt')).toBe(kind);
});
