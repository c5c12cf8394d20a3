import { expect, test } from 'vitest';
import { Dice } from '../../bench/dice.js';
import { checkWorld } from '../../src/check/check-world.js';
import { applyEdit } from '../../src/check/edit.js';
import { Adviser } from '../../src/check/hint.js';
import { Reachability } from '../../src/check/needs/reachability.js';
import { playOne } from '../../src/check/play-out.js';
import { reportText } from '../../src/check/report-text.js';
import { Searcher } from '../../src/check/searcher.js';
import { actionsIn } from '../../src/engine/actions.js';
import { compileGame } from '../../src/engine/game.js';
import { Session } from '../../src/engine/session.js';
import { flatFindings } from '../../src/world/finding.js';
import { InputError } from '../../src/world/source.js';
import { withMeantParts } from './random-world.js';
import { firstStates, requestFor, searchStates, smallGames, startsOf, wander } from './small-games.js';

const SLOW = 600_000;

/** A check searches its game many times over, so only the smallest are used. */
const GAMES = [...smallGames()].filter(({ oracle }) => oracle.states <= 400);

/** Types commands as a player would. Each must take a turn. */
function typed(world, start, commands) {
  const session = new Session(world, { start });
  for (const command of commands) session.send(command);
  expect(session.now.turns, commands.join()).toBe(commands.length);
  return session;
}

/** The world with the slips that the generator never makes: a misspelt room, and an exit that points wrong. */
function withSlips(world, dice) {
  const slip = (exit) => {
    if (dice.chance(4)) return { ...exit, to: exit.to.replace('room', 'rom') };
    return dice.chance(4) ? { ...exit, direction: 'southwest' } : exit;
  };
  const distinct = (exits) => [...new Map(exits.map((exit) => [exit.direction, exit])).values()];
  return { ...world, rooms: world.rooms.map((room) => ({ ...room, exits: distinct(room.exits.map(slip)) })) };
}

function truthAbout(world) {
  const game = compileGame(world);
  return searchStates(game, requestFor(startsOf(game)));
}

function expectTrueReport(world, oracle, where) {
  const report = checkWorld(world);
  const findings = flatFindings(report.findings);
  const codes = findings.map(({ code }) => code);
  const isWinnable = oracle.origins.every(({ winnable }) => winnable);
  expect(report.winnable, where).toBe(isWinnable);
  expect(report.states, where).toBe(String(oracle.states));
  expect(codes.includes('unwinnable'), where).toBe(!isWinnable);
  expect(codes.includes('soft-lock'), where).toBe(oracle.pointsOfNoReturn.length > 0);
  const isSound = isWinnable && oracle.pointsOfNoReturn.length === 0 && !codes.includes('undefined-room');
  expect(report.verdict, where).toBe(isSound ? 'sound' : 'has-holes');
  expect(reportText(report, 'game.yaml'), where).not.toMatch(/undefined(?!-room)|NaN|\[object/);

  for (const { start, commands } of report.walkthroughs) {
    expect(typed(world, start, commands).now.ending, where).toBe('won');
  }
  expect(report.endings.filter(({ reachable }) => reachable).length, where).toBe(oracle.endingsMet.size);
  for (const { kind, start, commands } of report.endings.filter((ending) => ending.commands)) {
    expect(typed(world, start, commands).now.ending, where).toBe(kind === 'win' ? 'won' : 'lost');
  }
  for (const finding of findings) {
    const isInWaiting = finding.code === 'no-way-out' && !oracle.roomsEntered.has(Number(finding.room.slice(4)));
    if (finding.code === 'soft-lock' || (finding.code === 'no-way-out' && !isInWaiting))
      expectTrueReplay(world, oracle, finding, where);
    if (finding.edit && finding.checked && finding.code === 'unwinnable') {
      const mended = truthAbout(applyEdit(world, finding.edit));
      expect(mended.origins[world.starts.indexOf(finding.start)].winnable, where).toBe(true);
    }
  }
  return codes;
}

function expectTrueReplay(world, oracle, { code, room, start, replay }, where) {
  const { now, history } = typed(world, start, replay);
  expect(now.ending, where).toBeUndefined();
  expect(oracle.canWinFrom(now.values), where).toBe(false);
  const wasWinnable = oracle.canWinFrom(history[0].values);
  if (wasWinnable) expect(oracle.canWinFrom(history.at(-2).values), where).toBe(true);
  else expect([code, world.rooms[now.values[0]].id], where).toEqual(['no-way-out', room]);
}

test('every report agrees with the search, and its walkthroughs and replays do what it says', { timeout: SLOW }, () => {
  const seen = new Set();
  for (const { seed, game } of GAMES) {
    const world = withSlips(game.world, new Dice(seed));
    const oracle = truthAbout(world);
    if (oracle.endless) expect(() => checkWorld(world)).toThrow(InputError);
    else for (const code of expectTrueReport(world, oracle, `seed ${seed}`)) seen.add(code);
  }
  expect(seen.size).toBeGreaterThanOrEqual(11);
});

/** Every turn that takes the win away, with all the parts of the game that have a hand in it. */
function* fatalTurns({ game, oracle }) {
  const { rooms, things, variables, everyTurn } = game.world;
  for (const before of firstStates(game, Infinity).filter((state) => oracle.canWinFrom(state))) {
    for (const action of actionsIn(game, before[0])) {
      const rules = [];
      const { state, outcome } = playOne(game, before, action, { ran: (rule) => rules.push(rule) });
      if (outcome !== 'turn' || oracle.canWinFrom(state)) continue;
      const ids = game.slots.filter((_, slot) => state[slot] !== before[slot]).map(({ id }) => id);
      const ticking = JSON.stringify(everyTurn);
      const named = [...things, ...variables].filter(({ id }) => ids.includes(id) || ticking.includes(`"${id}"`));
      const places = rooms.filter(
        (room, at) => state.includes(at) || before[0] === at || room.enter.some((rule) => rules.includes(rule)),
      );
      yield [...rules, ...everyTurn, ...named, ...places, game.exits[before[0]].get(action.terms[1])];
    }
  }
}

test('a game is sound only if a part that allows it has a hand in every fatal turn', { timeout: SLOW }, () => {
  const verdicts = new Set();
  for (const { seed, game: plain, oracle } of GAMES) {
    if (oracle.endless || oracle.pointsOfNoReturn.length === 0) continue;
    for (const round of [1, 2, 3]) {
      const game = compileGame(withMeantParts(plain.world, new Dice(seed * round)));
      const { verdict } = checkWorld(game.world);
      verdicts.add(verdict);
      if (verdict !== 'sound') continue;
      const turns = [...fatalTurns({ game, oracle })];
      expect(
        turns.filter((parts) => !parts.some((part) => part?.allow)),
        `seed ${seed}`,
      ).toEqual([]);
    }
  }
  expect([...verdicts]).toEqual(expect.arrayContaining(['sound', 'has-holes']));
});

test('the graph of needs never calls impossible what a play achieves', { timeout: SLOW }, () => {
  for (const { seed, game, oracle } of GAMES) {
    // A reset leads back to the start, which the graph leaves out: it only explains states with no way back.
    if (oracle.endless) continue;
    const resets = JSON.stringify(game.world).includes('"reset"');
    const later = resets ? [] : [[wander(game, new Dice(seed), 12).at(-1)]];
    for (const states of [startsOf(game), ...later]) {
      const truth = searchStates(game, requestFor(states));
      const { needs } = new Reachability(new Searcher({}), game, states);
      const achieved = [
        ...(truth.origins.some(({ winnable }) => winnable) ? [needs.win()] : []),
        ...[...truth.roomsEntered].map((room) => needs.visit(game.world.rooms[room])),
        ...[...truth.thingsGained].map((thing) => needs.have(game.world.things[thing])),
        ...[...truth.rulesRun].map((rule) => needs.run(rule)),
      ];
      const denied = achieved.filter(({ isMet }) => !isMet).map(({ goal }) => goal);
      expect(denied, `seed ${seed}`).toEqual([]);
    }
  }
});

test('a check that is stopped early never says sound, and never says what is false', { timeout: SLOW }, () => {
  for (const { seed, game, oracle } of GAMES) {
    if (oracle.endless) continue;
    let questions = seed % 4;
    const report = checkWorld(game.world, { shouldStop: () => questions-- <= 0 });
    const isWinnable = oracle.origins.every(({ winnable }) => winnable);
    expect([null, isWinnable], `seed ${seed}`).toContain(report.winnable);
    const isSound = isWinnable && oracle.pointsOfNoReturn.length === 0;
    expect(['undecided', isSound ? 'sound' : 'has-holes'], `seed ${seed}`).toContain(report.verdict);
    if (report.verdict === 'undecided') expect(report.gaveUp).toBe('time');
  }
});

test('a player who follows the hints wins every game that can be won', { timeout: SLOW }, () => {
  for (const { seed, game, oracle } of GAMES) {
    const session = new Session(game.world, { start: game.world.starts[0] });
    const adviser = new Adviser(session);
    const { walkthrough } = oracle.origins[0];
    if (!walkthrough) expect(adviser.hint(), `seed ${seed}`).toEqual({ kind: 'stuck' });
    for (const _ of walkthrough ?? []) session.send(adviser.hint().command);
    expect(session.now.ending, `seed ${seed}`).toBe(walkthrough && 'won');
  }
});
