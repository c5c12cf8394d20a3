import { expect, test } from 'vitest';
import { CAVE, DICE } from '../../../test/programs.js';
import { ProgramAdviser } from './hint.js';
import { ProgramSession, plainOutput } from './session.js';

function played(text, lines = [], luck = { seed: 1 }) {
  const session = new ProgramSession({ file: '__main__.py', text }, luck);
  for (const line of lines) session.send(line);
  return session;
}
const story = ({ steps }) => steps.map(({ turn }) => plainOutput(turn)).join('');

test('undo takes back a line with all that it changed, even a crash', () => {
  const session = played(CAVE, ['ada', '', 'left', 'drop', 'swim', 'ignored']);
  expect(session.mishap()).toMatchObject({ isProgramsFault: true, fix: 'did you mean place?', at: { line: 18 } });
  session.undo();
  session.undo();
  for (const line of ['dig', 'door']) session.send(line);
  expect(story(session)).toBe(story(played(CAVE, ['ada', '', 'left', 'dig', 'door'])));
  expect(story(session)).toContain('You win!');
  expect(played(CAVE).undo()).toBe(false);
});

test('a seed fixes the rolls, and given rolls come first', () => {
  const rolled = (luck) => story(played(DICE, ['roll', 'roll', 'roll'], luck));
  expect(rolled({ seed: 7 })).toBe(rolled({ seed: 7 }));
  expect(new Set([1, 2, 3, 4, 5, 6].map((seed) => rolled({ seed }))).size).toBeGreaterThan(3);
  expect(rolled({ seed: 7, rolls: [1, 5] })).toMatch(/shows 2\n.*shows 6\n.*You win/);
});

test('colours and screen clears are dropped, and other control characters are shown harmlessly', () => {
  expect(story(played(String.raw`print('\033[2J\033[H\033c\033[1;31mred\033[0m\r\n\033]0;title\a')`))).toBe(
    'red\n\ufffd]0;title\ufffd\n',
  );
});

test.each([
  ['while True:\n    pass', true, /for ever/],
  ['print("a"', true, /cannot read/],
  ['import tkinter\ntkinter.Tk()', false, /cannot run.*tkinter/],
  ["'a' * 10**10", false, /more work/],
])('%j stops with an account of why', (text, isProgramsFault, message) => {
  expect(played(text).mishap()).toMatchObject({ isProgramsFault, message: expect.stringMatching(message) });
});

test.each([
  ['a game with a name in it', CAVE, ['ada', ''], 1],
  ...[1, 2, 3].map((seed) => [`a game of luck, with seed ${seed},`, DICE, [], seed]),
])('%s is won by following the hints', (_, text, lines, seed) => {
  const session = played(text, lines, { seed });
  const adviser = new ProgramAdviser(session);
  for (let turn = 0; turn < 60 && session.now.turn.end === 'waiting'; turn++)
    session.send(adviser.hint().replace('Try: ', ''));
  expect(story(session)).toContain('You win!');
  expect(adviser.hint()).toBe('You have won already.');
});

test('a hint says how far back a win is, and when there is none', () => {
  const hint = (text, lines) => new ProgramAdviser(played(text, lines)).hint();
  expect(hint(CAVE, ['ada', '', 'drop', 'left'])).toContain('Undo 2 lines');
  expect(hint(CAVE.replace('has_key = True', 'pass'), [])).toContain('none by going back');
  expect(hint('input()', [])).toContain('no ending');
  expect(new ProgramAdviser(played(CAVE, ['ada'])).hint(() => true)).toContain('time allowed');
});
