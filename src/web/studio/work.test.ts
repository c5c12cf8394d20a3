import { expect, test } from 'vitest';
import { isOtherWork } from './work.js';

const PYTHON = "rooms = {'Hall': {}}\nroom = 'Hall'\nwhile True:\n    move = input()\n";
const PSEUDOCODE = 'START in the Hall\nIF move is north THEN SET room to Attic\n';
const GAME = 'format: 1\nstart: hall\nrooms:\n  hall: {}\n  den: {}\n  attic: {}\n';
const OTHER_GAME = 'format: 1\nstart: cave\nrooms:\n  cave: {}\n';

test.each([
  ['pseudocode over Python', PSEUDOCODE, 'game.py', PYTHON, false, true],
  ['Python over pasted pseudocode', PYTHON, '', PSEUDOCODE, false, true],
  ['another game over a game', OTHER_GAME, 'game.yaml', GAME, false, true],
  ['a draft over a file on disk', PYTHON, 'game.yaml', GAME, true, true],
  ['a draft into an empty game file', PYTHON, 'game.yaml', '', true, true],
  ['another game over a file on disk', OTHER_GAME, 'game.yaml', GAME, true, false],
  ['a new version', `${PYTHON.replaceAll('\n', '\r\n')}    print(move)`, 'game.py', PYTHON, false, false],
  ['a word', 'hall', 'game.py', PYTHON, false, false],
  ['a game into nothing', GAME, '', '', false, false],
])('%s', (_, pasted, name, text, isOnDisk, expected) => {
  expect(isOtherWork(pasted, { id: '', name, text }, isOnDisk)).toBe(expected);
});
