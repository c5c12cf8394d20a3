import { describe, expect, it } from 'vitest';
import { draftOf, GAME, mapOf, rulesOf, varied } from '../../../../test/python-game.js';

const ENDING = GAME.slice(GAME.indexOf("    if room == 'Den'"), GAME.indexOf('    verb,'));
const withEnding = (code) => varied(ENDING, `${code.replace(/^/gm, '    ')}\n`);

describe('reading how a Python game ends', () => {
  it.each([
    ['len(bag) == 2', 2, true],
    ['len(bag) >= 2', 2, undefined],
    ['len(bag) > 7', 8, undefined],
    ['not len(bag) < 1', 1, undefined],
    ['len(bag) + 1 >= 6', 5, undefined],
    ['len(bag) == len(rooms) - 1', 3, true],
    ["sum(1 for r in rooms.values() if 'item' in r) == 1", 2, undefined],
  ])('takes "%s" to need %i', (test, count, exactly) => {
    const { needed, win } = draftOf(varied('len(bag) == 2', test));
    expect(needed).toMatchObject({ value: count, sure: true, at: { line: 12 } });
    expect(win?.value).toEqual({ kind: 'villain-room', exactly });
  });

  it('points at the number, and at the test of the room', () => {
    const { needed, villain, villainAsItem } = draftOf(GAME);
    expect(needed?.at).toEqual({ line: 12, column: 24, length: 1 });
    expect(villain?.at?.line).toBe(11);
    expect(villainAsItem?.name).toBe('Troll');
  });

  it.each([
    "'Rope' in bag and 'Old Lamp' in bag",
    "all(name in bag for name in ['Rope', 'Old Lamp'])",
    "{'Rope', 'Old Lamp'} <= set(bag)",
    "sorted(bag) == ['Old Lamp', 'Rope']",
  ])('finds the items that "%s" asks for by name', (test) => {
    expect(draftOf(varied('len(bag) == 2', test)).win?.value.items.toSorted()).toEqual(['Old Lamp', 'Rope']);
  });

  it('names an item that the win asks for and no room has', () => {
    const { win } = draftOf(varied('len(bag) == 2', "all(name in bag for name in ['Rope', 'Axe'])"));
    expect(win).toMatchObject({ value: { items: ['Rope', 'Axe'] }, sure: true });
  });

  it('names the one item whose pickup wins', () => {
    const text = withEnding("if 'Rope' in bag:\n    print('You win!')\n    break");
    expect(draftOf(text).win?.value).toEqual({ kind: 'last-pickup', items: ['Rope'] });
  });

  it('points at the test that wins, and at each row of a list that is built by appending', () => {
    const { rooms, win } = draftOf(`rooms = []
rooms.append(['Hall', 1, None])
rooms.append(['Stairs', 2, 0])
rooms.append(['Roof', None, 1])
room, done = 0, False
while not done:
    way = input(rooms[room][0])
    if way == 'north' and rooms[room][1] is not None:
        room = rooms[room][1]
    elif way == 'south' and rooms[room][2] is not None:
        room = rooms[room][2]
    if room == 2:
        print('You win!')
        done = True
`);
    expect(rooms.map(({ at }) => at.line)).toEqual([2, 3, 4]);
    expect(win?.at?.line).toBe(12);
  });

  it('tells the win from the loss when neither says which it is', () => {
    expect(rulesOf(varied('You win!', 'Dawn comes.', 'You lose.', 'Night falls.'))).toBe('Hall, Den, 2, villain-room');
  });

  it('is not misled by a loss that speaks of winning', () => {
    expect(rulesOf(varied('You lose.', 'You lack the things that help you win.'))).toBe('Hall, Den, 2, villain-room');
  });

  it('takes a flag for each item as the inventory', () => {
    const text = varied(
      'bag = []',
      'lamp = rope = False',
      ', bag)',
      ')',
      'len(bag) == 2',
      'lamp and rope',
      "bag.append(rooms[room].pop('item'))",
      "if room == 'Attic': lamp = True\n        else: rope = True",
    );
    expect(draftOf(text).win).toMatchObject({ value: { items: ['Old Lamp', 'Rope'] }, sure: true });
  });

  it('finds a villain who is known only as the item of the room', () => {
    expect(rulesOf(varied("room == 'Den'", "rooms[room].get('item') == 'Troll'"))).toBe('Hall, Den, 2, villain-room');
  });

  it('finds a win on the last pickup', () => {
    const text = withEnding("if room == 'Den': exit('You lose.')\nif len(bag) == 2: exit('You win!')");
    expect(rulesOf(text)).toBe('Hall, Den, 2, last-pickup');
  });

  it('finds a win in a room that is not the villain’s', () => {
    const text = withEnding(
      "if room == 'Den': exit('You lose.')\nif room == 'Hall' and len(bag) == 2: exit('You win!')",
    );
    expect(draftOf(text).win?.value).toMatchObject({ kind: 'room', room: 'Hall' });
  });

  it('finds a win that first asks whether to fight', () => {
    const text = withEnding(
      "while room == 'Den':\n    if input('Fight or flee? ') == 'fight':\n        exit('You win!' if len(bag) == 2 else 'You lose.')",
    );
    expect(rulesOf(text)).toBe('Hall, Den, 2, villain-room');
  });

  it('sees that losing sends the player back to the start', () => {
    const text = withEnding("if room == 'Den' and len(bag) == 2: exit('You win!')\nif room == 'Den': room = 'Hall'");
    expect(draftOf(text)).toMatchObject({ villain: { value: 'Den' }, losingResets: true });
  });

  it('makes the way into any other deadly room an ending', () => {
    const text = varied(
      "'East': 'Shed'}",
      "'East': 'Shed', 'West': 'Pit'}, 'Pit': {}",
      "    if room == 'Den'",
      "    if room == 'Pit': break\n    if room == 'Den'",
    );
    expect(mapOf(text)[0]).toBe('Hall: north Attic, east Shed, west (ends)');
    expect(rulesOf(text)).toBe('Hall, Den, 2, villain-room');
  });

  it('is sure that a game with no ending is never won', () => {
    expect(rulesOf(withEnding('pass'))).toBe('Hall, -, -, never');
    expect(rulesOf(withEnding("if room == 'Den': exit('You lose.')"))).toBe('Hall, Den, -, never');
  });

  it.each([
    ['dice', "if room == 'Den':\n    if random.random() < 0.5: print('You win!')\n    break"],
    ['a word typed in one room', "if room == 'Den' and input() == 'leave': exit('The road lies open.')"],
    ['a flag', "if room == 'Den' and rung: exit('The bell has saved us all.')"],
  ])('never says that a game cannot be won when the win hangs on %s', (_what, code) => {
    const text = withEnding(code)
      .replace('bag = []', 'bag, rung = [], False')
      .replace("else:\n        print('No.')", "elif verb == 'Ring': rung = True");
    expect(draftOf(text).win?.value.kind).not.toBe('never');
  });
});
