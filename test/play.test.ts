import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT, workspace } from './cli.js';
import { bundled, play } from './play.js';

const lines = (commands) => `${commands.replaceAll('; ', '\n')}\n`;
const GAME =
  'format: 1\ntitle: Two\nstart: hall\nrooms:\n  hall: { exits: { n: yard } }\n  yard: { exits: { s: hall } }\nitems:\n  cup: { in: hall }\n';

describe('dragon', () => {
  const dragon = (text = bundled('dragon')) => play(text, { start: '6' });

  it('moves by 4 north and south and by 1 east and west, and stops at every border', () => {
    const steps = {
      n: [-4, (cell) => cell < 4],
      e: [1, (cell) => cell % 4 === 3],
      s: [4, (cell) => cell > 11],
      w: [-1, (cell) => cell % 4 === 0],
    };
    const game = play(bundled('dragon'), { start: '5' });
    for (const next of 'n e e s w w s e e s w w w n n n'.split(' ')) {
      const cell = Number(game.room());
      for (const [direction, [change, isEdge]] of Object.entries(steps)) {
        expect(game.type(direction).includes('border')).toBe(isEdge(cell));
        expect(Number(game.room())).toBe(isEdge(cell) ? cell : cell + change);
        if (!isEdge(cell)) game.type('undo');
      }
      game.type(next);
    }
    expect(game.session.now.seen).toHaveLength(16);
  });

  it('has a baker who gives bread once', () => {
    const game = dragon();
    expect(['talk to baker', 'eat bread', 'n; talk to baker'].map(game.type)).toEqual([
      'What baker?',
      'You have no bread',
      'The baker gives you some bread',
    ]);
    game.type('eat bread; talk to baker');
    expect([game.shown().health, game.held()]).toEqual([4, []]);
  });

  it('keeps the bread when health is max', () => {
    const game = dragon(
      bundled('dragon').replace('health: { start: 3, min: 0, max: 5', 'health: { start: 5, min: 0, max: 5'),
    );
    expect([game.type('n; talk to baker; eat bread'), game.held(), game.shown().health]).toEqual([
      'Health is max',
      ['bread'],
      5,
    ]);
  });

  it('is tickled by fists, kills the hungry on the third blow, and falls to the fed', () => {
    const blow = 'The dragon is attacked and loses 1hp!\nThe dragon attacks back and you lose 1hp!';
    const fight = 'e; get sword; s; s; w; w; attack dragon; attack dragon with sword; attack dragon';
    expect(dragon().type('w; s; s; attack dragon')).toBe('You attack the dragon with your fists and tickle him');
    expect(dragon().type(fight)).toBe(`${blow}\nYou died!\n*** Game over ***`);
    expect(dragon().type(`n; talk to baker; eat bread; s; ${fight}`)).toBe(
      `${blow}\nYou have defeated the dragon!\n*** You win ***`,
    );
  });
});

describe('timeline', () => {
  const four = 'w; get person1; n; get person2; e; get person3; n; s; w; n; get person4';

  it('is won with all five friends', () => {
    expect(play(bundled('timeline')).type(`${four}; e; get person5; w; s; w`)).toContain('*** You win ***');
  });

  it('puts everybody back with fewer', () => {
    const game = play(bundled('timeline'));
    game.type(`${four}; s; w`);
    expect([game.room(), game.held(), game.session.now.ending]).toEqual(['cellar', [], undefined]);
    expect(game.screen('w')).toContain('Mara');
  });
});

describe('roomwright play', () => {
  it('echoes piped commands as plain text, and ends quietly with the input', () => {
    const { stdout, stderr, status } = workspace({ 'g.yaml': GAME }).run(
      ['play', 'g.yaml'],
      'get cup\r\n\r\n# a note\r\nn',
    );
    expect(stdout).toBe(
      'Two\n\nhall\nYou see: cup\nExits: north\nInventory: nothing\n\n> get cup\nYou take the cup.\n\nhall\nExits: north\nInventory: cup\n\n> n\nyard\nExits: south\nInventory: cup\n',
    );
    expect([stderr, status]).toEqual(['', 0]);
  });

  it('stops at an ending with status 0', () => {
    const { stdout, status } = workspace().run(
      ['play', 'cloak'],
      lines('s; w; n; w; drop cloak; e; s; read message; look'),
    );
    expect(stdout).toMatch(/You have lost".*\*\*\* Game over \*\*\*\nYour score is 0 out of 2\.\n$/s);
    expect(status).toBe(0);
  });

  it('reads piped commands in UTF-16, as PowerShell sends them', () => {
    const space = workspace({ 'g.yaml': GAME });
    const commands = 'get cup\r\nn\r\n';
    const { stdout } = space.run(['play', 'g.yaml'], Buffer.from(`\ufeff${commands}`, 'utf16le'));
    expect(stdout).toBe(space.run(['play', 'g.yaml'], commands).stdout);
  });

  it('prints one JSON event on each line', () => {
    const { stdout } = workspace({ 'g.yaml': GAME }).run(['play', 'g.yaml', '--tv', 'json'], 'get cup\n');
    const kinds = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).kind);
    expect(kinds).toEqual(['begin', 'room', 'status', 'command', 'did', 'room', 'status']);
  });

  it('shows control characters from the author or the player as text', () => {
    const files = {
      'g.yaml': GAME.replace('Two', '"\\e]0;x\\a\\e[2J"').replace('{ in: hall }', '{ in: hall, name: "\\e[31mcup" }'),
    };
    const { stdout } = workspace(files).run(['play', 'g.yaml'], '\u001b[2Jhello\nget all\nmap\n');
    expect(stdout).toContain('[31mcup');
    expect(stdout).not.toContain('\u001b');
  });

  it.each([
    [['nothing.yaml'], 'there is no such file'],
    [['sub'], 'this is a folder'],
    [['binary.yaml'], 'not a text file'],
    [
      ['sub/hole.yaml'],
      'sub/hole.yaml:5:23\n  5 |   hall: { exits: { n: yrad } }\n    |                       ^^^^\n  fix: did you mean "yard"?',
    ],
    [['dragon', '--start', '0'], 'start in 5, 6, 9 or 10'],
    [['dragon', '--seed', 'x'], 'whole number'],
  ])('refuses %j with status 2 and no stack trace', (args, message) => {
    const space = workspace({
      'binary.yaml': Buffer.from([1, 0, 0, 0, 2, 3, 255, 0, 0, 7]),
      'sub/hole.yaml': GAME.replace('n: yard', 'n: yrad'),
    });
    const { stdout, stderr, status } = space.run(['play', ...args]);
    expect(stderr).toContain(message);
    expect([stdout, status, /\n\s+at /.test(stderr)]).toEqual(['', 2, false]);
  });
});

describe('saves', () => {
  const saved = () => {
    const space = workspace({ 'g.yaml': GAME });
    space.run(['play', 'g.yaml'], lines('get cup; n; save Mine'));
    const folder = join(space.path('.saves'), readdirSync(space.path('.saves'))[0]);
    return { ...space, folder, type: (commands, game = 'g.yaml') => space.run(['play', game], lines(commands)).stdout };
  };

  it('load in a later run, even after the game’s file is renamed', () => {
    const space = saved();
    expect(space.type('load mine')).toContain('Loaded "mine".\nyard\nExits: south\nInventory: cup');
    renameSync(space.path('g.yaml'), space.path('renamed.yaml'));
    expect(space.type('load mine', 'renamed.yaml')).toContain('Loaded "mine"');
  });

  it('are refused when damaged, and then set aside instead of overwritten', () => {
    const space = saved();
    writeFileSync(join(space.folder, 'mine.json'), '{"roomwr');
    expect(space.type('get cup; load mine; i; save mine')).toMatch(
      /Not loaded: the save is damaged.*Inventory: cup.*Saved/s,
    );
    expect(readFileSync(join(space.folder, 'mine-old-1.json'), 'utf8')).toBe('{"roomwr');
  });

  it('go to a named file, but never over something else or outside their folder', () => {
    const space = saved();
    space.write('notes.json', '{}');
    const output = space.type('n; save here.json; save notes.json; save ../up; restart; load here.json');
    expect(output).toMatch(
      /Saved as "here.json".*Not saved: notes.json exists.*Not saved: that cannot be.*Loaded "here.json"\.\nyard/s,
    );
    expect(space.read('notes.json')).toBe('{}');
  });

  it.each([
    ['slot', 'slot.previous', []],
    ['here.json', 'here.previous.json', []],
    ['slot', 'slot.previous', ['--record', 'a.transcript']],
  ])('keep what %s held as %s, however often the new one is saved %j', (name, previous, flags) => {
    const commands = `get cup; save ${name}; n; save ${name}; save ${name}; load ${previous}`;
    const { stdout } = workspace({ 'g.yaml': GAME }).run(['play', 'g.yaml', ...flags], lines(commands));
    expect(stdout).toContain(`Loaded "${previous}".\nhall\nExits: north\nInventory: cup`);
  });

  it('may go to any file, but not to the slot of a replaced save', () => {
    const space = saved();
    expect(space.type('save mine.previous')).toContain('Not saved: a slot with ".previous" is kept');
    const output = space.type('save a.json; n; save a.json; save a.previous.json; load a.previous.previous.json');
    expect(output).toContain('Loaded "a.previous.previous.json".\nhall');
    expect(JSON.parse(space.read('a.previous.json')).room).toBe('yard');
  });

  it('keep the save that was made before the game’s file was renamed', () => {
    const space = saved();
    renameSync(space.path('g.yaml'), space.path('renamed.yaml'));
    expect(space.type('save mine; load mine.previous', 'renamed.yaml')).toContain('Loaded "mine.previous".\nyard');
  });

  it('never put a replaced save over something else', () => {
    const space = saved();
    space.write('here.previous.json', '{}');
    expect(space.type('save here.json; n; save here.json')).toContain('Not saved: here.previous.json exists');
    expect([space.read('here.previous.json'), JSON.parse(space.read('here.json')).room]).toEqual(['{}', 'hall']);
  });

  it('of a game that cannot be won are made under --merciful only when asked for twice running', () => {
    const rooms = '{ hall: { exits: { d: pit, u: roof } }, pit: {}, roof: { enter: [{ do: [{ win: Out. }] }] } }';
    const space = workspace({ 'g.yaml': `format: 1\nstart: hall\nrooms: ${rooms}\n` });
    const answers = (commands, ...flags) =>
      space
        .run(['play', 'g.yaml', ...flags], lines(commands))
        .stdout.match(/^(Saved|Not saved: no win is left|Loaded.*\n.*)/gm);
    const warning = 'Not saved: no win is left';
    expect(answers('save; d; save; look; save; load', '--merciful')).toEqual([
      'Saved',
      warning,
      warning,
      'Loaded "default".\nhall',
    ]);
    expect(answers('d; save; save; load', '--merciful')).toEqual([warning, 'Saved', 'Loaded "default".\npit']);
    expect(answers('d; save')).toEqual(['Saved']);
    // A chain goes on after a save, but not after a warning or a save that was refused.
    expect(answers('save then d then save; load', '--merciful')).toEqual(['Saved', 'Loaded "default".\nhall']);
    expect(answers('d; save then quit; save', '--merciful')).toEqual([warning, 'Saved']);
  });

  it('of another game name that game, and are neither loaded unasked nor replaced', () => {
    const space = saved();
    space.write('small.yaml', 'format: 1\ntitle: Small\nstart: yard\nrooms: { yard: }\n');
    space.type('save small.json', 'small.yaml');
    space.type('save dragon.json', 'dragon');
    expect(space.type('load dragon.json; load dragon.json').match(/Not loaded: .*/g)).toEqual(
      Array(2).fill('Not loaded: the save is from another game, "The Baker and the Dragon". Load it in that game.'),
    );
    expect(space.type('save small.json; load small.json; load small.json')).toMatch(
      /Not saved: small.json exists.*Not loaded: the save is from another game, "Small".*Loaded "small.json"/s,
    );
  });

  it('load at once after the game is given another title', () => {
    const space = saved();
    space.write('g.yaml', GAME.replace('Two', 'Three'));
    expect(space.type('load mine')).toContain('Loaded "mine".\nThis save was made in "Two".\nyard');
  });
});

describe('roomwright with no arguments', () => {
  it('televises the example maze and lists the commands, when not on a terminal', () => {
    const { stdout, status } = workspace().run([]);
    expect(stdout).toMatch(/^Hero Beorn enters Hallway.*Hero Beorn wins!.*Commands:.*play.*battle.*check/s);
    expect(status).toBe(0);
  });
});

describe('roomwright init', () => {
  it('writes a sound game that is linked to the schema, and will not replace a file unasked', () => {
    const space = workspace();
    expect(space.run(['init', 'game.yaml']).status).toBe(0);
    const [, link] = /\$schema=(.*)/.exec(space.read('game.yaml'));
    expect(JSON.parse(space.read(link)).title).toBe('Roomwright game');
    expect(JSON.parse(space.run(['check', 'game.yaml', '--format', 'json']).stdout).reports).toMatchObject([
      { verdict: 'sound', findings: [] },
    ]);

    space.write('game.yaml', 'mine');
    expect([space.run(['init', 'game.yaml']).status, space.read('game.yaml')]).toEqual([2, 'mine']);
    expect(space.run(['init', 'game.yaml', '--force']).status).toBe(0);
    expect(space.run(['init', '.']).stderr).toContain('this is a folder');
  });

  it('writes nothing of this machine into the game', () => {
    const space = workspace();
    space.run(['init', space.path('game.yaml')]);
    for (const game of [space.read('game.yaml'), space.run(['init', '-']).stdout])
      expect(game.match(/\S*\/\S*/g) ?? []).toSatisfy((paths) => paths.every((path) => path.startsWith('$schema=./.')));
  });

  it.each(['sub/', 'sub\\'])('writes into the folder %s, where a check finds only the game', (folder) => {
    const space = workspace();
    expect(space.run(['init', folder]).status).toBe(0);
    expect(space.read('sub/game.yaml')).toContain('format: 1');
    expect(space.run(['check', 'sub'])).toMatchObject({ status: 0, stderr: '' });
  });
});

describe('roomwright test', () => {
  const recorded = (game = GAME) => {
    const space = workspace({ 'g.yaml': game, 'tests/.keep': '' });
    space.run(['play', 'g.yaml', '--record', 'tests/a.transcript'], lines('save; get cup; load; x cup'));
    return space;
  };

  it('passes a fresh recording, even where the game’s text looks like a command', () => {
    const space = recorded(`${GAME}intro: "> n\\n# seed: x"\n`);
    expect(space.run(['test'])).toMatchObject({ status: 0, stdout: expect.stringContaining('1 passed, 0 failed') });
    space.write('tests/a.transcript', space.read('tests/a.transcript').replaceAll('\n', ' \r\n'));
    expect(space.run(['test', 'g.yaml']).status).toBe(0);
    space.write('tests/a.transcript', space.read('tests/a.transcript').replaceAll(' ', '\u00a0'));
    expect(space.run(['test', 'g.yaml']).status).toBe(0);
  });

  it('keeps a save that is made while recording', () => {
    expect(recorded().run(['play', 'g.yaml'], 'load\n').stdout).toContain('Loaded "default"');
  });

  it('shows a change as a diff, and accepts it with --update', () => {
    const space = recorded();
    space.write('g.yaml', GAME.replace('{ in: hall }', '{ in: hall, description: Chipped. }'));
    expect(space.run(['test'])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/\n-You see nothing special.*\n\+Chipped\./),
    });
    expect([space.run(['test', '--update']).status, space.run(['test']).status]).toEqual([0, 0]);
  });

  it('lists what no transcript reaches', () => {
    const { stdout } = recorded(`${GAME}rules:\n  - { command: sing, say: La la. }\n`).run(['test', '--coverage']);
    expect(stdout).toContain('1 of 2 rooms, 0 of 1 rules, 0 of 1 texts');
    expect(stdout).toContain(
      'g.yaml:6: room not reached: yard\n  g.yaml:10: rule not reached: sing\n  g.yaml:10: text not reached: "La la."',
    );
  });

  it('goes on past a transcript that cannot be read, and will not record over a file', () => {
    const space = recorded();
    space.write('bad.transcript', '# game: gone.yaml\n\n> n\n');
    expect(space.run(['test'])).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('1 passed, 0 failed, 1 unreadable'),
    });
    expect(space.run(['play', 'g.yaml', '--record', 'bad.transcript']).status).toBe(2);
  });

  it('refuses before play to record over the game, or into a missing folder', () => {
    const space = workspace({ 'g.yaml': GAME });
    for (const file of ['./g.yaml', 'gone/a.transcript']) {
      expect(space.run(['play', 'g.yaml', '--record', file, '--force'], 'n\n')).toMatchObject({
        status: 2,
        stdout: '',
      });
    }
    expect(space.read('g.yaml')).toBe(GAME);
  });

  it('does not count the usual death text as the author’s', () => {
    expect(recorded(`${GAME}player: { health: 3 }\n`).run(['test', '--coverage']).stdout).toContain('0 of 0 texts');
  });

  it('passes the bundled games’ transcripts, which reach every room', () => {
    const { stdout, status } = workspace().run(['test', join(ROOT, 'test/transcripts'), '--coverage']);
    expect(stdout.match(/Coverage of \w+/g)).toEqual(
      ['cloak', 'dragon', 'fibbing', 'showcase', 'timeline'].map((name) => `Coverage of ${name}`),
    );
    expect(stdout).not.toContain('room not reached');
    expect(status, stdout).toBe(0);
  });
});
