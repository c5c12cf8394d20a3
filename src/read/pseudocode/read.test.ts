import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readPseudocode } from './read.js';

/** Homework as it is handed in: the questions, a story, then two sections that describe one map. */
const HOMEWORK = `1. Write pseudocode that lets the player move between rooms. Be sure to answer these:
• What should the program do if the player enters an invalid direction? What output should result?
• What should happen if the player gets an invalid item?
Storyboard
You are a ferret loose in a museum. Find every egg and you win. If the guard sees you first, you lose.
Pseudocode for moving between rooms
Set MY SPOT to LOBBY
While MY SPOT = LOBBY
Instruct user to move EAST
Set MY SPOT to STAIRS
Tell the user that any other input is invalid
While MY SPOT = STAIRS
User enters North or West
If WEST set MY SPOT to LOBBY
If NORTH set MY SPOT to FOSSILS
While MY SPOT = FOSSILS
User enters EAST, WEST or NORTH
If WEST = game over!
If EAST set MY SPOT = GIFT SHOP
If NORTH set MY SPOT = ROOF
While MY SPOT = Roof
User enters South
If SOUTH set MY SPOT = FOSSILS
Pseudocode for getting an item
While MY SPOT = STAIRS
User enters North or West
ADD EGG1 TO POUCH
While MY SPOT = Roof
ADD EGG2 TO POUCH
If SOUTH set MY SPOT = FOSSILS`;

const summary = ({ faults }) => faults.map(({ line, code }) => `${line} ${code}`);

describe('homework with a loop for each room', () => {
  const draft = readPseudocode(HOMEWORK);

  test('has one map, made of both its sections', () => {
    const rooms = draft.rooms.map(({ name, exits, items }) => [
      name,
      ...exits.map(({ to }) => to),
      ...items.map((it) => it.name),
    ]);
    expect(rooms).toEqual([
      ['LOBBY', 'STAIRS'],
      ['STAIRS', 'LOBBY', 'FOSSILS', 'EGG1'],
      ['FOSSILS', undefined, 'GIFT SHOP', 'Roof'],
      ['Roof', 'FOSSILS', 'EGG2'],
    ]);
    expect(draft).toMatchObject({ mapIsComplete: true, linesNotUnderstood: [], win: { value: { kind: 'never' } } });
  });

  test('has each of its holes found, at its line', () => {
    expect(summary(draft)).toEqual([
      '12 no-invalid-direction-branch',
      '14 no-outer-loop',
      '18 no-win-condition',
      '21 name-spelled-differently',
      '26 prompt-without-branch',
      '27 no-get-command',
      '27 item-counted-twice',
    ]);
  });

  test('gets a missing exit in its own words', () => {
    const edit = { kind: 'add-exit', room: 'FOSSILS', direction: 'south', to: 'STAIRS' };
    expect(draft.describeEdit(edit)).toBe('After line 20 add: If SOUTH set MY SPOT = STAIRS');
  });

  test('has its checklist answered by the design, never by the questions above it', () => {
    const none = undefined;
    expect(draft.checklist.map(({ line }) => line)).toEqual([
      9,
      9,
      14,
      14,
      none,
      11,
      none,
      none,
      none,
      none,
      27,
      none,
      none,
      none,
    ]);
    expect(draft.checklist[4]).toMatchObject({
      answer: expect.stringMatching(/^I did not find/),
      add: ['Print "You are in " + MY SPOT'],
    });
  });

  test.each([
    'no-invalid-direction-branch',
    'no-win-condition',
    'prompt-without-branch',
    'no-get-command',
    'item-counted-twice',
  ])('is rid of %s at that line by the fix that is offered', (code) => {
    const { fix, line } = draft.faults.find((fault) => fault.code === code);
    const [, verb, number, shown] = /^(After|Change) line (\d+) \w+:(.*?)(?:\nDo the same.*)?$/s.exec(fix);
    const added = shown.split('\n    ').filter(Boolean);
    const mended = HOMEWORK.split('\n').toSpliced(
      verb === 'After' ? number : number - 1,
      verb === 'After' ? 0 : 1,
      ...added,
    );
    const left = readPseudocode(mended.join('\n')).faults.filter((fault) => fault.code === code);
    expect(left.filter((fault) => fault.line < line + added.length)).toEqual([]);
  });

  test.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['non-breaking spaces', (text) => text.replaceAll(' ', '\u00a0')],
    ['bullets', (text) => text.replace(/^/gm, '•\t')],
    [
      'numbering',
      (text) =>
        text
          .split('\n')
          .map((line, at) => `${at + 1}) ${line}`)
          .join('\n'),
    ],
    ['indentation', (text) => text.replace(/^(?=If|User|ADD|Instruct|Tell|Set MY SPOT to STAIRS)/gm, '\t')],
    ['Markdown', (text) => text.replace(/^Pseudocode/gm, '## $&').replace(/^(While|If) /gm, '**$1** ')],
  ])('reads the same with %s', (_, retype) => {
    expect(summary(readPseudocode(retype(HOMEWORK)))).toEqual(summary(draft));
  });
});

test('a design in whole sentences is read', () => {
  const draft = readPseudocode(
    'The program asks the player for a direction. It is stored. The program checks if there is a room that way. ' +
      'If there is, the player moves to that room. If not, the program prints an error. This repeats until they quit.',
  );
  expect(draft.checklist.slice(0, 7).map(({ line }) => line)).toEqual([1, 1, 1, 1, undefined, 1, 1]);
  expect(draft.faults.map(({ severity }) => severity)).toEqual(['note', 'note']);
});

test('a commented step is no answer, unless the whole design is in comments', () => {
  const design = 'INPUT way\nIF way is an exit of room\n  SET room TO the next room\n# ELSE\n#   PRINT "No."';
  expect(summary(readPseudocode(design))).toContain('2 no-invalid-direction-branch');
  expect(readPseudocode(design.replace(/^(?!#)/gm, '# ')).checklist[5].line).toBe(5);
});

test('a line of the game that was not understood is listed', () => {
  expect(
    readPseudocode('INPUT way\nIF way is an exit of room\n  Move to that room\n  Jiggle the handle').linesNotUnderstood,
  ).toEqual([4]);
});

test.each([
  ['nothing', ''],
  ['a licence', 'Permission is granted to use this work.\nIF YOU DO, NO WARRANTY IS GIVEN.'],
  [
    'a README',
    '# Cave\n## How to play\nType go north to move between rooms.\nIf you meet the bear, you lose.\nSet PATH to include node.',
  ],
  ['an essay', 'While I wrote my game I learned a lot. If a room has an item, the player wants it. Loops were hard.'],
  ['another exercise', 'INPUT guess\nWHILE guess is not the number\n  PRINT "Wrong"\n  INPUT guess'],
  ['a hotel', 'INPUT room\nIF room is available\n  ADD room TO bookings\nELSE\n  PRINT "No room"'],
  ['a shop', 'INPUT item\nIF item is in stock\n  ADD item TO basket'],
  [
    'an empty template',
    'Pseudocode for moving between rooms\n[Write your pseudocode here.]\n# TODO: check if the direction is valid',
  ],
  ['a flowchart', 'Flowchart for moving between rooms\n▢ Input direction\n▢ If valid move to that room'],
])('%s holds no game', (_, text) => {
  expect(readPseudocode(text)).toBeUndefined();
});

test('any jumble of lines gives a well-formed draft or nothing', () => {
  const tokens = [
    ...new Set(HOMEWORK.split(/\s+/)),
    ...'IF ELSE END WHILE FUNCTION CASE SWITCH == { } : , " | -> ( ) # __proto__ $& 😀'.split(' '),
  ];
  const line = fc.oneof(
    fc.constantFrom(...HOMEWORK.split('\n'), '| Room | North | Item |', '"ROOF": {"north": "LOBBY", "item": "EGG1"},'),
    fc.array(fc.constantFrom(...tokens), { maxLength: 9 }).map((words) => words.join(' ')),
    fc.string({ unit: 'binary', maxLength: 12 }),
  );
  const text = fc
    .array(fc.tuple(fc.nat(9), line), { maxLength: 40, size: 'max' })
    .map((lines) => lines.map(([indent, it]) => ' '.repeat(indent) + it).join('\n'));
  let games = 0;
  const isWellFormed = (source) => {
    const draft = readPseudocode(source);
    if (!draft) return;
    games++;
    const lineCount = source.split(/\r\n?|\n/).length;
    const names = draft.rooms.map(({ name }) => name);
    expect(new Set(names).size).toBe(names.length);
    for (const { line, fix, message } of draft.faults) {
      expect(line).toBeLessThanOrEqual(lineCount);
      expect(`${message} ${fix}`).not.toMatch(/undefined|NaN/);
    }
    for (const room of names)
      expect(draft.describeEdit({ kind: 'add-exit', room, direction: 'up', to: 'Attic' })).toContain('Attic');
  };
  fc.assert(fc.property(text, isWellFormed), { seed: 140, numRuns: 300 });
  expect(games).toBeGreaterThan(40);
});
