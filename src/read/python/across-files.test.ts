import { expect, test } from 'vitest';
import { GAME, SMALL_ASSIGNMENT } from '../../../test/classroom.js';
import { checkFile } from '../../check/check-source.js';
import { readAssignment } from '../../classroom/assignment.js';
import { review } from '../../classroom/review.js';
import { findPieces } from '../../classroom/sources.js';

const [TABLE, LOOP] = GAME.split(/(?=room = 'Porch')/);
const [ROOMS, ITEMS] = TABLE.split(/(?=items =)/);
const MAIN = `from world import rooms, items\n${LOOP}`;

const filesOf = (texts) => Object.entries(texts).map(([name, text]) => ({ name, content: Buffer.from(text) }));

async function outcomesOf(texts) {
  const { outcomes } = await review(filesOf(texts), readAssignment(SMALL_ASSIGNMENT), (check) => check({}));
  return outcomes.map(({ key, status }) => `${key} ${status}`);
}

test.each([
  ['a module', { 'main.py': MAIN, 'world.py': TABLE }],
  [
    'a module under its name',
    { 'main.py': `import world\n${LOOP.replace(/\b(rooms|items)\b/g, 'world.$1')}`, 'world.py': TABLE },
  ],
  ['two modules', { 'main.py': `from a import *\nfrom b.c import items\n${LOOP}`, 'a.py': ROOMS, 'b/c.py': ITEMS }],
  [
    'a JSON file',
    {
      'main.py': `import json\nrooms = json.load(open('rooms.json'))\n${ITEMS}${LOOP}`,
      'rooms.json': ROOMS.replace('rooms = ', '').replaceAll("'", '"').replace(',\n}', '\n}'),
    },
  ],
  [
    'the module that plays it',
    { 'main.py': 'import game\ngame.play()\n', 'game.py': `${TABLE}def play():\n${LOOP.replace(/^/gm, '    ')}` },
  ],
])('a table in %s meets what it does in the main file', async (_, texts) => {
  expect(await outcomesOf(texts)).toEqual(await outcomesOf({ 'main.py': GAME }));
});

test('a JSON file that a program opens is one of its sheets, so that a page can quote it', async () => {
  const texts = { 'main.py': `import json\nrooms = json.load(open('./a.json'))\n${ITEMS}${LOOP}`, 'a.json': '{}' };
  const { programs } = await findPieces(filesOf(texts));
  expect(programs[0].sheets.map(({ key }) => key)).toEqual([undefined, 'a.json']);
});

test('a hole in the table has the file and the line that it is on', async () => {
  const table = `# The map\r\n${TABLE.replace("'east': 'Study'", "'east': 'Studdy'")}`;
  const sibling = (name) => (name === 'world' ? table : undefined);
  const { findings, assumed } = await checkFile(MAIN, { fileName: 'main.py', sibling });
  expect(findings[0]).toMatchObject({ code: 'undefined-room', file: 'world.py', line: 4, column: 40 });
  expect(assumed).toMatchObject({ start: 'Porch' });
});
