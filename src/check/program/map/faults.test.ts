import { describe, expect, it } from 'vitest';
import { draftOf, faultsOf, GAME, mapOf, varied } from '../../../../test/python-game.js';
import { UNMAPPED } from '../../../read/python/index.js';
import { flatFindings } from '../../../world/finding.js';
import { checkProgram } from '../report.js';

const READ = "verb, _, noun = input('> ').title().partition(' ')";
const TAKE = "bag.append(rooms[room].pop('item'))";
const only = (text) => {
  const { faults } = draftOf(text);
  expect(faults).toHaveLength(1);
  return faults[0];
};

/** The findings of a whole check, which has the crashes. */
const checked = (text) =>
  flatFindings(checkProgram({ program: { file: 'game.py', text }, draft: UNMAPPED }, {}, {}).findings);
const holesOf = (text) => checked(text).map(({ code, line }) => `${code}:${line}`);

describe('the faults of a Python game', () => {
  it('finds none in a sound game, and answers the whole checklist', () => {
    const { faults, checklist, linesNotUnderstood } = draftOf(GAME);
    expect([faults, linesNotUnderstood]).toEqual([[], []]);
    expect(checklist.map(({ line }) => line)).toEqual([17, 17, 18, 19, 10, 23, 9, 17, 10, 20, 21, 10, 23, 20]);
  });

  it('finds the crash on a command with too few words', () => {
    const text = varied(READ, "words = input().title().split(); verb = words[0]; noun = ' '.join(words[1:])");
    expect(checked(text)[0]).toMatchObject({
      code: 'crash-on-empty-input',
      line: 17,
      fix: expect.stringContaining('len(words) < 1'),
    });
    expect(holesOf(varied(READ, 'verb, noun = input().title().split(maxsplit=1)'))).toEqual([
      'crash-on-empty-input:17',
    ]);
  });

  it.each([
    'words = input().title().split(maxsplit=1)\n    if len(words) < 2: continue\n    verb, noun = words',
    'try: verb, noun = input().title().split(maxsplit=1)\n    except ValueError: continue',
    "words = input().title().split()\n    verb, noun = words[0] if words else '', ' '.join(words[1:])",
  ])('sees the guard in %j', (code) => {
    expect(holesOf(varied(READ, code))).toEqual([]);
  });

  it('is not fooled by an except for another error', () => {
    const code = 'try: verb, noun = input().title().split(maxsplit=1)\n    except KeyError: continue';
    expect(holesOf(varied(READ, code))).toEqual(['crash-on-empty-input:17']);
  });

  it('finds the crash on asking for an item where there is none', () => {
    expect(checked(varied("noun == rooms[room].get('item')", "noun == rooms[room]['item']"))[0]).toMatchObject({
      code: 'crash-on-get',
      severity: 'warning',
      message: 'the game crashes if the player asks for an item in a room that has none, or none any more',
      fix: `test "'item' in rooms[room]" first`,
    });
  });

  it('does not take "get north" for a move', () => {
    const text = varied("noun == rooms[room].get('item')", "noun == 'North' and rooms[room]['item']");
    const crash = checked(text).find(({ code }) => code === 'crash-on-get');
    expect(crash.typed.at(-1)).toMatch(/get north/i);
    expect(crash.message).toContain('asks for an item');
  });

  it('calls a crash an error when no play gets past it', () => {
    const text = varied("    'Den': {'West': 'Shed', 'item': 'Troll'},\n", '');
    expect(checked(text)).toContainEqual(
      expect.objectContaining({ line: 9, severity: 'error', exception: 'KeyError' }),
    );
  });

  it('asks how items are collected when nothing collects them', () => {
    expect(faultsOf(varied(TAKE, 'pass', 'len(bag) == 2', 'True'))).toEqual(['no-get-command:3']);
  });

  it('finds an item that counts twice, unless the bag is a set or is checked', () => {
    const text = varied(TAKE, 'bag.append(noun)');
    expect(only(text)).toMatchObject({
      code: 'item-counted-twice',
      line: 21,
      fix: expect.stringContaining('noun not in bag'),
    });
    expect(draftOf(text).rooms[1].items[0].repeatable).toBe(true);
    expect(faultsOf(varied(TAKE, 'bag.add(noun)', 'bag = []', 'bag = set()'))).toEqual([]);
    expect(faultsOf(varied(TAKE, 'bag.append(noun)', "verb == 'Get'", "verb == 'Get' and noun not in bag"))).toEqual(
      [],
    );
  });

  it('finds a placeholder that can be collected, and not one that cannot be typed', () => {
    expect(faultsOf(varied("'East': 'Shed'}", "'East': 'Shed', 'item': 'None'}"))).toEqual(['placeholder-item:2']);
    expect(faultsOf(varied(TAKE, "bag.append(noun); rooms[room]['item'] = 'Nothing'"))).toEqual([
      'placeholder-item:21',
    ]);
    expect(faultsOf(varied("'East': 'Shed'}", "'East': 'Shed', 'item': 'none'}"))).toEqual([]);
  });

  it.each([
    ["'Old Lamp'", "'Lamp of Ages'", "change 'Lamp of Ages' to 'Lamp Of Ages'"],
    ["'Old Lamp'", '"Cook\'s Pan"', 'change "Cook\'s Pan" to "Cook\'S Pan"'],
    [READ, "verb, noun, *_ = input().title().split() + ['', '']", "' '.join(words[1:])"],
  ])('finds an item that cannot be typed when %s becomes %s', (old, replacement, fix) => {
    const text = varied(old, replacement);
    expect(only(text)).toMatchObject({
      code: 'item-cannot-be-typed',
      severity: 'error',
      line: 3,
      fix: expect.stringContaining(fix),
    });
    expect(draftOf(text).rooms[1].items[0].unobtainable).toBe(true);
  });

  it('does not blame the name of an item that something else holds back', () => {
    const draft = draftOf(varied("verb == 'Get'", "verb == 'Get' and (room != 'Attic' or weather.is_fine())"));
    expect(draft).toMatchObject({ faults: [], mapIsComplete: false, linesNotUnderstood: [3] });
  });

  it('asks about the get command when it collects nothing at all', () => {
    const fault = only(varied("noun == rooms[room].get('item')", "noun[:1] == rooms[room].get('item')"));
    expect(fault).toMatchObject({ code: 'item-cannot-be-typed', severity: 'warning', line: 20 });
  });

  it('finds a pickup that takes whatever is named', () => {
    expect(
      faultsOf(varied(" and noun == rooms[room].get('item')", ' and noun not in bag', TAKE, 'bag.append(noun)')),
    ).toContain('item-not-checked:21');
  });

  it('finds a key that is written twice, and what it loses', () => {
    const text = varied("'item': 'Rope'", "'item': 'Axe', 'item': 'Rope'");
    expect(only(text)).toMatchObject({ code: 'duplicate-key', severity: 'error', line: 4, room: 'Shed', item: 'Axe' });
    expect(only(varied("'item': 'Rope'", "'item': 'Rope', 'item': 'Rope'")).severity).toBe('warning');
  });

  it.each(["'South:'", "'south'", "'Soth'", "'South '"])('finds the direction key %s, and drops its exit', (key) => {
    const text = varied("'South'", key);
    expect(only(text)).toMatchObject({
      code: 'bad-direction-key',
      fix: `change ${key} to 'South'`,
      exit: { room: 'Attic', direction: 'south' },
    });
    expect(mapOf(text)[1]).toBe('Attic:  + Old Lamp');
  });

  it('blames every key when the code changes the capitals of every direction', () => {
    const { faults } = draftOf(
      varied('.title()', '.lower()', "'Go'", "'go'", "'Get'", "'get'", "'Old Lamp'", "'lamp'", "'Rope'", "'rope'"),
    );
    expect(faults.map(({ fix }) => fix).slice(0, 2)).toEqual(["change 'North' to 'north'", "change 'East' to 'east'"]);
  });

  it('does not blame the name of an item that goes into a count of its own', () => {
    const text = varied('bag = []', 'bag, ropes = [], 0', TAKE, `if noun == 'Rope': ropes += 1\n        else: ${TAKE}`);
    expect(draftOf(text)).toMatchObject({ faults: [], mapIsComplete: false });
  });

  it('gives the lines for a win in the names of the draft', () => {
    const text = GAME.replace(/ {8}if len.*?else:\n {4}/s, '');
    expect(only(text)).toMatchObject({
      code: 'no-win-condition',
      fix: expect.stringContaining("if room == 'Den' and len(bag) == 2:"),
    });
  });

  it('asks what a wrong command is answered with, and suggests lines for it', () => {
    const { faults, checklist } = draftOf(varied("    else:\n        print('No.')\n", ''));
    expect(faults.map(({ code }) => code)).toEqual(['no-invalid-direction-branch', 'no-invalid-item-branch']);
    expect(checklist.filter(({ add }) => add)).toHaveLength(2);
  });

  it.each([
    ['comparison-as-assignment:19', varied('room = rooms[room][noun]', 'room == rooms[room][noun]')],
    ['room-never-updated:19', varied('room = rooms[room][noun]', 'there = rooms[room][noun]')],
    ['input-outside-loop:17', varied('while True', 'if True', 'break', 'exit()')],
  ])('finds why the player cannot move: %s', (fault, text) => {
    expect(faultsOf(text)).toEqual([fault]);
  });
});

describe('wording a change to the map', () => {
  const add = { kind: 'add-exit', room: 'Attic', direction: 'east', to: 'Shed' };

  it('uses the name of the dict, its quotes and the style of its keys', () => {
    const { describeEdit } = draftOf(GAME);
    expect(describeEdit(add)).toBe("add 'East': 'Shed' to rooms['Attic']");
    expect(describeEdit({ ...add, room: 'Loft' })).toBe("add 'Loft': {'East': 'Shed'} to rooms");
    expect(describeEdit({ ...add, kind: 'redirect-exit', direction: 'south' })).toBe(
      "change 'Hall' to 'Shed' in rooms['Attic']",
    );
    expect(describeEdit({ kind: 'turn-exit', room: 'Attic', direction: 'south', newDirection: 'west' })).toBe(
      "change 'South' to 'West' in rooms['Attic']",
    );
    const other = 'm = {"Attic": {"to": {"go s": "Shed"}}, "Shed": {"to": {"go n": "Attic"}}}';
    expect(draftOf(other).describeEdit(add)).toBe('add "go e": "Shed" to m["Attic"]["to"]');
  });

  it('copies a statement, in a map of objects', () => {
    const text = `class Room:
    def __init__(self, name): self.name, self.doors = name, {}
attic = Room('Attic')
shed = Room('Shed')
attic.doors['south'] = shed
shed.doors['north'] = attic
here = attic
while True: here = here.doors.get(input(), here)
`;
    expect(draftOf(text).describeEdit(add)).toBe("after line 6 add: attic.doors['east'] = shed");
  });

  it('copies a branch, in a map of ifs', () => {
    const text = `room = 'Hall'
while True:
    move = input()
    if room == 'Hall' and move == 'Go North': room = 'Attic'
    elif room == 'Attic' and move == 'Go South': room = 'Hall'
`;
    expect(draftOf(text).describeEdit(add)).toBe(
      "beside the branch on line 5 add: elif room == 'Attic' and move == 'Go East': room = 'Shed'",
    );
  });
});
