import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, renameSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { MAIN, workspace } from './cli.js';

const STUCK = `format: 1
start: cellar
rooms:
  cellar:
    exits: { west: stairwell }
  stairwell:
    name: Stairwell
    exits:
      east: cellar
      north: bar # to the café
  bar:
    exits:
      west: crack
  crack:
    enter:
      - { if: has all, do: { win: Safe. } }
      - do: { lose: Lost. }
items:
  mara: { name: Mara, in: stairwell }
`;
const MENDED = STUCK.replace('west: crack\n', 'west: crack\n      south: stairwell\n');
const WARNED = MENDED.replace('east: cellar', 'south: cellar');

/** A game with a billion billion states in one long line, which neither search can finish. */
const ENDLESS_COUNT = `format: 1
start: hall
rooms: { hall: {} }
vars: { ${['a', 'b', 'c'].map((id) => `${id}: { start: 0, min: 0, max: 1000000 }`)} }
rules:
  - { command: count, if: a < 1000000, do: { add: { a: 1 } } }
  - { command: count, if: b < 1000000, do: [{ set: { a: 0 } }, { add: { b: 1 } }] }
  - { command: count, if: c < 1000000, do: [{ set: { a: 0, b: 0 } }, { add: { c: 1 } }] }
  - { command: count, do: { win: Done. } }
`;

function start(folder, args) {
  const child = spawn(process.execPath, [MAIN, ...args], { cwd: folder });
  onTestFinished(() => child.kill());
  return child;
}

describe('check', () => {
  test('shows a finding as a compiler would', () => {
    const { stdout, status } = workspace({ 'game.yaml': STUCK }).run(['check', 'game.yaml']);
    expect(stdout).toBe(`error[soft-lock]: once you go north from the Stairwell without Mara, you can never win
  game.yaml:10:7
  10 |       north: bar # to the café
     |       ^^^^^ nothing leads back to the Stairwell, where Mara is
  replay: go west, go north
  fix: add "south: stairwell" to the exits of bar (checked: this removes the soft lock)
  for the same reason:
    warning[one-way-exit]: you can go north from the Stairwell to the bar, but no exit leads back (line 10)

game.yaml has holes: 1 error.
Every way to play it was tried (6 states). It can be won in 4 commands, but a player can get stuck.
`);
    expect(status).toBe(1);
  });

  test('reports in JSON, in the order of the arguments, and goes on past a file that it cannot read', () => {
    const { run } = workspace({ 'bad.yaml': 'format: 1\nstart: [' });
    const { stdout, stderr, status } = run(['check', 'bad.yaml', '-', 'timeline', 'maze', '--format', 'json'], STUCK);
    expect(JSON.parse(stdout).reports).toMatchObject([
      { file: 'bad.yaml', verdict: 'unreadable', winnable: null, findings: [], problems: [{ line: 2 }] },
      {
        file: 'standard input',
        verdict: 'has-holes',
        winnable: true,
        states: '6',
        walkthroughs: [{ start: 'cellar', commands: ['go west', 'get Mara', 'go north', 'go west'], shortest: true }],
        findings: [{ code: 'soft-lock', severity: 'error', line: 10, column: 7, room: 'stairwell', start: 'cellar' }],
      },
      { file: 'timeline', verdict: 'sound' },
      { file: 'maze', verdict: 'sound', winnable: true },
    ]);
    expect(stderr).toContain('bad.yaml:2');
    expect(status).toBe(2);
  });

  test.each([
    [0, ['warned.yaml']],
    [1, ['warned.yaml', '--strict']],
    [0, ['dragon', '--strict']],
    [3, ['long.yaml', '--time-limit', '0.1']],
    [1, ['long.yaml', 'lost.txt', '--time-limit', '0.1']],
    [2, ['dragon', '--time-limit', 'soon']],
    [2, ['-', '--fix']],
    [2, ['-', '--watch']],
  ])('exits with %i for %j', (expected, args) => {
    const lost = 'Ada,1,1,1\nHall,Ogre,9,9,9,0,false\n';
    const { run } = workspace({ 'warned.yaml': WARNED, 'long.yaml': ENDLESS_COUNT, 'lost.txt': lost });
    expect(run(['check', ...args], STUCK).status).toBe(expected);
  });

  test('keeps a name from acting on the terminal, or passing for a line of the report', () => {
    const sly = STUCK.replace('name: Stairwell', 'name: "A\\e[2J\\nerror: B"');
    const { stdout } = workspace({ 'game.yaml': sly }).run(['check', 'game.yaml']);
    expect(stdout).toContain('the A\ufffd[2J error: B without Mara');
    expect(stdout).not.toContain('\u001b');
  });

  test('stops in the middle of a proof on Ctrl-C', async () => {
    const child = start(workspace({ 'long.yaml': ENDLESS_COUNT }).folder, ['check', 'timeline', 'long.yaml']);
    await once(child.stdout, 'data');
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  });

  test('--watch checks again after each save, even one made by renaming', { timeout: 60_000 }, async () => {
    const { folder, write, path } = workspace({ 'game.yaml': STUCK });
    const child = start(folder, ['check', 'game.yaml', '--watch']);
    let output = '';
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk) => {
        output += chunk;
      });
    const shown = (text) => vi.waitFor(() => expect(output).toContain(text), { timeout: 15_000 });
    await shown('has holes');
    for (const [text, verdict] of [
      [MENDED, 'is sound.'],
      ['format: 1\nstart: [', 'game.yaml:2'],
      [WARNED, 'with 1 warning'],
    ]) {
      write('game.yaml~', text);
      renameSync(path('game.yaml~'), path('game.yaml'));
      await shown(verdict);
    }
  });
});

describe('check --fix', () => {
  test('mends the file, shows the diff, and reports on the result', () => {
    const { run, read } = workspace({ 'game.yaml': STUCK });
    const { stdout, status } = run(['check', 'game.yaml', '--fix']);
    expect(read('game.yaml')).toBe(MENDED);
    expect(stdout).toMatch(/^\+ {6}south: stairwell$[\s\S]*game.yaml is sound/m);
    expect(status).toBe(0);
  });

  test('with --dry-run, writes nothing and still fails', () => {
    const { run, read } = workspace({ 'game.yaml': STUCK });
    const { stdout, status } = run(['check', 'game.yaml', '--fix', '--dry-run', '--format', 'json']);
    expect(read('game.yaml')).toBe(STUCK);
    expect(JSON.parse(stdout).reports[0].fixes).toMatchObject({ edits: [{ kind: 'add-exit' }], written: false });
    expect(status).toBe(1);
  });

  test.each([
    ['UTF-8 with a byte-order mark and CRLF', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['big-endian UTF-16 with no mark', (text) => Buffer.from(text, 'utf16le').swap16()],
    ['Windows-1252', (text) => Buffer.from(`# \u0093quoted\u0094\n${text}`, 'latin1')],
  ])('keeps a file in %s', (_, encode) => {
    const { run, path } = workspace({ 'game.yaml': encode(STUCK) });
    run(['check', 'game.yaml', '--fix']);
    expect(readFileSync(path('game.yaml'))).toEqual(encode(MENDED));
  });
});

describe('solve', () => {
  test('prints a walkthrough that wins when it is piped into play', () => {
    const { run } = workspace();
    const { stdout, stderr } = run(['solve', 'dragon', '--start', '10']);
    expect(stderr).toBe('');
    expect(run(['play', 'dragon', '--start', '10'], stdout).stdout).toContain('You have defeated the dragon!');
  });

  test('says which of several starts it chose', () => {
    expect(workspace().run(['solve', 'dragon']).stderr).toContain('--start 5');
  });

  test.each([
    [1, 'cannot be won', ['shut.yaml']],
    [2, 'not one of this game', ['dragon', '--start', '3']],
    [3, 'ran out of time', ['long.yaml', '--time-limit', '0.1']],
  ])('exits with %i, prints no command and says "%s"', (expected, message, args) => {
    const { run } = workspace({ 'shut.yaml': STUCK.replace(', in: stairwell', ''), 'long.yaml': ENDLESS_COUNT });
    const { stdout, stderr, status } = run(['solve', ...args]);
    expect([status, stdout]).toEqual([expected, '']);
    expect(stderr).toContain(message);
  });
});

test('--walkthrough takes a list of commands or a transcript as a win, and refuses one that does not win', () => {
  const win = ['west', 'get Mara', 'north', 'west'];
  const { run } = workspace({
    'game.yaml': STUCK,
    'list.txt': `# The quick way\n${win.join('\r\n')}\n`,
    'play.txt': win.map((command) => `> ${command}\nSome reply.\n`).join('\n'),
    'short.txt': 'west\nxyzzy\n',
  });
  for (const file of ['list.txt', 'play.txt'])
    expect(run(['solve', 'game.yaml', '--walkthrough', file]).stdout).toBe('go west\nget Mara\ngo north\ngo west\n');
  const { status, stderr } = run(['check', 'game.yaml', '--walkthrough', 'short.txt']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('command 2, "xyzzy", is not understood')]);
});

test('play gives hints, and with --merciful warns at the point of no return', () => {
  const { run } = workspace({ 'game.yaml': STUCK });
  const { stdout } = run(['play', 'game.yaml', '--merciful'], 'west\nhint\nnorth\nhint\n');
  expect(stdout).toMatch(/Try: get Mara[\s\S]*you can no longer win[\s\S]*Type "undo" once/);
});

describe('endings and conditions', () => {
  const BALL = `format: 1
start: hall
vars: { danced: false }
rooms: { hall: {} }
items: { mask: { in: player } }
rules:
  - { command: dance, if: has mask, do: { set: { danced: true } } }
  - { command: burn mask, do: { remove: mask } }
  - { command: leave, if: danced, do: { win: { say: A triumph., ending: best } } }
  - { command: leave, do: { win: Home early. } }
`;

  test('--ending aims check, solve and --fix-rules at one ending', () => {
    const { run, read } = workspace({ 'ball.yaml': BALL });
    expect(run(['check', 'ball.yaml']).status).toBe(0);
    expect(run(['solve', 'ball.yaml', '--ending', 'best']).stdout).toBe('dance\nleave\n');
    const plain = run(['check', 'ball.yaml', '--ending', 'best', '--fix']);
    expect([plain.status, plain.stdout]).toEqual([1, expect.stringContaining('--fix-rules would also add')]);
    expect(read('ball.yaml')).toBe(BALL);
    const { stdout, status } = run(['check', 'ball.yaml', '--ending', 'best', '--fix-rules', '--format', 'json']);
    expect(JSON.parse(stdout).reports[0].fixes.edits).toMatchObject([{ kind: 'add-condition', line: 8 }]);
    expect([status, read('ball.yaml')]).toEqual([0, BALL.replace('burn mask,', 'burn mask, if: danced,')]);
  });

  test.each([
    [['check', 'ball.yaml', '--ending', 'bets'], 'did you mean "best"?'],
    [['solve', 'maze', '--ending', 'best'], 'only to a game file'],
    [['ball.yaml'], 'put "check" or another command before the file'],
    [['work.zip'], 'put "class"'],
    [['fix', 'ball.yaml'], 'check FILE --fix'],
  ])('%j is bad usage', (args, message) => {
    const { stderr, status } = workspace({ 'ball.yaml': BALL }).run(args);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
