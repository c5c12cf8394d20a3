import { describe, expect, test } from 'vitest';
import { sketch, sure } from '../../test/draft-sketch.js';
import { readGame } from '../read/yaml/read-game.js';
import { flatFindings } from '../world/finding.js';
import { checkWorld } from './check-world.js';
import { checkDraft } from './draft/index.js';
import { fixGame } from './fix/fix-game.js';
import { Limits } from './limits.js';

/** A clock that ticks whenever any part of `data` is read, and so measures work alike on every machine. */
function clocked(data) {
  const clock = { now: 0 };
  const proxies = new WeakMap();
  const get = (target, key) => {
    clock.now++;
    return watched(target[key]);
  };
  const watched = (value) => {
    if (typeof value !== 'object' || value === null) return value;
    if (!proxies.has(value)) proxies.set(value, new Proxy(value, { get }));
    return proxies.get(value);
  };
  return [watched(data), clock];
}

const times = (count, entry) => Array.from({ length: count }, (_, at) => entry(at));
const WIN = '{ command: finish, if: at r0, do: { win: Done. } }';
const game = (rooms, rules = [], vars = []) =>
  `format: 1\nstart: r0\nrooms: { ${rooms.join(', ')} }\nrules: [${[WIN, ...rules]}]\nvars: { ${vars.join(', ')} }`;
const hub = (n, to) => `r0: { exits: { ${times(n, (at) => `w${at}: ${to}${at}`).join(', ')} } }`;
const ring = (n) => game(times(n, (at) => `r${at}: { exits: { east: r${(at + 1) % n} } }`));

/** Games with about as many holes as parts. */
const GAMES = {
  'dead ends': (n) => game([hub(n, 'd'), ...times(n, (at) => `d${at}: {}`)]),
  'exits to nowhere': (n) => game([hub(n, 'x'), ...times(n, (at) => `d${at}: { exits: { up: r0 } }`)]),
  'exits with no way back': ring,
  'rooms that nothing leads to': (n) => game(times(n, (at) => `r${at}: {}`)),
  'rules that each wait for the last': (n) =>
    game(
      ['r0: {}'],
      times(n, (at) => `{ command: w${at}, if: v${at}, do: { set: { v${(at + 1) % n}: true } } }`),
      times(n, (at) => `v${at}: false`),
    ),
};

const islands = (n) =>
  sketch({ Hall: 'north>Lair', ...Object.fromEntries(times(n, (at) => [`R${at}`, `gem ${at}`])) }, { needed: sure(0) });

/** Checks `data` until its clock passes `deadline`. */
function measure(check, data, deadline = Infinity) {
  const [watched, clock] = clocked(data);
  const askedAt = [];
  const shouldStop = () => askedAt.push(clock.now) > 0 && clock.now > deadline;
  return { report: check(watched, { shouldStop }), work: clock.now, askedAt };
}

const checkIslands = (draft, options) => checkDraft(draft, {}, options);

describe('a game with thousands of holes', () => {
  test.each(Object.entries(GAMES))('%s: four times as many take about four times the work', (_, text) => {
    const [few, many] = [210, 840].map((n) => measure(checkWorld, readGame(text(n))));
    expect(flatFindings(many.report.findings).length).toBeGreaterThanOrEqual(839);
    expect(many.report.gaveUp).toBeUndefined();
    expect(many.work / few.work).toBeLessThan(5);
  });

  test('so it is with a draft', () => {
    const [few, many] = [210, 840].map((n) => measure(checkIslands, islands(n)));
    expect(flatFindings(many.report.findings).length).toBeGreaterThanOrEqual(1680);
    expect(many.work / few.work).toBeLessThan(5);
  });
});

describe('when time runs out after the search', () => {
  test('the tracing of holes ends soon, and the report says so', () => {
    const world = readGame(GAMES['dead ends'](1200));
    const deadline = 600_000;
    const { report, work } = measure(checkWorld, world, deadline);
    // A whole check takes over 2,000 ticks for each room.
    expect((work - deadline) / 1200).toBeLessThan(600);
    expect(report).toMatchObject({ verdict: 'has-holes', winnable: true, states: '1201', gaveUp: 'time' });
    expect(report.summary).toContain('ran out of time');
  });

  test.each([
    ['game', checkWorld, () => readGame(GAMES['rooms that nothing leads to'](800))],
    ['draft', checkIslands, () => islands(800)],
  ])('a %s whose findings were cut short is not called sound', (_, check, make) => {
    const data = make();
    const whole = measure(check, data);
    const { report } = measure(check, data, whole.askedAt.at(-200));
    expect(whole.report.verdict).toBe('sound');
    expect(report).toMatchObject({ verdict: 'undecided', winnable: true, gaveUp: 'time' });
    expect(report.findings.length).toBeLessThan(whole.report.findings.length);
    expect(report.summary.match(/ran out of time/g)).toHaveLength(1);
  });

  test('a small game still gets its whole report', () => {
    const world = readGame(GAMES['rooms that nothing leads to'](20));
    const whole = measure(checkWorld, world);
    expect(measure(checkWorld, world, whole.askedAt.at(-10)).report).toEqual(whole.report);
  });

  test('--fix keeps the edits that it has proved, and says that it gave up', () => {
    let ticks = 0;
    const { edits, gaveUp } = fixGame(ring(30), { shouldStop: () => ticks++ > 40 });
    expect(gaveUp).toBe('time');
    expect(edits.length).toBeGreaterThan(0);
    expect(edits.length).toBeLessThan(30);
  });
});

test('walkthroughs and replays stop at the memory allowed', () => {
  const limits = new Limits({});
  const play = Array(800_000).fill('wait');
  expect(limits.map([1, 2, 3, 4, 5], () => limits.keep(play)).length).toBe(3);
  expect(limits.gaveUp).toBe('memory');
});

test('after time is up, one long pass leaves the next its own overtime, and a pass inside it none', () => {
  const limits = new Limits({ shouldStop: () => true }, 1000);
  const items = times(100, (at) => at);
  const first = limits.map(items, (item) => item);
  expect(first.length).toBeLessThan(items.length);
  expect(limits.map(first, (item) => item)).toEqual(first);
  expect(limits.map(items, () => limits.map(items, (item) => item)).flat()).toEqual(first);
});
