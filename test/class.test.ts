import { execFileSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { CRASHING, EXERCISE, GAME, JAVA, PNG, SMALL_ASSIGNMENT, STUCK, zipOf } from './classroom.js';
import { MAIN, workspace } from './cli.js';
import { parseCsv } from './csv.js';
import { codeBlocks, patternOf } from './docs.js';

function rowsOf({ stdout }) {
  const [headings, ...rows] = parseCsv(stdout);
  return rows.map((cells) => Object.fromEntries(cells.map((cell, column) => [headings[column], cell])));
}

/** The name and attributes of each element. Throws unless the XML is well formed. */
function elementsOf(xml) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => elements.push({ element: name, ...attributes }));
  parser.write(xml).close();
  return elements;
}

const DOWNLOAD = zipOf({
  'studenta_11_901_game.py': GAME,
  'studentb_LATE_12_902_work.zip': zipOf({ 'project/game.py': CRASHING }),
  'studentc_13_903_Game.java': JAVA,
  'studentd_14_904_scan.png': PNG,
  'studente_15_905_work.zip': zipOf(Object.fromEntries(Array.from({ length: 501 }, (_, at) => [`${at}.txt`, '']))),
  'studentf_16_text.html': `<pre>${STUCK.replaceAll('>', '&gt;')}</pre>`,
});

test('every student gets one row and one page, whatever they handed in', () => {
  const { run, read, path } = workspace({ 'class.zip': DOWNLOAD, 'small.yaml': SMALL_ASSIGNMENT });
  const result = run(['class', 'class.zip', '--assignment', 'small.yaml', '--format', 'csv', '-o', 'out/pages']);
  expect(result.status).toBe(0);
  expect(result.stdout.split('\r\n')[0]).toBe(
    'student,files,verdict,winnable,rooms,items,rooms_required,items_required,startRoomEmpty,villainRoomEmpty,canWin,canLose,noSoftLock,noCrash,answersBadInput,points,first_hole,points_unknown,notes',
  );
  const rows = rowsOf(result);
  expect(rows).toMatchObject([
    { student: 'studenta', verdict: 'sound', rooms: '4', items: '2', canWin: 'met', points: '17.5', first_hole: '' },
    { student: 'studentb', files: 'work.zip/project/game.py', noCrash: 'not met', points: '12.5', notes: 'late' },
    {
      verdict: 'unreadable',
      canWin: 'unknown',
      points: '',
      first_hole: 'Game.java: this is Java, which I cannot check',
    },
    { verdict: 'unreadable', first_hole: 'scan.png: this is a picture' },
    { verdict: 'unreadable', first_hole: 'this is past the limit of 500 files for one student' },
    { files: 'online text', verdict: 'has-holes', winnable: 'no' },
  ]);
  const students = rows.map(({ student }) => student);
  expect(readdirSync(path('out/pages'))).toEqual(['index.html', ...students.map((name) => `${name}.html`)]);
  for (const student of students) {
    const page = read(`out/pages/${student}.html`);
    expect(students.filter((name) => page.includes(name))).toEqual([student]);
    expect(page).not.toMatch(/<script|href="(?!#|data:)|src=/);
    expect(read('out/pages/index.html')).toContain(`<a href="${student}.html">${student}</a>`);
  }
  const headings = [...read('out/pages/studentb.html').matchAll(/<h2>(.*?)<\/h2>/g)].map(([, text]) => text);
  expect(headings.filter((text) => text !== 'After that')).toEqual([
    'What works',
    'Fix this next',
    'The assignment',
    'Your map',
    'Your code',
  ]);
  expect(read('out/pages/studentb.html')).toMatch(/<ins>.*len\(words\)/);
});

test('names, file names and code stay text, and no name is a path', () => {
  const evil = '<img src=x onerror=alert(1)>';
  const game = `${STUCK.replaceAll('Study', evil)}# </code></style><script>alert(1)</script>\n`;
  const names = [`=HYPERLINK("x") ${evil}`, 'index', 'INDEX', 'nul', '\u001b[2Jclear'];
  const zip = zipOf({
    ...Object.fromEntries(names.map((name) => [`${name}/@${evil}.py`, game])),
    '../../up/a.txt': '',
  });
  const { run, read, path } = workspace({ 'a.zip': zip, 'a.yaml': `title: "${evil}"\nrequire: { noSoftLock: true }` });
  const args = ['class', 'a.zip', '--assignment', 'a.yaml'];
  expect(run([...args, '-o', 'out']).stdout).not.toContain('\u001b');
  const pages = readdirSync(path('out'));
  expect(new Set(pages.map((name) => name.toLowerCase())).size).toBe(7);
  expect(pages).not.toContain('nul.html');
  for (const page of pages) expect(read(`out/${page}`)).not.toMatch(/<img|<script/);
  const cells = parseCsv(run([...args, '--format', 'csv']).stdout).flat();
  expect(cells).toContain(`'${names[0]}`);
  expect(cells.filter((cell) => /^[=@]/.test(cell))).toEqual([]);
});

/** Makes the thread fail for student b, and stick for student c, whose time is then up at once. */
const MISHAPS = `
const { parentPort, Worker } = require('node:worker_threads');
parentPort?.on('message', ({ student }) => {
  if (student === 'b') throw new Error('no memory');
  while (student === 'c');
});
const [wait, send] = [setTimeout, Worker.prototype.postMessage];
let timeUp;
globalThis.setTimeout = (act, delay) => wait((timeUp = act), delay);
Worker.prototype.postMessage = function (task) {
  send.call(this, task);
  if (task.student === 'c') wait(timeUp, 100);
};`;

test('a thread that fails or is stuck spoils only its own row', () => {
  const games = Object.fromEntries([...'abcde'].map((student) => [`class/${student}.py`, GAME]));
  const { run, env, path, read } = workspace({ ...games, 'mishaps.cjs': MISHAPS });
  env.NODE_OPTIONS = `--require ${JSON.stringify(path('mishaps.cjs'))}`;
  expect(rowsOf(run(['class', 'class', '--format', 'csv', '-o', 'out']))).toMatchObject([
    { verdict: 'sound' },
    { verdict: 'unreadable', files: 'b.py', first_hole: 'Roomwright itself failed on this submission (no memory)' },
    { verdict: 'unreadable', first_hole: expect.stringContaining('it took more than 120 s') },
    { verdict: 'sound' },
    { verdict: 'sound' },
  ]);
  expect(read('out/c.html')).toContain('I could not check your work yet.');
});

test('a folder with files in it takes --force, and pages inside the class are no student', () => {
  const { run, read } = workspace({ 'class/a/x.txt': 'Hi.', 'class/b/x.txt': 'Hi.', 'class/out/mine.txt': 'keep' });
  const refused = run(['class', 'class', '-o', 'class/out']);
  expect([refused.status, refused.stdout]).toEqual([2, '']);
  expect(refused.stderr).toContain('--force');
  const { students } = JSON.parse(run(['class', 'class', '-o', 'class/out', '--force', '--format', 'json']).stdout);
  expect(students.map(({ student }) => student)).toEqual(['a', 'b']);
  expect(read('class/out/mine.txt')).toBe('keep');
});

test.skipIf(process.platform === 'win32')('a student’s link to another’s file is not followed', () => {
  const { run, path } = workspace({ 'class/a/game.py': GAME, 'class/b/notes.txt': '' });
  symlinkSync('../a/game.py', path('class/b/game.py'));
  expect(rowsOf(run(['class', 'class', '--format', 'csv']))[1].first_hole).toMatch(/^game\.py: this is a link/);
});

test.each([
  [['class', 'gone.zip'], 'there is no such zip or folder'],
  [['class', 'game.py'], 'this is not a zip'],
  [['class', 'cut.zip'], 'the zip is damaged'],
  [['class', 'empty.zip'], 'there is no submission in this'],
  [['class', '.', '--assignment', 'project-2'], 'did you mean "project-two"?'],
  [['class', '.', '--assignment', 'bad.yaml'], 'bad.yaml:2:3'],
  [['class', '.', '-o', 'game.py'], 'this is not a folder'],
  [['check', 'game.py', '--format', 'junit'], 'add --assignment'],
  [['check', 'game.py', '--together', '--fix'], 'cannot be used with'],
  [['check', 'Game.java'], 'this is Java'],
  [['check', 'Game.java', '--assignment', 'milestone'], 'this is Java'],
])('%j is refused', (args, message) => {
  const files = { 'game.py': GAME, 'Game.java': JAVA, 'cut.zip': DOWNLOAD.subarray(0, 500), 'empty.zip': zipOf({}) };
  const { status, stderr } = workspace({ ...files, 'bad.yaml': 'require:\n  canFly: true' }).run(args);
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});

test('check --assignment lists the requirements, and fails if one is not met', () => {
  const { run } = workspace({ 'walk.py': EXERCISE, 'game.py': CRASHING, 'small.yaml': SMALL_ASSIGNMENT });
  const exercise = run(['check', 'walk.py', '--assignment', 'milestone']);
  expect(exercise.stdout).toContain('5 met. That is 5 of 5 points.');
  expect(exercise.status).toBe(0);
  const game = run(['check', 'game.py', '--assignment', 'small.yaml']);
  expect(game.stdout).toMatch(/not met {2}The game never crashes\n.*\(game\.py, line \d+\)\n +type: /);
  expect(game.status).toBe(1);
});

test('check --together reads the files of a design as one', () => {
  const { status, stdout } = workspace({
    'move.txt':
      'WHILE playing\n    INPUT direction\n    IF direction is valid\n        SET current room TO next room\n',
    'get.txt': 'INPUT item\nIF item is in the room\n    ADD item TO inventory\nELSE\n    DISPLAY "Not here"\n',
    'map.png': PNG,
  }).run(['check', '--together', '.', '--format', 'json']);
  expect(JSON.parse(stdout)).toMatchObject({
    reports: [{ files: ['get.txt', 'move.txt'] }],
    notChecked: [{ file: 'map.png', message: 'this is a picture' }],
  });
  expect(status).not.toBe(2);
});

test('JUnit has a test for each requirement, in which a student’s text stays text', () => {
  const game = CRASHING.replaceAll('Study', ']]><b a=\\"&\\x01');
  const { run } = workspace({ 'a&b.py': game, 'small.yaml': SMALL_ASSIGNMENT });
  const elements = elementsOf(run(['check', 'a&b.py', '--assignment', 'small.yaml', '--format', 'junit']).stdout);
  expect(elements[1]).toMatchObject({ element: 'testsuite', name: 'Small game', tests: '9', failures: '2' });
  expect(elements.filter(({ element }) => element === 'testcase')).toHaveLength(9);
  expect(elements.map(({ element }) => element)).not.toContain('b');
});

const BLOCKS = codeBlocks('docs/classroom.md');

/** Runs commands from the docs, with `roomwright` installed and `/autograder` in the workspace. */
function runRecipe(script, { folder }) {
  const shell = `roomwright() { "${process.execPath}" "${MAIN}" "$@"; }\n${script.replaceAll('/autograder', folder)}`;
  return execFileSync('bash', ['-e', '-c', shell], { cwd: folder, stdio: 'pipe' });
}

test.skipIf(process.platform === 'win32').each([
  [CRASHING, 12.5],
  [JAVA, 0],
])('the Gradescope recipe writes its results %#', (text, score) => {
  const space = workspace({
    'submission/game.py': text,
    'source/assignment.yaml': SMALL_ASSIGNMENT,
    'results/stdout': '',
  });
  runRecipe(BLOCKS.find(({ code }) => code.includes('results.json')).code, space);
  const results = JSON.parse(space.read('results/results.json'));
  expect(results.score).toBe(score);
  expect(results.tests).toHaveLength(9);
  expect(results.tests.reduce((sum, each) => sum + each.score, 0)).toBe(score);
  expect(results.tests.find(({ name }) => name === 'The game never crashes')).toMatchObject({
    score: 0,
    max_score: 5,
    status: 'failed',
  });
});

test.skipIf(process.platform === 'win32')('the GitHub Classroom recipe passes a sound game, and fails another', () => {
  const workflow = BLOCKS.find(({ code }) => code.includes('runs-on')).code;
  const [command] = /(?<= command: ).*/.exec(workflow);
  const repository = (game) =>
    workspace({ 'src/game.py': game, 'README.md': '# Game', '.github/assignment.yaml': SMALL_ASSIGNMENT });
  expect(runRecipe(command, repository(GAME)).toString()).toContain('9 met.');
  expect(() => runRecipe(command, repository(CRASHING))).toThrow();
});

test('the guide shows what the command prints', () => {
  const [, command, shown] = /^\$ roomwright ([^\n]*)\n(.*)$/s.exec(
    BLOCKS.find(({ language }) => language === 'console').code,
  );
  const zip = zipOf({ 'student-a/game.py': GAME, 'student-b/game.py': CRASHING, 'student-c/Game.java': JAVA });
  const files = { 'submissions.zip': zip, 'maze.yaml': BLOCKS.find(({ language }) => language === 'yaml').code };
  const { stdout, stderr } = workspace(files).run(command.split(' '));
  expect((stdout + stderr).replaceAll('\\', '/').trim()).toMatch(patternOf(shown));
});
