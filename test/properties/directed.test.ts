/** What is said of a game that is too large to explore must be true. Here it is said of small ones, whose truth is known. */
import { describe, expect, test } from 'vitest';
import { Dice } from '../../bench/dice.js';
import { classic } from '../../bench/proof/classic.js';
import { design } from '../../bench/proof/families.js';
import { gates } from '../../bench/proof/gates.js';
import { toYaml } from '../../bench/proof/to-yaml.js';
import { modelOf } from '../../src/check/search.js';
import { compileGame } from '../../src/engine/game.js';
import { searchDiagrams } from '../../src/proof/diagrams/search.js';
import { admits, learnOperators } from '../../src/proof/directed/operators.js';
import { pairsFor } from '../../src/proof/directed/pairs.js';
import { relax } from '../../src/proof/directed/relaxation.js';
import { advance, Scout } from '../../src/proof/directed/scout.js';
import { reduce } from '../../src/proof/reduce.js';
import { readGame } from '../../src/read/yaml/read-game.js';
import { randomWorld } from './random-world.js';
import { firstStates, SEEDS, smallGames, startsOf, wander } from './small-games.js';

const QUICK = { each: 2000, sums: 300, all: Infinity };

const never = () => false;
const finish = (task) => advance(task, Infinity, never).value;
const modelFor = (game) => modelOf(game, { origins: startsOf(game) });
const exactly = (model) => searchDiagrams(model, { shouldStop: never });
const trapsOf = ({ traps }) => traps.map(({ location, action }) => `${location}: ${action.text}`).sort();

function play(model, { origin, actions }) {
  const steps = [{ state: model.origins[origin], outcome: 'turn' }];
  for (const action of actions) steps.push(model.next(steps.at(-1).state, action));
  expect(steps.slice(0, -1).filter(({ outcome }) => outcome !== 'turn')).toEqual([]);
  return steps;
}

test('the operators tell just what each action does in each state', () => {
  const wrong = [];
  let games = 0;
  for (const { game } of smallGames()) {
    const model = modelFor(game);
    const { all, byAction, covers } = finish(learnOperators(model, QUICK));
    if (all.some(({ outcome }) => outcome === 'unknown')) continue;
    games++;
    for (const state of firstStates(game, 60)) {
      for (const action of model.actions(state)) {
        const operators = byAction.get(action);
        const after = [...state];
        const store = { get: (slot) => after[slot], set: (slot, value) => after.splice(slot, 1, value) };
        const outcome = model.stages.first(store, action);
        const [operator, other] = operators.filter((each) => admits(each, state));
        const isTold = (value, slot) =>
          operator.adds.some((add) => add.slot === slot && (value - state[slot]) * add.value >= 0) ||
          value === (operator.sets.find((set) => set.slot === slot)?.value ?? state[slot]);
        const isRight =
          !other && outcome === (operator?.outcome ?? 'free') && (outcome !== 'turn' || after.every(isTold));
        if (!isRight || !covers(state)) wrong.push(`${game.world.title}: ${action.text}`);
      }
    }
  }
  expect(wrong).toEqual([]);
  expect(games).toBeGreaterThan(0.7 * smallGames().length);
});

test.each([
  ['as shipped', undefined, 0.5],
  ['with few runs for an action', { each: 4, sums: 3, all: Infinity }, 0.05],
  ['with few runs in all', { each: 100, sums: 100, all: 40 }, 0],
])('the relaxation, %s, never calls a live state dead', (_, limits, leastSeen) => {
  let [dead, seen] = [0, 0];
  for (const { game, oracle, seed } of smallGames()) {
    const model = modelFor(game);
    const relaxation = finish(relax(model, finish(learnOperators(model, limits))));
    const states = [...firstStates(game, 150), ...wander(game, new Dice(seed), 100)];
    const called = states.filter((state) => relaxation.isDead(state));
    expect(called.filter(oracle.canWinFrom), game.world.title).toEqual([]);
    dead += states.filter((state) => oracle.canWinFrom(state) === false).length;
    seen += called.length;
  }
  expect(seen).toBeGreaterThan(leastSeen * dead);
});

test.each([
  ['as shipped', undefined, 0.2],
  ['with few runs for an action', { each: 4, sums: 3, all: Infinity }, 0],
])('pairs of facts, %s, never call a live state dead', (_, limits, leastGained) => {
  let gained = 0;
  for (const { game, oracle, seed } of smallGames()) {
    const model = modelFor(game);
    const relaxation = finish(relax(model, finish(learnOperators(model, limits))));
    const pairs = pairsFor(model, relaxation.facts, relaxation.operators);
    const states = [...firstStates(game, 15), ...wander(game, new Dice(seed), 40)];
    const called = states.filter((state) => finish(pairs.isDead(state)));
    expect(called.filter(oracle.canWinFrom), game.world.title).toEqual([]);
    gained += called.filter((state) => !relaxation.isDead(state)).length;
  }
  expect(gained).toBeGreaterThanOrEqual(leastGained * smallGames().length);
});

/** The plank will not go through the crack, so the door must be opened, with a key that rusts in the pool if it is not oiled. */
const CRACK = `format: 1
start: shore
allowDrop: true
vars: { fuel: { start: 6, max: 6 } }
rooms:
  shore: { exits: { in: { to: cave, if: carrying bulky = 0 }, east: pool } }
  pool: { exits: { west: shore, in: { to: cave, door: door } } }
  cave: { dark: true, exits: { out: { to: shore, if: carrying bulky = 0 }, east: { to: pool, door: door } } }
doors: { door: { starts: locked } }
items: { plank: { in: cave, tags: bulky }, key: { in: shore, unlocks: door, tags: bulky }, oil: { in: shore }, lamp: { in: shore, light: off } }
rules:
  - { command: drink oil, if: has oil, do: { remove: oil } }
  - { command: turn on lamp, if: fuel = 0, say: Dry. }
  - { command: sail, if: at shore and has plank, do: { win: Away. } }
everyTurn:
  - { if: at pool and has key and not has oil, do: { move: { key: shore } } }
  - { if: lamp = on, do: { add: { fuel: -1 } } }
  - { if: lamp = on and fuel = 0, do: { set: { lamp: off } } }
`;

describe('where a load will not go through a crack', () => {
  const game = compileGame(readGame(CRACK));
  const model = modelFor(game);
  const truth = exactly(model);
  const relaxation = finish(relax(model, finish(learnOperators(model))));
  const pairs = pairsFor(model, relaxation.facts, relaxation.operators);

  test('pairs see dead states that single facts do not, and no live ones', () => {
    const states = [...firstStates(game, 800), ...wander(game, new Dice(1), 300)];
    const called = states.filter((state) => finish(pairs.isDead(state)));
    expect(called.filter(truth.canWinFrom)).toEqual([]);
    expect(called.filter((state) => !relaxation.isDead(state)).length).toBeGreaterThan(10);
  });

  test('a question to the pairs that is paused for another still gets its own answer', () => {
    const dead = firstStates(game, 100).find((state) => !relaxation.isDead(state) && finish(pairs.isDead(state)));
    const paused = pairs.isDead(model.origins[0]);
    paused.next();
    expect([finish(pairs.isDead(dead)), finish(paused)]).toEqual([true, false]);
  });

  test('the scout finds the trap that needs pairs, and the one that needs waiting', () => {
    const scout = new Scout(model);
    finish(scout.findFirstWin());
    finish(scout.findTheRest());
    expect(scout.traps.map(({ action }) => action.text)).toEqual(expect.arrayContaining(['drink oil', 'wait']));
    expect(trapsOf(truth)).toEqual(expect.arrayContaining(trapsOf(scout)));
  });
});

test('the scout’s wins win, its traps are traps, and it finds most of both', () => {
  const counts = { winnable: 0, won: 0, traps: 0, found: 0 };
  for (const { game, oracle } of smallGames()) {
    const model = modelFor(game);
    const scout = new Scout(model);
    advance(scout.findFirstWin(), 100, never);
    advance(scout.findTheRest(), 30, never);
    advance(scout.stray(), 2, never);
    for (const [origin, { winnable, walkthrough }] of scout.origins.entries()) {
      const truth = oracle.origins[origin].winnable;
      expect(winnable ?? truth, game.world.title).toBe(truth);
      if (winnable) expect(play(model, { origin, actions: walkthrough }).at(-1).outcome).toBe('won');
      counts.winnable += Number(truth);
      counts.won += Number(winnable === true);
    }
    for (const { location, action, replay } of scout.traps) {
      const [before, after] = play(model, replay()).slice(-2);
      expect([replay().actions.at(-1), before.state[0], after.outcome]).toEqual([action, location, 'turn']);
      expect([oracle.canWinFrom(before.state), oracle.canWinFrom(after.state)], game.world.title).toEqual([
        true,
        false,
      ]);
    }
    counts.traps += oracle.pointsOfNoReturn.length;
    counts.found += scout.traps.length;
  }
  expect(counts.won).toBeGreaterThan(0.95 * counts.winnable);
  expect(counts.found).toBeGreaterThan(0.3 * counts.traps);
});

test.each([1, 2])('the scout wins classic %i, and finds every trap that was planted in it', (seed) => {
  const { yaml, traps } = classic({ rooms: 20, items: 15 }, seed);
  const scout = new Scout(modelFor(compileGame(readGame(yaml))));
  finish(scout.findFirstWin());
  finish(scout.findTheRest());
  expect(scout.origins[0].winnable).toBe(true);
  expect(scout.traps.map(({ action }) => action.text)).toEqual(expect.arrayContaining(traps));
});

test('by straying, the scout finds that a key can be lost in the dark behind a locked gate', () => {
  const scout = new Scout(modelFor(compileGame(readGame(gates(2, false)))));
  finish(scout.findFirstWin());
  finish(scout.findTheRest());
  expect(scout.traps).toEqual([]);
  advance(scout.stray(), Infinity, () => scout.traps.length > 0);
  expect(scout.traps[0].action.text).toBe('drop key0');
});

describe('a reduction leaves the verdict, the traps and the marks as they were, and counts no more states', () => {
  /** Returns whether the game had a reduction. */
  function expectSameAnswers(world) {
    const game = compileGame(world);
    const model = modelFor(game);
    const reduction = finish(reduce(model, finish(learnOperators(model, QUICK))));
    let questions = 0;
    const whole = reduction && searchDiagrams(model, { shouldStop: () => ++questions > 500 });
    if (!whole || whole.gaveUp) return false;
    const reduced = exactly(reduction.model);
    const answers = (found) => [found.origins.map(({ winnable }) => winnable), trapsOf(found), found.marks];
    expect(answers(reduced), world.title).toEqual(answers(whole));
    expect(reduced.states).toBeLessThanOrEqual(whole.states);
    for (const { replay } of reduced.traps.slice(0, 5)) {
      const steps = play(model, replay()).slice(-2);
      expect(steps.map(({ state }) => whole.canWinFrom(state))).toEqual([true, false]);
    }
    const states = wander(game, new Dice(1), 150);
    expect(
      states.map((state) => reduced.canWinFrom(reduction.standIn(state))),
      world.title,
    ).toEqual(states.map(whole.canWinFrom));
    return reduced.states < whole.states;
  }

  test('in random games with dropping', () => {
    // No reduction applies where something happens on every turn, so the characters stand still.
    const worlds = SEEDS.map((seed) => randomWorld(seed))
      .filter(({ everyTurn }) => everyTurn.every(({ walker }) => walker))
      .map((world) => ({ ...world, allowDrop: true, everyTurn: [] }));
    expect(worlds.filter(expectSameAnswers).length).toBeGreaterThan(SEEDS.length / 20);
  });

  test('with doors and one-way exits', () => {
    for (const seed of [1, 2, 3]) {
      const size = { rooms: 12, keys: 2, treasures: 2, chutes: 2, allowDrop: true };
      expect(expectSameAnswers(readGame(toYaml(design(size, seed))))).toBe(true);
    }
  });

  test('with darkness, boxes and desks', () => {
    expect(expectSameAnswers(readGame(gates(2, true)))).toBe(true);
    expect(expectSameAnswers(readGame(gates(2, true).replaceAll('dark: true', 'dark: false')))).toBe(true);
  });
});
