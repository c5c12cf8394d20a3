/**
 * The proof works on actions, and a player types words. Here a second search knows only lines of
 * text, and sends them to a session, in games whose names and commands take each other's words.
 */
import { expect, test } from 'vitest';
import { checkWorld } from '../../src/check/check-world.js';
import { Adviser } from '../../src/check/hint.js';
import { Session } from '../../src/engine/session.js';
import { InputError } from '../../src/world/source.js';
import { clashingWorld } from './random-world.js';
import { SEEDS } from './small-games.js';

const MOST_STATES = 30;

const games = SEEDS.flatMap((seed) => {
  const world = clashingWorld(seed);
  let questions = 0;
  try {
    const report = checkWorld(world, { shouldStop: () => ++questions > 100 });
    return report.gaveUp ? [] : [{ world, report }];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
});

/** Plays as `solve | play` does, where a line that starts with "#" is passed over. */
function typeAll(world, start, lines) {
  const session = new Session(world, { start });
  for (const line of lines) if (!line.startsWith('#')) session.send(line);
  return session;
}

/** Every shape of command, with each thing at hand by its name and by its id. */
function linesToTry({ game, status }) {
  const seen = (things) => things.flatMap((thing) => [thing, ...seen(thing.contents)]);
  const names = new Set(
    seen([...status.things, ...status.inventory]).flatMap(({ id, name, handle }) => [id, name, handle]),
  );
  const fill = (pattern) =>
    pattern.includes('_') ? [...names].flatMap((name) => fill(pattern.replace('_', name))) : [pattern];
  return new Set([
    ...[...game.lexicon.exits.values()].map((exit) => `go ${exit}`),
    ...[...game.grammar.patterns].flatMap(fill),
    ...game.world.rules.flatMap(({ commands }) => commands),
    ...status.choices.map((_, at) => String(at + 1)),
  ]);
}

/** Whether typing can win from every state that typing can reach. */
function isAlwaysWinnable(world, start) {
  const session = new Session(world, { start });
  const moments = new Map([[session.now.values.join(), session.now]]);
  const [next, live] = [new Map(), new Set()];
  for (const [key, moment] of moments) {
    session.resume([moment]);
    next.set(key, []);
    for (const line of linesToTry(session)) {
      session.resume([moment]);
      session.undo();
      session.send(line);
      const { ending, values } = session.now;
      if (ending === 'won') live.add(key);
      if (ending) continue;
      next.get(key).push(values.join());
      if (!moments.has(values.join())) moments.set(values.join(), session.now);
    }
  }
  for (const key of live) for (const [from, after] of next) if (after.includes(key)) live.add(from);
  return live.size === moments.size;
}

test('some of the games have a command that is shadowed, and some of those are sound all the same', () => {
  const shadowed = games.filter(({ report }) => report.findings.some(({ code }) => code === 'command-shadowed'));
  expect(new Set(shadowed.map(({ report }) => report.verdict))).toEqual(new Set(['has-holes', 'sound']));
});

test('every walkthrough wins when it is typed', () => {
  for (const { world, report } of games) {
    for (const { start, commands } of report.walkthroughs)
      expect(typeAll(world, start, commands).now.ending, world.title).toBe('won');
  }
});

test('a player who types every hint wins', () => {
  for (const { world, report } of games) {
    for (const { start } of report.walkthroughs) {
      const session = new Session(world, { start });
      const adviser = new Adviser(session);
      for (let turns = 0; turns < 100 && !session.now.ending; turns++) session.send(adviser.hint().command);
      expect(session.now.ending, world.title).toBe('won');
    }
  }
});

test('in a game that is called sound, typing can win from wherever typing leads', () => {
  const sound = games.filter(({ report }) => report.verdict === 'sound' && Number(report.states) <= MOST_STATES);
  expect(sound.length).toBeGreaterThan(5);
  for (const { world } of sound)
    for (const start of world.starts) expect(isAlwaysWinnable(world, start), world.title).toBe(true);
});
