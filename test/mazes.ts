/** Mazes for tests: written inline, or drawn at random for properties. */
import fc from 'fast-check';
import { readMaze } from '../src/read/maze/index.js';

/** The maze whose file has these lines. */
export const maze = (...lines) => readMaze(lines.join('\n'));

/** Runs a generator to its end, and returns what it yielded and what it returned. */
export function drain(generator) {
  const values = [];
  for (let next = generator.next(); ; next = generator.next()) {
    if (next.done) return { values, outcome: next.value };
    values.push(next.value);
  }
}

const between = (min, max) => fc.integer({ min, max });

const room = fc.record({
  name: fc.constantFrom('Hall', 'Dark Room'),
  monster: fc.record({
    name: fc.constantFrom('Rat', 'Red Ooze'),
    health: between(1, 90),
    attack: between(0, 4),
    speed: between(0, 20),
    speedDamage: between(0, 3),
    clonable: fc.boolean(),
  }),
  item: fc.option(
    fc.record({
      name: fc.constantFrom('Ring', 'Old Sword'),
      health: between(-60, 40),
      attack: between(-4, 4),
      speed: between(-10, 30),
    }),
    { nil: undefined },
  ),
});

/** Small mazes that end in every way: won, lost to a monster or a curse, and stuck. */
export const smallMazes = fc.record({
  hero: fc.record({ name: fc.constant('Ada'), health: between(1, 200), attack: between(0, 9), speed: between(0, 40) }),
  rooms: fc.array(room, { minLength: 1, maxLength: 4 }),
});
