import { describe, expect, it } from 'vitest';
import { CAVE } from '../../../../test/programs.js';
import { runForMap } from './run.js';

const mapsOf = (text) => runForMap({ file: 'game.py', text });
const rows = ({ rooms }) =>
  rooms.map(({ name, exits }) =>
    `${name}: ${exits.map(({ direction, to }) => `${direction} ${to}`).join(', ')}`.trim(),
  );

describe('a game that has no map is only sketched', () => {
  it('by its prompts and endings, if it is a tree of choices', () => {
    const { draft, sketch } = mapsOf(`if input('Cave or hill? ') == 'cave':
    if input('Light a match? ') == 'yes':
        print('Gold glitters. You win!')
    else:
        print('A pit. You lose.')
`);
    expect(draft.rooms).toEqual([]);
    expect(rows(sketch)).toEqual([
      'Cave or hill? (1): cave Light a match? (2)',
      'Light a match? (2): anything else A pit. You lose. (5), yes Gold glitters. You win! (3)',
      'Gold glitters. You win! (3):',
      'A pit. You lose. (5):',
    ]);
  });

  it('by the variable that its commands change, and not by the name that was typed', () => {
    expect(rows(mapsOf(CAVE).sketch)).toEqual(['mouth: left pool', 'pool: back mouth']);
  });

  it('by its coordinates', () => {
    const { sketch } = mapsOf(`x = y = 0
while (x, y) != (1, 1):
    way = input()
    if way == 'east' and x == 0: x += 1
    if way == 'west' and x == 1: x -= 1
    if way == 'north' and x == 1: y += 1
print('You win!')
`);
    expect(rows(sketch).sort()).toEqual(['(0, 0): east (1, 0)', '(1, 0): west (0, 0), north (1, 1)', '(1, 1):']);
  });
});
