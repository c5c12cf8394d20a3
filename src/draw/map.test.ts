import { readFileSync } from 'node:fs';
import { instance } from '@viz-js/viz';
import stringWidth from 'string-width';
import { describe, expect, it } from 'vitest';
import { readGame } from '../read/yaml/read-game.js';
import { EMPTY_WORLD } from '../world/world.js';
import { drawMap } from './map.js';

const game = (body) => readGame(`format: 1\nstart: a\n${body}`);
const KEEP = readGame(readFileSync('test/fixtures/draw/every-feature.yaml', 'utf8'));
const hole = (code, more) => ({ code, severity: 'error', message: `about ${code}`, consequences: [], ...more });

/** The SVG's own description: each room with its notes and exits, then the legend. */
const inWords = (world, options) =>
  /<desc>(.*)<\/desc>/s.exec(drawMap(world, { ...options, format: 'svg' }))[1].split('.\n');

describe('what a map shows', () => {
  it('draws every feature of a game', () => {
    expect(drawMap(KEEP)).toMatchInlineSnapshot(`
      "         ┌──────────────────────┐
               │ roof                 │
       ┌─chute─┤ • lamp               ├┈pull lever┈┈┈┈┈┈┈┈┈┈┈┈┈┈┈┈┈┈┈┈┈┈┈┈╮
       │       │ ◦ lever              │                                   ┊
       │       │ ✗ lose               │                                   ┊
       │       └───────────┬──────────┘                                   ┊
       │                 down                                             ┊
       │                   │                                              ┊
       │                  up                                              ┊
       │       ┌───────────┴──────────┐                     ┌─────────┐   ┊
       │       │ hall                 │                     │ armoury │   ┊
       │       │ ◦ chest              ├─────#b──────────────┤ • sword │   ┊
       │       │ › key                ├────down────────┐    │         │   ┊
       │       └───────────┬──────────┘                │    └─────────┘   ┊
       │                   │                           │                  ┊
       │                  #a                           │                  ┊
       │       ┏━━━━━━━━━━━┻━━━━━━━━━━┓                │    ┌─────────┐   ┊
       │       ┃ gate                 ┃                │    │ vault   │   ┊
       └──────►┃ start                ┃                │    │ ★ win   │   ┊
               ┃ @ porter             ┃                │    │         │   ┊
               ┃ from anywhere: xyzzy ┃                │    │         │   ┊
               ┗━━━━━━━━━━━━━━━━━━━━━━┛                │    └────┬────┘   ┊
                                                       │         │        ┊
                                                       │        #c        ┊
                                                       │    ┌────┴────┐   ┊
                                                       │    │ crypt   │   ┊
                                                       └─up─┤ dark    │◄┈┈╯
                                                            │ † ghoul │
                                                            └─────────┘

      • item   ◦ scenery   @ character   † monster   › in or on the thing above   ─► one way
      ┈► moved by a rule   # locked or shut

      Carried at the start: • purse
      #a only if paid
      #b grille, locked (key: key)
      #c barred by ghoul
      "
    `);
  });

  it('puts an ending in the room that its rule is tied to, or else in the legend', () => {
    const world = game(`
rooms: { a: { exits: { east: b } }, b: { exits: { west: a } } }
items: { gong: { in: b, fixed: true }, whistle: { in: b } }
rules:
  - { command: strike the gong, do: [{ win: Bong. }] }
  - { command: sleep, if: at a, do: [{ reset: Morning. }] }
  - { command: blow whistle, do: [{ lose: Dogs. }] }`);
    expect(inWords(world)).toEqual([
      'a; start; ↺ reset; east → b',
      'b; ◦ gong; • whistle; ★ win; west → a',
      '✗ lose (any room): blow whistle',
    ]);
  });

  it('draws a maze as a chain that folds back', () => {
    const figures = { health: 9, attack: 2, speed: 1 };
    const monster = { ...figures, name: 'Rat', speedDamage: 0, clonable: false };
    const rooms = ['A', 'B', 'C', 'D'].map((name) => ({ name, monster }));
    expect(drawMap({ hero: { ...figures, name: 'Bo' }, rooms })).toMatchInlineSnapshot(`
      "┏━━━━━━━━━┓     ┌─────────┐     ┌─────────┐
      ┃ A       ┃     │ B       │     │ C       │
      ┃ start   ┣────►│ † Rat   ├────►│ † Rat   │
      ┃ † Rat   ┃     │ 9/2/1   │     │ 9/2/1   │
      ┃ 9/2/1   ┃     │         │     │         │
      ┗━━━━━━━━━┛     └─────────┘     └────┬────┘
                                           │
                                           ▼
                                      ┌─────────┐
                                      │ D       │
                                      │ † Rat   │
                                      │ 9/2/1   │
                                      │ ★ win   │
                                      └─────────┘

      † monster   • item   figures are health/attack/speed

      Bo starts with 9/2/1.
      "
    `);
  });

  it('numbers the steps of a route, and thickens only the links that it takes', () => {
    const world = game(
      'rooms: { a: { exits: { east: b, south: c } }, b: { exits: { west: a } }, c: { exits: { north: a } } }',
    );
    const steps = [
      { command: 'go east', entered: ['b'] },
      { command: 'wait', entered: [] },
      { command: 'go west', entered: ['a'] },
    ];
    expect(drawMap(world, { route: { start: 'a', steps } })).toMatchInlineSnapshot(`
      "┏━━━━━━━━━┓   ┌─────────┐
      ┃ a       ┃   │ b       │
      ┃ start   ┣━━━┤ step 1  │
      ┃ step 3  ┃   │         │
      ┗━━━━┳━━━━┛   └─────────┘
           │
      ┌────┴────┐
      │ c       │
      └─────────┘

      Route from a, in 3 steps: 1 go east, 2 wait, 3 go west.
      "
    `);
  });
});

describe('holes', () => {
  const world = game('rooms: { a: { exits: { east: b, south: nowhere } }, b: { exits: { east: c } }, c: {} }');
  const findings = [
    hole('undefined-room', { room: 'a', exit: { room: 'a', direction: 'south' } }),
    hole('one-way-exit', { exit: { room: 'a', direction: 'east' }, fix: 'add a way west' }),
    hole('no-way-out', { room: 'c' }),
  ];

  it('are marked in place by shape, with a legend', () => {
    expect(drawMap(world, { findings })).toMatchInlineSnapshot(`
      "┏━━━━━━━━━━━━━━━━┓         ┌────────────────┐     ╔═══════════════╗
      ┃ a              ┣╌!2╌╌╌╌╌►│ b              ├────►║ c             ║
      ┃ start          ┃         │ !2 no way back │     ║ !3 no way out ║
      ┗━━━━━━━━┳━━━━━━━┛         └────────────────┘     ╚═══════════════╝
               ╎
               ▼
      ┌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌┐
      ╎ nowhere        ╎
      ╎ !1 not defined ╎
      └╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌┘

      ─► one way   ! hole

      !1 About undefined-room.
      !2 About one-way-exit.
         fix: add a way west
      !3 About no-way-out.
      "
    `);
  });

  it('include an undefined room even without a proof', () => {
    expect(inWords(world)).toContain('nowhere; not defined');
  });

  it('leave out what the author allowed, and faults in the code of a draft', () => {
    const others = [hole('soft-lock', { room: 'b', severity: 'note' }), hole('no-prompt')];
    expect(drawMap(world, { findings: others })).toBe(drawMap(world));
  });
});

describe('a narrow terminal', () => {
  it('gets every room, in strips that fit', () => {
    const world = readGame('format: 1\nstart: 0\ngrid: { width: 20, height: 2 }');
    const text = drawMap(world, { width: 40 });
    expect(Math.max(...text.split('\n').map((line) => stringWidth(line)))).toBeLessThanOrEqual(40);
    expect(text).toContain('Part 2 of');
    for (const { name } of world.rooms) expect(text).toMatch(new RegExp(`[│┃┤├┣┫] ${name} `));
  });
});

describe('awkward names', () => {
  const name = '<b>"台所"</b> 🐉 &amp; \\N';
  const world = { ...game('rooms: { a: {} }'), title: '</title>' };
  world.rooms = [{ ...world.rooms[0], name }];

  it('stay inside their box in a terminal', () => {
    const lines = drawMap(world).trimEnd().split('\n');
    expect(new Set(lines.map((line) => stringWidth(line))).size).toBe(1);
  });

  it('stay text in SVG', () => {
    const svg = drawMap(world, { format: 'svg' });
    expect(svg).not.toMatch(/<b>|&amp;/);
    expect(svg.match(/<\/title>/g)).toHaveLength(1);
    expect(svg).toContain('<g data-room="a">');
  });

  it('stay text in Mermaid', () => {
    expect(drawMap(world, { format: 'mermaid' })).toContain('#60;b#62;#34;台所#34;#60;/b#62;');
  });

  it('come back from Graphviz as they went in', async () => {
    const drawn = (await instance()).renderString(drawMap(world, { format: 'dot' }), { format: 'svg' });
    expect(drawn).toContain('&lt;b&gt;&quot;台所&quot;&lt;/b&gt;');
    expect(drawn).toContain('&amp;amp; \\N<');
  });
});

it('refuses a game with too many rooms', () => {
  const rooms = Array.from({ length: 10_001 }, (_, id) => ({ id: `${id}` }));
  expect(() => drawMap({ ...EMPTY_WORLD, rooms })).toThrow('at most 10,000 rooms');
});
