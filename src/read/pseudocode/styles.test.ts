import { describe, expect, test } from 'vitest';
import { tableRow } from '../documents/layout.js';
import { readPseudocode } from './read.js';

const findings = (text) => readPseudocode(text).faults.map(({ severity, code }) => `${severity} ${code}`);
const holes = (text) => findings(text).filter((finding) => !finding.startsWith('note'));

const moving = (move) => `WHILE command is not quit
  INPUT direction
  IF direction is valid
    ${move}
  ELSE
    PRINT "Invalid"`;

const getting = (...steps) => `Get an item
INPUT item
IF item is in the room
  ${steps.join('\n  ')}
ELSE
  PRINT "Not here"`;

describe('a design that works is left alone', () => {
  test.each([
    'The player is moved to the next room and the new room is shown',
    'Player enters the room in that direction',
    'Load the next room',
    'Go through the door to the room beyond',
    'The room changes',
    'Player is now in the next room',
    'Move player to the room with the item',
    'Process: change room',
  ])('when it moves with "%s"', (move) => {
    expect(holes(moving(move))).toEqual([]);
  });

  test.each([
    'Add the item to inventory and clear it from the room',
    'Put item into inventory, room is now empty',
    'Item is transferred from the room to the inventory',
    'Add item to inventory; item no longer appears in room',
    'Add item to inventory; update the room so it cannot be collected again',
    'Add item to inventory; the item is gone from the room',
    'Add item to inventory; tidy the room',
  ])('when it gets with "%s"', (step) => {
    expect(holes(getting(step))).toEqual([]);
  });

  test.each(
    Object.entries({
      'prose that starts in the middle of a paragraph': `I begin in the Foyer. The game repeats the following until I quit.
The program asks the player for a direction. If the direction is valid, the player is moved to that room.
If it is not valid, a message is shown and they are asked again.`,
      'outcomes as labels': `Pseudocode
While the player has not quit:
  Have the user type in a direction
  Valid direction: player goes to the next room
  Invalid direction: player gets a message`,
      'a function that returns early': `FUNCTION take(name)
  IF name != the item in room
    PRINT "Not so fast"
    RETURN
  inventory += name
  REMOVE item from room`,
      'an offer of yes or no': `Get an item
OUTPUT "You see an item in the room. Pick it up?"
INPUT answer
IF answer = Y
  ADD item to inventory
  REMOVE item from room`,
      'GET for every input': `${moving('SET room to the next room')}
  GET item
  IF item = room_item
    Move item from room to inventory
  ELSE
    PRINT "Wrong item"`,
      'an END inside a branch': `${moving('SET room to the next room').replace('command is not quit', 'True')}
  IF player meets villain
    END`,
      'leaving the loop': `${moving('SET room to the next room').replace('command is not quit', 'True')}
  IF direction is "exit" THEN leave the loop`,
      'a column for tests and one for actions': `| WHILE not quit | |
| INPUT direction | |
| IF direction is valid | Move to the next room |
| ELSE | PRINT "Invalid" |`,
      'an answer given to a variable': moving('SET room to the next room').replace(
        'INPUT direction',
        "direction = user's answer",
      ),
      'a test for anything else': moving('SET room to the next room').replace(
        'ELSE\n    PRINT "Invalid"',
        'IF direction is anything else\n    PRINT "Pick another"',
      ),
      'the move under the ELSE': `WHILE not quit
  INPUT direction
  new_room = lookup(room, direction)
  IF new_room is None
    PRINT "You bump your head"
  ELSE
    room = new_room`,
      'tests that read the answer': `REPEAT
  DISPLAY "Which direction?"
  IF player says North and there is a room that way
    Go north
  ELSE
    DISPLAY "No"
UNTIL quit`,
      'a plain "Get item" as its second heading': `Move between rooms
${moving('SET room to the next room')}
Get item
INPUT command
IF command matches what is in the room
  ADD item to inventory
  REMOVE item from room
PRINT "Otherwise that is not here"`,
      'a variable called way': `REPEAT
  INPUT way
  IF way is a key of rooms[room] THEN room = rooms[room][way]
  ELSE OUTPUT "Nope"
UNTIL way = "quit"`,
    }),
  )('when it is written with %s', (_, text) => {
    expect(holes(text)).toEqual([]);
  });

  test('when each step is a numbered row of a table in a document', () => {
    const steps = moving('SET room to the next room').split('\n');
    const rows = steps.flatMap((step, at) => tableRow([[String(at + 1)], [step]]));
    expect(rows[3]).toBe('4.     SET room to the next room');
    expect(holes(rows.join('\n'))).toEqual([]);
  });

  test('a loop that waits for an ending that is missing is a warning', () => {
    const text = moving('SET room to the next room').replace('command is not quit', 'game is running');
    expect(findings(text)).toContain('warning loop-never-ends');
  });
});

describe('a message that may do more than print makes an error a question', () => {
  test('about the move', () => {
    expect(holes(moving('Display the new room, which becomes the current room'))).toEqual([
      'warning room-never-updated',
    ]);
  });

  test('about the next input', () => {
    const loop = moving('SET room to the next room').replace('  INPUT direction\n', '');
    expect(holes(`INPUT direction\n${loop}\n  PRINT "Enter your next move"`)).toEqual(['warning input-outside-loop']);
    expect(holes(`INPUT direction\n${loop}\n  PRINT "Where next?" and save it as direction`)).toEqual([]);
  });
});

describe('a hole is found', () => {
  test.each([
    [
      'error input-outside-loop',
      `INPUT direction
WHILE direction is not "exit"
  IF direction is valid
    SET room to the next room
  ELSE
    PRINT "Invalid"`,
    ],
    [
      'warning no-invalid-direction-branch',
      `WHILE command is not quit
  INPUT direction
  IF direction is valid
    MOVE player to the next room
    PRINT "There is no going back"`,
    ],
    [
      'warning no-invalid-item-branch',
      `Get an item
INPUT item
IF item is in the room AND item is not in inventory
  ADD item to inventory
  PRINT "You got the item"`,
    ],
    ['warning item-counted-twice', getting('ADD item to inventory', 'PRINT "Five items are still missing"')],
  ])('%s', (hole, text) => {
    expect(holes(text)).toEqual([hole]);
  });

  test.each([
    ['Go North or East?', true],
    ['A wall lies East. Go North.', false],
  ])('a room that prints "%s" before its input offers East: %s', (message, isOffered) => {
    const text = `WHILE room = Hall\n  PRINT "${message}"\n  INPUT way\n  IF way = North THEN room = Loft
WHILE room = Loft\n  INPUT way\n  IF way = South THEN room = Hall`;
    expect(holes(text).includes('warning prompt-without-branch')).toBe(isOffered);
  });
});

test.each([
  `CASE room OF
  "Hall":
    IF way = "North" THEN room <- "Loft"
  "Loft":
    IF way = "South" THEN room <- "Hall"
ENDCASE`,
  `While current room is Hall
If north, current room is Loft
While current room is Loft
If south, current room is Hall`,
])('the map is read from %j', (text) => {
  const exits = readPseudocode(text).rooms.map(({ name, exits }) => `${name} ${exits.map(({ to }) => to)}`);
  expect(exits).toEqual(['Hall Loft', 'Loft Hall']);
});

test('a function whose name is a verb is still a function', () => {
  const text = `FUNCTION move(room, direction)
  IF direction is an exit of room
    PRINT "You walk on"
  ELSE
    PRINT "No door"
INPUT direction`;
  expect(holes(text)).toEqual(['error room-never-updated']);
});
