import { expect, test } from 'vitest';
import { GAME, PNG } from '../../../test/classroom.js';
import { NO_ASSIGNMENT } from '../assignment.js';
import { feedbackOn, taskOf } from '../feedback.js';
import { classPage } from './class-page.js';

test('a note stands under the student’s name, where it is not taken for a hole', async () => {
  const files = Object.entries({ 'game.py': Buffer.from(GAME), 'map.png': PNG }).map(([path, bytes]) => {
    return { path, size: bytes.length, read: async () => bytes };
  });
  const settings = { assignment: NO_ASSIGNMENT, seconds: 5, hasPage: false };
  const task = await taskOf({ student: 'student-a', files, notes: ['late'] }, settings);
  const page = classPage([(await feedbackOn(task, (check) => check({}))).row], NO_ASSIGNMENT);
  expect(page).toContain('<span>late</span><span>map.png: this is a picture</span></th>');
  expect(page).toContain('<td class="hole"></td>');
});
