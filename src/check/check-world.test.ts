import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readGame } from '../read/yaml/read-game.js';
import { flatFindings } from '../world/finding.js';
import { checkWorld } from './check-world.js';

const WON = '{ enter: { do: { win: Yes. } } }';
const ALL_OR_NOTHING = '{ enter: [{ if: has all, do: { win: Yes. } }, { do: { lose: No. } }] }';

/** Checks a game that starts in the hall. The first line of `yaml` is line 3. */
const check = (yaml, options?) => checkWorld(readGame(`format: 1\nstart: hall${yaml}`), options);
const bundled = (name) => checkWorld(readGame(readFileSync(`games/${name}.yaml`, 'utf8')));
/** Each cause's code, followed by those of its consequences. */
const outline = ({ findings }) =>
  findings.map((finding) =>
    flatFindings([finding])
      .map(({ code }) => code)
      .join(' '),
  );

describe('the bundled games', () => {
  test('timeline is sound', () => {
    expect(bundled('timeline')).toMatchObject({ verdict: 'sound', winnable: true, findings: [] });
  });

  test('dragon is sound from all four starts, with one rule that never runs', () => {
    const report = bundled('dragon');
    expect(report.verdict).toBe('sound');
    expect(report.walkthroughs.map(({ start }) => start)).toEqual(['5', '6', '9', '10']);
    expect(outline(report)).toEqual(['dead-rule']);
    expect(report.findings[0].message).toContain('Health is max');
    expect(report.findings[0].label).toContain('health never gets above 4');
  });
});

describe('what blocks an unwinnable game', () => {
  const behind = (lock, rest = '') => `
rooms:
  hall: { exits: { east: { to: vault, ${lock} }, west: shed } }
  shed: { exits: { east: hall } }
  vault: { exits: { west: hall, east: yard } }
  yard: ${WON}
${rest}`;
  const coins = 'vars: { coins: { start: 0, min: 0, max: 9 } }';

  test.each([
    ['the key lies behind the door that it opens', behind('if: has key', 'items: { key: { in: vault } }')],
    [
      'the key lies behind the door that it opens',
      behind('door: gate', 'doors: { gate: { starts: locked } }\nitems: { key: { in: yard, unlocks: gate } }'),
    ],
    ['the gate is locked, and nothing unlocks it', behind('door: gate', 'doors: { gate: { starts: locked } }')],
    [
      'the key is locked in the chest that it opens',
      behind('if: has key', 'items: { chest: { in: shed, lid: locked }, key: { in: chest, unlocks: chest } }'),
    ],
    ['the key is in no room, and no rule brings it into play', behind('if: has key', 'items: { key: {} }')],
    [
      'the key cannot be picked up, and no rule gives it',
      behind('if: has key', 'items: { key: { in: shed, fixed: true } }'),
    ],
    [
      'the key and the pass each need the other first',
      behind(
        'if: has key',
        'items: { key: {}, pass: {} }\nrules: [{ command: beg, if: has pass, do: { give: key } }, { command: pray, if: has key, do: { give: pass } }]',
      ),
    ],
    ['nothing ever sets open to true', behind('if: open', 'vars: { open: false }')],
    ['nothing ever raises coins to 5', behind('if: coins >= 5', coins)],
    ['"coins > 9" can never be true, since coins stays between 0 and 9', behind('if: coins > 9', coins)],
    [
      'coins never gets above 3, so "coins >= 5" is never true',
      behind('if: coins >= 5', `${coins}\nrules: { command: dig, once: true, id: dug, do: { add: { coins: 3 } } }`),
    ],
    [
      'the rule on line 10 always answers first',
      behind(
        'if: open',
        'vars: { open: false }\nrules:\n- { command: knock, say: No. }\n- { command: knock, do: { set: { open: true } } }',
      ),
    ],
    [
      'the troll cannot be beaten',
      behind(
        '',
        'player: { health: 3, attack: 1, speed: 1 }\ncharacters: { troll: { in: hall, health: 9, attack: 2, speed: 1, bars: east } }',
      ),
    ],
    [
      'the sage is in no room, and no rule brings it into play',
      behind(
        'if: has key',
        'items: { key: {} }\ncharacters: { sage: {} }\nrules: { command: greet sage, do: { give: key } }',
      ),
    ],
    [
      'the shed is dark, and no light can be brought there',
      behind('if: has key', 'items: { key: { in: shed } }').replace('shed: {', 'shed: { dark: true,'),
    ],
    [
      'the lamp cannot be found in the dark that it is meant to light',
      behind('if: has key', 'items: { key: { in: shed }, lamp: { in: shed, light: off } }').replace(
        'shed: {',
        'shed: { dark: true,',
      ),
    ],
    [
      'the key lies in the shed, and entering it always ends the game',
      behind('if: has key', 'items: { key: { in: shed } }').replace('shed: {', 'shed: { enter: { do: { lose: No. } },'),
    ],
    ['"at shed" can never be true in the hall', behind('if: at shed')],
    [
      'the lever lies behind the door that it opens',
      behind(
        'if: open',
        'vars: { open: false }\nitems: { lever: { in: vault, fixed: true } }\nrules: { command: pull lever, do: { set: { open: true } } }',
      ),
    ],
    [
      'nothing ever sets fed to true',
      behind(
        'if: has key',
        'vars: { fed: false }\nitems: { key: { in: shed } }\nrules: { command: get key, if: not fed, say: Grr. }',
      ),
    ],
    [
      'the rule for "pay" removes the coin while it is still needed',
      behind(
        'if: paid and has coin',
        'vars: { paid: false }\nitems: { coin: { in: shed } }\nrules: { command: pay, if: has coin, do: [{ remove: coin }, { set: { paid: true } }] }',
      ),
    ],
    [
      'the every-turn rule always ends the game before it can be won',
      behind('', `${coins}\neveryTurn: [{ do: { add: { coins: 1 } } }, { if: coins = 1, do: { lose: Late. } }]`),
    ],
    [
      'the key is in the shed, and nothing leads from there to the hall',
      behind('if: has key', 'items: { key: { in: shed } }').replace('{ exits: { east: hall } }', '{}'),
    ],
    ['no exit leads to the yard', `\nrooms: { hall: {}, yard: ${WON} }`],
  ])('%s', (blocker, yaml) => {
    const { verdict, winnable, findings } = check(yaml);
    expect([verdict, winnable]).toEqual(['has-holes', false]);
    expect(findings[0]).toMatchObject({
      code: 'unwinnable',
      message: `the game cannot be won: ${blocker}`,
      start: 'hall',
    });
  });

  test('the chain of needs is spelt out, and what else is out of reach stands under it', () => {
    const report = check(behind('if: has key', 'items: { key: { in: vault } }'));
    expect(outline(report)).toEqual(['unwinnable unreachable-room unreachable-room unreachable-item dead-rule']);
    expect(report.findings[0]).toMatchObject({ line: 8, item: 'key', exit: { room: 'hall', direction: 'east' } });
    expect(report.findings[0].reasons).toEqual([
      'to win, you must reach the yard',
      'to reach the yard, you must go east from the hall',
      'to go east from the hall, you must get the key',
      'to get the key, you must reach the vault',
      'to reach the vault, you must go east from the hall',
    ]);
  });

  test('a win that asks for more items than there are', () => {
    const report = check(`
rooms: { hall: {} }
items: { cup: { in: hall }, pot: { in: hall } }
everyTurn: { if: carrying > 2, do: { win: Yes. } }`);
    expect(outline(report)).toEqual(['count-mismatch unwinnable dead-rule']);
    expect(report.findings[0].message).toBe('winning takes 3 items, but only 2 can be collected');
  });

  test('a key in a room with no way out is one finding, with one fix', () => {
    const report = check(
      behind('if: has key', 'items: { key: { in: shed } }').replace('{ exits: { east: hall } }', '{}'),
    );
    expect(outline(report)).toEqual(['unwinnable no-way-out one-way-exit unreachable-room unreachable-room dead-rule']);
    expect(report.findings[0].fix).toBe(
      'add "east: hall" to the exits of shed (checked: this makes the game winnable)',
    );
  });

  test('the room with the item is blamed for leading nowhere, and not the room of the win', () => {
    const report = check(`
rooms: { hall: { exits: { north: gate, down: pit } }, gate: ${ALL_OR_NOTHING}, pit: {} }
items: { cup: { in: pit } }`);
    expect(report.findings).toMatchObject([{ code: 'unwinnable', room: 'pit', checked: true }]);
  });

  test('items that can each be had, but never together', () => {
    const wing = '{ exits: { north: gate } }';
    const report = check(`
rooms:
  hall: { exits: { east: { to: den, oneWay: true }, west: { to: shed, oneWay: true } } }
  den: ${wing}
  shed: ${wing}
  gate: ${ALL_OR_NOTHING}
items: { cup: { in: den }, pot: { in: shed } }`);
    expect(outline(report)).toEqual(['unwinnable count-mismatch dead-rule']);
    expect(report.findings[0].message).toContain('the cup is in the den, and nothing leads from there to the shed');
  });

  test('a game with no win', () => {
    expect(outline(check('\nrooms: { hall: {} }'))).toEqual(['no-win-condition unwinnable']);
  });

  test('one start of several is named, and gets no soft lock', () => {
    const report = checkWorld(
      readGame(`format: 1
start: [hall, pit]
rooms: { hall: { exits: { east: yard } }, pit: { exits: { down: { to: hole, oneWay: true } } }, hole: {}, yard: ${WON} }`),
    );
    expect(report.walkthroughs.map(({ start }) => start)).toEqual(['hall']);
    expect(outline(report)).toEqual(['unwinnable', 'no-way-out']);
    expect(report.findings).toMatchObject([{ start: 'pit' }, { start: 'pit', replay: ['go down'] }]);
  });
});

describe('soft locks', () => {
  const chute = (exit, barExits = '') => `
rooms:
  hall: { exits: { north: ${exit} } }
  bar: { exits: { west: gate${barExits} } }
  gate: ${ALL_OR_NOTHING}
items: { mara: { name: Mara, in: hall } }`;

  test('one names its point of no return, what is lost, and a checked way back', () => {
    const report = check(chute('bar'));
    expect(outline(report)).toEqual(['soft-lock one-way-exit']);
    expect(report.findings[0]).toMatchObject({
      message: 'once you go north from the hall without Mara, you can never win',
      label: 'nothing leads back to the hall, where Mara is',
      line: 4,
      replay: ['go north'],
      fix: 'add "south: hall" to the exits of bar (checked: this removes the soft lock)',
      edit: { kind: 'add-exit', room: 'bar', direction: 'south', to: 'hall' },
      checked: true,
    });
  });

  test.each([
    ['oneWay is set', chute('{ to: bar, oneWay: true }')],
    ['the way back is taken', chute('bar', ', south: gate')],
  ])('where %s, the fix is a condition', (_, yaml) => {
    const [finding] = check(
      yaml.replace(ALL_OR_NOTHING, '{ enter: { if: has all, do: win }, exits: { east: bar } }'),
    ).findings;
    expect(finding.fix).toBe('add "if: has mara" to the north exit of hall (checked: this removes the soft lock)');
    expect(finding.edit).toBeUndefined();
    // With it, nobody could lose at the gate any more.
    expect(check(yaml).findings[0].fix).toBe('add "if: has mara" to the north exit of hall');
  });

  test('what is left behind is the lamp, and not the gem that cannot be seen without it', () => {
    const { findings } = check(`
rooms: { hall: { exits: { down: { to: cave, oneWay: true } } }, cave: { dark: true } }
items: { lamp: { in: hall, light: always }, gem: { in: cave } }
everyTurn: { if: has gem, do: { win: Yes. } }`);
    expect(findings).toMatchObject([{ message: 'once you go down from the hall without the lamp, you can never win' }]);
  });

  test('a rule that stands in the way of "get" is seen through, and the fix is a checked condition', () => {
    const { findings } = check(`
vars: { fed: false }
rooms: { hall: {} }
items: { sausage: { in: hall }, ball: { in: hall } }
everyTurn: { if: has ball, do: { win: Yes. } }
rules:
  - { command: get ball, if: not fed, say: Grr. }
  - { command: throw sausage, do: { set: { fed: true } } }
  - { command: eat sausage, do: { remove: sausage } }`);
    expect(findings).toMatchObject([
      {
        message: 'if you type "eat sausage" in the hall, you can be left with no way to win',
        label: 'the sausage is gone for good',
        fix: 'add "if: fed" to the rule for "eat sausage" on line 10 (checked: this removes the soft lock)',
      },
    ]);
  });

  test('a command that is fatal in many rooms is one finding', () => {
    const report = check(`
grid: { width: 3, height: 3 }
rooms: { hall: { exits: { in: 0, east: { to: yard, if: has cake } } }, 0: { exits: { out: hall } }, yard: ${WON} }
items: { cake: { in: hall } }
rules: { command: eat cake, do: { remove: cake } }`);
    expect(outline(report)).toEqual(['soft-lock']);
    expect(report.findings[0]).toMatchObject({
      message: 'once you type "eat cake" in any of 10 rooms, you can never win',
      label: 'the cake is gone for good',
    });
    expect(report.findings[0].checked).toBeUndefined();
  });

  test('the many commands that waste time are one finding', () => {
    const { findings } = check(`
grid: { width: 3, height: 3 }
vars: { time: { start: 0, min: 0, max: 8 } }
rooms: { hall: { exits: { in: 0 } }, 0: { exits: { out: hall } }, 8: ${WON} }
everyTurn: [{ do: { add: { time: 1 } } }, { if: time = 8, do: { lose: Late. } }]`);
    expect(findings).toHaveLength(1);
    expect(findings[0].label).toMatch(/^time rises from \d to \d, which leaves no way to win$/);
    expect(findings[0].consequences).toEqual([]);
  });

  test('the replay into a room with no way out ends where the win is lost', () => {
    const { findings } = check(`
rooms:
  hall: { exits: { down: slope, east: yard } }
  slope: { exits: { down: pit } }
  pit: {}
  yard: ${WON}`);
    expect(findings.find(({ code }) => code === 'no-way-out')).toMatchObject({ room: 'pit', replay: ['go down'] });
  });

  test.each([
    ['an ending', '{ enter: { do: { lose: Splat. } } }'],
    ['a reset', '{ enter: { do: { reset: Again. } } }'],
    [
      'endings for every case',
      '{ enter: [{ if: has cup, do: { win: Yes. } }, { if: not has cup, do: { lose: No. } }] }',
    ],
  ])('a room with %s needs no way out', (_, pit) => {
    const yaml = `\nrooms: { hall: { exits: { down: pit, east: yard } }, pit: ${pit}, yard: ${WON} }\nitems: { cup: { in: hall } }`;
    expect(check(yaml)).toMatchObject({ verdict: 'sound', findings: [] });
  });

  test('a room that a rule leads out of, or that can be won in, has a way out', () => {
    const pit = (rule) => `
rooms: { hall: { exits: { down: { to: pit, oneWay: true } } }, pit: {} }
items: { rope: { in: hall } }
rules: [{ command: cheer, if: at hall, do: { win: Yes. } }, ${rule}]`;
    expect(outline(check(pit('{ command: climb, if: at pit and has rope, do: { move: { player: hall } } }')))).toEqual([
      'soft-lock',
    ]);
    expect(outline(check(pit('{ command: wave rope, do: { win: Yes. } }')))).toEqual(['soft-lock']);
    expect(outline(check(pit('{ command: sing, say: La. }')))).toEqual(['no-way-out soft-lock']);
  });
});

describe('the map', () => {
  const misspelt = (to) => `
rooms:
  hall: { exits: { north: ${to} } }
  kitchen: { exits: { south: hall, north: yard } }
  yard: ${ALL_OR_NOTHING}
items: { cup: { in: kitchen } }`;

  test('one misspelt room is one finding', () => {
    const report = check(misspelt('kitchn'));
    expect(outline(report)).toEqual([
      'undefined-room unwinnable count-mismatch one-way-exit unreachable-room unreachable-room unreachable-item dead-rule dead-rule',
    ]);
    expect(report.findings[0]).toMatchObject({ line: 4, column: 27, edit: { to: 'kitchen' }, checked: true });
  });

  test('a room that was renamed is known by the exit that faces this one', () => {
    expect(check(misspelt('scullery')).findings[0].edit).toMatchObject({ kind: 'redirect-exit', to: 'kitchen' });
  });

  test('a room that differs from another only in its number is not taken for a slip', () => {
    const [finding] = check(`\nrooms: { hall: { exits: { north: room1, east: room2 } }, room1: ${WON} }`).findings;
    expect(finding.code).toBe('undefined-room');
    expect(finding.edit).toBeUndefined();
  });

  test('nor is a short word one letter off a room that lies elsewhere', () => {
    const [finding] = check(`
rooms:
  hall: { exits: { east: cave, south: cove } }
  cave: { exits: { west: hall, north: yard } }
  yard: ${WON}`).findings;
    expect(finding.label).toBe('did you mean "cave"?');
    expect(finding.edit).toBeUndefined();
  });

  test('a room that nobody reaches, and whose only exit is misspelt, would be a trap', () => {
    const yaml = `\nrooms: { hall: { exits: { east: yard } }, attic: { exits: { down: hal } }, yard: ${WON} }`;
    expect(outline(check(yaml))).toEqual(['undefined-room no-way-out', 'unreachable-room']);
  });

  test('of two exits that disagree, the one that does not fit the rest of the map is blamed', () => {
    const square = (there, back) => `
rooms:
  hall: { exits: { ${there}: den, north: loft } }
  den: { exits: { ${back}: hall, north: study } }
  loft: { exits: { south: hall, east: study } }
  study: { exits: { south: den, west: loft, up: sky } }
  sky: ${WON}`;
    const turn = (room, direction, newDirection) => [
      { code: 'wrong-return-direction', edit: { room, direction, newDirection } },
    ];
    expect(check(square('east', 'south')).findings).toMatchObject(turn('den', 'south', 'west'));
    expect(check(square('south', 'west')).findings).toMatchObject(turn('hall', 'south', 'east'));
  });

  test('a named exit, and "out", answer any way in', () => {
    const yaml = `
rooms:
  hall: { exits: { north: hut, east: loft, up: sky } }
  hut: { exits: { out: hall } }
  loft: { exits: { ladder: hall } }
  sky: ${WON}`;
    expect(check(yaml).findings).toEqual([]);
  });

  test('a way back that would cause a soft lock is not offered', () => {
    const report = check(`
rooms:
  hall: { exits: { north: bar }, enter: { do: { remove: ticket } } }
  bar: { exits: { north: { to: yard, if: has ticket } } }
  yard: ${WON}
items: { ticket: { in: player } }`);
    const finding = report.findings.find(({ code }) => code === 'one-way-exit');
    expect(finding.edit).toBeUndefined();
    expect(finding.fix).toContain('oneWay: true');
  });
});

describe('allow', () => {
  const pit = (allow) =>
    check(
      `\nallow: ${allow}\nrooms: { hall: { exits: { down: { to: pit, oneWay: true }, east: yard } }, pit: {}, yard: ${WON} }`,
    );

  test('an allowed hole becomes a note, with what follows from it, and the summary says so', () => {
    const report = pit('no-way-out');
    expect(report.verdict).toBe('sound');
    expect(flatFindings(report.findings).map(({ severity }) => severity)).toEqual(['note', 'note']);
    expect(report.summary).toContain('allows no-way-out');
  });

  test('allowing one code leaves the others as they are', () => {
    expect(pit('dead-rule').verdict).toBe('has-holes');
  });

  test('allowing a count that cannot be met does not allow the game to be unwinnable', () => {
    const report = check(
      '\nallow: count-mismatch\nrooms: { hall: {} }\neveryTurn: { if: carrying = 1, do: { win: Yes. } }',
    );
    expect(report.findings).toMatchObject([
      { code: 'unwinnable', severity: 'error' },
      { code: 'count-mismatch', allowed: true },
    ]);
  });

  test('a game may say that it is not meant to be won', () => {
    expect(check('\nallow: no-win-condition\nrooms: { hall: {} }')).toMatchObject({
      verdict: 'sound',
      winnable: false,
    });
  });
});

test('out of time, the verdict is undecided unless the map alone shows an error', () => {
  const stopped = (to) =>
    check(`\nrooms: { hall: { exits: { east: ${to} } }, yard: ${WON} }`, { shouldStop: () => true });
  expect(stopped('yard')).toMatchObject({ verdict: 'undecided', winnable: null, gaveUp: 'time', findings: [] });
  const { verdict, findings } = stopped('yrad');
  expect(verdict).toBe('has-holes');
  expect(findings[0].fix).not.toContain('checked');
  expect(findings[0].checked).toBeUndefined();
});

test('enter rules that never let go of the player are bad input, at their line', () => {
  const yaml = `
vars: { spinning: true }
rooms:
  hall: { exits: { east: drum } }
  drum: { enter: { if: spinning, do: { move: { player: drum } } } }`;
  expect(() => check(yaml)).toThrow(/^6:\d+: after "go east", the "enter" rules move the player .* for ever/);
});

test('two rooms of one name are two causes', () => {
  const cave = (back) => `{ name: Cave, dark: true, exits: { ${back}: hall } }`;
  const { findings } = checkWorld(
    readGame(`format: 1
start: hall
rooms: { hall: { exits: { east: a, west: b } }, a: ${cave('west')}, b: ${cave('east')} }
items: { gem: { in: a }, ruby: { in: b } }
rules: [{ command: sing, do: win }]`),
  );
  expect(findings.map(({ item }) => item)).toEqual(['gem', 'ruby']);
});
