/** On random games with dice, every search must agree with a referee that rolls none, and every play must work with its seed. */
import { expect, test } from 'vitest';
import { Dice } from '../../bench/dice.js';
import { checkWorld, solveWorld } from '../../src/check/check-world.js';
import { Adviser } from '../../src/check/hint.js';
import { playRolled, waysIn } from '../../src/check/luck/rolls.js';
import { reportText } from '../../src/check/report-text.js';
import { explore, modelOf } from '../../src/check/search.js';
import { compileGame } from '../../src/engine/game.js';
import { Session } from '../../src/engine/session.js';
import { searchDiagrams } from '../../src/proof/diagrams/search.js';
import { learnOperators } from '../../src/proof/directed/operators.js';
import { pairsFor } from '../../src/proof/directed/pairs.js';
import { relax } from '../../src/proof/directed/relaxation.js';
import { advance, Scout } from '../../src/proof/directed/scout.js';
import { reduce } from '../../src/proof/reduce.js';
import { flatFindings } from '../../src/world/finding.js';
import { allRules, flatEffects } from '../../src/world/walk.js';
import { luckyWorld, referee } from './random-luck.js';
import { withMeantParts } from './random-world.js';
import { requestFor, SEEDS, searchStates, startsOf } from './small-games.js';

const SLOW = { timeout: 600_000 };
const never = () => false;
const finish = (task) => advance(task, Infinity, never).value;

function refereed(world) {
  const game = compileGame(world);
  const request = requestFor(startsOf(game));
  const oracle = searchStates(game, { ...request, maxStates: 300 });
  const truth = !oracle.gaveUp && referee(game, 300);
  return truth ? [{ game, request, oracle, truth, model: modelOf(game, request), title: world.title }] : [];
}

const GAMES = SEEDS.map(luckyWorld).flatMap(refereed);

const trapsOf = (traps) => traps.map(({ room, location = room, action }) => `${location}: ${action.text}`).sort();
const diceOf = (gambles) => gambles.map(({ die }) => die).sort();

function turnsOf({ game, request }, { origin, actions }) {
  const turns = [{ state: request.origins[origin], outcome: 'turn' }];
  for (const action of actions) turns.push(playRolled(game, turns.at(-1).state, action));
  expect(turns.slice(0, -1).filter(({ outcome }) => outcome !== 'turn')).toEqual([]);
  return turns;
}

/** Walkthroughs win. A trap leaves no win however it goes, and a gamble leaves one if its die falls otherwise. */
function expectPlaysToHold(small, origins, traps, gambles) {
  const { game, truth, title } = small;
  const isGood = ({ outcome, state }) => outcome === 'won' || (outcome === 'turn' && truth.hasWin(state));
  for (const [origin, { walkthrough: actions }] of origins.entries())
    if (actions) expect(turnsOf(small, { origin, actions }).at(-1).outcome, title).toBe('won');
  for (const { replay, die, outcome = 'turn' } of [...traps, ...gambles]) {
    const [before, last] = turnsOf(small, replay()).slice(-2);
    expect([isGood(before), isGood(last), last.outcome], title).toEqual([true, false, outcome]);
    const fall = ({ action }) => new Map(action.luck?.rolls).get(die);
    const saving = waysIn(game, before.state, last.action).filter(isGood);
    expect(die === undefined ? saving.length === 0 : saving.some((way) => fall(way) !== fall(last)), title).toBe(true);
  }
}

test('dice stand in every kind of rule, and bring about every verdict on luck', () => {
  const seen = new Set();
  for (const { game, oracle, truth } of GAMES) {
    for (const { on, rule } of allRules(game.world))
      if (oracle.rulesRun.has(rule) && flatEffects(rule.effects).some(({ kind }) => kind === 'chance')) seen.add(on);
    const { needsLuck, luckLocks, forced, traps } = truth;
    const verdicts = {
      needed: needsLuck[0],
      luckLocks,
      ...forced,
      trap: traps[0],
      avoidable: luckLocks && !forced.turn,
    };
    for (const [name, isSo] of Object.entries(verdicts)) if (isSo) seen.add(name);
  }
  const wanted = 'command enter every-turn choice defeat needed luckLocks turn lost trap avoidable'.split(' ');
  expect(wanted.filter((each) => !seen.has(each))).toEqual([]);
});

test.each([
  ['state by state', undefined],
  ['by diagrams', {}],
  [
    'by diagrams that learn bit by bit, and are sifted and collected',
    { mostPaths: 0, firstSift: 8, firstCollection: 1 },
  ],
])('the search %s agrees with the referee', SLOW, (_, tuning) => {
  for (const small of GAMES) {
    const { game, request, oracle, truth, title } = small;
    const found = tuning ? explore(game, request, (model, options) => searchDiagrams(model, options, tuning)) : oracle;
    const winnable = found.origins.map(({ winnable }) => winnable);
    expect([found.states, winnable, trapsOf(found.pointsOfNoReturn), found.gambles.length > 0], title).toEqual([
      BigInt(truth.states),
      truth.winnable,
      truth.traps,
      truth.luckLocks,
    ]);
    expect([diceOf(found.gambles), found.rulesRun, found.endingsMet], title).toEqual([
      diceOf(oracle.gambles),
      oracle.rulesRun,
      oracle.endingsMet,
    ]);
    const { forced = [], needed = winnable.map(() => undefined) } = found.risks?.() ?? {};
    expectPlaysToHold(small, found.origins, found.pointsOfNoReturn, [...found.gambles, ...forced]);
    if (!found.risks && tuning) continue;
    const has = (outcome) => forced.some((gamble) => gamble.outcome === outcome);
    expect([needed.map((die) => die !== undefined), { turn: has('turn'), lost: has('lost') }], title).toEqual([
      truth.needsLuck,
      truth.forced,
    ]);
  }
});

test('the scout claims nothing false, and wins nearly every game that can be won', SLOW, () => {
  const counts = { winnable: 0, won: 0, gambles: 0 };
  for (const small of GAMES) {
    const { model, oracle, truth, title } = small;
    const scout = new Scout(model);
    advance(scout.findFirstWin(), 100, never);
    advance(scout.findTheRest(), 30, never);
    advance(scout.stray(), 2, never);
    expect(
      scout.origins.map(({ winnable }, at) => winnable ?? truth.winnable[at]),
      title,
    ).toEqual(truth.winnable);
    expect(truth.traps, title).toEqual(expect.arrayContaining(trapsOf(scout.traps)));
    expect(diceOf(oracle.gambles), title).toEqual(expect.arrayContaining(diceOf(scout.gambles)));
    expectPlaysToHold(small, scout.origins, scout.traps, scout.gambles);
    counts.winnable += Number(truth.winnable[0]);
    counts.won += Number(scout.origins[0].winnable === true);
    counts.gambles += scout.gambles.length;
  }
  expect(counts.won).toBeGreaterThan(0.9 * counts.winnable);
  expect(counts.gambles).toBeGreaterThan(0);
});

test.each([undefined, { each: 4, sums: 3, all: Infinity }])(
  'neither relaxation calls a live state dead, with the limits %j',
  SLOW,
  (limits) => {
    let dead = 0;
    for (const { model, truth, title } of GAMES) {
      const relaxation = finish(relax(model, finish(learnOperators(model, limits))));
      const pairs = pairsFor(model, relaxation.facts, relaxation.operators);
      const states = truth.all.filter((_, at) => at % Math.ceil(truth.states / 25) === 0);
      const called = states.filter((state) => relaxation.isDead(state) || finish(pairs.isDead(state)));
      expect(called.filter(truth.hasWin), title).toEqual([]);
      dead += called.length;
    }
    expect(dead).toBeGreaterThan(0);
  },
);

test('a reduction keeps the verdicts, those on luck too', SLOW, () => {
  let reduced = 0;
  const worlds = SEEDS.map((seed) => ({ ...luckyWorld(seed), allowDrop: true })).filter(
    ({ everyTurn }) => everyTurn.length === 0,
  );
  for (const game of worlds.map((world) => compileGame(world))) {
    const request = { ...requestFor(startsOf(game)), maxStates: 2000 };
    const model = modelOf(game, request);
    const reduction = finish(reduce(model, finish(learnOperators(model, { each: 2000, sums: 300, all: Infinity }))));
    const whole = reduction && searchStates(game, request);
    if (!whole || whole.gaveUp || whole.endless) continue;
    const part = searchStates(game, { ...request, remodel: () => reduction.model });
    const answers = (found) => [
      found.origins.map(({ winnable }) => winnable),
      trapsOf(found.pointsOfNoReturn),
      diceOf(found.gambles),
      diceOf(found.risks?.().forced ?? []),
      found.risks?.().needed.map((die) => die !== undefined),
    ];
    expect(answers(part), game.world.title).toEqual(answers(whole));
    reduced += Number(part.states < whole.states);
  }
  expect(reduced).toBeGreaterThan(0);
});

function typed(world, { start, seed = 12_345 }, commands) {
  const session = new Session(world, { start, seed });
  for (const command of commands) session.send(command);
  expect(session.now.turns, `${world.title}: ${commands}`).toBe(commands.length);
  return session;
}

test('a report agrees with the referee, and each of its plays does what it says with its seed', SLOW, () => {
  for (const {
    game: { world },
    truth,
    title,
  } of GAMES) {
    const report = checkWorld(world);
    const findings = flatFindings(report.findings);
    const has = (code, severity) => findings.some((each) => each.code === code && each.severity === severity);
    expect(
      [has('soft-lock', 'error'), has('bad-luck', 'error'), has('bad-luck', 'warning'), has('needs-luck', 'warning')],
      title,
    ).toEqual([truth.traps.length > 0, truth.luckLocks, truth.forced.lost, truth.needsLuck.includes(true)]);
    const isSound = !truth.winnable.includes(false) && truth.traps.length === 0 && !truth.luckLocks;
    expect([report.verdict === 'sound', report.walkthroughs.length], title).toEqual([
      isSound,
      truth.winnable.filter(Boolean).length,
    ]);
    expect(reportText(report, 'game.yaml'), title).not.toMatch(/undefined(?!-room)|NaN|\[object/);
    for (const each of report.walkthroughs) expect(typed(world, each, each.commands).now.ending, title).toBe('won');
    for (const each of report.endings.filter(({ commands }) => commands))
      expect(typed(world, each, each.commands).now.ending, title).toBe(each.kind === 'win' ? 'won' : 'lost');
    for (const each of findings.filter(({ code }) => code === 'soft-lock' || code === 'bad-luck')) {
      const [before, after] = typed(world, each, each.replay).history.slice(-2);
      const end = each.severity === 'warning' ? 'lost' : false;
      expect([truth.hasWin(before.values), after.ending ?? truth.hasWin(after.values)], title).toEqual([true, end]);
    }
  }
});

test('to allow soft locks is not to allow bad luck, nor the other way round', SLOW, () => {
  for (const [at, { game, truth, title }] of GAMES.entries()) {
    if (truth.luckLocks) expect(checkWorld(withMeantParts(game.world, new Dice(at))).verdict, title).toBe('has-holes');
    if (truth.traps.length > 0)
      expect(checkWorld({ ...game.world, allow: ['bad-luck'] }).verdict, title).toBe('has-holes');
  }
});

test('with any seed, the hints and "solve" win, and where a win is certain they always find one', SLOW, () => {
  for (const [
    seed,
    {
      game: { world },
      truth,
      title,
    },
  ] of GAMES.entries()) {
    if (!truth.winnable[0]) continue;
    const session = new Session(world, { start: world.starts[0], seed });
    const adviser = new Adviser(session);
    const solution = solveWorld(world, { seed });
    if (solution.winnable) {
      expect(typed(world, { ...solution, seed }, solution.commands).now.ending, title).toBe('won');
      expect(
        checkWorld(world, { walkthrough: solution.commands, seed, shouldStop: () => true }).walkthroughs,
        title,
      ).not.toEqual([]);
    } else expect(truth.needsLuck[0], title).toBe(true);
    for (let hint = adviser.hint(); hint.kind === 'step'; hint = adviser.hint()) session.send(hint.command);
    expect(session.now.ending === 'won' || (truth.needsLuck[0] && session.now.turns === 0), title).toBe(true);
  }
});
