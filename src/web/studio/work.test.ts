import { expect, test } from 'vitest';
import { pasteOver } from './work.js';

const PYTHON = "rooms = {'Hall': {}}\nroom = 'Hall'\nwhile True:\n    move = input()\n";
const PSEUDOCODE = 'START in the Hall\nIF move is north THEN SET room to Attic\n';
const GAME = 'format: 1\nstart: hall\nrooms:\n  hall: {}\n  den: {}\n  attic: {}\n';
const OTHER_GAME = 'format: 1\nstart: cave\nrooms:\n  cave: {}\n';

test.each([
  ['pseudocode over Python', PSEUDOCODE, 'game.py', PYTHON, 'replacement'],
  ['Python over pasted pseudocode', PYTHON, '', PSEUDOCODE, 'replacement'],
  ['another game over a game', OTHER_GAME, 'game.yaml', GAME, 'replacement'],
  ['a draft over a game', PYTHON, 'game.yaml', GAME, 'other'],
  ['a draft into an empty game file', PYTHON, 'game.yaml', '', 'other'],
  ['a new version', `${PYTHON.replaceAll('\n', '\r\n')}    print(move)`, 'game.py', PYTHON, 'edit'],
  ['a word', 'hall', 'game.py', PYTHON, 'edit'],
  ['a game into nothing', GAME, '', '', 'edit'],
])('%s', (_, pasted, name, text, meaning) => {
  expect(pasteOver({ id: '', name, text }, pasted)).toBe(meaning);
});
