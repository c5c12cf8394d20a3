import { describe, expect, it } from 'vitest';
import { draftOf, GAME, mapOf, rulesOf, varied } from '../../../../test/python-game.js';
import { flatFindings } from '../../../world/finding.js';
import { checkDraft } from '../../draft/index.js';

const ENDING = GAME.slice(GAME.indexOf("    if room == 'Den'"), GAME.indexOf('    verb,'));
const MOVE = ['room = rooms[room][noun]', "exec('room = rooms[room][noun]')"];

/** The game with a move that cannot be run, and another ending. */
const unfollowed = (ending, ...swaps) => varied(...MOVE, ENDING, `${ending.replace(/^/gm, '    ')}\n`, ...swaps);
const factsOf = (text) => rulesOf(text).split(', ').slice(0, 3).join(', ');

describe('guessing at a Python game whose moves cannot be run', () => {
  it('marks as a guess each fact that no play has shown', () => {
    expect(factsOf(varied(...MOVE))).toBe('Hall, Den?, 2?');
  });

  it.each([
    [
      'the room where the game is lost, not won',
      "if room == 'Attic': exit('You win!')\nif room == 'Den': exit('Game over')",
    ],
    ['the room of the item that is tested', "if rooms[room].get('item') == 'Troll': exit('You lose.')"],
    ['a room whose test prints a named message', "sad = 'You lose.'\nif room == 'Den': exit(sad)"],
    ['a room that is named as the last', "end_room = 'Den'"],
    ['a room that stops a loop', "while room != 'Den': break"],
  ])('takes for the villain’s %s', (_what, ending) => {
    expect(factsOf(unfollowed(ending))).toBe('Hall, Den?, -');
  });

  it('does not take the room of an item that the loser lacks for the villain’s', () => {
    expect(factsOf(unfollowed("if 'Rope' not in bag: exit('You lose.')"))).toBe('Hall?, -, -');
  });

  it('takes the room that is marked as the villain’s, and not the one that leads to it', () => {
    expect(factsOf(unfollowed('pass', 'Den', 'Boss Den'))).toBe('Hall, Boss Den?, -');
    expect(factsOf(unfollowed('pass', "'item': 'Troll'", "'villain': 'Troll'"))).toBe('Hall, Den?, -');
  });

  it('does not go by a mark that many rooms have', () => {
    const text = unfollowed("if room == 'Den': exit('You lose.')", "'item'", "'monster'");
    expect(factsOf(text)).toBe('Hall, Den?, -');
  });

  it.each([
    ['a test that is written backwards', "if 4 < len(bag): exit('You win!')"],
    ['the test beside the win', "if len(bag) >= 9: print('Too heavy.')\nif len(bag) == 5: exit('You win!')"],
    ['a list of what wins', "winning_set = ['a', 'b', 'c', 'd', 'e']"],
    [
      'a test that is no limit on carrying',
      "if len(bag) >= 9: pass\nif len(bag) < 5 and room == 'Loft': exit('You lose.')",
    ],
    ['the instructions', "print('Collect all 5 items.')"],
  ])('reads the count from %s', (_what, ending) => {
    expect(factsOf(unfollowed(ending))).toBe('Hall, -, 5?');
  });

  it('finds a start that is a key of the player’s record', () => {
    expect(factsOf(unfollowed('pass', "room = 'Hall'", "me = {'current': 'Shed'}"))).toBe('Shed?, -, -');
  });

  it('lets no verdict and no error rest on a guess', () => {
    const { winnable, findings, assumed } = checkDraft(draftOf(unfollowed("print('Collect 9 items.')\nboss = 'Shed'")));
    expect(assumed).toEqual({ start: 'Hall', villain: 'Shed', needed: 9 });
    expect(winnable).toBeNull();
    expect(flatFindings(findings).filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});

describe('the facts of a Python game that runs', () => {
  it('are not taken from instructions that the code ignores', () => {
    expect(rulesOf(varied(ENDING, "    print('Collect 2 items.')\n"))).toBe('Hall, -, -, never');
  });

  it('have no count when the win asks for one item by name', () => {
    expect(checkDraft(draftOf(varied('len(bag) == 2', "'Rope' in bag"))).assumed.needed).toBeNull();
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
