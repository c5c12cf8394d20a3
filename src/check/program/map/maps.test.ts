import { describe, expect, it } from 'vitest';
import { draftOf, GAME, MAP, mapOf, rulesOf, varied } from '../../../../test/python-game.js';
import { isPythonGame } from '../../../read/python/index.js';

const SOUND = 'Hall, Den, 2, villain-room';
const ENDING = `print('You win!' if len(bag) == 2 else 'You lose.')`;
const TABLE = GAME.slice(0, GAME.indexOf("room = 'Hall'"));

/** The same game, written in other ways. */
const SHAPES = {
  'a dict at the top of the file': GAME,
  'names that say nothing': varied('rooms', 'a', 'room', 'b', 'bag', 'c', "'item'", "'k'"),
  'a map that is assigned twice': `rooms = {'Yard': {'North': 'Barn'}, 'Barn': {'South': 'Yard'}}\n${GAME}`,
  'functions that are handed the state': `
def build():
${TABLE.replace('rooms =', 'return').replace(/^/gm, '    ')}
def step(world, here, way):
    return world[here].get(way, here)
def take(world, here, name, bag):
    if name == world[here].get('item') and name not in bag:
        bag += [name]
def main():
    world, here, bag = build(), 'Hall', []
    while here != 'Den':
        verb, *rest = input().title().split() or ['']
        if verb == 'Go': here = step(world, here, ' '.join(rest))
        if verb == 'Get': take(world, here, ' '.join(rest), bag)
    ${ENDING}
if __name__ == '__main__':
    while True:
        main()
        if input('Again? ') != 'y': break
`,
  'nested exits and a table of items': `
world = {'Hall': {'exits': {'n': 'Attic', 'e': 'Shed'}}, 'Attic': {'exits': {'s': 'Hall'}},
         'Shed': {'exits': {'w': 'Hall', 'e': 'Den'}}, 'Den': {'exits': {'w': 'Shed'}}}
loot = {'Attic': 'Old Lamp', 'Shed': 'Rope'}
player = {'at': 'Hall', 'bag': set()}
while player['at'] != 'Den':
    key = input().lower()
    try:
        if key == 'take': player['bag'].add(loot.pop(player['at']))
        else: player['at'] = world[player['at']]['exits'][key]
    except KeyError:
        print('No.')
print('You lose.' if loot else 'You win!')
`,
  'a list of records': `
places = [
    {'name': 'Hall', 'north': 1, 'east': 2},
    {'name': 'Attic', 'south': 0, 'loot': 'Old Lamp'},
    {'name': 'Shed', 'west': 0, 'east': 3, 'loot': 'Rope'},
    {'name': 'Den', 'west': 2},
]
at, bag = 0, []
while at != 3:
    word = input()
    if word in ('north', 'south', 'east', 'west'): at = places[at].get(word, at)
    elif word == 'get' and 'loot' in places[at]: bag.append(places[at].pop('loot'))
${ENDING}
`,
  'objects with an attribute for each direction': `
from dataclasses import dataclass
@dataclass
class Room:
    name: str
    item: str = None
    north: 'Room' = None
    south: 'Room' = None
    west: 'Room' = None
    east: 'Room' = None
hall, attic = Room('Hall'), Room('Attic', 'Old Lamp')
shed = Room('Shed', item='Rope')
den = Room('Den')
hall.north = attic; hall.east = shed; attic.south = hall
shed.west = hall; shed.east = den; den.west = shed
here, bag = hall, []
while here is not den:
    word = input().lower()
    if word in ['north', 'south', 'east', 'west'] and getattr(here, word):
        here = getattr(here, word)
    elif here.item and word == f'get {here.item.lower()}':
        bag.append(here.item)
        here.item = None
${ENDING}
`,
  'classes for the game, its rooms and its items': `
class Item:
    def __init__(self, name): self.name = name
class Room:
    def __init__(self, name, exits, item=None):
        self.name, self.exits = name, exits
        self.items = [Item(item)] if item else []
    def find(self, wanted):
        for item in self.items:
            if item.name.lower() == wanted: return item
class Game:
    def __init__(self):
        self.rooms = {}
        for room in [Room('Hall', {'north': 'Attic', 'east': 'Shed'}),
                     Room('Attic', {'south': 'Hall'}, 'Old Lamp'),
                     Room('Shed', {'west': 'Hall', 'east': 'Den'}, 'Rope'),
                     Room('Den', {'west': 'Shed'})]:
            self.rooms[room.name] = room
        self.room, self.bag, self.over = self.rooms['Hall'], [], False
    def go(self, way):
        if way in self.room.exits: self.room = self.rooms[self.room.exits[way]]
        if self.room.name == 'Den':
            print('You win!' if len(self.bag) >= 2 else 'You lose.')
            self.over = True
    def get(self, name):
        item = self.room.find(name)
        if item:
            self.room.items.remove(item)
            self.bag.append(item)
    def run(self):
        verbs = {'go': self.go, 'get': self.get}
        while not self.over:
            verb, _, noun = input().lower().partition(' ')
            if verb in verbs: verbs[verb](noun)
Game().run()
`,
  'a match statement and a function that calls itself': `${TABLE}
def turn(room, bag):
    if room == 'Den':
        ${ENDING}
        return
    match input().title().split():
        case ['Go', way] if way in rooms[room]:
            room = rooms[room][way]
        case ['Get', *words]:
            if ' '.join(words) == rooms[room].get('item'): bag.append(rooms[room].pop('item'))
        case _:
            print('No.')
    turn(room, bag)
turn('Hall', [])
`,
  'a question about each item': `${TABLE}
room, bag = 'Hall', []
while room != 'Den':
    item = rooms[room].get('item')
    if item and item not in bag and input('Take it? ') == 'y':
        bag.append(item)
    way = input('Which way? ')
    while way not in rooms[room]:
        way = input('Try another: ')
    room = rooms[room][way]
${ENDING}
`,
  'items that are collected on coming in': `${TABLE}
room, bag = 'Hall', []
while room != 'Den':
    if 'item' in rooms[room]: bag.append(rooms[room].pop('item'))
    room = rooms[room].get(input().capitalize(), room)
${ENDING}
`,
  'a count in place of a list': varied(
    'bag = []',
    'bag = 0',
    'len(bag)',
    'bag',
    "bag.append(rooms[room].pop('item'))",
    "bag += 1; del rooms[room]['item']",
  ),
  'a command that is read at the end of the loop': `${TABLE}
room, bag = 'Hall', []
command = input().title()
while command != 'Quit':
    if command[3:] in rooms[room]: room = rooms[room][command[3:]]
    elif command == 'Get ' + rooms[room].get('item', '?'): bag.append(rooms[room].pop('item'))
    if room == 'Den':
        ${ENDING}
        break
    command = input().title()
`,
};

describe('reading the map of a Python game', () => {
  it.each(Object.entries(SHAPES))('finds the same game in %s', (_shape, text) => {
    expect(mapOf(text)).toEqual(MAP);
    expect(rulesOf(text)).toBe(SOUND);
    expect(draftOf(text).faults.filter(({ severity }) => severity === 'error')).toEqual([]);
  });

  it('reads a chain of ifs, and believes it over a dict that is only shown', () => {
    const text = `
shown = {'Hall': {'North': 'Attic', 'West': 'Den'}, 'Attic': {'South': 'Hall'}, 'Den': {}}
room, bag = 'Hall', []
while room != 'Den':
    print(shown[room])
    move = input()
    if room == 'Hall':
        if move == 'go North': room = 'Attic'
        elif move == 'go East': room = 'Den'
    elif room == 'Attic':
        if move == 'go South': room = 'Hall'
        elif move == 'get lamp' and 'lamp' not in bag: bag.append('lamp')
print('You win!' if 'lamp' in bag else 'You lose.')
`;
    expect(mapOf(text)).toEqual(['Hall: north Attic, east Den', 'Attic: south Hall + lamp', 'Den:']);
    expect(draftOf(text).win?.value).toEqual({ kind: 'villain-room', items: ['lamp'] });
  });

  it('reads a function for each room', () => {
    const text = `
def hall(bag):
    while True:
        move = input()
        if move == 'north': return attic(bag)
        if move == 'east': return den(bag)
def attic(bag):
    move = input()
    if move == 'get lamp': bag.add('lamp')
    if move == 'south': hall(bag)
    else: attic(bag)
def den(bag):
    print('You win!' if bag else 'You lose.')
hall(set())
`;
    expect(mapOf(text)).toEqual(['hall: north attic, east den', 'attic: south hall + lamp', 'den:']);
    expect(rulesOf(text)).toBe('hall, den, 1, villain-room');
  });

  it('reads exits that are the names of rooms', () => {
    const text = `
doors = {'hall': ['attic', 'shed'], 'attic': ['hall'], 'shed': ['hall']}
room = 'hall'
while True:
    wanted = input('Where to? ')
    if wanted in doors[room]: room = wanted
`;
    expect(mapOf(text)).toEqual(['hall: attic attic, shed shed', 'attic: hall hall', 'shed: hall hall']);
  });

  it('leaves out exits that are None, placeholders, and a room that only marks quitting', () => {
    const text = varied(
      "'East': 'Shed'}",
      "'East': 'Shed', 'West': None, 'item': 'none'}",
      "'Troll'},",
      "'Troll'}, 'Exit': {},",
      'noun in rooms[room]:',
      'rooms[room].get(noun):',
    );
    expect(mapOf(text)).toEqual(MAP);
  });

  it('keeps an exit to a room that is not defined, and points at the name', () => {
    const { rooms } = draftOf(varied("'North': 'Attic'", "'North': 'Atic'"));
    expect(rooms.map(({ name }) => name)).toEqual(['Hall', 'Attic', 'Shed', 'Den']);
    expect(rooms[0]?.exits[0]).toMatchObject({ to: 'Atic', toAt: { line: 2, column: 23, length: 6 } });
  });

  it('accepts any capitals in a name when the code evens them out', () => {
    const text = varied("'North': 'Attic'", "'North': 'attic'", 'rooms[room]', 'rooms[room.title()]');
    expect(mapOf(text)).toEqual(MAP);
  });

  it.each([
    [
      'refuses the move',
      "if noun == 'North' and 'Rope' not in bag: print('Too high.')\n        else: room = rooms[room][noun]",
    ],
    [
      'puts the player back',
      "room = rooms[room][noun]\n        if room == 'Attic' and 'Rope' not in bag: room = 'Hall'",
    ],
    [
      'kills the player',
      "room = rooms[room][noun]\n        if room == 'Attic' and 'Rope' not in bag: exit('You fall.')",
    ],
  ])('finds a lock that %s', (_how, code) => {
    const text = varied('room = rooms[room][noun]', code);
    expect(mapOf(text)[0]).toBe('Hall: north Attic [Rope], east Shed');
    expect(rulesOf(text)).toBe(SOUND);
  });

  it.each([
    ['a lever', "elif verb == 'Pull':\n        rooms['Hall']['West'] = 'Den'", 18],
    ['a teleport', "elif verb == 'Jump':\n        room = 'Shed'", 23],
    ['code that cannot be run', "elif verb == 'Cast':\n        exec('rooms.clear()')", 23],
  ])('does not claim to know the whole map when there is %s', (_what, code, line) => {
    const draft = draftOf(varied("else:\n        print('No.')", code));
    expect(draft.mapIsComplete).toBe(false);
    expect(draft.linesNotUnderstood).toEqual([line]);
  });

  it('does not take a room that it cannot work out for a room with no exits', () => {
    const draft = draftOf(varied("{'South': 'Hall', 'item': 'Old Lamp'}", "eval('{}')"));
    expect(draft).toMatchObject({ mapIsComplete: false, linesNotUnderstood: [3] });
  });

  it('finds an item that needs another', () => {
    const text = varied("verb == 'Get'", "verb == 'Get' and (room != 'Attic' or 'Rope' in bag)");
    expect(draftOf(text).rooms[1].items).toMatchObject([{ name: 'Old Lamp', needs: ['Rope'] }]);
    expect(rulesOf(text)).toBe(SOUND);
  });

  it('keeps an exit open, and in doubt, when a flag guards it', () => {
    const text = varied(
      'bag = []',
      'bag, lit = [], False',
      "verb == 'Go' and",
      "verb == 'Light': lit = True\n    elif verb == 'Go' and (lit or noun != 'North') and",
    );
    expect(mapOf(text)).toEqual(MAP);
    expect(rulesOf(text)).toBe(`${SOUND}, map?`);
  });

  it('falls back on the written map, and guesses, when it cannot follow the moves', () => {
    const text = varied("input('> ').title().partition(' ')", "parser.parse(input('> '))");
    expect(mapOf(text)).toEqual(MAP);
    expect(rulesOf(text)).toBe('Hall?, Den?, 2?, villain-room?, map?');
    expect(draftOf(text).faults).toEqual([]);
  });

  it.each([
    ['an empty file', ''],
    ['a guessing game', "while int(input('Guess: ')) != 7:\n    print('No.')"],
    ['a dict of records', "staff = {'Ada': {'boss': 'Bo', 'age': 30}, 'Bo': {'age': 41}}\nprint(staff[input()])"],
    ['sales by region', "sales = {'May': {'North': 3, 'South': 4}, 'June': {'North': 5, 'South': 1}}"],
  ])('finds no game in %s', (_what, text) => {
    expect(isPythonGame(text)).toBe(false);
  });
});
