import { describe, expect, test } from 'vitest';
import { readGame } from '../../read/yaml/read-game.js';
import { flatFindings } from '../../world/finding.js';
import { checkWorld } from '../check-world.js';
import { fixGame } from '../fix/fix-game.js';
import { reportText } from '../report-text.js';

/** The text of a game that starts in the hall. The first line of `yaml` is line 3. */
const file = (yaml) => `format: 1\nstart: hall${yaml}`;
const check = (yaml) => checkWorld(readGame(file(yaml)));
const outline = ({ verdict, findings }) => [
  verdict,
  ...findings.map(({ code, line, allowed }) => `${code} ${line}${allowed ? ' allowed' : ''}`),
];

const CLOCK = '{ do: { if: tick = 2, then: { set: { tick: 0 } }, else: { add: { tick: 1 } } } }';

/** A gem at the end of a dark passage, and a lamp with little to spare. */
const mine = ({ fuel = '', lamp = '', burn = '', rule = '{ command: hum, say: Hm. }' } = {}) => `
vars: { fuel: { start: 6, max: 6${fuel} }, tick: { start: 0, max: 2 }, sung: false }
rooms:
  hall: { exits: { down: shaft } }
  shaft: { dark: true, exits: { up: hall, east: seam } }
  seam: { dark: true, exits: { west: shaft } }
items: { lamp: { in: player, light: off${lamp} }, gem: { in: seam }, pass: { in: player } }
rules:
  - { command: leave, if: at hall and has gem and has pass, do: win }
  - { command: sing, do: { set: { sung: true } } }
  - ${rule}
everyTurn:
  - { if: lamp = on, do: { add: { fuel: -1 } }${burn} }
  - { if: fuel = 0, do: { set: { lamp: off } } }
  - ${CLOCK}`;

describe('the change that matters is blamed', () => {
  test('an item that only a finer ending needs is not asked for', () => {
    const { findings } = check(`
rooms: { hall: { exits: { down: { to: pit, oneWay: true } } }, pit: {} }
items: { key: { in: hall }, rope: { in: hall }, hat: { in: hall } }
rules:
  - { command: leave, if: at pit and has hat and has key and has rope, do: { win: Dapper. } }
  - { command: leave, if: at pit and has key and has rope, do: win }`);
    expect(findings).toMatchObject([
      {
        message: expect.stringContaining('without the key and the rope,'),
        label: expect.not.stringContaining('hat'),
        fix: expect.stringContaining('"if: has key and has rope"'),
      },
    ]);
  });

  test('a once-only rule that is spent for nothing, and not the clock', () => {
    const { findings } = check(`
vars: { tick: { start: 0, max: 2 } }
rooms: { hall: {} }
items: { net: { in: hall }, eel: {} }
rules: { command: fish, once: true, id: fished, do: { if: has net, then: { give: eel } } }
everyTurn: [${CLOCK}, { if: has eel, do: win }]`);
    expect(findings).toMatchObject([{ line: 6, label: expect.stringContaining('runs only once'), checked: true }]);
    expect(findings[0].guard).toEqual({ kind: 'add-condition', condition: 'has net', line: 6, column: 8 });
  });

  test('a thing that is dropped in the dark, and not the rule that runs on every turn', () => {
    const { findings } = check(`
allowDrop: true
vars: { tick: { start: 0, max: 2 } }
rooms: { hall: { exits: { down: pit } }, pit: { dark: true, exits: { up: hall } } }
items: { ring: { in: hall } }
rules: { command: leave, if: has ring and at hall, do: win }
everyTurn: ${CLOCK}`);
    expect(findings).toMatchObject([{ line: 6, label: expect.stringMatching(/^the ring is then in the pit, and/) }]);
  });

  test('fuel that runs out is one finding, whichever command spends the last of it', () => {
    expect(check(mine()).findings).toMatchObject([
      {
        message: 'as fuel runs down, you can be left with no way to win',
        label: expect.stringMatching(/^fuel falls from \d to \d, which/),
        line: 14,
        consequences: [],
      },
    ]);
  });

  test('of changes that are fatal together, the one that the win misses, by the way that worked before', () => {
    const { findings } = check(`
vars: { burnt: false }
rooms:
  hall: { exits: { up: { to: loft, if: not burnt }, in: { to: shed, door: gate } } }
  loft: { exits: { down: hall } }
  shed: { exits: { out: hall } }
doors: { gate: { starts: locked } }
items: { ladder: { in: hall, fixed: true }, keys: { in: loft, unlocks: gate }, moth: { in: hall }, jar: { in: shed } }
rules:
  - { command: burn ladder, if: keys in loft and at hall, do: [{ remove: [ladder, keys] }, { set: { burnt: true } }] }
  - { command: get moth, if: moth in hall and not has jar, say: It flutters off. }
everyTurn: { if: has moth, do: win }`);
    expect(findings).toMatchObject([{ label: 'the keys are gone for good' }]);
    expect(findings[0].reasons.at(-1)).toBe('to unlock the gate, you must get the keys');
  });

  test('a way that begs the question does not explain an unwinnable game', () => {
    const { findings } = check(`
rooms: { hall: {} }
items: { moth: { in: hall }, jar: {} }
rules: { command: get moth, if: moth in hall and not has jar, say: It flutters off. }
everyTurn: { if: has moth, do: win }`);
    expect(findings[0].message).toContain('the jar is in no room');
  });

  test('the commands of one rule are one hole', () => {
    const { findings } = check(`
rooms: { hall: {} }
items: { pie: { in: player }, dog: { in: hall, fixed: true } }
rules: [{ command: [eat pie, feed dog], do: { remove: pie } }, { command: sell pie, do: win }]`);
    expect(flatFindings(findings)).toMatchObject([{ message: expect.stringContaining('"eat pie" or "feed dog"') }]);
  });
});

describe('a fix is not checked if it cuts something out of the game', () => {
  test('a rule', () => {
    const { findings } = check(`
vars: { dug: false }
rooms: { hall: {} }
items: { coin: {} }
rules:
  - { command: dig, if: not dug, do: [{ give: coin }, { set: { dug: true } }] }
  - { command: toss coin, do: { remove: coin } }
  - { command: leave, if: has coin, do: win }`);
    expect(findings).toMatchObject([{ fix: 'do not remove the coin here, or add a way to get the coin back' }]);
  });

  test('an exit', () => {
    const { findings } = check(`
rooms:
  hall: { exits: { down: { to: cave, oneWay: true }, east: { to: yard, oneWay: true } } }
  yard: { exits: { down: { to: cave, oneWay: true } }, enter: { do: { give: key } } }
  cave: {}
items: { key: {} }
rules: { command: leave, if: at cave and has key, do: win }`);
    expect(findings).toMatchObject([{ code: 'soft-lock', exit: { direction: 'down' } }]);
    expect(findings[0].checked).toBeUndefined();
  });
});

describe('a rule that an earlier one always answers says which', () => {
  const rules = (...conditions) =>
    check(`
vars: { n: { start: 0, max: 3 } }
rooms: { hall: {} }
items: { hat: { in: hall }, cane: { in: hall } }
rules:
  - { command: count, do: { add: { n: 1 } } }
${conditions.map((condition) => `  - { command: bow, if: ${condition}, do: win }`).join('\n')}`).findings;

  test.each([
    [['has hat', 'has hat and has cane'], '8'],
    [['has cane and n = 1', 'has hat and n = 2', 'has hat and n != 2', 'has hat'], '8, 9 or 10'],
    [['n > 0', 'n > 2'], '8'],
  ])('%s', (conditions, lines) => {
    expect(rules(...conditions)).toMatchObject([
      {
        label: `when its condition holds, the rule on line ${lines} always answers first`,
        fix: expect.stringContaining('above line 8'),
      },
    ]);
  });

  test('unless its own condition never holds', () => {
    expect(rules('has hat', 'has cane and n > 3')[0].label).toContain('can never be true');
  });
});

describe('allow on a part covers what that part causes, and no more', () => {
  const eat = (allow = '') => `{ command: eat pass, do: { remove: pass }${allow} }`;

  test.each(['fuel', 'lamp', 'burn'])('a lamp may run out, by the allow of the %s', (part) => {
    const meant = { [part]: ', allow: soft-lock' };
    expect(outline(check(mine(meant)))).toEqual(['sound', 'soft-lock 14 allowed']);
    expect(outline(check(mine({ ...meant, rule: eat() })))).toEqual([
      'has-holes',
      'soft-lock 12',
      'soft-lock 14 allowed',
    ]);
  });

  test('a rule that is meant does not excuse the lamp', () => {
    const report = check(mine({ rule: eat(', allow: soft-lock') }));
    expect(outline(report)).toEqual(['has-holes', 'soft-lock 14', 'soft-lock 12 allowed']);
    expect(reportText(report, 'mine.yaml').match(/^.*eat pass.*$/gm)).toEqual([
      expect.stringMatching(/^note\[soft-lock\]: .* \(line 12, allowed\)$/),
    ]);
  });

  test('a command that spends the last fuel in one play still shows the harm that it does in another', () => {
    const rule = '{ command: hum, do: { if: has gem and at hall, then: { remove: pass } } }';
    const { findings } = check(
      mine({ fuel: ', allow: soft-lock', rule }).replace('at hall and has gem', 'at seam and has gem'),
    );
    expect(findings).toMatchObject([{ severity: 'error', label: 'the pass is gone for good' }, { allowed: true }]);
  });

  test('a rule that is meant does not hide a later one for the same command', () => {
    const report = check(`
vars: { wet: false }
rooms: { hall: {} }
items: { cup: { in: player }, pot: { in: player } }
rules:
  - { command: juggle, if: not wet, do: { remove: cup }, allow: soft-lock }
  - { command: juggle, do: { remove: pot } }
  - { command: wash, do: { set: { wet: true } } }
  - { command: leave, if: has all, do: win }`);
    expect(outline(report)).toEqual(['has-holes', 'soft-lock 8', 'soft-lock 7 allowed']);
    expect(report.findings[0].replay).toEqual(['wash', 'juggle']);
  });

  const pits = (exit, room) => `
rooms:
  hall: { exits: { down: { to: pit${exit} }, west: { to: well, oneWay: true } } }
  pit: { ${room} }
  well: {}
items: { rope: { in: hall } }
rules: [{ command: leave, if: at hall, do: win }, { command: climb, if: has rope, do: { move: { player: hall } } }]`;

  test.each([
    [', oneWay: true, allow: soft-lock', ''],
    [', oneWay: true', 'allow: soft-lock'],
  ])('an exit, or the room beyond it (%#)', (exit, room) => {
    expect(check(pits(exit, room)).findings).toMatchObject([
      { severity: 'error', exit: { direction: 'west' } },
      { severity: 'note', exit: { direction: 'down' }, allowed: true },
    ]);
  });

  test('--fix adds no way out of a trap that is meant', () => {
    expect(fixGame(file(pits('', ''))).edits).toHaveLength(1);
    expect(fixGame(file(pits(', allow: soft-lock', ''))).edits).toEqual([]);
    expect(fixGame(file(pits(', allow: one-way-exit', ''))).edits).toEqual([]);
  });

  test('a room that is out of reach, with all that lies in it and beyond it', () => {
    const report = check(`
rooms:
  hall: {}
  attic: { allow: unreachable-room, exits: { up: roof } }
  roof: { exits: { down: attic } }
  vault: {}
items: { kite: { in: roof } }
rules: [{ command: leave, do: win }, { command: cry, if: at hall and not at hall, say: No., allow: dead-rule }]`);
    expect(outline(report)).toEqual([
      'sound',
      'unreachable-room 7',
      'unreachable-room 5 allowed',
      'dead-rule 9 allowed',
    ]);
    expect(report.summary).toContain('allows unreachable-room and dead-rule');
  });

  test('where the win needs the clock that is allowed, nothing rules out a hidden lock', () => {
    const report = check(`
vars: { hour: { start: 0, max: 4, allow: soft-lock } }
rooms: { hall: {} }
rules: { command: leave, if: hour = 2, do: win }
everyTurn: { do: { add: { hour: 1 } } }`);
    expect(outline(report)).toEqual(['undecided', 'soft-lock 6 allowed']);
    expect(report.summary).toContain('not proved that every soft lock');
  });
});

test('rooms that share a name are a maze, whose ways back are left alone', () => {
  const maze = (name) => `
rooms:
  hall: { exits: { down: a } }
  a: { name: Twisty Passage, exits: { north: b } }
  b: { name: ${name}, exits: { east: a, up: sky } }
  sky: { enter: { do: win } }`;
  expect(check(maze('Twisty Passage')).findings).toEqual([]);
  expect(fixGame(file(maze('Twisty Passage'))).edits).toEqual([]);
  expect(check(maze('Crawl')).findings).toHaveLength(2);
});
