/** What `check`, `solve` and `hint` say of games that are too large to explore. Time is counted in questions. */
import { describe, expect, test } from 'vitest';
import { classic } from '../../bench/proof/classic.js';
import { gates } from '../../bench/proof/gates.js';
import { Session } from '../engine/session.js';
import { readGame } from '../read/yaml/read-game.js';
import { checkWorld, solveWorld } from './check-world.js';
import { Adviser } from './hint.js';
import { reportText } from './report-text.js';

const { yaml, traps } = classic({ rooms: 20, items: 15 }, 1);
const CLASSIC = readGame(yaml);
const { commands } = solveWorld(CLASSIC);

function after(questions) {
  let asked = 0;
  return () => ++asked > questions;
}

function played(lines, world = CLASSIC) {
  const session = new Session(world);
  for (const line of lines) session.send(line);
  return session;
}

test('a walkthrough wins, and has no step that it can do without', () => {
  expect(played(commands).now.ending).toBe('won');
  expect(commands.filter((_, at) => played(commands.toSpliced(at, 1)).now.ending === 'won')).toEqual([]);
});

test('an unfinished proof says what is known, and marks its count as a bound', () => {
  const report = checkWorld(CLASSIC, { shouldStop: after(2500) });
  expect(report).toMatchObject({ verdict: 'has-holes', winnable: true, gaveUp: 'time', statesAtLeast: true });
  expect(report.findings.map(({ replay }) => replay?.at(-1))).toEqual(expect.arrayContaining(traps));
  expect(reportText(report, 'game.yaml')).toMatch(
    /ran out of time after .* It can be won in \d+ commands\. I found \d+ ways to get stuck, and there may be others\.$/,
  );
});

test('a proof that merged states says "at least", and one that did not is exact', () => {
  const merged = checkWorld(readGame(gates(6, false).replaceAll('dark: true', 'dark: false')));
  expect(merged).toMatchObject({ verdict: 'sound', statesAtLeast: true, walkthroughs: [{ shortest: false }] });
  expect(reportText(merged, 'game.yaml')).toContain('Every way to play it was covered (at least ');
  const whole = checkWorld(readGame(gates(1, false)));
  expect(whole.statesAtLeast).toBeUndefined();
  expect(reportText(whole, 'game.yaml')).not.toContain('at least');
});

describe('a walkthrough that is given', () => {
  const check = (walkthrough) => checkWorld(CLASSIC, { shouldStop: () => true, walkthrough });

  test('proves a win with no time to search, and never makes the game sound', () => {
    expect(check(undefined).winnable).toBeNull();
    expect(check(['look', commands[0], 'undo', ...commands])).toMatchObject({
      verdict: 'undecided',
      winnable: true,
      walkthroughs: [{ commands }],
    });
  });

  test('is refused unless it wins', () => {
    expect(() => check(commands.slice(0, -1))).toThrow('the game goes on after its last command');
    expect(() => check(['blorp', ...commands.slice(0, -1)])).toThrow('command 1, "blorp", is not understood');
  });
});

test('hints win a classic after a detour, and take no search while they are followed', () => {
  const session = played([]);
  const adviser = new Adviser(session);
  for (let turn = 0; turn < 10; turn++) session.send(adviser.hint().command);
  session.send('drop lamp');
  session.send(adviser.hint().command);
  while (!session.now.ending) session.send(adviser.hint(() => true).command);
  expect(session.now.ending).toBe('won');
});

describe('in a classic, the command that destroys what the win needs', () => {
  const trap = traps.find((command) => command.startsWith('break'));
  const safe = commands.slice(0, commands.indexOf(trap.replace('break', 'get')) + 1);

  function warnings(limit) {
    const session = played([]);
    const adviser = new Adviser(session);
    const answers = [...safe, trap, 'wait'].map((command, at) => {
      session.send(command);
      return adviser.hasJustLostTheWin(limit(at));
    });
    return { answers, adviser };
  }

  test('is the only one to get a warning, and one undo mends it', () => {
    const { answers, adviser } = warnings(() => undefined);
    expect(answers.map(Boolean)).toEqual([...safe.map(() => false), true, false]);
    expect(answers.at(-2)).toBe(true);
    expect(adviser.hint()).toEqual({ kind: 'stuck', undos: 2 });
  });

  test('gets a vaguer one if there is no time to find a win from before it', () => {
    const session = played(['wait']);
    const adviser = new Adviser(session);
    adviser.hasJustLostTheWin();
    for (const command of [...safe, 'wait', trap]) session.send(command);
    expect(adviser.hasJustLostTheWin(() => true)).toBe('lately');
  });
});
