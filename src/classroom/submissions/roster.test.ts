import { expect, test } from 'vitest';
import { zipOf } from '../../../test/classroom.js';
import { submissionsOf } from './roster.js';
import { inMemory, listZip } from './zip.js';

/** Each student's file names and notes. */
async function rosterOf(files, name = 'download.zip') {
  const contents = Array.isArray(files) ? Object.fromEntries(files.map((path) => [path, ''])) : files;
  const submissions = await submissionsOf(await listZip(inMemory(zipOf(contents))), name, name.endsWith('.zip'));
  return submissions.map(({ student, files, notes }) => [student, files.map(({ path }) => path).join(), ...notes]);
}

test('Canvas', async () => {
  const files = [
    'studenta_101_9001_game.py',
    'studenta_101_9002_my_map_2_3_final.png',
    'studentb_LATE_102_9003_game-1.py',
    'studentb_LATE_102_9000_game.py',
    'studentc_103_text.html',
    'studentc_104_9004_game.py',
    'anon_x7Kp2_9005_game.py',
  ];
  expect(await rosterOf(files)).toEqual([
    ['anon_x7Kp2', 'game.py'],
    ['studenta', 'game.py,my_map_2_3_final.png'],
    ['studentb', 'game-1.py', 'the latest of 2 attempts', 'only in an earlier attempt: game.py', 'late'],
    ['studentc (103)', 'online text.html'],
    ['studentc (104)', 'game.py'],
  ]);
});

test.each([
  [['lab_2024_01_a.py', 'lab_2024_01_b.py']],
  [['Project_7_3_a.py', 'Project_7_3_b.py', 'Module_7_3_c.py']],
  [['lab_10_2024_a.py', 'lab_10_2024_b.py', 'lab_11_2024_c.py']],
  [['game_20241002_1530_a.py', 'game_20241002_1644_b.py']],
])('files that only look like those of Canvas are each a student: %s', async (files) => {
  expect((await rosterOf(files)).map(([, own]) => own).sort()).toEqual(files.toSorted());
});

test.each([
  ['IT140_6_4_milestone.py', 'IT140_7_3_project.py'],
  ['game_20241002_1530_final.py', 'Screenshot_20241003_120000_map.png'],
  ['it_6_140_milestone.py', 'it_7_141_project.py'],
])('a student whose files are %s and %s is still one student', async (...own) => {
  const roster = await rosterOf([...own.map((name) => `a/${name}`), 'b/x.py']);
  expect(roster.map(([student]) => student)).toEqual(['a', 'b']);
});

test('in Canvas, a number marks another attempt only beside the name without it', async () => {
  const files = ['a_1_901_module-6.py', 'a_1_902_module-7.py', 'b_2_903_plan.txt', 'b_2_904_plan-1.txt'];
  expect(await rosterOf(files)).toEqual([
    ['a', 'module-6.py,module-7.py'],
    ['b', 'plan-1.txt', 'the latest of 2 attempts', 'only in an earlier attempt: plan.txt'],
  ]);
});

test('a class is not one student for lying beside a rubric, or for being zipped again', async () => {
  const studentsOf = async (files) => (await rosterOf(files)).map(([student]) => student).join();
  const section = (...names) => zipOf(Object.fromEntries(names.map((name, at) => [`${name}_${at}_90${at}_x.py`, ''])));
  expect(await studentsOf(['rubric.pdf', 'class/a/x.py', 'class/b/x.py', 'class/c/x.py'])).toBe('a,b,c,rubric');
  expect(await studentsOf(['rubric.pdf', 'class/a.py', 'class/b.zip', 'class/c/x.txt'])).toBe('a,b,c,rubric');
  expect(await studentsOf(['a.docx', 'b/map.drawio', 'b/move.txt', 'b/get.txt'])).toBe('a,b');
  expect(await studentsOf({ 'class.zip': zipOf({ 'a/x.py': '', 'b.py': '' }) })).toBe('a,b');
  expect(await studentsOf(['a.py', 'b/one/x.py', 'b/two/x.py', 'b/three/x.py'])).toBe('a,b');
  expect(await studentsOf({ 'submissions.zip': section('a', 'b') })).toBe('a,b');
  expect(await studentsOf({ 'one.zip': section('a', 'b'), 'two.zip': section('c', 'd') })).toBe('a,b,c,d');
  expect(await studentsOf({ 'a.zip': zipOf({ 'x.py': '', 'y.py': '' }), 'b.zip': 'PK' })).toBe('a,b');
});

test('Brightspace, where the latest attempt is not the last by name', async () => {
  const files = [
    'index.html',
    '11-70 - Student A - Oct 2, 2024 1205 AM/old.py',
    '11-70 - Student A - Oct 2, 2024 101 PM/game.py',
    '11-70 - Student A - Oct 2, 2024 1230 PM/game.py',
    '11-70 - Student A - Sep 30, 2024 926 PM/game.py',
    '12-70 - Student B-C - 3 October 2024 2126 - plan - final.txt',
    '12-70 - Student B-C - 3 October 2024 0915 - plan - final.txt',
  ];
  expect(await rosterOf(files)).toEqual([
    ['Student A', 'game.py', 'the latest of 4 attempts (Oct 2, 2024 101 PM)', 'only in an earlier attempt: old.py'],
    ['Student B-C', 'plan - final.txt', 'the latest of 2 attempts (3 October 2024 2126)'],
  ]);
});

test('dates in another language are not guessed at', async () => {
  const [[, , note]] = await rosterOf(['1-2 - A - 3 févr. 2024 0915/a.py', '1-2 - A - 4 août 2024 0915/a.py']);
  expect(note).toMatch(/^the last in the download of 2 attempts .*cannot read their dates/);
});

test('Moodle, in folders or flat', async () => {
  const files = [
    'Student A_31_assignsubmission_file_/src/game.py',
    'Student A_31_assignsubmission_onlinetext_/onlinetext.html',
    'Student B_32_assignsubmission_file/game.py',
    'Student C_33_assignsubmission_file_my_game.py',
    'Student D_34_assignsubmission_onlinetext_onlinetext.html',
  ];
  expect(await rosterOf(files)).toEqual([
    ['Student A', 'online text.html,src/game.py'],
    ['Student B', 'game.py'],
    ['Student C', 'my_game.py'],
    ['Student D', 'online text.html'],
  ]);
});

test('Blackboard, whose receipt has the name and any typed text', async () => {
  const receipt = (name, typed) =>
    `Name: ${name}\r\nAssignment: Lab\r\n\r\nSubmission Field:\r\n${typed}\r\n\r\nComments:\r\nNone.\r\n`;
  const nothing = 'There is no student submission text data for this assignment.';
  const files = {
    'Lab_two_s_a_attempt_2024-10-01-09-00-00.txt': receipt('Student A (s_a)', nothing),
    'Lab_two_s_a_attempt_2024-10-01-09-00-00_game.py': '',
    'Lab_two_s_a_attempt_2024-09-30-23-00-00_game.py': '',
    'Lab_two_s_b_attempt_2024-10-01-09-00-00.txt': receipt('Student B (s_b)', '<p>LOOP</p>'),
    'Lab_two_s_c_attempt_2024-10-01-09-00-00.txt': receipt('Student C (s_c)', nothing),
  };
  expect(await rosterOf(files)).toEqual([
    ['Student A', 'game.py', 'the latest of 2 attempts (2024-10-01 09:00)'],
    ['Student B', 'online text.html'],
    ['Student C', ''],
  ]);
});

test('GitHub Classroom, without what git and an editor leave', async () => {
  const files = ['a/game.py', 'a/.git/HEAD', 'a/env/pyvenv.cfg', 'a/env/lib/x.py', 'b-2/.git/HEAD'];
  expect(await rosterOf(files.map((path) => `maze-submissions/maze-student-${path}`))).toEqual([
    ['student-a', 'game.py'],
    ['student-b-2', ''],
  ]);
});

test('a game that was saved inside a Python environment is kept', async () => {
  const own = ['pyvenv.cfg', 'Scripts/activate_this.py', 'Lib/x.py', 'game.py', 'src/rooms.py'];
  expect(await rosterOf(own.flatMap((path) => [`a/venv/${path}`, `b/${path}`]))).toEqual([
    ['a', 'venv/game.py,venv/src/rooms.py'],
    ['b', 'game.py,src/rooms.py'],
  ]);
});

test('a folder or a file for each student, in a wrapper or not', async () => {
  const files = ['s10.py', 's10.drawio.png', 's2/src/game.py', 's.3.zip', 's4/', '.DS_Store'];
  const expected = [
    ['s.3', 's.3.zip'],
    ['s2', 'src/game.py'],
    ['s4', ''],
    ['s10', 's10.drawio.png,s10.py'],
  ];
  expect(await rosterOf(files)).toEqual(expected);
  expect(await rosterOf([...files.map((path) => `class/${path}`), '__MACOSX/class/._s10.py'])).toEqual(expected);
});

test('sections are opened, the teacher’s own papers are nobody, and a lone student is not a wrapper', async () => {
  const sections = ['one/a_1_901_x.py', 'one/b_2_902_x.py', 'two/c_3_903_x.py', 'two/d_4_904_x.py'];
  expect((await rosterOf(sections)).map(([student]) => student)).toEqual(['a', 'b', 'c', 'd']);
  expect(await rosterOf(['marks.csv', 'README.md', 'a/x.py', 'b/x.py'])).toHaveLength(2);
  expect(await rosterOf(['a.py', 'b.json'])).toHaveLength(2);
  expect(await rosterOf(['a/main.py', 'a/rooms.py'], 'folder')).toEqual([['a', 'main.py,rooms.py']]);
});

test('a class past the limit is refused', async () => {
  await expect(rosterOf(Array.from({ length: 5001 }, (_, at) => `s${at}.py`))).rejects.toThrow(
    'limit of 5,000 students',
  );
});

test('sections of plain folders are opened, and two students of one name in them stay two', async () => {
  const studentsOf = async (one, two) => {
    const files = Object.entries({ one, two }).flatMap(([top, names]) =>
      [...names].map((name) => `${top}/${name}/x.py`),
    );
    return (await rosterOf(files)).map(([student]) => student).join();
  };
  expect(await studentsOf('abcde', 'efghi')).toBe('a,b,c,d,e (one),e (two),f,g,h,i');
  expect(await studentsOf('abcde', 'abcdf')).toBe('one,two');
  expect(await studentsOf('abc', 'def')).toBe('one,two');
});
