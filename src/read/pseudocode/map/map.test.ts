import { describe, expect, test } from 'vitest';
import { readPseudocode } from '../read.js';

const LOOP = `
WHILE playing
    INPUT direction
    IF direction is an exit of room
        SET room TO the room in that direction
    ELSE
        PRINT "No door."`;

const sketch = (text) =>
  readPseudocode(text).rooms.map(({ name, exits, items }) =>
    [
      name,
      ...exits.map(({ direction, to, needs }) => `${direction}>${to}${needs ? `!${needs}` : ''}`),
      ...items.map((it) => `+${it.name}`),
    ].join(' '),
  );
const addSouth = (text) =>
  readPseudocode(text).describeEdit({ kind: 'add-exit', room: 'Hall', direction: 'south', to: 'Yard' });

const FORMS = {
  'a dictionary': [
    'rooms = {\n "Hall": {"north": "Loft"},\n "Loft": {\n  "south": "Hall",\n  "item": "lamp"\n }\n}',
    'Add to Hall, on line 2: "south": "Yard"',
  ],
  'a dictionary with its marks missing': [
    "map = 'Hall': {'North': 'Loft'}\n'Loft' {'South': 'Hall', 'Item': 'lamp'}",
    "Add to Hall, on line 1: 'South': 'Yard'",
  ],
  'two dictionaries': [
    'm = {"Hall": {"n": "Loft"}, "Loft": {"s": "Hall"}}\nitems = {"Hall": None, "Loft": "lamp"}',
    'Add to Hall, on line 1: "s": "Yard"',
  ],
  'a table': [
    '| Room | North | South | Item |\n|---|---|---|---|\n| Hall | Loft | - | |\n| Loft | | Hall | lamp |',
    'On line 3, put Yard under South',
  ],
  'a table with a column of exits': [
    'Room  Exits        Item\nHall  north: Loft  none\nLoft  south: Hall  lamp',
    'Add to Hall, on line 2: south: Yard',
  ],
  'a list': ['Hall: north -> Loft\nLoft: south -> Hall, item: lamp', 'Add to Hall, on line 1: south -> Yard'],
  'an outline': [
    '- Hall\n  Connections: Loft (north)\n- Loft\n  Item: lamp\n  South leads to the Hall',
    'Add to Hall, on line 1: south: Yard',
  ],
};

describe.each(Object.entries(FORMS))('%s', (_, [map, fix]) => {
  test('is a complete map', () => {
    expect(sketch(map + LOOP)).toEqual(['Hall north>Loft', 'Loft south>Hall +lamp']);
    expect(readPseudocode(map + LOOP)).toMatchObject({ mapIsComplete: true, linesNotUnderstood: [] });
  });
  test('gets a new exit in its own form', () => expect(addSouth(map + LOOP)).toBe(fix));
});

const BLOCKS = {
  'a loop for each room': [
    'While PLACE = Hall\nIf NORTH set PLACE = Loft\nWhile PLACE = Loft\nAdd lamp to bag\nIf SOUTH set PLACE = Hall',
    'After line 2 add: If SOUTH set PLACE = Yard',
  ],
  'a branch for each room': [
    'IF room is "Hall"\n  IF way is "go north"\n    room = "Loft"\n  ELSE\n    PRINT "No"\nELIF room is "Loft"\n  ADD lamp TO bag\n  IF way is "go south"\n    room = "Hall"',
    'After line 3 add:\n    ELIF way is "go south"\n        room = "Yard"',
  ],
  'a branch for each exit': [
    'IF room = Hall AND way = N THEN go to Loft\nIF room = Loft AND way = S THEN go to Hall\nIF room = Loft THEN add lamp to bag',
    'After line 1 add: IF room = Hall AND way = S THEN go to Yard',
  ],
  'a function for each room': [
    'Function Hall\n  If north\n    Call Loft\nFunction Loft\n  Add lamp to bag\n  If south\n    Call Hall',
    'After line 3 add:\n    If south\n        Call Yard',
  ],
  sentences: [
    'If the player is in the Hall:\n  If they type north, move them to the Loft\nIf the player is in the Loft:\n  Add lamp to bag\n  If they type south, new location is Hall',
    'After line 2 add: If they type south, move them to the Yard',
  ],
};

describe.each(Object.entries(BLOCKS))('%s', (_, [text, fix]) => {
  test('is a map', () => expect(sketch(text)).toEqual(['Hall north>Loft', 'Loft south>Hall +lamp']));
  test('gets a new exit in its own form', () => expect(addSouth(text)).toBe(fix));
});

test('an exit is redirected or turned by changing its own line', () => {
  const { describeEdit } = readPseudocode(BLOCKS['a branch for each room'][0]);
  const exit = { room: 'Hall', direction: 'north' };
  expect(describeEdit({ ...exit, kind: 'redirect-exit', to: 'Yard' })).toBe('Change line 3 to: room = "Yard"');
  expect(describeEdit({ ...exit, kind: 'turn-exit', newDirection: 'east' })).toBe(
    'Change line 2 to: IF way is "go east"',
  );
});

test('a room with a direction in its name is not a direction', () => {
  const text =
    'IF room = "North Wing" AND way = "east" THEN room = "Hall"\nIF room = "Hall" AND way = "west" THEN room = "North Wing"';
  expect(sketch(text)).toEqual(['North Wing east>Hall', 'Hall west>North Wing']);
});

test('a room with a lock in its name is not locked, and an exit points at the name of its room', () => {
  const draft = readPseudocode(
    'IF room = Lock 77 AND way = east THEN room = Hall\nIF room = Hall AND way = west THEN room = Lock 77',
  );
  expect(draft.mapIsComplete).toBe(true);
  expect(draft.rooms[0].exits[0].toAt).toEqual({ line: 1, column: 46, length: 4 });
});

test('"Exit" is a way to stop the loop, not a room', () => {
  expect(sketch(`Hall: north -> Loft, south -> Exit\nLoft: south -> Hall${LOOP}`)).toEqual([
    'Hall north>Loft',
    'Loft south>Hall',
  ]);
});

test('a lock that names a known item is read', () => {
  const text =
    'IF room is Hall\n  ADD key TO bag\n  IF way is north AND key is in bag\n    room = Loft\nIF room is Loft\n  IF way is south\n    room = Hall';
  expect(sketch(text)[0]).toBe('Hall north>Loft!key +key');
  expect(sketch(`Hall: north -> Loft (needs key), item: key\nLoft: south -> Hall${LOOP}`)[0]).toBe(
    'Hall north>Loft!key +key',
  );
});

test('a lock may be written as a refusal', () => {
  const refusal =
    '\n    IF room is Hall AND direction is north AND lamp is not in inventory\n        PRINT "Too dark."';
  const text = FORMS['a list'][0] + LOOP + refusal;
  expect(sketch(text)[0]).toBe('Hall north>Loft!lamp');
  expect(readPseudocode(text).mapIsComplete).toBe(true);
});

test.each([
  ['a lock outside the table', '\n    IF the door is locked\n        PRINT "Locked."'],
  ['a teleport', '\n    IF command is "xyzzy"\n        SET room TO "Loft"'],
  ['a gift', '\n    IF command is "ask"\n        ADD "coin" TO inventory'],
  ['a step about a room that is not understood', '\n    Flood the Loft'],
])('%s makes the map incomplete, and its line is listed', (_, logic) => {
  const draft = readPseudocode(FORMS['a list'][0] + LOOP + logic);
  expect(draft.mapIsComplete).toBe(false);
  expect(draft.linesNotUnderstood).toHaveLength(1);
});

test('one room that is written out as an example is not a map', () => {
  const text =
    'INPUT way\nIF room is Hall\n  IF way is north\n    room = Loft\n  IF way is east\n    room = Yard\nRepeat for the other rooms';
  expect(sketch(text)).toEqual([]);
});

test("a table's item in the villain's room is the villain", () => {
  const ending = '\n    IF item is "Troll"\n        PRINT "You lose"';
  const draft = readPseudocode(`Hall: north -> Loft\nLoft: south -> Hall, item: Troll${LOOP}${ending}`);
  expect(draft).toMatchObject({ villain: { value: 'Loft', sure: true }, villainAsItem: { name: 'Troll' } });
  expect(draft.rooms[1].items).toEqual([]);
});
