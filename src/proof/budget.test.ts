/** The clock in these tests is the model's own: it ticks whenever a search reads an origin's slot or a step does anything. */
import { describe, expect, test } from 'vitest';
import { searchEither } from './choose.js';
import { searchDiagrams } from './diagrams/search.js';
import { slotModel } from './model.js';
import { searchStates } from './states/search.js';

/**
 * A line of locations with a win at the end, and a pit beside each. There is a switch in every slot but the
 * first. `waits` are actions that do nothing, and each step makes `reads` idle reads and as many marks.
 */
function line({ length = 3, starts = 1, switches = 0, flips = switches, waits = 0, reads = 0 }) {
  const clock = { now: 0 };
  const origins = [];
  for (let start = 0; start < starts; start++) {
    const get = () => {
      clock.now += 1 + switches;
      return [start, ...Array(switches).fill(0)];
    };
    Object.defineProperty(origins, start, { get, enumerable: true });
  }
  const actions = ['on', 'fall', ...Array.from({ length: flips + waits }, (_, slot) => 1 + slot)];
  const model = slotModel({
    origins,
    slots: [{ min: 0, max: length }, ...Array(switches).fill({ min: 0, max: 1 })],
    locationSlot: 0,
    actionsAt: (location) => (location < length ? actions : []),
    step(store, action, note) {
      clock.now += 10 + 2 * reads;
      for (let read = 0; read < reads; read++) note?.(store.get(0));
      if (action === 'on' && store.get(0) === length - 1) return 'won';
      if (typeof action === 'string') store.set(0, action === 'on' ? store.get(0) + 1 : length);
      else if (store.get(0) === 0 && action <= flips) store.set(action, 1);
      return 'turn';
    },
  });
  return { model, clock };
}

const SEARCHES = { searchStates, searchDiagrams, searchEither };

describe.each(Object.entries(SEARCHES))('%s', (_, search) => {
  test.each([
    ['many origins, each with a long walkthrough', { length: 2000, starts: 2000 }],
    ['many origins, each with many slots', { length: 5000, starts: 5000, switches: 5000, flips: 0 }],
    ['many actions in one state', { length: 20, waits: 1_000_000 }],
    ['long steps', { length: 2000, reads: 20_000 }],
  ])('watches the clock, and stops soon after time is up, with %s', (_, shape) => {
    const { model, clock } = line(shape);
    let [asked, longestWait] = [0, 0];
    const shouldStop = () => {
      [asked, longestWait] = [clock.now, Math.max(longestWait, clock.now - asked)];
      return clock.now > 1_000_000;
    };
    expect(search(model, { shouldStop }).gaveUp).toBe('time');
    expect(longestWait).toBeLessThan(150_000);
    expect(clock.now).toBeLessThan(9_000_000);
  });

  test.each([
    ['walkthroughs', { length: 500, starts: 500 }, 3_000_000],
    ['slots', { switches: 20_000, flips: 0 }, 500_000],
    ['traps', { length: 5000 }, 2_000_000],
  ])('counts the memory of its %s', (_, shape, maxBytes) => {
    expect(search(line(shape).model, { shouldStop: () => false, maxBytes }).gaveUp).toBe('memory');
  });

  test('claims nothing false, wherever it is cut short', () => {
    const { model } = line({ length: 60, starts: 61, switches: 3, reads: 600 });
    const truth = search(model, { shouldStop: () => false });
    const limits = Array.from({ length: 24 }, (_, at) => Math.floor(1.4 ** at)).flatMap((size) => {
      let questions = size;
      return [{ shouldStop: () => --questions <= 0 }, { shouldStop: () => false, maxBytes: 300 * size }];
    });
    const places = ({ traps }) => traps.map(({ location, action }) => `${action} ${location}`);
    const known = limits.map((options) => {
      const found = search(model, options);
      for (const [origin, { winnable, walkthrough }] of found.origins.entries()) {
        expect(winnable).toBeOneOf([origin < 60, ...(found.gaveUp ? [null] : [])]);
        expect(walkthrough?.filter((action) => action === 'on').length).toBe(winnable ? 60 - origin : undefined);
      }
      expect(places(truth)).toEqual(found.gaveUp ? expect.arrayContaining(places(found)) : places(found));
      expect(found.canWinFrom([0, 0, 0, 0])).not.toBe(false);
      return found.origins.filter(({ winnable }) => winnable !== null).length;
    });
    expect([known.includes(0), known.some((count) => count > 1 && count < 61)]).toEqual([true, true]);
  });
});

test('with no time for the backward pass, the first win that was met is still given', () => {
  let questions = 0;
  const found = searchStates(line({ switches: 24 }).model, { shouldStop: () => ++questions > 4000 });
  expect(found).toMatchObject({ gaveUp: 'time', origins: [{ walkthrough: ['on', 'on', 'on'] }], traps: [] });
});

test.each([searchStates, searchDiagrams])(
  'once time is up, replays share a little overtime, and then stop',
  (search) => {
    let isUp = false;
    const { traps } = search(line({ length: 2000 }).model, { shouldStop: () => isUp });
    isUp = true;
    const traced = traps.map(({ replay }) => replay() !== undefined);
    expect([traced[0], traced.at(-1)]).toEqual([true, false]);
  },
);
