import { describe, expect, it } from 'vitest';
import { GAME, mapOf, rulesOf, varied } from '../../../test/python-game.js';
import { checkDraft } from '../../check/draft/index.js';
import { flatFindings } from '../../world/finding.js';
import { readPython } from './index.js';

const ENDING = GAME.slice(GAME.indexOf("    if room == 'Den'"), GAME.indexOf('    verb,'));
const MOVE = ['room = rooms[room][noun]', "exec('room = rooms[room][noun]')"];

/** The game with a move that cannot be followed, and another ending. */
const unfollowed = (ending, ...swaps) => varied(...MOVE, ENDING, `${ending.replace(/^/gm, '    ')}\n`, ...swaps);
const factsOf = (text) => rulesOf(text).split(', ').slice(0, 3).join(', ');

describe('guessing at a Python game whose logic was not followed', () => {
  it('marks every fact as a guess', () => {
    expect(factsOf(varied(...MOVE))).toBe('Hall?, Den?, 2?');
  });

  it.each([
    [
      'the room where the game is lost, not won',
      "if room == 'Attic': exit('You win!')\nif room == 'Den': exit('Game over')",
    ],
    ['the room of the item that is tested', "if rooms[room].get('item') == 'Troll': exit('You lose.')"],
    ['a room whose test calls the losing message', "def doom(): exit('You lose.')\nif room == 'Den': doom()"],
    ['a room whose test prints a named message', "sad = 'You lose.'\nif room == 'Den': exit(sad)"],
    ['a room that is named as the last', "end_room = 'Den'"],
    ['a room that stops a loop', "while room != 'Den': break"],
  ])('takes for the villain’s %s', (_what, ending) => {
    expect(factsOf(unfollowed(ending))).toBe('Hall?, Den?, -');
  });

  it('does not take the room of an item that the loser lacks for the villain’s', () => {
    expect(factsOf(unfollowed("if 'Rope' not in bag: exit('You lose.')"))).toBe('Hall?, -, -');
  });

  it('takes the room that is marked as the villain’s, and not the one that leads to it', () => {
    expect(factsOf(unfollowed('pass', 'Den', 'Boss Den'))).toBe('Hall?, Boss Den?, -');
    expect(factsOf(unfollowed('pass', "'item': 'Troll'", "'villain': 'Troll'"))).toBe('Hall?, Den?, -');
  });

  it('does not go by a mark that many rooms have', () => {
    const text = unfollowed("if room == 'Den': exit('You lose.')", "'item'", "'monster'");
    expect(factsOf(text)).toBe('Hall?, Den?, -');
  });

  it.each([
    ['a test that is written backwards', "if 4 < len(bag): exit('You win!')"],
    ['a sum', "if len(bag) == 7 - 2: exit('You win!')"],
    ['the test beside the win', "if len(bag) >= 9: print('Too heavy.')\nif len(bag) == 5: exit('You win!')"],
    ['a count of anything, beside the win', "if len(gems) == 5: exit('You win!')"],
    ['a list of what wins', "winning_set = ['a', 'b', 'c', 'd', 'e']\nif len(bag) >= 9: print('Too heavy.')"],
    [
      'a test that is no limit on carrying',
      "if len(bag) >= 9: pass\nelse: print('Success!')\nif len(bag) < 5: exit('You lose.')",
    ],
    [
      'the items that one test names',
      "if 'a' in bag and 'b' in bag and 'c' in bag and 'd' in bag and 'e' in bag: pass",
    ],
    ['a set that must be held', "charms = ['a', 'b', 'c', 'd', 'e']\nif set(charms).issubset(set(bag)): pass"],
    ['the instructions', "print('Collect all five charms.')"],
  ])('reads the count from %s', (_what, ending) => {
    expect(factsOf(unfollowed(ending))).toBe('Hall?, -, 5?');
  });

  it('finds the rooms that are named in the code when the map is in another file', () => {
    const text = varied(GAME.slice(0, GAME.indexOf("room = 'Hall'")), 'from world import rooms\n');
    expect(factsOf(text)).toBe('Hall?, Den?, 2?');
  });

  it('finds a start that is a key of the player’s record', () => {
    expect(factsOf(unfollowed('pass', "room = 'Hall'", "me = {'current': 'Shed'}"))).toBe('Shed?, -, -');
  });

  it('finds a start that is looked up by name in a map that it cannot see', () => {
    const text = varied(GAME.slice(0, GAME.indexOf('bag = []')), "import world\nroom = world.find_room('Hall')\n");
    expect(factsOf(text)).toBe('Hall?, Den?, 2?');
  });

  it('gives the villain’s room the name of its function, and not that of a map that is only for show', () => {
    const text = `rooms = {'Great Hall': {'East': 'Troll Den'}, 'Troll Den': {'West': 'Great Hall'}}
villain_room = 'Troll Den'
def great_hall():
    if input() == 'east': troll_den()
def troll_den():
    if input() == 'west': great_hall()
    elif roll() > 3: print('You win!')
great_hall()
`;
    expect(factsOf(text)).toBe('great_hall, troll_den?, -');
  });

  it('lets no verdict and no error rest on a guess', () => {
    const { winnable, findings, assumed } = checkDraft(
      readPython(unfollowed("print('Collect 9 items.')\nboss = 'Shed'")),
    );
    expect(assumed).toEqual({ start: 'Hall', villain: 'Shed', needed: 9 });
    expect(winnable).toBeNull();
    expect(flatFindings(findings).filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});

describe('the facts of a Python game whose logic was followed', () => {
  it('are not taken from instructions that the code ignores', () => {
    expect(rulesOf(varied(ENDING, "    print('Collect 2 items.')\n"))).toBe('Hall, -, -, never');
  });

  it('have no count when the win asks for one item by name', () => {
    expect(checkDraft(readPython(varied('len(bag) == 2', "'Rope' in bag"))).assumed.needed).toBeNull();
  });

  it.each([
    ['single', GAME.replace(/'([^']*)'/g, '‘$1’')],
    ['double', GAME.replace(/'([^']*)'/g, '“$1”')],
    ['closing only', GAME.replaceAll("'", '’')],
    ['half straight', varied("'North'", "'North’", "'You win!'", "'You win!’")],
    ['half straight double', varied("'Rope'", '"Rope”', "room = 'Hall'", 'room = "Hall”')],
  ])('are the same with curly quotes: %s', (_kind, text) => {
    expect(rulesOf(text)).toBe(rulesOf(GAME));
    expect(mapOf(text)).toEqual(mapOf(GAME));
  });
});
