import { describe, expect, test } from 'vitest';
import { searchEither } from './choose.js';
import { searchDiagrams } from './diagrams/search.js';
import { slotModel } from './model.js';
import { searchStates } from './states/search.js';

const FOREVER = { shouldStop: () => false };

/** A model whose slots go from 0 to `maxima`, with the location last. An action that returns no outcome is a turn. */
function system(maxima, actions, origins = [maxima.map(() => 0)]) {
  return slotModel({
    origins,
    slots: maxima.map((max) => ({ min: 0, max })),
    locationSlot: maxima.length - 1,
    actionsAt: () => Object.keys(actions),
    step: (store, action, note) => actions[action](store, (mark) => void note?.(mark)) ?? 'turn',
  });
}

/** Two jugs, to be filled, emptied and poured into each other until the second holds `wanted`. */
function jugs(sizes, wanted, origins) {
  const actions = { drink: (store) => (store.get(1) === wanted ? 'won' : 'free') };
  for (const jug of [0, 1]) {
    actions[`fill ${jug}`] = (store) => store.set(jug, sizes[jug]);
    actions[`empty ${jug}`] = (store) => store.set(jug, 0);
    actions[`pour ${jug}`] = (store, note) => {
      const amount = Math.min(store.get(jug), sizes[1 - jug] - store.get(1 - jug));
      store.set(jug, store.get(jug) - amount);
      store.set(1 - jug, store.get(1 - jug) + amount);
      note(amount);
    };
  }
  return system([...sizes, 0], actions, origins);
}

/** Switches that only turn on, and a one-way move to location 1, which wins if all are on. */
function switches(count) {
  const all = [...Array(count).keys()];
  const turnOn = (slot) => (store) => (store.get(count) ? 'free' : store.set(slot, 1));
  const leave = (store) => (all.every((slot) => store.get(slot)) ? 'won' : store.set(count, 1));
  return system(Array(count + 1).fill(1), { ...all.map(turnOn), leave });
}

const counter = (max) =>
  system([max, 0], {
    up: (store) => store.set(0, Math.min(max, store.get(0) + 1)),
    stop: (store) => (store.get(0) === 3 ? 'won' : 'free'),
  });

function play(model, origin, actions) {
  return actions.reduce(({ state }, action) => model.next(state, action), { state: model.origins[origin] });
}

const SEARCHES = {
  'state by state, packed': searchStates,
  'state by state, with no slots': ({ origins, actions, next, key }, ...rest) =>
    searchStates({ origins, actions, next, key }, ...rest),
  'by diagrams': searchDiagrams,
};

describe.each(Object.entries(SEARCHES))('%s', (_, search) => {
  test('jugs of 3 and 5 have 16 states, and can measure 4', () => {
    const model = jugs([3, 5], 4);
    const { states, origins, traps, marks } = search(model, FOREVER);
    expect([states, traps, marks]).toEqual([16n, [], new Set([0, 1, 2, 3])]);
    expect(play(model, 0, origins[0].walkthrough).outcome).toBe('won');
  });

  test('jugs of 2 and 6 can measure 3 only while an odd amount is left', () => {
    const model = jugs(
      [2, 6],
      3,
      [0, 1].map((amount) => [amount, 0, 0]),
    );
    const { states, origins, traps, canWinFrom } = search(model, FOREVER);
    expect([states, ...origins.map(({ winnable }) => winnable)]).toEqual([16n, false, true]);
    expect(traps.map(({ action }) => action).sort()).toEqual(['empty 0', 'empty 1', 'fill 0', 'fill 1']);
    for (const { origin, actions } of traps.map(({ replay }) => replay())) {
      const ends = [actions.slice(0, -1), actions].map((taken) => canWinFrom(play(model, origin, taken).state));
      expect(ends).toEqual([true, false]);
    }
    expect(canWinFrom([1, 1, 0])).toBeNull();
  });

  test('it counts every state but the endings, and keeps wide ones apart', () => {
    expect(search(switches(3), FOREVER).states).toBe(8n + 7n);
    expect(search(jugs([300_000, 500_000], 1), FOREVER).states).toBe(16n);
  });

  test('out of time, it gives up without guessing', () => {
    const found = search(switches(20), { shouldStop: () => true });
    expect(found).toMatchObject({ gaveUp: 'time', origins: [{ winnable: null }], traps: [] });
  });
});

test('the searches agree on every pair of small jugs', () => {
  for (let pair = 0; pair < 81; pair++) {
    const [first, ...others] = Object.values(SEARCHES).map((search) => {
      const { states, marks, origins } = search(jugs([1 + (pair % 9), 1 + Math.floor(pair / 9)], 2), FOREVER);
      return [states, marks, origins[0].winnable];
    });
    expect(others).toEqual([first, first]);
  }
});

test('state by state, traces are the shortest', () => {
  expect(searchStates(jugs([3, 5], 4), FOREVER).origins[0].walkthrough).toHaveLength(7);
  expect(searchStates(switches(2), FOREVER).traps.map(({ replay }) => replay().actions)).toEqual([['leave']]);
});

test.each([{ maxStates: 500 }, { maxBytes: 20_000 }])('past %o, visiting gives up without guessing', (limits) => {
  const found = searchStates(switches(20), { ...FOREVER, ...limits });
  expect(found).toMatchObject({ gaveUp: 'memory', origins: [{ winnable: null }] });
});

test.each([
  ['a small model', switches(5), 'states', 63n],
  ['one that only turns out to be small', jugs([1000, 1001], 1), 'states', 4002n],
  ['one with many independent slots', switches(40), 'diagrams', 2n ** 41n - 1n],
  ['one long chain', counter(100_000), 'states', 100_001n],
])('%s gets the search that suits it', (_, model, method, states) => {
  const origins = [{ winnable: true, shortest: method === 'states' }];
  expect(searchEither(model, FOREVER)).toMatchObject({ method, states, origins });
});

test('out of time, the choice of searches keeps the win that its first glance found', () => {
  let questions = 0;
  const found = searchEither(counter(1_000_000), { shouldStop: () => questions++ > 20 });
  expect(found).toMatchObject({ gaveUp: 'time', origins: [{ winnable: true }] });
});
