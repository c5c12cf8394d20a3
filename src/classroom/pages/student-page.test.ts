import { expect, test } from 'vitest';
import { GAME, gameWith } from '../../../test/classroom.js';
import { readAssignment } from '../assignment.js';
import { review } from '../review.js';
import { studentPage } from './student-page.js';

async function pageOf(text, required = '{ noCrash: true }') {
  const assignment = readAssignment(`require: ${required}`);
  const reviewed = await review([{ name: 'game.py', content: new TextEncoder().encode(text) }], assignment, (check) =>
    check({}),
  );
  return studentPage('student-a', [], reviewed, assignment);
}

const stepsOn = (page) => [...page.matchAll(/id="step-\d+"><h3>.*?<span>(.*?)<\/span>/g)].map(([, message]) => message);

test('what costs a requirement comes before another warning, and the map uses the same numbers', async () => {
  const oneWay = gameWith("{'south': 'Porch', ", '{').replace('if len(words) != 2:', 'if len(words) > 2:');
  const page = await pageOf(oneWay);
  const steps = stepsOn(page);
  expect(steps[0]).toContain('crashes');
  const number = 1 + steps.findIndex((message) => message.includes('no exit leads back'));
  expect(number).toBeGreaterThan(1);
  expect(page).toContain(`>!${number}<`);
  expect(page).not.toContain('>!1<');
});

test('a requirement that is not met is a step, even in a game with no hole', async () => {
  expect(stepsOn(await pageOf(GAME, '{ rooms: { min: 8 } }'))).toEqual(['Still to do: at least 8 rooms']);
  const page = await pageOf(GAME);
  expect(page).toContain('Well done.');
  expect(page).not.toContain('Fix this next');
});
