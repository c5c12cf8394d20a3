import { expect, test } from 'vitest';
import { readGame } from '../../../read/yaml/read-game.js';
import { analyse, glanceAt } from './analysis.js';

const GAME = `format: 1
title: One
start: hall
rooms:
  hall: { name: Hall, description: Cold., exits: { up: roof } }
  roof: { exits: { down: hall } }
characters:
  cook: { in: roof }
menus:
  chat: { with: cook, choices: [{ text: Hello, do: [{ win: Out. }] }] }
`;

const analysed = (text, options) => analyse({ id: '', name: 'game.yaml', text }, options);

test.each([
  ['title: One', '# A comment.\ntitle: Two'],
  ['Cold.', 'Warm.'],
  ['Out.', 'Free at last.'],
])('a clean report still stands when %s becomes %j', async (from, to) => {
  const earlier = await analysed(GAME);
  const { report, subject } = await analysed(GAME.replace(from, to), { earlier });
  expect(report.walkthroughs).toBe(earlier.report.walkthroughs);
  expect({ report, subject }).toEqual(await analysed(GAME.replace(from, to)));
});

test.each([
  ['Hello', 'Goodbye'],
  ['name: Hall', 'name: Lobby'],
  ['up: roof', 'up: hall'],
  ['win:', 'lose:'],
])('the game is proved again when %s becomes %s', async (from, to) => {
  const earlier = await analysed(GAME);
  expect((await analysed(GAME.replace(from, to), { earlier })).report.walkthroughs).not.toBe(
    earlier.report.walkthroughs,
  );
});

test('the game is checked again when its prose loses a clue', async () => {
  const riddle = (text) =>
    `format: 1\nstart: a\nrooms: { a: { description: ${text} } }\nrules: { command: zamboo, do: win }`;
  const earlier = await analysed(riddle('Say zamboo.'));
  expect(earlier.report.findings).toEqual([]);
  expect((await analysed(riddle('Say nothing.'), { earlier })).report.findings).toMatchObject([
    { code: 'unclued-command' },
  ]);
});

test('a report with findings is never kept, since their lines may have moved', async () => {
  const flawed = GAME.replace('down: hall', 'down: hal');
  const earlier = await analysed(flawed);
  const { report } = await analysed(`\n${flawed}`, { earlier });
  expect(report.findings[0].line).toBe(earlier.report.findings[0].line + 1);
});

test('a proof that was cut short is never kept', async () => {
  const clean = await analysed(GAME);
  const earlier = { ...clean, report: { ...clean.report, verdict: 'undecided', gaveUp: 'time' } };
  expect((await analysed(GAME, { earlier })).report.verdict).toBe('sound');
});

test('a correction that names a room which has gone lapses, and the others stand', async () => {
  const text = "rooms = {'Hall': {'North': 'Attic'}, 'Attic': {'South': 'Hall'}}\ncurrent_room = 'Hall'\n";
  const corrections = { start: 'Cellar', villain: 'Attic', needed: 3 };
  expect((await analyse({ id: '', name: 'game.py', text, corrections })).subject).toMatchObject({
    assumed: { start: 'Hall', villain: 'Attic', needed: 3 },
    lapsed: ['start'],
  });
});

test('before any proof, a glance says that a game can be won only if the last win still wins', () => {
  const lastWin = ['up', 'talk to cook', 'hello'];
  const winnable = (text, commands) => glanceAt(readGame(text), commands).report.winnable;
  expect(winnable(GAME, lastWin)).toBe(true);
  expect(winnable(GAME)).toBeNull();
  expect(winnable(GAME.replace('win:', 'lose:'), lastWin)).not.toBe(true);
});
