import { describe, expect, test } from 'vitest';
import { Session } from '../../engine/session.js';
import { readGame } from '../../read/yaml/read-game.js';
import { flatFindings } from '../../world/finding.js';
import { checkWorld, solveWorld } from '../check-world.js';
import { Adviser } from '../hint.js';

const game = (yaml) => readGame(`format: 1\nstart: a\n${yaml}`);
const outline = ({ verdict, findings }) => [
  verdict,
  ...flatFindings(findings).map(({ severity, code }) => `${severity} ${code}`),
];

const lift = (rule, choices = '{ text: Nice day. }, { text: Yes. }') => `
rooms: { a: }
characters: { porter: { in: a } }
vars: { told: false }
menus: { chat: { with: porter, do: { set: { told: true } }, choices: [${choices}] } }
rules: [{ ${rule}, do: { win: Up. } }]`;

const hatch = (keys, win = 'has gem') => `
rooms: { a: { exits: { open hatch: b } }, b: { exits: { up: a } } }
items: { hatch: { in: b, fixed: true, lid: closed${keys} }, gem: { in: hatch } }
everyTurn: [{ if: ${win}, do: { win: Done. } }]`;

describe('a command that a win needs, and that has no words', () => {
  test.each([
    [lift('command: 2, if: told'), '"2" in room a does not work: an open menu', ['talk to porter', '2']],
    [lift('command: reply yes, if: told'), 'an open menu takes those words', ['talk to porter', 'reply yes']],
    [hatch(''), 'the exit "open hatch" takes those words', ['go open hatch', 'open hatch']],
    [
      `rooms: { a: }
items: { key: { in: player, unlocks: box }, box: { in: a, fixed: true, lid: open }, toy: { name: box with key } }
rules: [{ any: lock, except: lock box with, say: No. }]
everyTurn: [{ if: box = locked, do: { win: Done. } }]`,
      'the name of the box with key takes those words',
      ['lock box with key'],
    ],
  ])('is an error, with no walkthrough (%#)', (yaml, message, replay) => {
    const report = checkWorld(game(yaml));
    expect(outline(report).slice(0, 2)).toEqual(['has-holes', 'error command-shadowed']);
    expect(report).toMatchObject({ winnable: null, walkthroughs: [] });
    expect(report.findings[0]).toMatchObject({ message: expect.stringContaining(message), replay });
    expect(solveWorld(game(yaml))).toMatchObject({ winnable: false, shadowed: replay.at(-1) });
  });

  test('is an error even where the walkthrough goes round it', () => {
    const report = checkWorld(game(lift('command: 2')));
    expect(report.walkthroughs[0].commands).toEqual(['2']);
    expect(outline(report)).toEqual(['has-holes', 'error command-shadowed']);
  });

  test('is only a warning where no win depends on it', () => {
    expect(outline(checkWorld(game(hatch('', 'at b'))))).not.toContain('error command-shadowed');
    const optional = `${hatch('', 'has gem and not has gem')}\nrules: [{ command: rest, do: { win: Done. } }]`;
    expect(outline(checkWorld(game(optional))).slice(0, 2)).toEqual(['sound', 'warning command-shadowed']);
  });
});

describe('other words are found', () => {
  test.each([
    ['another command of the rule', lift('command: [2, press two], if: told'), ['talk to porter', 'press two']],
    [
      'a way out of the menu',
      lift('command: 2, if: told', '{ text: Hm. }, { text: Bye., ends: true }'),
      ['talk to porter', 'reply Bye.', '2'],
    ],
    ['an alias', hatch(', aliases: [lid]'), ['go open hatch', 'open lid', 'get gem']],
    [
      'a longer form',
      hatch('').replace('open hatch', 'get gem').replace('closed', 'open'),
      ['go get gem', 'get gem from hatch'],
    ],
    [
      'an id for a name with half a character',
      'rooms: { a: }\nitems: { gem: { in: a, name: "gem\\ud83d" } }\neveryTurn: [{ if: has gem, do: win }]',
      ['get gem'],
    ],
    ['no comment mark', 'rooms: { a: }\nrules: [{ command: "#31#", do: { win: Done. } }]', ['31']],
    [
      'the number of a long reply',
      lift('command: x, if: not told and told', `{ text: ${'Hm. '.repeat(300)}, do: { win: Up. } }`),
      ['talk to porter', '1'],
    ],
  ])('%s', (_, yaml, commands) => {
    const world = game(yaml);
    expect(checkWorld(world)).toMatchObject({ verdict: 'sound', walkthroughs: [{ commands }] });
    const session = new Session(world);
    const adviser = new Adviser(session);
    for (const command of commands) {
      expect(adviser.hint()).toEqual({ kind: 'step', command });
      session.send(command);
    }
    expect(session.now.ending).toBe('won');
  });
});

test('the proof tries a longer form that a wildcard lets through', () => {
  const report = checkWorld(
    game(`
rooms:
  a: { exits: { east: b }, rules: [{ any: get, except: get gem from, say: Slap. }] }
  b: { exits: { west: a }, enter: [{ if: not has gem, do: { win: Done. } }] }
items: { tray: { in: a, fixed: true, supporter: true, accepts: [pin] }, pin: { in: player }, gem: { in: tray } }`),
  );
  expect(report.findings[0]).toMatchObject({ code: 'soft-lock', replay: ['get gem from tray'] });
});

test('a game with too many commands to try is undecided', () => {
  const boxes = Array.from({ length: 320 }, (_, at) => `b${at}: { in: a, container: true }`);
  const report = checkWorld(game(`rooms: { a: }\nitems: { ${boxes} }\nrules: [{ command: rest, do: { win: Done. } }]`));
  expect(report).toMatchObject({ verdict: 'undecided', gaveUp: 'memory', findings: [] });
});

describe('a trap that only "it" reaches is an error', () => {
  test.each([
    [
      'where a menu takes the words',
      `rooms: { a: }
characters: { bob: { in: a } }
items: { bell: { in: a, fixed: true } }
vars: { told: false, broken: false }
menus: { chat: { with: bob, do: { set: { told: true } }, choices: [{ text: to bell }] } }
rules:
  - { command: reply to bell, do: { if: told, then: { set: { broken: true } } } }
  - { command: sing, if: not broken, do: { win: Done. } }`,
      ['talk to bob', 'x bell', 'reply to it'],
    ],
    [
      'where the shortest way to it is a command that nobody can give',
      `rooms: { a: { exits: { open hatch: a } } }
characters: { bob: { in: a } }
items: { hatch: { in: a, fixed: true, lid: closed } }
vars: { told: false, n: { start: 0, max: 3 } }
menus: { chat: { with: bob, do: { set: { told: true } }, choices: [{ text: Hi. }] } }
rules:
  - { command: 1, do: { if: told, then: { add: { n: 3 } } } }
  - { command: hum, do: { add: { n: 1 } } }
  - { command: close hatch, say: Stuck. }
  - { command: sing, if: hatch = closed, do: { win: Done. } }
everyTurn: [{ if: n < 3, do: { set: { hatch: closed } } }]`,
      ['hum', 'hum', 'hum', 'x hatch', 'open it'],
    ],
  ])('%s', (_, yaml, lines) => {
    const session = new Session(game(yaml));
    for (const line of lines) session.send(line);
    expect(new Adviser(session).hint().kind).toBe('stuck');
    expect(outline(checkWorld(game(yaml)))).toEqual(['has-holes', 'error command-shadowed']);
  });
});

test('an exit of two words stays an exit beside a rule for it and a wildcard', () => {
  const rules = '{ command: go rope ladder, if: has gem, say: Too heavy. }, { any: eat, say: No. }';
  const ladder = (loft, more = '') =>
    game(`rooms: { a: { exits: { rope ladder: b } }, b: ${loft} }\nitems: { gem: }\nrules: [${rules}${more}]`);
  expect(solveWorld(ladder('{ enter: [{ do: win }] }'))).toMatchObject({ commands: ['go rope ladder'] });
  expect(checkWorld(ladder('{}', ', { command: rest, if: at a, do: win }')).verdict).toBe('has-holes');
});
