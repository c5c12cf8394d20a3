import { describe, expect, test } from 'vitest';
import { readPseudocode } from './read.js';

const CLEAN = `SET room TO "Hall"
SET playing TO true
WHILE playing is true
    PRINT "Go north, south, east or west, or get an item."
    INPUT command
    IF command is "quit"
        SET playing TO false
    ELSE IF command is an exit of room
        SET room TO the room behind that exit
        PRINT "You are in " + room
    ELSE
        PRINT "No door that way."
    IF command names the item in room
        ADD item TO inventory
        REMOVE item FROM room
        PRINT "Taken."
    ELSE
        PRINT "That item is not here."`.split('\n');

/** The clean design, with some of its lines replaced. An empty line keeps the numbering. */
const changed = (changes) => CLEAN.map((line, at) => changes[at + 1] ?? line).join('\n');
const faultsIn = (text) => readPseudocode(text).faults.filter(({ severity }) => severity !== 'note');
const summary = (text) => faultsIn(text).map(({ line, severity, code }) => `${line} ${severity} ${code}`);

test('a clean design with no ending gets only two notes', () => {
  expect(readPseudocode(changed({})).faults.map(({ severity, code }) => `${severity} ${code}`)).toEqual([
    'note no-win-condition',
    'note no-lose-condition',
  ]);
});

describe('one hole gives one finding, with a fix in the same notation', () => {
  test.each([
    [{ 5: '' }, '8 error no-prompt', 'Before line 6 add:\n    PRINT "Which way do you want to go?"\n    INPUT command'],
    [
      { 2: 'INPUT command', 5: '' },
      '2 error input-outside-loop',
      'Move line 2 inside the loop, just after line 3: INPUT command',
    ],
    [{ 9: '' }, '8 error room-never-updated', 'After line 8 add: SET room TO the room in that direction'],
    [{ 9: '        room == next_room' }, '9 error comparison-as-assignment', 'Change line 9 to: room = next_room'],
    [
      { 11: '', 12: '' },
      '8 warning no-invalid-direction-branch',
      'After line 10 add:\n    ELSE\n        PRINT "You cannot go that way."',
    ],
    [
      { 17: '', 18: '' },
      '13 warning no-invalid-item-branch',
      'After line 16 add:\n    ELSE\n        PRINT "That item is not here."',
    ],
    [
      { 13: '    IF command is "get"' },
      '14 warning item-not-checked',
      'Change line 14 to:\n    IF that item is in room\n        ADD item TO inventory',
    ],
    [{ 15: '' }, '14 warning item-counted-twice', 'After line 14 add: REMOVE the item from room'],
    [
      { 6: '    IF command is "help"', 7: '        PRINT "Explore."' },
      '3 warning loop-never-ends',
      'After line 5 add:\n    IF command is "exit"\n        EXIT THE LOOP',
    ],
  ])('%j', (changes, finding, fix) => {
    expect(summary(changed(changes))).toEqual([finding]);
    expect(faultsIn(changed(changes))[0]).toMatchObject({ fix, why: expect.stringMatching(/\.$/) });
  });

  test('an item that is added without being asked for', () => {
    expect(summary(changed({ 13: '    IF room has an item' }))).toEqual(['14 warning no-get-command']);
  });
});

describe('a finding that the reader is unsure of is a warning that asks', () => {
  test.each([
    ['a step that was not understood may be the move', { 9: '        Whisk them off' }, 'room-never-updated'],
    ['a step that was not understood may be the input', { 5: '    Hear them out' }, 'no-prompt'],
    ['or may read again', { 2: 'INPUT command', 5: '    Hear them out' }, 'input-outside-loop'],
    [
      'only the spelling of the direction is tested',
      { 8: '    ELSE IF command is north, south, east or west', 13: '    IF command matches item' },
      'no-invalid-direction-branch',
    ],
    [
      'the story and the logic give two counts',
      { 1: 'Find six items.', 6: '    IF inventory has 5 items' },
      'count-mismatch',
    ],
  ])('%s', (_, changes, code) => {
    expect(faultsIn(changed(changes))).toMatchObject([
      { code, severity: 'warning', message: expect.stringMatching(/\?$/) },
    ]);
  });
});

describe('other right ways of writing a step are no holes', () => {
  test.each([
    { 5: '    command = input()' },
    { 5: '    The player types a command' },
    { 5: '    Ask the player what to do' },
    { 9: '        Move the player to that room' },
    { 9: '        CALL move_player(command)' },
    { 9: '        status[0] = rooms[status[0]][command]' },
    { 9: '        SET room == next_room' },
    { 9: '        Update the current location' },
    { 7: '        BREAK' },
    { 15: '        Mark the item as collected' },
    { 13: '    IF command names the item in room AND it is not in inventory', 15: '' },
    { 11: '    IF command is not an exit of room' },
    { 17: '    IF the item is not in room' },
  ])('%j', (changes) => {
    expect(summary(changed(changes))).toEqual([]);
  });
});

test('a prompt that offers four directions needs a branch for each', () => {
  const text =
    'PRINT "North, south, east or west?"\nINPUT way\nIF way is north and it has a door\n  Move to that room\nELSE IF way is south\n  Move to that room\nELSE\n  PRINT "No."\nRepeat';
  expect(faultsIn(text)).toMatchObject([
    { code: 'prompt-without-branch', line: 1, message: 'the prompt offers east and west, and has no branch for them' },
  ]);
});

test('an ELSE for the wrong verb does not answer a wall', () => {
  const text =
    'INPUT command\nIF command is "go"\n  IF room has a door that way\n    Move to that room\nELSE\n  PRINT "Eh?"\nRepeat';
  expect(summary(text)).toEqual(['3 warning no-invalid-direction-branch']);
});

test('a design for items alone is not blamed for moving', () => {
  const text = `SET room TO the player's current location\nINPUT item\n${CLEAN.slice(12).join('\n')}`;
  expect(summary(text)).toEqual([]);
});

test('a design with no loop is asked what repeats it', () => {
  expect(summary('INPUT way\nIF way is an exit of room\n  Move to that room\nELSE\n  PRINT "No."')).toEqual([
    '1 warning input-outside-loop',
  ]);
});

test('a half that may be in a flowchart is not blamed for what it seems to lack', () => {
  const move = 'INPUT way\nIF way is an exit of room\n  PRINT "You walk."';
  expect(summary(`Pseudocode for moving\n${move}`)).toContain('3 error room-never-updated');
  expect(summary(`Pseudocode for moving\n${move}\n[picture]`)).toEqual([]);
});
