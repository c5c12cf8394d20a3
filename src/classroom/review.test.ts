import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CRASHING, EXERCISE, GAME, gameWith, JAVA, SMALL_ASSIGNMENT, STUCK } from '../../test/classroom.js';
import { runProgram } from '../python/machine/run.js';
import { readSource } from '../read/source.js';
import { flatFindings } from '../world/finding.js';
import { readAssignment } from './assignment.js';
import { judge } from './requirements.js';
import { review, scoreOf, whyUnread } from './review.js';
import { checkPiece } from './work.js';

const SMALL = readAssignment(SMALL_ASSIGNMENT);
const MILESTONE = readAssignment(readFileSync('assignments/milestone.yaml', 'utf8'));

function reviewOf(texts, assignment = SMALL, limits = {}) {
  const files = Object.entries(texts).map(([name, text]) => ({ name, content: new TextEncoder().encode(text) }));
  return review(files, assignment, (check) => check(limits));
}

const keysThatAre = ({ outcomes }, status) => outcomes.filter((each) => each.status === status).map(({ key }) => key);
const outcomeOf = ({ outcomes }, key) => outcomes.find((each) => each.key === key);
const checkedFiles = ({ works }) => works.map(({ sheets }) => sheets.map(({ name }) => name).join());

test('a sound game meets everything, and the lines that are given as evidence do what is said', async () => {
  const reviewed = await reviewOf({ 'game.py': GAME });
  expect(keysThatAre(reviewed, 'met')).toHaveLength(9);
  expect(scoreOf(reviewed)).toEqual({ earned: 17.5, unknown: 0, possible: 17.5 });
  expect(runProgram(GAME, outcomeOf(reviewed, 'canWin').typed).output).toContain('You win!');
  expect(runProgram(GAME, outcomeOf(reviewed, 'canLose').typed).output).toContain('You lose.');
});

const WAY = "        else:\n            print('There is no way there.')\n";

test.each([
  ['a crash on one word', CRASHING, ['noCrash', 'answersBadInput'], []],
  ['silence after a wrong direction', gameWith(WAY, ''), ['answersBadInput'], []],
  ['silence after a wrong item', gameWith("print('That does not work.')", 'pass'), ['answersBadInput'], []],
  ['an item in the first room', gameWith("{'Hall': 'lamp'", "{'Porch': 'lamp'"), ['startRoomEmpty'], []],
  [
    'a one-way door',
    gameWith("{'south': 'Porch', ", '{').replace("{'Hall': 'lamp'", "{'Porch': 'lamp'"),
    ['startRoomEmpty', 'noSoftLock'],
    [],
  ],
  ['a count that is too high', gameWith('len(bag) == 2', 'len(bag) == 3'), ['canWin'], ['noSoftLock']],
  [
    'a villain who lets you by',
    gameWith("        else:\n            print('The ghost gets you. You lose.')\n        break", '            break'),
    ['canLose'],
    [],
  ],
  [
    'a missing colon',
    gameWith('while True:', 'while True'),
    ['canWin', 'canLose', 'noCrash', 'answersBadInput'],
    ['noSoftLock'],
  ],
])('%s', async (_, text, unmet, unknown) => {
  const reviewed = await reviewOf({ 'game.py': text });
  expect(keysThatAre(reviewed, 'not met')).toEqual(unmet);
  // Which room is the villain's, and what a file that does not compile holds, may be guesses.
  expect(keysThatAre(reviewed, 'unknown').filter((key) => !/room|item/i.test(key))).toEqual(unknown);
});

test('a game that asks once more before it ends is not ended by the wrong command', async () => {
  const text = gameWith(
    "    if room == 'Crypt':",
    "    words = input('> ').lower().split()\n    if room == 'Crypt':",
  ).replace("items[room])\n    words = input('> ').lower().split()", 'items[room])');
  expect(outcomeOf(await reviewOf({ 'game.py': text }), 'answersBadInput').status).toBe('met');
});

test('no items is a fault only in a program that has no word of any', async () => {
  const statusOf = async (text) => outcomeOf(await reviewOf({ 'game.py': text }), 'items').status;
  expect(await statusOf(EXERCISE)).toBe('not met');
  expect(await statusOf(`inventory = []\n${EXERCISE}`)).toBe('unknown');
});

test('a room with no way out is a soft lock, and counts are held to both bounds', async () => {
  const assignment = readAssignment('require: { rooms: { min: 5 }, items: { max: 1 }, noSoftLock: true }');
  const { outcomes } = await reviewOf({ 'game.py': STUCK }, assignment);
  expect(outcomes.map(({ title, status }) => [title, status])).toEqual([
    ['At least 5 rooms', 'not met'],
    ['At most 1 item', 'not met'],
    ['A player never gets stuck', 'not met'],
  ]);
});

test.each([
  ['is cut short', GAME, { shouldStop: () => true }],
  ['meets what the machine lacks', gameWith("print('Taken.')", 'import tkinter; tkinter.Tk()'), {}],
])('a search that %s proves nothing about every play, and costs no points', async (_, text, limits) => {
  const reviewed = await reviewOf({ 'game.py': text }, SMALL, limits);
  expect(keysThatAre(reviewed, 'unknown')).toEqual(expect.arrayContaining(['canWin', 'noSoftLock', 'noCrash']));
  expect(keysThatAre(reviewed, 'not met')).toEqual([]);
  expect(scoreOf(reviewed)).toEqual({ earned: 17.5, unknown: 17.5, possible: 17.5 });
});

test('an exercise needs no win, but must let a player move and leave', async () => {
  const sound = await reviewOf({ 'a.py': EXERCISE }, MILESTONE);
  expect(sound.works[0].report).toMatchObject({ verdict: 'sound', findings: [] });
  expect(keysThatAre(sound, 'met')).toHaveLength(5);
  const still = await reviewOf(
    { 'a.py': EXERCISE.replace('room = rooms[room][way]', 'rom = rooms[room][way]') },
    MILESTONE,
  );
  expect(keysThatAre(still, 'not met')).toContain('canMove');
  expect(still.works[0].report.verdict).not.toBe('sound');
  const endless = await reviewOf({ 'a.py': EXERCISE.replace('        break\n', '') }, MILESTONE);
  expect(keysThatAre(endless, 'not met')).toEqual(['canQuit']);
});

test('a game that describes its rooms, and names only the first, is not said to stand still', async () => {
  const described = EXERCISE.replace(
    "'You are in the', room",
    "{'Yard': 'The Yard.', 'Barn': 'Straw everywhere.', 'Loft': 'Low beams.'}[room]",
  );
  expect(keysThatAre(await reviewOf({ 'a.py': described }, MILESTONE), 'not met')).toEqual([]);
});

test.each(['???', '❌'])('%s is an answer to a wrong command', async (answer) => {
  const terse = EXERCISE.replace('There is no way there.', answer);
  expect(outcomeOf(await reviewOf({ 'a.py': terse }, MILESTONE), 'answersBadInput').status).toBe('met');
});

test.each([
  ['a capital that the word processor gave it', gameWith('while True', 'While True')],
  ['a heading', `Project two by me\n${GAME}`],
])('Python in a document loses no points for %s', async (_, text) => {
  const rtf = `{\\rtf1 ${text.replace(/[{}]/g, '\\$&').replaceAll('\n', '\\par\n')}}`;
  const reviewed = await reviewOf({ 'game.rtf': rtf });
  expect(keysThatAre(reviewed, 'not met')).toEqual([]);
  expect(keysThatAre(reviewed, 'unknown')).toEqual(expect.arrayContaining(['canWin', 'noCrash']));
  expect(keysThatAre(await reviewOf({ 'game.py': text }), 'not met')).toContain('noCrash');
});

test('of several programs, the one that fits the goal is judged', async () => {
  const files = { 'a.py': `${EXERCISE}# ${'long '.repeat(300)}`, 'b.py': GAME, 'test_b.py': `import b\n${GAME}` };
  expect(checkedFiles(await reviewOf(files))).toEqual(['b.py']);
  expect(checkedFiles(await reviewOf(files, MILESTONE))).toEqual(['a.py']);
});

test('modules import each other, even when a course system has numbered one', async () => {
  const [map, rest] = GAME.split(/(?=^room = )/m);
  const reviewed = await reviewOf({ 'src/main.py': `from world import rooms, items\n${rest}`, 'src/world-1.py': map });
  expect(outcomeOf(reviewed, 'canWin').status).toBe('met');
  expect(reviewed.unused).toEqual([]);
});

test('work in another language is named before a file with no game, and gets no points', async () => {
  const reviewed = await reviewOf({ 'a.txt': 'Hello.', 'Game.java': JAVA });
  expect(whyUnread(reviewed)).toBe('Game.java: this is Java, which I cannot check');
  expect(keysThatAre(reviewed, 'unknown')).toHaveLength(9);
  expect(scoreOf(reviewed)).toBeUndefined();
});

const DESIGN = `Porch: north to Hall
Hall: south to Porch, east to Study, west to Crypt
Study: west to Hall
Crypt: east to Hall
IF current room is Hall
    ADD "lamp" TO inventory
IF current room is Study
    ADD "book" TO inventory
SET current room TO Porch
WHILE the game is not over
    INPUT command
    IF command is a direction from the current room
        SET current room TO the room in that direction
    ELSE
        DISPLAY "There is no way there."
`;

test.each([
  [DESIGN, []],
  [DESIGN.replaceAll('Study', 'The Studdy').replace('lamp', 'Oil Lamp'), []],
  [
    DESIGN.replace('east to Study', 'north to Study').replace('Study: west', 'Study: south'),
    [
      'east from Hall leads to Study in the program, but in the design it leads nowhere: there, Study lies north',
      'west from Study leads to Hall in the program, but in the design it leads nowhere: there, Hall lies south',
    ],
  ],
  [DESIGN.replace('book', 'sword'), ['the design puts sword in Study, but the program has book there']],
  [DESIGN.replace('TO Porch', 'TO Hall'), ['the player starts in Porch in the program, but in Hall in the design']],
  [
    DESIGN.replace('Crypt: east to Hall', 'Crypt: east to Hall\nAttic: down to Hall'),
    ['the design has a room called Attic, and the program does not'],
  ],
])('differences between the design and the program %#', async (design, messages) => {
  const reviewed = await reviewOf({ 'game.py': GAME, 'plan.txt': design });
  expect(checkedFiles(reviewed)).toEqual(['game.py', 'plan.txt']);
  const differences = flatFindings(reviewed.works[0].report.findings).filter(({ code }) => code === 'design-differs');
  expect(differences.map(({ message }) => message)).toEqual(messages);
});

test('an assignment may judge the design, which need not tell of the win, and is never said not to crash', async () => {
  const reviewed = await reviewOf({ 'game.py': GAME, 'plan.txt': DESIGN }, { ...SMALL, judge: 'design' });
  expect(checkedFiles(reviewed)).toEqual(['plan.txt', 'game.py']);
  expect(['rooms', 'canWin', 'noCrash'].map((key) => outcomeOf(reviewed, key).status)).toEqual([
    'met',
    'unknown',
    'unknown',
  ]);
});

test('a game file is judged too', async () => {
  const reviewed = await reviewOf({ 'game.yaml': readFileSync('games/dragon.yaml', 'utf8') });
  expect(keysThatAre(reviewed, 'met')).toEqual(expect.arrayContaining(['rooms', 'canWin', 'noSoftLock', 'noCrash']));
  expect(keysThatAre(reviewed, 'not met')).toEqual([]);
});

const MAP_ONLY = EXERCISE.slice(0, EXERCISE.indexOf('room = '));
const STARTER = `"""Walk about, and print each room."""\n${MAP_ONLY}# TODO: while playing, input() a way and print the room\n`;

test('a starter file is not the student’s program', async () => {
  expect(checkedFiles(await reviewOf({ 'a.py': STARTER, 'b.py': EXERCISE }, MILESTONE))).toEqual(['b.py']);
  expect(checkedFiles(await reviewOf({ 'a.py': STARTER, 'plan.txt': DESIGN }))).toEqual(['plan.txt']);
  const alone = await reviewOf({ 'a.py': STARTER }, MILESTONE);
  expect(whyUnread(alone)).toBe('a.py: this is a starter file, with no game written in it yet');
  expect(scoreOf(alone)).toBeUndefined();
  const filled = await reviewOf({ 'a.py': STARTER + EXERCISE.slice(MAP_ONLY.length) }, MILESTONE);
  expect(keysThatAre(filled, 'met')).toHaveLength(5);
});

test('a sample that asks nothing gives way to a program that does', async () => {
  const sample = `${MAP_ONLY}print('Go north, south, east or west.')\n`;
  expect(checkedFiles(await reviewOf({ 'a.py': sample, 'b.py': EXERCISE }, MILESTONE))).toEqual(['b.py']);
});

test('nothing is settled where the layout of a document was guessed', async () => {
  const doubts = [{ line: 2, kind: 'indent', isGuess: true }];
  const source = await readSource({ text: EXERCISE, doubts });
  const timer = (check) => check({});
  const work = await checkPiece(
    { kind: 'program', source, sheets: [{ name: 'a.pdf', text: EXERCISE }] },
    'move',
    timer,
    {},
  );
  expect(work.report.verdict).toBe('undecided');
  const asked = [...SMALL.requirements, ...MILESTONE.requirements];
  expect(new Set(asked.map((each) => judge(each, work, timer).status))).toEqual(new Set(['unknown']));
});

test('of two versions, the one that meets more is judged, though it is shorter', async () => {
  const files = { 'old.py': `${gameWith('len(bag) == 2', 'len(bag) == 3')}# notes\n`, 'new.py': GAME };
  expect(checkedFiles(await reviewOf(files))).toEqual(['new.py']);
});

const CRASH_AT_ONCE = gameWith('bag = []', 'bag = sack');
const LADDER =
  "    elif words == ['climb', 'up']:\n        room = 'Attic'\n    elif room == 'Attic':\n        room = 'Hall'\n";

test.each([
  ['crashes at once', CRASH_AT_ONCE, 5, 'not met'],
  ['would have added a room', `${CRASH_AT_ONCE}rooms['Attic'] = {}\n`, 5, 'unknown'],
  ['has a second table', `${CRASH_AT_ONCE}upstairs = {'Attic': {}}\n`, 5, 'unknown'],
  ['has a room outside its table', gameWith("    elif words[0] == 'go'", `${LADDER}$&`), 5, 'unknown'],
  ['has just one such room', gameWith("    elif words[0] == 'go'", `${LADDER}$&`), 8, 'not met'],
])('too few rooms in a game that %s', async (_, text, min, status) => {
  const reviewed = await reviewOf({ 'game.py': text }, readAssignment(`require: { rooms: { min: ${min} } }`));
  expect(reviewed.outcomes[0].status).toBe(status);
});

test.each([
  ['starts again after a loss', `while True:\n${GAME.replace(/^(?=.)/gm, '    ')}`],
  ['answers through logging', `import logging\n${gameWith("print('That does not", "logging.error('That does not")}`],
  [
    'shows scenery in its first room',
    gameWith("{'Hall': 'lamp'", "{'Porch': 'mat', 'Hall': 'lamp'").replace("'get' and", "$& room != 'Porch' and"),
  ],
])('a game that %s loses no points', async (_, text) => {
  expect(keysThatAre(await reviewOf({ 'game.py': text }), 'not met')).toEqual([]);
});

test.each([
  ['', ['not met', 'not met']],
  ['The upper floor is in the picture.\n', ['unknown', 'unknown']],
  ['A ladder goes from the Study up into an attic, where a key is tucked away.\n', ['unknown', 'unknown']],
])('a design has too few rooms and items only if no sentence may hold more %#', async (prose, statuses) => {
  const assignment = readAssignment('require: { rooms: { min: 5 }, items: { min: 3 } }');
  const { outcomes } = await reviewOf({ 'plan.txt': prose + DESIGN }, assignment);
  expect(outcomes.map(({ status }) => status)).toEqual(statuses);
});
