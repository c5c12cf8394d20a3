import { describe, expect, test } from 'vitest';
import { world } from '../../../test/play.js';
import { Session } from '../../engine/session.js';
import { flatFindings } from '../../world/finding.js';
import { checkWorld, solveWorld } from '../check-world.js';
import { Adviser } from '../hint.js';

const outline = ({ findings }) => flatFindings(findings).map(({ severity, code }) => `${severity} ${code}`);
const check = (yaml) => checkWorld(world(yaml));

function typed(game, { start, seed }, commands) {
  const session = new Session(game, { start, seed });
  for (const command of commands) session.send(command);
  return session;
}

const LEAP = '{ command: jump, do: { chance: 50, then: win, else: lose } }';
const JUGGLE = (more = '') => `
items: { key: { in: player } }
rules:
  - { command: juggle key, do: { chance: 50, then: { remove: key } }, ${more} }
  - { command: turn key, do: win }`;

/** So many things to pick up that the game goes to the diagrams. */
const CLUTTER = Array.from({ length: 20 }, (_, at) => `pebble${at}: { in: hall }`).join(', ');

describe('the verdict on', () => {
  test('a roll that can be tried again is nothing', () => {
    const report = check('rules: { command: dig, do: { chance: 1, then: win } }');
    expect([report.verdict, report.needsLuck, outline(report)]).toEqual(['sound', false, []]);
  });

  test('a roll that can be tried only so often is that it needs luck', () => {
    const report = check(`
      vars: { tries: { start: 3, max: 3 } }
      rules: { command: dig, if: tries > 0, do: [{ add: { tries: -1 } }, { chance: 50, then: win }] }`);
    expect(outline(report)).toEqual(['error bad-luck', 'warning needs-luck']);
    expect(report.findings[0]).toMatchObject({
      message: 'when you type "dig" in the hall, bad luck alone can leave you with no way to win',
      replay: ['dig', 'dig', 'dig'],
    });
    expect(report.summary).toContain('It can be won with luck in 1 command, but a player can get stuck.');
  });

  test('a roll that only comes too soon names what was left behind', () => {
    const { findings } = check(`
      rooms: { hall: { rules: { command: jump, do: { chance: 50, then: { move: { player: roof } } } } }, roof: }
      items: { flag: { in: hall } }
      rules: { command: wave, if: at roof and has flag, do: win }`);
    expect(findings[0]).toMatchObject({
      code: 'bad-luck',
      message: 'when you type "jump" in the hall without the flag, a roll can leave you with no way to win',
      fix: expect.stringContaining('a condition here that asks for the flag'),
    });
  });

  test('a deadly roll is a warning, unless there is a way round it', () => {
    expect(outline(check(`rules: ${LEAP}`))).toEqual(['warning bad-luck', 'warning needs-luck']);
    expect(outline(check(`rules: [${LEAP}, { command: climb, do: win }]`))).toEqual([]);
  });

  test('a roll that the player need not have made does not say "alone"', () => {
    const { findings, needsLuck } = check(JUGGLE());
    expect([needsLuck, findings.map(({ message, label }) => [message, label])]).toEqual([
      false,
      [
        [
          'when you type "juggle key" in the hall, bad luck can leave you with no way to win',
          'the key is gone for good',
        ],
      ],
    ]);
  });

  test('a thief blames no command, and no die but his own', () => {
    const { findings } = check(`
      vars: { rain: false }
      rooms: { hall: { exits: { north: lane } }, lane: { exits: { south: hall } } }
      items: { purse: { in: player } }
      rules: { command: pay, if: at lane and has purse, do: win }
      everyTurn:
        - do: { oneOf: [{ set: { rain: true } }, { set: { rain: false } }] }
        - do: { chance: 10, then: { remove: purse } }`);
    expect(findings.map(({ message, line }) => [line, message])).toEqual([
      [8, 'when a turn passes in the hall, bad luck alone can leave you with no way to win'],
    ]);
  });

  test('a command that is fatal however it falls is a soft lock', () => {
    const game = JUGGLE().replace('{ remove: key }', '{ remove: key }, else: lose');
    expect(outline(check(game))).toEqual(['error soft-lock']);
  });
});

test('a rule may allow its bad luck, which covers no other rule and no soft lock', () => {
  const meant = JUGGLE('allow: bad-luck');
  expect([check(meant).verdict, outline(check(meant))]).toEqual(['sound', ['note bad-luck']]);
  expect(outline(check(`${meant}\n  - { command: rub key, do: { oneOf: [{ remove: key }, []] } }`))).toContain(
    'error bad-luck',
  );
  expect(outline(check(`${meant}\n  - { command: eat key, do: { remove: key } }`))).toContain('error soft-lock');
  expect(outline(check(`allow: needs-luck\nrules: ${LEAP}`))).toEqual(['warning bad-luck', 'note needs-luck']);
});

test('dice that only say things leave a report as it was', () => {
  const game = (effect) => `rules: { command: leave, do: win }\neveryTurn: { do: ${effect} }`;
  expect(check(game('{ oneOf: [{ say: A }, { chance: 5, then: { say: B } }] }'))).toEqual(check(game('{ say: A }')));
});

test('of a game too large to weigh, only what is shown is said', () => {
  const large = (rules) => check(`items: { ${CLUTTER} }\nrules: [${rules}]`);
  expect(large('{ command: dig, do: { chance: 1, then: win } }').needsLuck).toBe(false);
  expect([large(LEAP).needsLuck, outline(large(LEAP))]).toEqual([true, ['warning needs-luck']]);
  expect(outline(large(LEAP.replace('do:', 'allow: bad-luck, do:')))).toEqual(['note needs-luck']);
  const unknown = large(`${LEAP}, { command: climb, do: win }`);
  expect([unknown.needsLuck, outline(unknown)]).toEqual([null, []]);
  expect(unknown.summary).toContain('Whether a win needs luck is not known.');
});

describe('a long way with a roll at every step', () => {
  const ledges = Array.from({ length: 40 }, (_, at) => `ledge${at}: { exits: { up: ledge${at + 1} } }`);
  const CLIFF = world(`
    start: ledge0
    allow: [bad-luck, one-way-exit, soft-lock]
    vars: { gust: false, roped: false }
    rooms: { ${ledges}, ledge40: , pit: }
    rules:
      - { any: go, if: not roped, say: Throw the rope first. }
      - { command: throw rope, do: { chance: 40, then: { set: { roped: true } } } }
      - { command: cheer, if: at ledge40 and gust, do: win }
      - { command: rest, if: at ledge39, do: { move: { player: pit } } }
    everyTurn:
      - do: { oneOf: [{ set: { gust: true } }, { set: { gust: false } }] }
      - { if: gust, do: { chance: 30, then: { set: { roped: false } } } }`);

  test('gets a walkthrough and replays that work with their seeds', () => {
    const { walkthroughs, findings, endings } = checkWorld(CLIFF);
    const wins = [walkthroughs[0], endings[0]].map((each) => typed(CLIFF, each, each.commands).now.ending);
    expect([wins, walkthroughs[0].shortest]).toEqual([['won', 'won'], false]);
    const lock = flatFindings(findings).find(({ code }) => code === 'soft-lock');
    expect(typed(CLIFF, lock, lock.replay).status.room.id).toBe('pit');
  });

  test.each([1, 2, 3])('is won with seed %i, by "solve" and by hints', (seed) => {
    expect(typed(CLIFF, { seed }, solveWorld(CLIFF, { seed }).commands).now.ending).toBe('won');
    const session = new Session(CLIFF, { seed });
    const adviser = new Adviser(session);
    while (!session.now.ending) session.send(adviser.hint().command);
    expect(session.now.ending).toBe('won');
  });
});

test('where a seed has no win, neither a hint nor "solve" pretends to one', () => {
  const game = world('everyTurn: { do: { chance: 50, then: win, else: lose } }');
  const seeds = [...Array(12).keys()];
  const isLucky = seeds.map((seed) => typed(game, { seed }, ['wait']).now.ending === 'won');
  expect(new Set(isLucky).size).toBe(2);
  expect(seeds.map((seed) => new Adviser(new Session(game, { seed })).hint())).toEqual(
    isLucky.map((wins) => (wins ? { kind: 'step', command: 'wait' } : { kind: 'unknown', isUnlucky: true })),
  );
  expect(seeds.map((seed) => solveWorld(game, { seed }).winnable)).toEqual(isLucky.map((wins) => wins || null));
});

test('the adviser tells bad luck from a bad command', () => {
  const game = world(`${JUGGLE()}\n  - { command: eat key, do: { remove: key } }`);
  const wasUnlucky = (command) => {
    const session = new Session(game);
    const adviser = new Adviser(session);
    do session.send(command);
    while (!adviser.hasJustLostTheWin());
    return adviser.wasUnlucky();
  };
  expect([wasUnlucky('juggle key'), wasUnlucky('eat key')]).toEqual([true, false]);
});
