/** `check --fix` on a student's Python, as it is saved. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from './cli.js';

const game = (
  exits,
) => `rooms = {'Café': {'East': 'Yard', 'North': 'Gate'}, 'Yard': {${exits}}, 'Gate': {'South': 'Café'}}
room = 'Café'
while room != 'Gate':
    way = input(room + '? ').title()
    if way in rooms[room]:
        room = rooms[room][way]
    else:
        print('No path.')
print('You win!')
`;
const [BROKEN, MENDED] = [game(''), game("'West': 'Café'")];

test.each([
  ['UTF-8 with a mark and CRLF', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
])('a program in %s is mended in the same', (_, saved) => {
  const { run, path } = workspace({ 'game.py': saved(BROKEN) });
  const { stdout, status } = run(['check', 'game.py', '--fix']);
  expect(stdout).toMatch(/^Made 1 change to game\.py:\n {2}add 'West': 'Café' to the exits of Yard on line 1\n@@/);
  expect(status).toBe(0);
  expect(readFileSync(path('game.py'))).toEqual(saved(MENDED));
});

test('a dry run writes nothing, and reports on the file as it is', () => {
  const { run, read } = workspace({ 'game.py': BROKEN });
  const { stdout, status } = run(['check', 'game.py', '--dry-run', '--format', 'json']);
  expect(JSON.parse(stdout).reports[0]).toMatchObject({
    verdict: 'has-holes',
    fixes: { edits: [{ summary: expect.stringContaining("'West'") }], written: false },
  });
  expect(status).toBe(1);
  expect(read('game.py')).toBe(BROKEN);
});
