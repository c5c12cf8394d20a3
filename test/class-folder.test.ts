import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, workspace } from './cli.js';
import { parseCsv } from './csv.js';

const sample = (name) => readFileSync(join(ROOT, 'test/fixtures/drafts', name), 'utf8');
const SOUND = sample('py01_clean_module_level.py');
const FLAWED = sample('py08_one_way_soft_lock.py');
const slashed = (path) => path.replaceAll('\\', '/');

function rowsOf({ stdout }) {
  const [headings, ...rows] = parseCsv(stdout);
  return rows.map((cells) => Object.fromEntries(cells.map((cell, column) => [headings[column], cell])));
}

test('a folder ends with a table of one row for each file, in order of name', () => {
  const { run } = workspace({
    'class/s10/game.py': FLAWED,
    'class/s2/week 5/design.txt': sample('ps01_clean_generic.txt'),
    'class/s2/game.py': SOUND,
  });
  const { stdout, status } = run(['check', 'class']);
  expect(stdout.match(/^What I understood of/gm)).toHaveLength(3);
  expect(slashed(stdout).split('\n').slice(-7)).toEqual([
    'File                        Verdict    Winnable  Errors  Warnings  Holes',
    'class/s2/game.py            sound      yes       0       0',
    'class/s2/week 5/design.txt  undecided  unknown   0       0',
    'class/s10/game.py           has-holes  yes       1       0         soft-lock',
    '',
    '3 files: 1 sound, 1 with holes and 1 undecided.',
    '',
  ]);
  expect(status).toBe(1);
});

test('pictures, hidden folders, environments and files with no game are skipped, and do not affect the status', () => {
  const { run } = workspace({
    'class/game.py': SOUND,
    'class/map.PNG': Buffer.from('\x89PNG\r\n', 'latin1'),
    'class/.git/old.py': FLAWED,
    'class/env/pyvenv.cfg': '',
    'class/env/lib/game.py': FLAWED,
    'class/~$design.docx': Buffer.alloc(160),
    'class/empty.py': '',
    'class/syllabus.txt': 'Week one: variables.\nWeek two: loops.\n',
    'class/grades.csv': 'name,quiz,project\nA,90,85\nB,70,95\n',
    'class/environment.yml': 'name: course\ndependencies: [python]\n',
    'class/words.txt': 'word\n'.repeat(300_000),
    'class/data.bin': Buffer.alloc(5000),
  });
  const result = run(['check', 'class', '--format', 'csv']);
  expect(rowsOf(result).map(({ file }) => slashed(file))).toEqual(['class/game.py']);
  expect(result.stderr).toMatch(/^Skipped 6 files with no game:\n.*data\.bin \(this is not a text file\)/);
  expect(result.status).toBe(0);
});

test('homework that cannot be read gets a row, and the other files are still checked', () => {
  const { run } = workspace({
    'class/a.docx': Buffer.alloc(500),
    'class/b.yaml': 'start: hall\nrooms: [',
    'class/c.py': SOUND,
  });
  const result = run(['check', 'class', '--format', 'csv']);
  expect(rowsOf(result).map(({ verdict }) => verdict)).toEqual(['unreadable', 'unreadable', 'sound']);
  expect(result.stderr).toContain('the document is damaged');
  expect(result.status).toBe(2);
});

test.skipIf(process.platform === 'win32')('links are followed, but not round a loop or to a file twice', () => {
  const { run, path } = workspace({ 'class/b/game.py': SOUND, 'late/game.py': SOUND, 'other/game.py': FLAWED });
  symlinkSync('b', path('class/a'));
  symlinkSync('..', path('class/b/up'));
  symlinkSync('..', path('class/above'));
  symlinkSync('../late', path('class/c'));
  symlinkSync('.', path('late/again'));
  symlinkSync('self', path('class/self'));
  symlinkSync('gone.py', path('class/broken.py'));
  const result = run(['check', 'class', '--format', 'csv']);
  expect(rowsOf(result).map(({ file }) => file)).toEqual(['class/b/game.py', 'class/c/game.py']);
  expect(result.status).toBe(0);
});

test('a folder with no game says so', () => {
  const { stdout, stderr, status } = workspace({ 'class/notes.txt': 'Hello.' }).run(['check', 'class']);
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
  expect(stderr).toContain('I found no game in class.');
});

test('the CSV gives what was understood, and a room named like a formula stays text', () => {
  const { run } = workspace({ 'class/é, "x".py': FLAWED.replaceAll('Pit Head', '=SUM(1+1)') });
  const result = run(['check', 'class', '--format', 'csv']);
  expect(result.stdout).toMatch(/^\ufefffile,verdict,/);
  expect(rowsOf(result)).toEqual([
    expect.objectContaining({
      file: join('class', 'é, "x".py'),
      verdict: 'has-holes',
      winnable: 'yes',
      errors: '1',
      holes: 'soft-lock one-way-exit',
      start: "'=SUM(1+1)",
      villain: 'Old Seam',
      needed: '4',
      checklist: '14 of 14',
    }),
  ]);
});

test('a module that a game imports gets no row of its own, and a game that only its tests import does', () => {
  const { run } = workspace({
    'class/a/main.py': 'from parts.game import play\nplay()\n',
    'class/a/parts/game.py': `from story import WON
def play():
    while input('You are in a room. Open the door? ') != 'yes':
        print('Time passes.')
    print(WON)
`,
    'class/a/story.py': "WON = 'You win!'\n",
    'class/b/game.py': SOUND,
    'class/b/test_game.py': 'import game\nprint(game)\n',
  });
  const result = run(['check', 'class', '--format', 'csv']);
  expect(rowsOf(result).map(({ file, verdict, winnable }) => [slashed(file), verdict, winnable])).toEqual([
    ['class/a/main.py', 'sound', 'yes'],
    ['class/b/game.py', 'sound', 'yes'],
  ]);
  expect(result.stderr).toMatch(/^Skipped 1 file with no game:\n.*test_game\.py\n$/);
});

test('the CSV names the module that a hole is in', () => {
  const { run } = workspace({
    'class/main.py': 'import cave\ncave.play()\n',
    'class/cave.py': "def play():\n    print('You are in a room with ' + 2 + ' doors')\n    input()\n",
  });
  expect(rowsOf(run(['check', 'class', '--format', 'csv']))).toMatchObject([
    {
      verdict: 'has-holes',
      winnable: 'no',
      first_hole: expect.stringMatching(/^line 2 of cave\.py: the game crashes/),
    },
  ]);
});

test('a class that is checked on all cores gets the reports that each file gets alone, in order', () => {
  const texts = [SOUND, FLAWED, 'print("no game")', '\0\0\0', SOUND, FLAWED, FLAWED, SOUND];
  const { run } = workspace(Object.fromEntries(texts.map((text, at) => [`class/s${at}.py`, text])));
  const reportsOf = (path) => JSON.parse(run(['check', path, '--format', 'json']).stdout).reports;
  const [sound, flawed, broken] = [0, 1, 3].map((at) => reportsOf(`class/s${at}.py`)[0]);
  const unnamed = ({ file: _file, ...report }) => report;
  expect(reportsOf('class').map(unnamed)).toEqual([sound, flawed, broken, sound, flawed, flawed, sound].map(unnamed));
});
