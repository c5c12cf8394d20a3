import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { opposite } from '../../world/directions.js';
import { EMPTY_WORLD } from '../../world/world.js';
import { seenPlan } from '../seen-map.js';
import { measurePlan } from './geometry.js';
import { compassStep } from './plan.js';
import { SVG_METRICS } from './svg.js';
import { worldPlan } from './world-plan.js';

/** A world from joins such as ['a', 'east', 'b']. Each has a way back unless it ends in '>'. */
function worldOf(joins) {
  const exits = new Map(joins.flatMap(([from, , to]) => [from, to]).map((id) => [id, new Map()]));
  for (const [from, direction, to, isOneWay] of joins) {
    exits.get(from).set(direction, to);
    if (!isOneWay) exits.get(to).set(opposite(direction) ?? direction, from);
  }
  const rooms = [...exits].map(([id, ways]) => {
    return { id, name: id, description: [], enter: [], exits: [...ways].map(([direction, to]) => ({ direction, to })) };
  });
  return { ...EMPTY_WORLD, starts: [rooms[0].id], rooms };
}

/** The cells as rows of one-letter ids. */
function picture(notation) {
  const { cells } = worldPlan(worldOf(notation.split(', ').map((join) => join.split(' '))));
  const [xs, ys] = [0, 1].map((axis) => [...new Set([...cells.values()].map((at) => at[axis]))].sort((a, b) => a - b));
  const idAt = (x, y) => [...cells].find(([, at]) => at[0] === x && at[1] === y)?.[0] ?? '.';
  return ys.map((y) => xs.map((x) => idAt(x, y)).join(''));
}

describe('placing rooms', () => {
  it('follows the compass, with north up', () => {
    expect(picture('a north b, a east c, a southwest d')).toEqual(['.b.', '.ac', 'd..']);
  });

  it('stretches a loop whose sides are unequal', () => {
    expect(picture('a east b, a south c, c east d, d east e, b south e')).toEqual(['a.b', 'cde']);
  });

  it('parts two rooms that the compass puts in one cell, without crossing their links', () => {
    expect(picture('a north b, b east c, a east d, d north e')).toEqual(['bc', '.e', 'ad']);
  });

  it('puts an upper floor above and a cellar below', () => {
    expect(picture('a east b, a up c, c east d, b down e')).toEqual(['cd', 'ab', '.e']);
  });

  it('puts a whole floor above its stairs, even if a chute also leads down from it', () => {
    expect(picture('a north b, c chute a >, b up c, c south d')).toEqual(['c', 'd', 'b', 'a']);
  });
});

const DIRECTIONS = ['north', 'east', 'south', 'west', 'northeast', 'southeast', 'up', 'down', 'in', 'ladder'];
const room = fc.nat(11).map((number) => `r${number}`);
const anyJoins = fc.array(fc.tuple(room, fc.constantFrom(...DIRECTIONS), room, fc.boolean()), {
  minLength: 1,
  maxLength: 24,
  size: 'max',
});
const RUNS = { seed: 6, numRuns: 120 };

function* segments(points) {
  for (let index = 1; index < points.length; index++) yield [points[index - 1], points[index]];
}
const bounds = ([a, b]) => ({
  topLeft: [Math.min(a[0], b[0]), Math.min(a[1], b[1])],
  bottomRight: [Math.max(a[0], b[0]), Math.max(a[1], b[1])],
});
const overlap = (a, b) => [0, 1].every((at) => a.topLeft[at] < b.bottomRight[at] && b.topLeft[at] < a.bottomRight[at]);

describe('any map', () => {
  it('has no room on another room or on a link, and draws or lists every link', () => {
    const property = fc.property(anyJoins, (joins) => {
      const plan = worldPlan(worldOf(joins));
      const { frames, wires } = measurePlan(plan, SVG_METRICS);
      const lines = wires.flatMap(({ points }) => [...segments(points)].map(bounds));
      const clashes = frames.filter((a) => [...frames, ...lines].some((b) => a !== b && overlap(a, b)));
      expect(clashes).toEqual([]);
      for (const { from } of plan.links.filter((link) => !wires.some((wire) => wire.link === link))) {
        const { lines: words } = frames.find(({ box }) => box.id === from.room);
        expect(words.map(({ text }) => text).join(' ')).toContain(`${from.direction} →`);
      }
    });
    fc.assert(property, RUNS);
  });

  it('never runs two links along the same line', () => {
    const property = fc.property(anyJoins, (joins) => {
      const { wires } = measurePlan(worldPlan(worldOf(joins)), SVG_METRICS);
      const lines = wires.flatMap(({ points }) => [...segments(points)].map(bounds));
      const shares = (a, b, axis) =>
        new Set([a.topLeft, a.bottomRight, b.topLeft, b.bottomRight].map((point) => point[axis])).size === 1 &&
        a.topLeft[1 - axis] < b.bottomRight[1 - axis] &&
        b.topLeft[1 - axis] < a.bottomRight[1 - axis];
      expect(lines.filter((a) => lines.some((b) => a !== b && (shares(a, b, 0) || shares(a, b, 1))))).toEqual([]);
    });
    fc.assert(property, RUNS);
  });

  it('honours every compass exit when the rooms were cut from a real grid', () => {
    const walls = fc.array(fc.boolean(), { minLength: 50, maxLength: 50 });
    const property = fc.property(walls, (isOpen) => {
      const joins = isOpen.flatMap((open, index) => {
        const [x, y, isEast] = [index % 5, Math.floor(index / 5) % 5, index < 25];
        return open ? [[`${x},${y}`, isEast ? 'east' : 'south', isEast ? `${x + 1},${y}` : `${x},${y + 1}`]] : [];
      });
      fc.pre(joins.length > 0);
      const { cells } = worldPlan(worldOf(joins));
      for (const [from, direction, to] of joins) {
        expect([0, 1].map((axis) => cells.get(to)[axis] - cells.get(from)[axis])).toEqual(compassStep(direction));
      }
    });
    fc.assert(property, RUNS);
  });

  it('keeps rooms in the same order, across and down, as more are seen', () => {
    const property = fc.property(anyJoins, (joins) => {
      const world = worldOf(joins);
      const ids = world.rooms.map(({ id }) => id);
      const orderAfter = (count) => {
        const { frames } = measurePlan(seenPlan(world, { here: ids[0], seen: ids.slice(0, count) }), SVG_METRICS);
        const first = frames.slice(0, 3);
        return first.map((a) => first.map((b) => [0, 1].map((axis) => Math.sign(a.topLeft[axis] - b.topLeft[axis]))));
      };
      expect(orderAfter(ids.length)).toEqual(orderAfter(3));
    });
    fc.assert(property, { ...RUNS, numRuns: 40 });
  });
});
