/**
 * The two searches must agree on random games, and what they say must hold when it is typed into the
 * engine. `FIRST_SEED=1000 GAMES=1000 npx vitest run test/properties` tries other games, and more.
 */
import { describe, expect, test } from 'vitest';
import { Dice } from '../../bench/dice.js';
import { design } from '../../bench/proof/families.js';
import { toYaml } from '../../bench/proof/to-yaml.js';
import { explore } from '../../src/check/search.js';
import { compileGame } from '../../src/engine/game.js';
import { Session } from '../../src/engine/session.js';
import { searchDiagrams } from '../../src/proof/diagrams/search.js';
import { readGame } from '../../src/read/yaml/read-game.js';
import { allRules } from '../../src/world/walk.js';
import { requestFor, searchStates, smallGames, startsOf, wander } from './small-games.js';

const TUNINGS = {
  'as shipped': {},
  'with sifting and collection forced on': { firstSift: 1, firstBreak: 1, firstCollection: 1 },
  'learning every command bit by bit': { mostPaths: 0, firstSift: 8, firstCollection: 50 },
};

function searchWithTuning(game, request, tuning) {
  return explore(game, request, (model, options) => searchDiagrams(model, options, tuning));
}

/** The answers on which the searches must agree, in a form that reads well in a diff. */
function answers(game, found) {
  return {
    gaveUp: found.gaveUp,
    states: found.states,
    winnable: found.origins.map(({ winnable }) => winnable),
    pointsOfNoReturn: found.pointsOfNoReturn.map(({ room, action }) => `${room}: ${action.text}`).sort(),
    rooms: [...found.roomsEntered].sort(),
    things: [...found.thingsGained].sort(),
    deadRules: allRules(game.world).flatMap(({ rule }, index) => (found.rulesRun.has(rule) ? [] : [index])),
    endless: found.endless !== undefined,
  };
}

/** Types a play's commands into a session, and returns the session and the last command's events. */
function type(game, { origin, actions }) {
  const session = new Session(game.world, { start: game.world.starts[origin] });
  let events = [];
  for (const { text } of actions) events = session.send(text);
  return { session, events };
}

/** Checks every play of `found` against the engine, with `oracle` to say where a win is left. */
function expectPlaysToHold(game, found, oracle) {
  for (const [origin, { winnable, walkthrough = [] }] of found.origins.entries()) {
    const { now } = type(game, { origin, actions: walkthrough }).session;
    expect([now.ending, now.turns], game.world.title).toEqual([winnable ? 'won' : undefined, walkthrough.length]);
  }
  for (const { room, action, replay } of found.pointsOfNoReturn) {
    const play = replay();
    const [before, after] = type(game, play).session.history.slice(-2);
    expect(
      [play.actions.at(-1), before.values[0], after.turns, after.ending],
      `${game.world.title}: ${action.text}`,
    ).toEqual([action, room, play.actions.length, undefined]);
    expect([oracle.canWinFrom(before.values), oracle.canWinFrom(after.values)]).toEqual([true, false]);
  }
  if (found.endless) expect(type(game, found.endless).events).toEqual([{ kind: 'refused', reason: 'endless' }]);
}

test('every play that the state-by-state search gives does what it says when typed', () => {
  for (const { game, oracle } of smallGames()) expectPlaysToHold(game, oracle, oracle);
});

describe.each(Object.entries(TUNINGS))('the diagrams, %s,', (_, tuning) => {
  test('agree with the state-by-state search, and their plays do what they say when typed', () => {
    for (const { game, request, oracle, seed } of smallGames()) {
      const found = searchWithTuning(game, request, tuning);
      expect(answers(game, found), game.world.title).toEqual(answers(game, oracle));
      expectPlaysToHold(game, found, oracle);
      const states = wander(game, new Dice(seed), 20);
      expect(states.map(found.canWinFrom), game.world.title).toEqual(states.map(oracle.canWinFrom));
    }
  });
});

test('the searches agree when they start from a game in progress', () => {
  for (const { game, seed } of smallGames()) {
    const request = requestFor(wander(game, new Dice(seed), 12).slice(-1));
    const found = searchWithTuning(game, request, { firstSift: 4 });
    expect(answers(game, found), game.world.title).toEqual(answers(game, searchStates(game, request)));
  }
});

test.each([
  ['diagrams', searchWithTuning],
  ['states', searchStates],
])('%s that run out of time or memory claim nothing that is false', (_, search) => {
  let partial = 0;
  for (const { game, request, oracle, seed } of smallGames()) {
    const dice = new Dice(seed);
    let questions = dice.roll(1, 3);
    const found = dice.pick([
      () => search(game, request, { mostCells: dice.roll(10, 1000) }),
      () => search(game, { ...request, maxBytes: dice.roll(1, 400) ** 2 }, {}),
      () => search(game, { ...request, shouldStop: () => questions-- <= 0 }, {}),
    ])();
    if (!found.gaveUp) continue;
    if (found.states > 0) partial++;
    const [claimed, truth] = [answers(game, found), answers(game, oracle)];
    expect(claimed.states).toBeLessThanOrEqual(truth.states);
    expect(claimed.winnable.map((winnable, at) => winnable ?? truth.winnable[at])).toEqual(truth.winnable);
    for (const list of ['pointsOfNoReturn', 'rooms', 'things']) {
      expect(truth[list], game.world.title).toEqual(expect.arrayContaining(claimed[list]));
    }
    expect(claimed.deadRules).toEqual(expect.arrayContaining(truth.deadRules));
    expectPlaysToHold(game, { ...found, pointsOfNoReturn: [] }, oracle);
  }
  expect(partial).toBeGreaterThan(5);
});

test.each([
  ['locks', { rooms: 20, keys: 4, treasures: 3, chutes: 3 }],
  ['rpg', { rooms: 12, keys: 1, treasures: 1, chutes: 1, perils: 2 }],
  ['drop', { rooms: 9, keys: 2, treasures: 1, chutes: 1, allowDrop: true }],
])('the searches agree on small games of the benchmark’s %s family', (_, size) => {
  for (const seed of [1, 2]) {
    const game = compileGame(readGame(toYaml(design(size, seed))));
    const request = requestFor(startsOf(game));
    const [found, oracle] = [searchWithTuning(game, request, { firstSift: 20 }), searchStates(game, request)];
    expect(answers(game, found)).toEqual({ ...answers(game, oracle), winnable: [true] });
    expectPlaysToHold(game, found, oracle);
  }
});
