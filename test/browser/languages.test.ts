/** A German and a Spanish game on the exported page, and in the studio. */
import { expect, test } from 'vitest';
import { languageOf } from '../../src/world/language/language.js';
import { englishIn, gameIn } from '../no-english.js';
import { downloaded, expectAccessible, openWritten, outOfSight, PHONE, press } from './browser.js';
import { append, openStudio, PIT, pane } from './studio.js';

/** All that can be seen or read out. */
const labelsOf = async (page) => [await page.locator('body').innerText(), ...(await hiddenLabelsOf(page))];

const hiddenLabelsOf = (page) =>
  page.evaluate(() => [
    document.title,
    ...[...document.querySelectorAll('svg title, svg desc, svg text, .unseen')].map((each) => each.textContent),
    ...[...document.querySelectorAll('*')].flatMap((each) =>
      ['aria-label', 'placeholder', 'title', 'alt'].flatMap((name) => each.getAttribute(name) ?? []),
    ),
  ]);

test.each(['de', 'es'])('a page in %s is won, saved and loaded in no English', async (language) => {
  const { say, forms } = languageOf({ language });
  const files = { 'g.yaml': gameIn(language).replace('allowDrop: true', '') };
  const { page, run, read } = await openWritten(['export', 'g.yaml'], { files, viewport: PHONE });
  const shown = [];
  const type = async (command) => {
    await page.getByRole('textbox', { name: say('page-command') }).fill(command);
    await page.keyboard.press('Enter');
    shown.push(...(await labelsOf(page)));
  };
  await press(page, forms('east')[0]);
  await press(page, say('page-undo'));
  await press(page, say('page-more'));
  await downloaded(page, () => press(page, say('page-save')));
  await press(page, say('page-load'));
  shown.push(...(await labelsOf(page)));
  await press(page, say('save-default'));
  await press(page, say('page-restart'));
  for (const word of ['help', 'hint', 'quit', 'map']) await type(forms(word)[0]);
  await press(page, say('page-map'));
  for (const command of run(['solve', 'g.yaml']).stdout.split('\n')) if (/^[^#]/.test(command)) await type(command);

  expect(shown.join()).toContain(say('won'));
  expect(englishIn(language, shown.join('\n'))).toEqual([]);
  expect(await page.locator('html').getAttribute('lang')).toBe(language);
  expect(read('page.html')).not.toMatch(/You take|What do you do|needs JavaScript/);
  expect(await outOfSight(page.locator('header button'))).toEqual([]);
  await expectAccessible(page);
});

test('the studio’s player follows an edit of the language', async () => {
  const { page } = await openStudio(PIT);
  await pane(page, 'Play').getByRole('button', { name: 'Restart' }).waitFor();
  await append(page, 'language: de');
  await pane(page, 'Play').getByRole('button', { name: 'Neustart' }).waitFor();
  expect(await pane(page, 'Play').getByRole('log').innerText()).toContain('Ausgänge:');
});
