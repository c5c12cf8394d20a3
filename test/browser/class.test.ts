/** A class in the studio, and the pages that are handed back. */
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { CRASHING, EXERCISE, GAME, gameWith, JAVA, SMALL_ASSIGNMENT, zipOf } from '../classroom.js';
import { workspace } from '../cli.js';
import { chooseFile, downloaded, expectAccessible, openPage, PHONE, press } from './browser.js';
import { drop, openStudio } from './studio.js';

const EVIL = '<img src=x onerror=alert(1)>';

const DOWNLOAD = zipOf({
  'Student A_1_assignsubmission_file/game.py': GAME,
  'Student B_2_assignsubmission_file/work.zip': zipOf({ 'game.py': CRASHING }),
  [`${EVIL}_3_assignsubmission_file/Game.java`]: JAVA,
});

const SLOW = { timeout: 60_000 };

test('a dropped zip gives the table and the pages that the command writes', SLOW, async () => {
  const { page, run, read, write } = await openStudio();
  await drop(page, 'class.zip', DOWNLOAD);
  await page.getByText('3 students: 2 sound and 1 unreadable.').waitFor(SLOW);
  const assignments = page.getByRole('combobox', { name: 'Assignment' });
  const chooseOwn = async () => {
    // A browser opens its dialog only just after a key or a click.
    await assignments.press('Shift');
    await assignments.selectOption('From a file…');
  };
  await chooseFile(page, chooseOwn, 'bad.yaml', 'require:\n  canwin: true');
  await page.getByText('bad.yaml, line 2: "canwin" is not a requirement').waitFor();
  await chooseFile(page, chooseOwn, 'small.yaml', SMALL_ASSIGNMENT);
  await page.getByRole('heading', { name: 'Small game' }).waitFor(SLOW);
  expect(await page.getByRole('rowheader').getByRole('link').allTextContents()).toEqual([
    EVIL,
    'Student A',
    'Student B',
  ]);
  await expectAccessible(page);

  write('class.zip', DOWNLOAD);
  write('small.yaml', SMALL_ASSIGNMENT);
  const { stdout } = run(['class', 'class.zip', '--assignment', 'small.yaml', '-o', 'out', '--format', 'csv']);
  expect((await downloaded(page, () => press(page, 'Download the table'))).text).toBe(stdout);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download the pages')]);
  const pages = Object.entries(unzipSync(readFileSync(await download.path())));
  expect(pages).toHaveLength(4);
  for (const [name, bytes] of pages) expect(strFromU8(bytes)).toBe(read(`out/${name}`));

  const [tab] = await Promise.all([
    page.context().waitForEvent('page'),
    page.getByRole('link', { name: 'Student B' }).click(),
  ]);
  expect(await tab.getByRole('heading', { level: 1 }).textContent()).toBe('Feedback for Student B');
});

test('several files are a class, or one student’s work', SLOW, async () => {
  const { page } = await openStudio(undefined, { viewport: PHONE });
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Choose a file')]);
  const files = Object.entries({ 'a.py': EXERCISE, 'b.py': CRASHING });
  await chooser.setFiles(files.map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })));
  await page.getByText('2 students:').waitFor(SLOW);
  await page.getByRole('combobox', { name: 'Work of' }).selectOption('one student');
  await page.getByText('I looked at b.py.').waitFor(SLOW);
  await page.getByRole('link', { name: 'see step 1' }).first().click();
  expect(await page.getByRole('heading', { name: 'Fix this next' }).count()).toBe(1);
  expect(page.url()).toMatch(/#submissions$/);
  await expectAccessible(page);
});

test('a damaged zip is refused, and the first screen stays', async () => {
  const { page } = await openStudio();
  await drop(page, 'class.zip', DOWNLOAD.subarray(0, 300));
  await page.getByText('class.zip was not opened. The zip is damaged.').waitFor();
  expect(await page.getByText('Or start from an example').count()).toBe(1);
});

test('each page fits a phone, and shows a student’s text as text', SLOW, async () => {
  const long = 'x'.repeat(300);
  const game = `${gameWith("'Study': {'west': 'Hall'}", "'Study': {}").replaceAll('Study', EVIL)}# </code>${long}\n`;
  const { run, path } = workspace({ [`class/${long.slice(200)}/game.py`]: game, 'class/b/Game.java': JAVA });
  run(['class', 'class', '--assignment', 'project-two', '-o', 'out']);
  const page = await openPage(pathToFileURL(path('out/index.html')).href, { viewport: PHONE, bypassCSP: true });
  await expectAccessible(page);
  await page.getByRole('link', { name: 'xxx' }).click();
  await page.getByText(`# </code>${long}`).waitFor();
  expect(await page.locator('img, script').count()).toBe(0);
  await expectAccessible(page);
});
