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
  test('a tide that carries the player off is one finding, and no command is called fatal for it', () => {
    const { findings } = check(`
allowDrop: true
vars: { tick: { start: 0, max: 2 } }
rooms:
  hall: { exits: { north: lagoon } }
  lagoon: { exits: { south: hall } }
  reef: { exits: { up: rock } }
  rock: { exits: { down: reef } }
items: { anchor: { in: lagoon }, hat: { in: player } }
rules: [{ command: sail, if: at hall and has anchor, do: win }]
everyTurn:
  - ${CLOCK}
  - { if: at lagoon and tick = 0, do: { move: { player: reef } } }`);
    expect(findings).toHaveLength(1);
    expect(flatFindings(findings).map(({ message }) => message)).toEqual([
      'if you go north from the hall, you can be left with no way to win',
      'if a turn passes in the lagoon, you can be left with no way to win',
    ]);
  });

  test.each([
    [
      '{ up: { to: hall, if: has rope } }',
      'if you go down from the hall without the gem, you can be left with no way to win',
    ],
    [
      '{ up: { to: hall, if: propped } }',
      'if you go down from the hall without the gem, you can be left with no way to win',
    ],
    ['{}', 'once you go down from the hall without the gem, you can never win'],
  ])('"never" is said of an item left behind only if no play has a way back: %s', (exits, message) => {
    const { findings } = check(`
vars: { propped: false }
rooms: { hall: { exits: { down: pit } }, pit: { exits: ${exits} } }
items: { gem: { in: hall }, rope: { in: hall } }
rules:
  - { command: pray, if: at pit and has gem, do: win }
  - { command: prop hatch, if: at hall, do: { set: { propped: true } } }`);
    expect(findings[0].message).toBe(message);
  });

  test('a torch that can be lost in any dark room is one finding', () => {
    const { findings } = check(`
allowDrop: true
rooms:
  hall: { exits: { down: cave } }
  cave: { dark: true, exits: { up: hall, east: pit } }
  pit: { dark: true, exits: { west: cave, east: seam } }
  seam: { dark: true, exits: { west: pit } }
items: { torch: { in: hall, light: off }, gem: { in: seam } }
rules: [{ command: leave, if: at hall and has gem, do: win }]`);
    expect(findings.map(({ message }) => message).filter((message) => message.includes('"drop torch"'))).toEqual([
      'if you type "drop torch" in any of 3 rooms, you can be left with no way to win',
    ]);
  });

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

test('a way back is added, and a condition, though either command can also waste the last fuel', () => {
  const { edits, guards, world } = fixGame(
    file(`
vars: { fuel: { start: 8, max: 8, allow: soft-lock }, fed: false }
rooms: { hall: { exits: { east: shed } }, shed: { exits: { north: yard } }, yard: { exits: { south: shed } } }
items: { bone: { in: player } }
rules:
  - { command: throw bone, do: { set: { fed: true } } }
  - { command: eat bone, do: { remove: bone } }
  - { command: leave, if: at yard and fed and fuel > 0, do: win }
everyTurn: { do: { add: { fuel: -1 } } }`),
    { rules: true },
  );
  expect(edits).toMatchObject([{ room: 'shed', direction: 'west' }]);
  expect(guards).toMatchObject([{ condition: 'fed' }]);
  expect(checkWorld(world).verdict).toBe('sound');
});

test('a fix for one ending does not trap a player who could have won by another', () => {
  const game = (where) =>
    file(`
rooms: { hall: { exits: { down: { to: pit, oneWay: true } } }, pit: {} }
items: { gem: { in: hall } }
rules:
  - { command: eat gem, if: ${where}, do: { remove: gem }, allow: soft-lock }
  - { command: leave, if: at pit and has gem, do: { win: { ending: best } } }
  - { command: leave, if: at pit, do: win }`);
  expect(fixGame(game('at pit'), { rules: true, ending: 'best' }).guards).toHaveLength(1);
  expect(fixGame(game('has gem'), { rules: true, ending: 'best' }).guards).toBeUndefined();
});

test.each([
  ['>- # why\n      a or\n      b\n', '>- # why\n      (a or\n      b) and has key\n'],
  ['a || b', '(a || b) and has key'],
  ['(a or b) and at hall', '(a or b) and at hall and has key'],
])('a condition is added to %j in place', (written, mended) => {
  const game = (condition) =>
    file(`
vars: { a: true, b: false }
rooms: { hall: {}, pit: {} }
items: { key: { in: hall } }
rules:
  - command: jump
    if: ${condition}
    do: { move: { player: pit } }
  - { command: leave, if: at pit and has key, do: win }`);
  expect(fixGame(game(written), { rules: true }).text).toBe(game(mended));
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
    [['n > 0', 'n > 2'], '8'],
  ])('%s', (conditions, lines) => {
    expect(rules(...conditions)).toMatchObject([
      {
        label: `when its condition holds, the rule on line ${lines} always answers first`,
        fix: expect.stringContaining('above line 8'),
      },
    ]);
  });

  test('and is not sent above rules that it would leave dead in turn', () => {
    expect(rules('has cane and n = 1', 'has hat and n = 2', 'has hat and n != 2', 'has hat')).toMatchObject([
      { fix: expect.stringContaining('give the rule on line 8, 9 or 10 a narrower condition') },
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
    expect(report.summary).toMatch(/stuck\. 2 findings are allowed, by the parts that cause them\.$/);
  });

  test('a room with no way out, however it is entered, and not what else its entrance does', () => {
    const game = (exit, pit, rule) => `
vars: { wet: false }
rooms: { hall: { exits: { down: { to: pit, oneWay: true${exit} } } }, pit: { ${pit} } }
rules: [{ command: leave, if: at hall and has key, do: win }, { command: wash, do: { set: { wet: true } } }, ${rule}]
items: { key: { in: player } }`;
    const verdict = (...parts) => check(game(...parts)).verdict;
    expect(verdict('', 'allow: no-way-out', '{ command: jump, do: { move: { player: pit } } }')).toBe('sound');
    expect(verdict('', 'allow: no-way-out', '{ command: go down, if: wet, do: { remove: key } }')).toBe('has-holes');
    expect(verdict(', allow: [soft-lock, no-way-out]', '', '')).toBe('sound');
  });

  test('a figure that a fight wears down', () => {
    const game = (allow) => `
player: { health: 9, speed: { start: 1${allow} } }
rooms: { hall: {} }
characters: { rat: { in: hall, health: 3, attack: 1, speedDamage: 1 } }
rules: { command: leave, if: speed = 1, do: win }`;
    expect(check(game('')).findings[0].why).toContain('"allow: soft-lock" to speed.');
    expect(check(game(', allow: soft-lock')).verdict).toBe('sound');
  });

  test('a monster, for what its defeat does', () => {
    const game = (allow) => `
player: { health: 3 }
rooms: { hall: {} }
items: { cup: { in: player } }
characters: { rat: { in: hall, health: 1, defeated: { remove: cup }${allow} } }
rules: { command: leave, if: has cup, do: win }`;
    expect(check(game('')).findings[0].why).toContain('"allow: soft-lock" to rat.');
    expect(check(game(', allow: soft-lock')).verdict).toBe('sound');
  });
});

describe.each([
  ['small', 1],
  ['large', 300],
])('in a %s game, an allowed lock hides no other', (size, most) => {
  const padded = (vars, rules, rest = '') =>
    check(`
vars: { wet: false, x: { start: 0, max: ${most} }, y: { start: 0, max: ${most} }, ${vars} }
rooms: { hall: {} }
items: { cup: { in: player, allow: soft-lock }, pot: { in: player } }
rules:
  - { command: hop, if: x < ${most}, do: { add: { x: 1 } } }
  - { command: skip, if: y < ${most}, do: { add: { y: 1 } } }
  - { command: wash, do: { set: { wet: true } } }
${rules.map((rule) => `  - ${rule}`).join('\n')}
${rest}`);
  const leave = '{ command: leave, if: has all, do: win }';
  const errors = ({ findings }) => findings.flatMap(({ severity, label }) => (severity === 'error' ? label : []));
  const fuel = 'fuel: { start: 4, max: 4, allow: soft-lock }';
  const burn = 'everyTurn: { do: { add: { fuel: -1 } } }';
  const inTime = '{ command: leave, if: has all and fuel > 0, do: win }';

  test('in another branch of the same rule', () => {
    const juggle = '{ command: juggle, do: { if: wet, then: { remove: pot }, else: { remove: cup } } }';
    expect(errors(padded('', [juggle, leave]))).toEqual(['the pot is gone for good']);
  });

  test('beside an allowed change that is harmless by then', () => {
    const report = padded('coins: { start: 2, max: 2, allow: soft-lock }, paid: false', [
      '{ command: bet, do: [{ add: { coins: -1 } }, { if: paid, then: { remove: pot } }] }',
      '{ command: pay, if: coins = 2, do: { set: { paid: true } } }',
      '{ command: leave, if: paid and has pot, do: win }',
    ]);
    expect(errors(report)).toEqual(['the pot is gone for good']);
  });

  test('in a rule that spills what another is allowed to burn', () => {
    const spill = '{ command: spill, do: { set: { fuel: 0 } } }';
    const report = padded('fuel: { start: 4, max: 4 }', [spill, inTime], burn.replace(/ }$/, ', allow: soft-lock }'));
    expect(errors(report)).toEqual([expect.stringMatching(/^fuel falls from 4 to 0/)]);
  });

  test('and what running out brings about is no other', () => {
    const report = padded(
      fuel,
      [leave],
      'everyTurn: [{ do: { add: { fuel: -1 } } }, { if: fuel = 0, do: { remove: pot } }]',
    );
    expect(report.verdict).toBe('sound');
  });

  // A large game cannot be walked turn by turn, and is then left undecided.
  test.each([
    [
      'once the fuel is low',
      'has-holes',
      fuel,
      ['{ command: hum, do: { if: fuel = 3 and wet, then: { remove: pot } } }', inTime],
      burn,
    ],
    [
      'where a turn does more than is allowed',
      'sound',
      '',
      ['{ command: hum, do: [{ remove: cup }, { set: { wet: true } }] }', leave],
      '',
    ],
    ['where the win needs the clock', 'sound', fuel, ['{ command: leave, if: fuel = 2, do: win }'], burn],
  ])('%s', (_, verdict, vars, rules, rest) => {
    const report = padded(vars, rules, rest);
    expect([verdict, ...(size === 'large' ? ['undecided'] : [])]).toContain(report.verdict);
    expect(report.summary.includes('not proved that every soft lock')).toBe(report.verdict === 'undecided');
  });
});

test('a command that does harm nearly anywhere names no room', () => {
  const { findings } = check(`
grid: { width: 2, height: 2 }
rooms: { hall: { exits: { down: '0' } }, 0: { exits: { up: hall } } }
items: { pie: { in: player } }
rules: [{ command: eat pie, do: { remove: pie } }, { command: sell pie, do: win }]`);
  expect(findings).toMatchObject([
    { message: expect.stringContaining('"eat pie" in any of 5 rooms,'), replay: ['eat pie'] },
  ]);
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
