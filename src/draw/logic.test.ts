import { readdirSync, readFileSync } from 'node:fs';
import { instance } from '@viz-js/viz';
import { describe, expect, it } from 'vitest';
import { readGame } from '../read/yaml/read-game.js';
import { allEffects } from '../world/walk.js';
import { chartOf, withoutJunctions } from './chart.js';
import { drawFlowchart, flowchartParts } from './flowchart.js';
import { logicOf } from './logic/logic.js';
import { quoted } from './logic/steps.js';
import { cellsBetween } from './map/place.js';
import { writePseudocode } from './pseudocode.js';

const game = (body) => readGame(`format: 1\nstart: a\n${body}`);
const ROOMS = 'rooms: { a: { exits: { north: b } }, b: { exits: { south: a } } }\n';
const FILES = [
  'test/fixtures/draw/every-feature.yaml',
  ...readdirSync('games').flatMap((file) => (file.endsWith('.yaml') ? [`games/${file}`] : [])),
];

/** The body of one function of the pseudocode. */
function body(world, id) {
  const [, lines] = new RegExp(`^FUNCTION ${id}\\(.*\\n([^]*?)\\nEND FUNCTION`, 'm').exec(writePseudocode(world));
  return lines.split('\n').map((line) => line.slice(4));
}

/** Each line is straight, and no cell holds two things. */
function expectTidy({ nodes, arrows }) {
  const cells = nodes.map(({ column, row }) => [column, row]);
  for (const { from, to } of arrows) {
    expect(from.column === to.column).not.toBe(from.row === to.row);
    cells.push(...cellsBetween([from.column, from.row], [to.column, to.row]));
  }
  expect(new Set(cells.map(String)).size).toBe(cells.length);
}

describe('a rule', () => {
  it('tests what is at hand, then tries its rules in order, then refuses', () => {
    const world = game(`${ROOMS}
vars: { coins: { start: 0, max: 3 } }
items: { purse: { in: a, aliases: [bag], absent: You have no purse. } }
rules:
  - { command: shake purse, if: coins = 0, do: [{ add: { coins: 2 } }, { say: "{coins} coins, not {{coins}}" }] }
  - { command: Shake the BAG, if: at b, once: true, id: rattle, say: Rattle., else: Nothing. }`);
    expect(body(world, 'rule_shake_purse')).toEqual([
      'IF "purse" is not at hand THEN',
      '    OUTPUT "You have no purse."',
      'ELSE IF coins is 0 THEN',
      '    SET coins TO coins + 2, but at most 3',
      '    OUTPUT coins + " coins, not {coins}"',
      'ELSE IF current_room is "b" AND rattle has not happened THEN',
      '    REMEMBER that rattle has happened',
      '    OUTPUT "Rattle."',
      'ELSE',
      '    OUTPUT "Nothing."',
      'END IF',
    ]);
  });

  it('falls back on the built-in meaning of its command', () => {
    const world = game(`${ROOMS}
items: { box: { in: a, lid: closed } }
rules:
  - { command: n, if: has box, say: Too heavy. }
  - { command: pick up box, if: at b, say: Stuck. }
  - { command: open box, if: at b, say: Not here. }`);
    expect(body(world, 'rule_n')).toContain('    CALL move("north")');
    expect(body(world, 'rule_pick_up_box')).toContain('    CALL get("box")');
    expect(body(world, 'rule_open_box')).toContain('    CALL open("box")');
  });

  it('comes after a wildcard that is written first, unless it is an exception', () => {
    const world = game(`${ROOMS}
rules:
  - { any: action, except: sing, if: at b, say: Hush. }
  - { command: sing, say: La. }
  - { command: shout, say: Hey. }`);
    expect(body(world, 'rule_sing')).toEqual(['OUTPUT "La."']);
    expect(body(world, 'rule_shout').slice(0, 2)).toEqual(['IF current_room is "b" THEN', '    OUTPUT "Hush."']);
  });

  it('keeps the grouping of its condition when an exit negates it', () => {
    const world = game(`
vars: { x: false, y: false }
rooms: { a: { exits: { north: { to: b, if: not (x or y) }, south: { to: b, if: x or y } } }, b: {} }`);
    const tests = body(world, 'move').join('\n');
    expect(tests).toContain('"north" AND (x is true OR y is true) THEN');
    expect(tests).toContain('"south" AND NOT (x is true OR y is true) THEN');
  });
});

describe('the room table', () => {
  it('tells apart rooms that share a name', () => {
    const world = game('rooms: { a: { name: Maze, exits: { north: b } }, b: { name: Maze } }');
    expect(writePseudocode(world)).toContain('"Maze (a)": {"north": "Maze (b)"}');
  });

  it('marks each mend beside the line that makes it', () => {
    const mends = [
      { code: 'one-way-exit', text: 'Added a way south.', rooms: ['b'] },
      { code: 'no-prompt', text: 'Asked the player.' },
    ];
    const marked = writePseudocode(game(ROOMS), mends)
      .split('\n')
      .filter((line) => /change \d/i.test(line));
    expect(marked).toEqual([
      '// Change 1: Added a way south.',
      '// Change 2: Asked the player.',
      '    "b": {"south": "a"}  // <-- change 1',
      expect.stringMatching(/OUTPUT "Enter your move.*<-- change 2$/),
    ]);
  });
});

describe.each(FILES)('%s', (file) => {
  const world = readGame(readFileSync(file, 'utf8'));
  const pseudocode = writePseudocode(world);
  const charts = logicOf(world).map(chartOf).map(withoutJunctions);

  it('has all that its rules say in its pseudocode', () => {
    const texts = allEffects(world).flatMap(({ text }) => (text && !text.includes('{') ? [quoted(text)] : []));
    expect(texts.filter((text) => !pseudocode.includes(text))).toEqual([]);
  });

  it('defines each function once, and calls exactly those', () => {
    const named = (keyword) => [...pseudocode.matchAll(new RegExp(`${keyword} (\\S+?)\\(`, 'g'))].map(([, id]) => id);
    expect(named('FUNCTION').sort()).toEqual([...new Set(named('CALL'))].sort());
  });

  it('has no step in a flowchart that the pseudocode lacks', () => {
    const squeeze = (text) => text.replace(/\s/g, '');
    const steps = charts.flatMap(({ nodes }) => nodes.filter(({ shape }) => shape !== 'terminal'));
    const texts = new Set(steps.map(({ lines }) => squeeze(lines.join('')).replace(/[?…]$/, '')));
    const all = squeeze(pseudocode);
    expect([...texts].filter((text) => !all.includes(text))).toEqual(['commandisunknown']);
  });

  it('has flowcharts whose lines are straight, never cross, and go through no shape', () => {
    for (const chart of logicOf(world).map(chartOf)) expectTidy(chart);
  });

  it('gives each decision a yes and a no, and each other step one way on', () => {
    for (const { nodes, arrows } of charts) {
      for (const node of nodes.slice(1)) {
        const labels = arrows.filter(({ from }) => from === node).map(({ label }) => label);
        expect(labels.sort()).toEqual({ decision: ['no', 'yes'], terminal: [] }[node.shape] ?? [undefined]);
        expect(arrows.some(({ to }) => to === node)).toBe(true);
      }
    }
  });
});

describe('a flowchart', () => {
  const world = game(`${ROOMS}rules: [{ command: read sign, say: '<b>"台所"</b> \\N' }]`);

  it('of moving has the prompt, the test, both answers and the way back', () => {
    const svg = drawFlowchart(world, { part: 'move' });
    expect(/<desc>(.*)<\/desc>/s.exec(svg)[1].replaceAll('&#34;', '"').replaceAll('&#39;', "'")).toMatchInlineSnapshot(`
      "Move between rooms:
      1. From the main loop, then go to 2.
      2. OUTPUT "Enter your move: go and a direction, get and an item, or quit.", then go to 3.
      3. INPUT command, then go to 4.
      4. command is "go" and a direction?, if yes go to 5, if no go to 9.
      5. direction is an exit of current_room?, if yes go to 6, if no go to 8.
      6. SET current_room TO rooms[current_room][direction], then go to 7.
      7. OUTPUT "You are in " + current_room, then go to 11.
      8. OUTPUT "You can't go " + direction + " from here.", then go to 11.
      9. command is unknown?, if yes go to 10, if no go to 11.
      10. OUTPUT "I don't understand that.", then go to 11.
      11. Back to the main loop."
    `);
  });

  it('leads round an inner branch that ends the game', () => {
    const effects = '[{ if: at b, then: [{ lose: Ouch. }] }, { say: Safe. }]';
    const rules = `rules: [{ command: jump, if: at a, do: ${effects} }, { command: jump, if: dark, say: No. }]`;
    for (const chart of logicOf(game(ROOMS + rules)).map(chartOf)) expectTidy(chart);
  });

  it('holds every part unless one is picked', () => {
    const parts = [...drawFlowchart(world).matchAll(/data-part="(\w+)"/g)].map(([, id]) => id);
    expect(parts).toEqual(['main', 'move', 'get', 'rule_read_sign']);
    expect(flowchartParts(world).map(({ id }) => id)).toEqual(parts);
  });

  it('suggests the part that was probably meant', () => {
    expect(() => drawFlowchart(world, { part: 'read sign' })).toThrow('did you mean "rule_read_sign"?');
  });

  it('keeps an author’s words as text in every format', async () => {
    expect(drawFlowchart(world)).not.toContain('<b>');
    expect(drawFlowchart(world, { format: 'mermaid' })).not.toContain('<b>');
    const dot = drawFlowchart(world, { format: 'dot' });
    expect((await instance()).renderString(dot, { format: 'svg' })).toContain('&lt;b&gt;\\&quot;台所');
  });
});

it('says the "else" of a room’s rule only in that room', () => {
  const world = game('rooms: { a: { rules: { command: jump, if: dark, say: Up., else: Too low. } }, b: }');
  expect(body(world, 'rule_jump').slice(-5)).toEqual([
    'ELSE IF current_room is "a" THEN',
    '    OUTPUT "Too low."',
    'ELSE',
    '    OUTPUT "You can\'t do that now."',
    'END IF',
  ]);
});
