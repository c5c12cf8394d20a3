import { expect, it } from 'vitest';
import { Dice } from '../../../bench/dice.js';
import { randomWorld } from '../../../test/properties/random-world.js';
import { pageMap } from '../../draw/page-map.js';
import { seenPlan } from '../../draw/seen-map.js';
import { readGame } from '../../read/yaml/read-game.js';
import { uncoveredMap } from './map.js';

const world = readGame(`
format: 1
start: hall
rooms:
  hall: { exits: { east: yard, north: vault, hatch: { to: yard, if: has key, hidden: true } } }
  yard: { name: '<b>yard', exits: { west: hall, down: pit } }
  pit: { exits: { up: yard, east: vault } }
  vault: {}
items:
  key: { in: pit }
`);
const drawn = (explored, own = world) => uncoveredMap(own, JSON.parse(JSON.stringify(pageMap(own))), explored);

it('gives away no unseen room and no hidden exit, and a name stays text', () => {
  const explored = { here: 'yard', seen: ['hall', 'yard'] };
  expect(drawn({ ...explored, isHidden: (_, exit) => exit.hidden })).not.toMatch(/vault|\bpit|hatch|<b>/);
  expect(drawn(explored)).toMatch(/marker-end.*>hatch<.*>down \?<|marker-end.*>down \?<.*>hatch</);
});

it('keeps back the name and the exits of a room that has only been dark', () => {
  const svg = drawn({ here: 'pit', seen: ['hall', 'yard'] });
  expect(svg).toContain('down → Darkness');
  expect(svg).not.toMatch(/>pit<|up →|east → \?/);
});

it('closes up the space of the rooms that lie unseen between two', () => {
  const row = readGame('format: 1\nstart: 0\ngrid: { width: 9, height: 1 }');
  const widthOf = (...seen) => Number(/width="([\d.]+)"/.exec(drawn({ here: '0', seen }, row))[1]);
  expect(widthOf('0', '8')).toBeLessThan(3 * widthOf('0'));
});

it('shows the rooms and the exits that the terminal’s map does', () => {
  let exits = 0;
  for (let seed = 0; seed < 100; seed++) {
    const [own, dice] = [randomWorld(seed), new Dice(seed)];
    const ids = own.rooms.map(({ id }) => id);
    if (own.rooms.some((room) => room.exits.some(({ to }) => !ids.includes(to)))) continue;
    const explored = {
      here: dice.pick(ids),
      seen: ids.filter(() => dice.pick([true, false])),
      isHidden: (_, exit) => exit.hidden,
    };
    const [svg, { boxes, links }] = [drawn(explored, own), seenPlan(own, explored)];
    const ends = links.flatMap(({ from, to }) => [from, to]).filter((end) => end?.direction !== undefined);
    expect(svg.match(/(?<=data-room=")\w+/g)).toEqual(boxes.map(({ id }) => id));
    expect(svg.match(/ → /g) ?? [], `game ${seed}`).toHaveLength(ends.length);
    expect(svg).not.toMatch(/NaN|undefined/);
    exits += ends.length;
  }
  expect(exits).toBeGreaterThan(200);
});
