import { expect, it } from 'vitest';
import { readGame } from '../read/yaml/read-game.js';
import { seenMapText } from './seen-map.js';

const world = readGame(`
format: 1
start: hall
rooms:
  hall: { exits: { east: yard, north: { to: vault, if: has key } } }
  yard: { exits: { west: hall, down: pit } }
  pit: { exits: { up: yard, east: vault } }
  vault: { enter: [{ do: [{ win: Rich! }] }] }
items:
  key: { in: pit }
  rake: { in: yard }
`);

it('shows the rooms seen, where the player is, and a stub for each unexplored exit', () => {
  expect(seenMapText(world, { here: 'yard', seen: ['hall', 'yard'] })).toMatchInlineSnapshot(`
    "     ?
    ┌────┴────┐   ┏━━━━━━━━━━━━━━┓
    │ hall    ├───┫ yard         ┣─down ?
    │         │   ┃ you are here ┃
    └─────────┘   ┗━━━━━━━━━━━━━━┛
    "
  `);
});

it('gives away no unseen room, item, lock or ending', () => {
  expect(seenMapText(world, { here: 'yard', seen: ['hall', 'yard'] })).not.toMatch(/vault|\bpit|\bkey|rake|★/);
});

it('lists the things that it is told of', () => {
  const things = new Map([['hall', world.things.filter(({ id }) => id === 'rake')]]);
  expect(seenMapText(world, { here: 'hall', seen: ['hall'], things })).toContain('• rake');
});

it('keeps back the name and the exits of a room that has only been dark', () => {
  const text = seenMapText(world, { here: 'pit', seen: ['hall', 'yard'] });
  expect(text).toContain('Darkness');
  expect(text).not.toMatch(/pit|up/);
});
