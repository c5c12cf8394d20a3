import { expect, test } from 'vitest';
import { maze } from '../../test/mazes.js';
import { classicTelevision } from './battle-classic.js';
import { consoleTelevision, terminalTelevision } from './battle-console.js';
import { summaryJson, summaryTable } from './battle-summary.js';
import { jsonTelevision } from './json.js';
import { runBattle } from './run.js';

function watch(createTelevision, ...file) {
  const lines = [];
  runBattle(
    maze(...file),
    createTelevision((line) => lines.push(line.replace(/: [HWLROA]{12,21}/, ''))),
  );
  return lines;
}

const ATTACKS = 'Monster Rat attacks';
const FIGHTS = 'Hero Ada fights Rat';
const CLONED = 'Monster Rat cloned!';

test('a television of one’s own gets every event, and the outcome comes back', () => {
  const kinds = [];
  const outcome = runBattle(maze('Ada,1,1,0', 'Hall,Rat,5,1,1,0,no'), { show: ({ kind }) => kinds.push(kind) });
  expect([kinds, outcome]).toEqual([['enter', 'monster-strikes', 'hero-dies', 'game-over'], 'death']);
});

test('the console shows the blows that landed in their order, and classic shows whole pairs', () => {
  const file = ['Ada,9,2,5', 'Hall,Rat,4,0,1,0,no,Ring,0,0,0'];
  const around = (...blows) => [
    'Hero Ada enters Hall',
    ...blows,
    'Monster Rat is dead',
    'Hero Ada founds Ring',
    'Hero Ada wins!',
  ];
  expect(watch(consoleTelevision, ...file)).toEqual(around(FIGHTS, ATTACKS, FIGHTS));
  expect(watch(classicTelevision, ...file)).toEqual(around(ATTACKS, FIGHTS, ATTACKS, FIGHTS));
});

test('classic shows the blow that a dead hero never struck', () => {
  expect(watch(classicTelevision, 'Ada,1,1,0', 'Hall,Rat,5,1,1,0,no').slice(1)).toEqual([
    ATTACKS,
    FIGHTS,
    'Hero Ada is dead',
    'Game over!',
  ]);
});

test('cloning comes just before the roar on the console, and after the wounding pair in classic', () => {
  const [fastHero, slowHero, room] = ['Ada,9,10,9', 'Ada,9,10,0', 'Hall,Rat,12,0,5,0,yes'];
  expect(watch(consoleTelevision, fastHero, room).slice(1, 4)).toEqual([FIGHTS, CLONED, ATTACKS]);
  expect(watch(consoleTelevision, slowHero, room).slice(1, 5)).toEqual([ATTACKS, FIGHTS, CLONED, ATTACKS]);
  expect(watch(classicTelevision, fastHero, room).slice(1, 4)).toEqual([ATTACKS, FIGHTS, CLONED]);
  expect(watch(classicTelevision, slowHero, room).slice(1, 4)).toEqual([ATTACKS, FIGHTS, CLONED]);
});

test('a stalemate is announced', () => {
  expect(watch(consoleTelevision, 'Ada,1,0,0', 'Hall,Rat,5,0,1,0,no').slice(1)).toEqual([
    'Hero Ada and Monster Rat cannot hurt each other',
    'Game over!',
  ]);
});

test('a terminal gets colour and health figures', () => {
  const terminal = (write) => terminalTelevision(write, (style, text) => `<${style}>${text}`);
  expect(watch(terminal, 'Ada,1500,2,5', 'Hall,Rat,4,1,1,0,no')[1]).toBe(`<cyan>${FIGHTS}  <dim>(Ada 1,500, Rat 2)`);
});

test('control characters in names reach no terminal, and JSON keeps them as escapes', () => {
  const file = ['A\x1b[2Ja,9,2,5', 'H\x1b[2Jl,R\u009bt,4,1,1,0,no,R\u202eg,0,0,0'];
  const terminal = (write) => terminalTelevision(write, (_, text) => text);
  const shown = [consoleTelevision, classicTelevision, terminal, jsonTelevision].flatMap((tv) => watch(tv, ...file));
  const everything = [...shown, ...summaryTable(maze(...file)), ...summaryJson(maze(...file))].join('');
  for (const character of '\x1b\u009b\u202e') expect(everything).not.toContain(character);
  expect(JSON.parse(watch(jsonTelevision, ...file)[0]).monster.name).toBe('R\u009bt');
});

test('the summary lines up its columns, wide letters included', () => {
  expect([...summaryTable(maze('Ada,9,2,0', '地下室,Rat,4,1,1,500,no', 'Den,Sleeping Bat,9,9,9,0,no'))]).toEqual([
    'Room    Monster       Exchanges  Health  Attack  Speed',
    '地下室  Rat                   2       7       2  -1000',
    'Den     Sleeping Bat          1       0       2  -1000',
    '',
    'Hero Ada is dead',
    'Game over!',
  ]);
});

test('the JSON summary writes every digit of a huge loss of speed', () => {
  expect([...summaryJson(maze('Ada,1,1,0', 'Den,Bat,999999999,0,1,999999999,no'))]).toEqual([
    '{"kind":"room","room":"Den","monster":"Bat","exchanges":999999999,"cleared":true,"health":1,"attack":1,"speed":-999999998000000001}',
    '{"kind":"outcome","outcome":"win"}',
  ]);
});
