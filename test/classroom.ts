/** Small submissions for the tests of a class. */
import { strToU8, zipSync } from 'fflate';

/** A zip of texts and bytes, by path. */
export function zipOf(files, options = {}) {
  const bytesOf = (content) => (typeof content === 'string' ? strToU8(content) : content);
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, bytesOf(content)])), options);
}

export const PNG = Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1');

export const JAVA = 'public class Game {\n  public static void main(String[] args) {}\n}\n';

/** Four rooms and two items, with nothing wrong. */
export const GAME = `rooms = {
    'Porch': {'north': 'Hall'},
    'Hall': {'south': 'Porch', 'east': 'Study', 'west': 'Crypt'},
    'Study': {'west': 'Hall'},
    'Crypt': {'east': 'Hall'},
}
items = {'Hall': 'lamp', 'Study': 'book'}
room = 'Porch'
bag = []
while True:
    print('You are in the', room)
    if room == 'Crypt':
        if len(bag) == 2:
            print('The ghost fades. You win!')
        else:
            print('The ghost gets you. You lose.')
        break
    if room in items:
        print('You see a', items[room])
    words = input('> ').lower().split()
    if len(words) != 2:
        print('Type two words.')
    elif words[0] == 'go':
        if words[1] in rooms[room]:
            room = rooms[room][words[1]]
        else:
            print('There is no way there.')
    elif words[0] == 'get' and items.get(room) == words[1]:
        bag.append(items.pop(room))
        print('Taken.')
    else:
        print('That does not work.')
`;

/** The same, with one slip. */
export function gameWith(before, after) {
  if (!GAME.includes(before)) throw new Error(`the game has no ${before}`);
  return GAME.replace(before, after);
}

export const STUCK = gameWith("'Study': {'west': 'Hall'}", "'Study': {}");
export const CRASHING = gameWith('if len(words) != 2:', 'if len(words) > 2:');

/** Three rooms to walk between, with nothing to win. */
export const EXERCISE = `rooms = {
    'Yard': {'north': 'Barn'},
    'Barn': {'south': 'Yard', 'east': 'Loft'},
    'Loft': {'west': 'Barn'},
}
room = 'Yard'
while True:
    print('You are in the', room)
    way = input('Which way? ').lower()
    if way == 'exit':
        print('Thanks for playing.')
        break
    elif way in rooms[room]:
        room = rooms[room][way]
    else:
        print('There is no way there.')
`;

/** What `GAME` meets. */
export const SMALL_ASSIGNMENT = `title: Small game
require:
  rooms: { min: 4 }
  items: { min: 2 }
  startRoomEmpty: true
  villainRoomEmpty: true
  canWin: true
  canLose: true
  noSoftLock: true
  noCrash: true
  answersBadInput: true
points: { canWin: 10, noCrash: 5, noSoftLock: 2.5 }
`;
