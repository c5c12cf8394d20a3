import { describe, expect, test } from 'vitest';
import { looksLikeMaze, readMaze } from './index.js';

const HERO = 'Ada,30,4,5';
const HALL = 'Hall,Rat,6,1,2,3,false,Cursed Ring,-1,2,0';
const CELLAR = 'Cellar,Ooze,20,2,1,0,true';
const CLEAN = `${HERO}\n${HALL}\n${CELLAR}\n`;
const HEADER = 'Room,Monster,Health,Attack,Speed,Speed damage,Clonable,Item,Health,Attack,Speed';

function read(text) {
  const { hero, rooms } = readMaze(text);
  return { hero, rooms: [...rooms].map(({ line, ...room }) => room) };
}

function problems(text) {
  try {
    readMaze(text);
  } catch (error) {
    return error.problems.map(({ at, message }) => (at ? `${at.line}:${at.column} ${message}` : message));
  }
  return [];
}

test('a maze is a hero and rooms, with or without an item', () => {
  expect(read(CLEAN)).toEqual({
    hero: { name: 'Ada', health: 30, attack: 4, speed: 5 },
    rooms: [
      {
        name: 'Hall',
        monster: { name: 'Rat', health: 6, attack: 1, speed: 2, speedDamage: 3, clonable: false },
        item: { name: 'Cursed Ring', health: -1, attack: 2, speed: 0 },
      },
      { name: 'Cellar', monster: { name: 'Ooze', health: 20, attack: 2, speed: 1, speedDamage: 0, clonable: true } },
    ],
  });
});

test('the rooms know their lines, and can be walked twice', () => {
  const { rooms } = readMaze(`# mine\r\n${HERO}\r\r${HALL}\n# ${HALL}\n${CELLAR}`);
  expect([...rooms, ...rooms].map(({ line }) => line)).toEqual([4, 6, 4, 6]);
});

describe('a file as people save it reads like a clean one', () => {
  test.each(
    Object.entries({
      CRLF: CLEAN.replaceAll('\n', '\r\n'),
      CR: CLEAN.replaceAll('\n', '\r'),
      'a byte-order mark': `\ufeff${CLEAN}`,
      'blank lines and comments': `\n# "a, 1, 2, 3\n${CLEAN.replaceAll('\n', '\n \n  # x\n')}`,
      'a comment that a spreadsheet quoted': `${CLEAN}"# one, two",,,\n`,
      'spaces around fields': CLEAN.replaceAll(',', ' ,\t\u00a0'),
      'quoted fields': CLEAN.replace(/[^,\n]+/g, ' "$&" '),
      semicolons: CLEAN.replaceAll(',', ';'),
      tabs: CLEAN.replaceAll(',', '\t'),
      padding: `${HERO},,,,,,,\n,,,,,,,,,,\n${HALL},,\n${CELLAR},"","","",""\n`,
      'decimal points': CLEAN.replace(/\d+/g, '$&.0'),
      'decimal commas': CLEAN.replaceAll(',', ';').replace(/\d+/g, '$&,00'),
      'signs on numbers': CLEAN.replace(',2,0\n', ',+2,-0\n'),
      'other words for true and false': CLEAN.replace('false', 'NO').replace('true', '1'),
      'a header above the hero': `${HEADER}\n${CLEAN}`,
      'a header in another language': `Nom,Vie,Attaque,Vitesse\n${CLEAN}`,
      'a header for each part': `<Hero>,<health>,<attack>,<speed>\n${HERO}\n${HEADER}\n${HALL}\n${CELLAR}`,
      'a title': `My maze, level 2\n${CLEAN}`,
      'a title with commas above semicolons': `One, two, three\n${CLEAN.replaceAll(',', ';')}`,
    }),
  )('%s', (_, text) => {
    expect(read(text)).toEqual(read(CLEAN));
    expect(looksLikeMaze(text)).toBe(true);
  });
});

test('quotes protect a separator, a quote and a leading #, and are text elsewhere', () => {
  const { hero, rooms } = read('"Mad" Max,1,1,1\n"#1, west","The ""Rat""",1,1,1,1,no');
  expect([hero.name, rooms[0].name, rooms[0].monster.name]).toEqual(['"Mad" Max', '#1, west', 'The "Rat"']);
});

describe('a malformed maze is refused, and still known for a maze', () => {
  const range = 'but must be a whole number from';
  test.each([
    [`Ada,lots,4,5\n${HALL}`, `1:5 the hero's health is "lots", ${range} 1 to 1,000,000,000`],
    [`Ada,0,4,5\n${HALL}`, `1:5 the hero's health is "0", ${range} 1 to 1,000,000,000`],
    [`Ada,30,4\n${HALL}`, "1:9 the hero's line has 3 fields, but must have 4: it ends before the hero's speed"],
    [`Ada 30 4 5\n${HALL}`, "1:11 the hero's line has 1 field, but must have 4: it ends before the hero's health"],
    [`Ada,a,b,c\n${HALL}`, `1:5 the hero's health is "a", ${range} 1 to 1,000,000,000`],
    [`Ada,3o,4,5\n${CLEAN}`, `1:5 the hero's health is "3o", ${range} 1 to 1,000,000,000`],
    [HALL, '1:1 the rooms start with no hero above them'],
    [HERO, '1:1 the maze has no room'],
    [`${HERO}\nHall,Rat,6,-1,2,3,no`, `2:12 the monster's attack is "-1", ${range} 0 to 1,000,000,000`],
    [`${HERO}\nHall,Rat,6.5,1,2,3,no`, `2:10 the monster's health is "6.5", ${range} 1 to 1,000,000,000`],
    [`${HERO}\nHall,Rat,1.000,1,2,3,no`, `2:10 the monster's health is "1.000", ${range} 1 to 1,000,000,000`],
    [`${HERO}\nHall,Rat,6,1,1000000001,3,no`, `2:14 the monster's speed is "1000000001", ${range} 0 to 1,000,000,000`],
    [`${HERO}\nHall,Rat,6,1,2,,no`, `2:16 the monster's speed damage is empty, ${range} 0 to 1,000,000,000`],
    [`${HERO}\nHall,Rat,6,1,2,3,maybe`, '2:18 clonable is "maybe", but must be true or false'],
    [`${HERO}\nHall,Rat,6`, "2:11 this room has 3 fields, but must have 7 or 11: it ends before the monster's attack"],
    [`${HERO}\n${CELLAR},,1,1,1`, "2:27 the item's name is empty, but must be some text"],
    [`${HERO}\n${HALL},x`, '2:43 this room has 12 fields, but must have 7 or 11'],
    [`${HERO}\n"${HALL}\n${CELLAR}`, '2:1 this quote is not closed on its line'],
    [`${HERO}\nHall,Rat,a,b,c,d,no\n${CELLAR}`, `2:10 the monster's health is "a", ${range} 1 to 1,000,000,000`],
    [`Name,Attack,Health,Speed\n${CLEAN}`, '1:6 the header has "Attack" where health belongs'],
  ])('%j', (text, first) => {
    expect(problems(text)[0]).toBe(first);
    expect(looksLikeMaze(text)).toBe(true);
  });
});

test('an empty file is refused', () => {
  expect(problems(' \n# nothing\n')).toEqual(['the file has no hero and no rooms']);
});

test('a page of something else gets one message, not one for each line', () => {
  expect(problems('Some prose.\n'.repeat(30))).toEqual([expect.stringContaining('does not look like a maze')]);
});

test('a sheet that starts in its second column is told so', () => {
  expect(() => readMaze(`,${HERO}\n,${HALL}`)).toThrow('remove the empty cells before the first name');
});

test('the first 20 problems are reported together', () => {
  const found = problems(`${HERO}\n${'Hall,Rat,x,y,z,3,no\n'.repeat(50)}`);
  expect(found).toHaveLength(20);
  expect(found[19]).toMatch(/^8:12 the monster's attack/);
});

test('the room after the two millionth is refused', () => {
  expect(problems(`${HERO}\n${'a,b,1,1,1,1,no\n'.repeat(2_000_001)}`)).toEqual([
    '2000002:1 the maze has more than the limit of 2,000,000 rooms',
  ]);
});

test.each(
  Object.entries({
    nothing: '',
    prose: 'You wake in a cellar, cold, wet, and alone.\nThere are 6 items, 8 rooms, and 1 villain.',
    pseudocode: 'SET room TO Hall\nWHILE playing\n  PRINT north, south, east, west\n  IF choice IN 1, 2, 3, 4 THEN',
    Python: 'hero = ("Ada", 30, 4, 5)\nrooms = [\n  ("Hall", "Rat", 6, 1, 2, 3, False, "Ring", 1, 2, 0),\n]',
    'a call': 'print(a, 1, 2, 3)',
    YAML: 'format: 1\nstart: [5, 6, 9, 10]\nrooms:\n  hall: {}',
    'a grade sheet': 'Student,Quiz,Lab,Exam\nA,90,80,70\nB,60,50,40',
    'a grade sheet of one': 'Student,Quiz,Lab,Exam\nA,90,80,70',
    'a grade sheet with no header': 'A,90,80,70\nB,60,50,40',
    'a grade sheet as wide as a room': 'Last,First,Q1,Q2,Q3,Q4,Passed\nA,B,9,8,7,6,yes\nC,D,1,2,3,4,no',
    'a grade sheet with a row of points': 'Student,Id,Section,Quiz,Lab\nPoints,,,10,10\nA,x1,east,9,8',
  }),
)('%s is not taken for a maze', (_, text) => {
  expect(looksLikeMaze(text)).toBe(false);
});
