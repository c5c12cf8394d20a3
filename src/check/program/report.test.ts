import { describe, expect, test } from 'vitest';
import { GAME, varied } from '../../../test/python-game.js';
import { runProgram } from '../../python/machine/run.js';
import { flatFindings } from '../../world/finding.js';
import { checkFile } from '../check-source.js';

const check = (text, options = {}) => checkFile(text, { fileName: 'game.py', ...options });
const holesOf = ({ findings }) => findings.map(({ severity, code, line }) => `${severity} ${code} ${line}`);

/** A sound game with no map: the door opens once the key is held. */
const CELL = `print('You are in a locked room. Commands: search, open, wait.')
has_key = False
while True:
    command = input('> ')
    if command == 'search':
        has_key = True
        print('There is a key under the mat.')
    elif command == 'open' and has_key:
        print('The door swings wide. You win!')
        break
    else:
        print('Nothing happens.')
`;

/** `CELL` with one more command, whose test is on line 11. */
const withCommand = (condition, ...body) =>
  CELL.replace('    else:', `    elif ${condition}:\n${body.map((line) => `        ${line}\n`).join('')}    else:`);

test('a line whose length matters is shown in letters that a keyboard has', async () => {
  const { findings } = await check(withCommand("command[1:] == 'item' and command[0].isalpha()", 'print(1 / 0)'));
  expect(findings).toMatchObject([{ code: 'crash', typed: [expect.stringMatching(/^[a-z]item$/)] }]);
});

describe('a sound game', () => {
  test.each([
    ['with a map', GAME, 'You win!'],
    ['with none', CELL, 'The door swings wide. You win!'],
  ])('%s is won by the lines that the report gives', async (_, text, words) => {
    const report = await check(text);
    expect(report).toMatchObject({ verdict: 'sound', winnable: true, method: 'run', findings: [] });
    expect(report.endings).toContainEqual(expect.objectContaining({ kind: 'win', text: words, reachable: true }));
    const { end, output } = runProgram(text, report.walkthroughs[0].typed);
    expect([end, output.trim().endsWith(words)]).toEqual(['finished', true]);
  });
});

describe('the findings of a run', () => {
  test('a crash on a command that the game offers is an error', async () => {
    const text = withCommand("command == 'wait'", "print('Hours gone: ' + 1)").replace('> ', 'search, open or wait? ');
    const report = await check(text);
    expect(holesOf(report)).toEqual(['error crash 12']);
    expect(report).toMatchObject({ verdict: 'has-holes', winnable: true });
    expect(report.findings[0]).toMatchObject({ exception: 'TypeError', typed: ['wait'] });
  });

  test('a crash that takes an odd line is a warning, and its lines do crash', async () => {
    const text = CELL.replace("input('> ')", "input('> ').split()[0]");
    const report = await check(text);
    expect(holesOf(report)).toEqual(['warning crash 4']);
    expect(runProgram(text, report.findings[0].typed)).toMatchObject({ exception: 'IndexError', line: 4 });
  });

  test('a game that nothing calls never starts', async () => {
    const report = await check(`def main():\n${CELL.replace(/^(?=.)/gm, '    ')}`);
    expect(holesOf(report)).toEqual(['error never-starts 1']);
    expect(report.winnable).toBe(false);
    expect(report.findings[0].fix).toContain('add main()');
  });

  test('an answer that fits no test ends the game silently', async () => {
    const text = `way = input('You are in a room. Which door, left or right? ')
if way == 'left':
    print('Daylight. You win!')
elif way == 'right':
    print('A pit. You lose.')
`;
    const report = await check(text);
    expect(holesOf(report)).toEqual(['warning ends-silently 1']);
    expect(runProgram(text, report.findings[0].typed).output).toMatch(/right\? $/);
  });

  test('a command that is offered and never looked for is ignored', async () => {
    const report = await check(CELL.replace('wait.', 'quit.'));
    expect(holesOf(report)).toEqual(['warning offer-ignored 1']);
    expect(report.findings[0].typed).toEqual(['quit']);
  });

  test('a message behind a test that another answers first is never shown', async () => {
    const report = await check(withCommand("command == 'search'", "print('You have looked already.')"));
    expect(holesOf(report)).toEqual(['note never-shown 12']);
    expect(report.verdict).toBe('sound');
  });

  test('an unwinnable game names the test that guards the win, and the nearest play', async () => {
    const report = await check(`bag = []
while True:
    thing = input('You are in a room. Take the cup or the hat? ')
    if thing in ('cup', 'hat') and thing not in bag:
        bag.append(thing)
    if len(bag) == 3:
        print('You win!')
        break
`);
    expect(holesOf(report)).toEqual(['error unwinnable 6']);
    expect(report).toMatchObject({ winnable: false, walkthroughs: [], endings: [{ line: 7, reachable: false }] });
    expect(report.findings[0].reasons).toEqual([expect.stringMatching(/needs 3 items in bag.* more than 2/)]);
  });

  test('a line after which play goes on with no win left is a soft lock', async () => {
    const text = withCommand("command == 'kick'", 'is_jammed = True')
      .replace('has_key = False', 'has_key = is_jammed = False')
      .replace('and has_key', 'and has_key and not is_jammed');
    const report = await check(text);
    expect(report).toMatchObject({ verdict: 'has-holes', winnable: true });
    expect(report.findings).toMatchObject([{ code: 'soft-lock', severity: 'error', typed: ['kick'] }]);
  });

  test('a hole in the map keeps its name and its fix, and gains the lines that show it', async () => {
    const { findings } = await check(varied("'East': 'Shed'},", "'East': 'Shed', 'West': 'Pit'},\n    'Pit': {},"));
    const trap = flatFindings(findings).find(({ code }) => code === 'soft-lock');
    expect(findings).toMatchObject([{ code: 'no-way-out', fix: expect.stringContaining("'East': 'Hall'") }]);
    expect(trap.typed.map((line) => line.toLowerCase())).toEqual(['go west']);
  });
});

describe('what a game depends on', () => {
  test('a win that takes luck comes with its rolls', async () => {
    const report = await check(
      `import random\n${CELL.replace('has_key = True', 'has_key = random.randint(1, 6) == 6')}`,
    );
    expect(report.walkthroughs).toMatchObject([{ typed: ['search', 'open'], rolls: [5] }]);
    expect(report.summary).toContain('with luck');
  });

  test('a sibling module is run too, and a crash in it names its file', async () => {
    const module = (text) => ({ sibling: (name) => (name === 'cell' ? text : undefined) });
    const play = (text) => `def play():\n${text.replace(/^(?=.)/gm, '    ')}`;
    const main = 'from cell import play\nplay()\n';
    const sound = await check(main, module(play(CELL)));
    expect(sound).toMatchObject({ verdict: 'sound', endings: [{ kind: 'win', file: 'cell.py', line: 10 }] });
    const byName = "import sys\ndef main():\n    getattr(__import__('cell'), 'play')()\nmain()\n";
    expect(await check(byName, module(play(CELL)))).toMatchObject({ verdict: 'sound', states: sound.states });
    const broken = await check(main, module(play(CELL.replace('True\n        print', 'true\n        print'))));
    expect(broken.findings).toMatchObject([{ code: 'crash', exception: 'NameError', file: 'cell.py', line: 7 }]);
  });

  test('what the machine lacks is named with its line, and is no hole', async () => {
    const report = await check(`import sqlite3\nsqlite3.connect('scores')\n${CELL}`);
    expect(report).toMatchObject({ verdict: 'undecided', winnable: null, findings: [] });
    expect(report.summary).toMatch(/cannot run .*sqlite3 \(line 2\)/);
  });

  test('an ending that could be either is asked about, and `winLine` settles it', async () => {
    const text = CELL.replace('You win!', 'Dawn comes.').replace(' and has_key', '');
    const unsure = await check(text);
    expect(unsure).toMatchObject({ verdict: 'undecided', winnable: null, endings: [{ line: 9, kind: 'unclear' }] });
    expect(unsure.summary).toMatch(/line 9 a win\?.*--win-line/);
    expect(await check(text, { winLine: 9 })).toMatchObject({ verdict: 'sound', endings: [{ line: 9, kind: 'win' }] });
  });
});

describe('the words of a win', () => {
  const WIN = "print('The door swings wide. You win!')";
  const keyless = (text) => text.replace('has_key = True', 'pass');
  const withWin = (code, before = '') => before + CELL.replace(WIN, code);

  test.each([
    ['a method', "print('You win, {}!'.format('Kim'))"],
    ['a stored pattern', "print(END.format('Kim'))", "END = 'Well, {}, you win!'\n"],
    ['a stored text in capitals', 'print(END.upper())', "END = 'so you win the game'\n"],
    ['a deed that sounds like a loss', "print('Congratulations! You killed the dragon.')"],
    ['a hint', "print('You escaped into the night!')"],
    ['nothing but its place', "print('Dawn comes over the hills.')"],
  ])('told by %s are found, and named where no play gets to them', async (_, code, before) => {
    expect(await check(withWin(code, before))).toMatchObject({ verdict: 'sound', findings: [] });
    const broken = await check(keyless(withWin(code, before)));
    expect(broken.winnable).toBe(false);
    expect(broken.findings).toMatchObject([{ code: 'unwinnable', message: expect.stringContaining('ever gets to') }]);
  });

  test.each([undefined, 9])('on one line with those of a loss are told apart, with winLine %s', async (winLine) => {
    const text = withWin("print('You win!' if has_key else 'You lose!')").replace(' and has_key', '');
    expect((await check(text, { winLine })).walkthroughs).toMatchObject([{ typed: ['search', 'open'] }]);
    expect(await check(keyless(text), { winLine })).toMatchObject({ verdict: 'has-holes', winnable: false });
  });

  test('on one line with those of a loss are told apart in one state', async () => {
    const report = await check("print('You win!' if input('A room. Which door? ') == 'red' else 'You lose!')\n");
    expect(report.walkthroughs).toMatchObject([{ typed: ['red'] }]);
  });

  test.each([
    ['a cheer on the way', withWin("print('Dawn comes.')"), "print('Congratulations! Well hidden.')"],
    ['a way to run off', CELL, "print('You escaped, for now.'); break"],
    ["the enemy's win", CELL, "print('The knight is victorious.'); break"],
    ['sarcasm', CELL, "print('Congratulations, you poisoned yourself.'); break"],
  ])('that no play gets to are not made up for by %s', async (_, text, code) => {
    const report = await check(keyless(text).replace("print('There is a key under the mat.')", code));
    expect(report.verdict).not.toBe('sound');
    expect(report.winnable).not.toBe(true);
  });

  test.each([
    ['Congratulations, you caught a fish!', null],
    ['Congratulations! You leveled up!', null],
    ['Congratulations, you escaped!', true],
    ['You win!', true],
  ])('after which play goes on: with %j, winnable is %s', async (words, winnable) => {
    const text = CELL.replace(WIN, `print('${words}')`).replace('break', 'has_key = False');
    expect((await check(text)).winnable).toBe(winnable);
  });

  test('in the help are no win', async () => {
    const text = withCommand("command == 'help'", "print('Open the door. Then you win!')").replace(WIN, 'pass');
    expect((await check(text)).winnable).not.toBe(true);
  });

  test('end a game that then offers another, in other words and with a fresh roll', async () => {
    const report = await check(`import random
while True:
    door = random.randint(1, 6)
    if input('You are in a room. Which door? ') == str(door):
        print('You win!')
    else:
        print('You lose.')
    if input('Another try? ') != 'y':
        break
`);
    expect(report).toMatchObject({ verdict: 'sound', findings: [] });
  });
});

test('a game with none of the usual words is a game', async () => {
  const text = "if input('Heads or tails? ') == 'heads':\n    print('You win!')\n";
  expect(await check(text)).toMatchObject({ winnable: true });
});

test.each([
  ['a wrong name for main', `if __name__ == 'main':\n${CELL.replace(/^(?=.)/gm, '    ')}`, '"__main__"'],
  ['a method with no self', `class Hero:\n    def wave():\n        pass\nHero().wave()\n${CELL}`, 'write self'],
  ['a misspelt __init__', `class Hero:\n    def _init_(self, hp):\n        pass\nHero(3)\n${CELL}`, 'def __init__'],
  ['a missing return', `def way():\n    pass\n{'a': 1}[way()]\n${CELL}`, '"return"'],
])('the fix for %s says so', async (_, text, words) => {
  expect((await check(text)).findings[0].fix).toContain(words);
});

describe('a file that cannot be run', () => {
  test('one that will not compile is read, and its map still has its holes', async () => {
    const report = await check(varied('while True:', 'while True', "'South': 'Hall'", "'South': 'Hal'"));
    expect(report).toMatchObject({ verdict: 'has-holes', winnable: false, method: 'read', walkthroughs: [] });
    expect(holesOf(report)).toEqual(expect.arrayContaining(['error syntax-error 9', 'error undefined-room 3']));
    expect(report.summary).toBe('It cannot be won until the error on line 9 is fixed.');
  });

  test.each([
    ['print as a statement', CELL.replace(/print\((.*)\)/g, 'print $1')],
    ['raw_input', CELL.replace('input', 'raw_input')],
  ])('Python 2 is told so, by %s', async (_, text) => {
    expect((await check(text)).summary).toContain('Python 2');
  });

  test('one pair of missing brackets is not taken for Python 2', async () => {
    const { summary } = await check(CELL.replace("print('Nothing happens.')", "print 'Nothing happens.'"));
    expect(summary).toBe('It cannot be won until the error on line 12 is fixed.');
  });

  test('a pygame game is told so, and is not blamed', async () => {
    const report = await check('import pygame\npygame.init()\nwhile True:\n    pygame.display.flip()\n');
    expect(report).toMatchObject({ verdict: 'undecided', findings: [] });
    expect(report.summary).toContain('It uses pygame');
  });
});

test('a room on a map from which the player can only lose is a trap', async () => {
  const report = await check(GAME.replace(/'West': 'Hall',? ?/, ''));
  expect(report).toMatchObject({ verdict: 'has-holes', winnable: true });
  expect(holesOf(report).join()).toContain('error soft-lock');
});

test('a crash on a command that the instructions list is an error', async () => {
  expect(holesOf(await check(withCommand("command == 'wait'", 'print(hours)')))).toEqual(['error crash 12']);
});

test('a program that prints a win without asking anything cannot be won', async () => {
  const report = await check(GAME.replace(/input\([^)]*\)/, "'go north'").replace(/^/, "print('You win!')\nexit()\n"));
  expect(report).toMatchObject({ winnable: false, walkthroughs: [], findings: [{ code: 'never-starts' }] });
});

test('a tree of choices in another language is a game', async () => {
  const text = `print('Ein Wald.')
weg = input('links oder rechts? ')
if weg == 'links':
    print('Ein Schatz!')
elif weg == 'rechts':
    print('Ein Wolf.')
else:
    print('Wie bitte?')
`;
  expect(await check(text, { winLine: 4 })).toMatchObject({ winnable: true, walkthroughs: [{ typed: ['links'] }] });
});
