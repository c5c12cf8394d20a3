/** The studio with its server, editing a file on disk. */
import { expect, test } from 'vitest';
import { startStudio } from '../studio-process.js';
import { downloaded, expectAccessible, openPage, press } from './browser.js';
import { append, DRAFT, editorText, PIT, verdict } from './studio.js';

async function serve(name, text, options) {
  const studio = await startStudio({ [name]: text }, name);
  const page = await openPage(studio.address.href, options);
  await verdict(page);
  return { ...studio, page };
}

test('an edit is saved with the file’s own line ends, and an edit on disk is followed', async () => {
  const { page, read, write } = await serve('game.yaml', PIT.replaceAll('\n', '\r\n'));
  await append(page, '# mine\n');
  await expect.poll(() => read('game.yaml')).toBe(`${PIT}# mine\n`.replaceAll('\n', '\r\n'));
  write('game.yaml', `${PIT}# theirs`);
  await expect.poll(() => editorText(page)).toBe(`${PIT}# theirs`);
});

test('when both have changed, neither is lost', async () => {
  const { page, read, write } = await serve('game.yaml', PIT, { expectedErrors: /409/ });
  // Holding each request keeps the page from seeing the other edit before it makes its own.
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/file?*', (route) => held.then(() => route.continue()));
  write('game.yaml', `${PIT}# theirs`);
  await append(page, '# mine');
  release();
  expect((await downloaded(page, () => press(page, 'Download my text'))).text).toBe(`${PIT}# mine`);
  expect(read('game.yaml')).toBe(`${PIT}# theirs`);
  await expectAccessible(page);
  await press(page, 'Load the changed file');
  expect(await editorText(page)).toBe(`${PIT}# theirs`);
  await append(page, ' and mine');
  await expect.poll(() => read('game.yaml')).toBe(`${PIT}# theirs and mine`);
});

test('the file is still there, as edited, after a visit to the first screen', async () => {
  const { page, read } = await serve('game.yaml', PIT);
  await append(page, '# mine');
  await page.getByRole('link', { name: 'Roomwright' }).click();
  await expect.poll(() => read('game.yaml')).toBe(`${PIT}# mine`);
  await page.getByRole('link', { name: 'game.yaml' }).click();
  await expect.poll(() => editorText(page)).toBe(`${PIT}# mine`);
});

test('a draft is edited as a copy', async () => {
  const { page, read } = await serve('draft.py', DRAFT);
  await append(page, '# mine');
  await press(page, 'Convert to a game');
  await page.getByRole('heading', { name: 'draft.yaml' }).waitFor();
  expect([await page.locator('[data-keeping]').innerText(), read('draft.py')]).toEqual(['Kept in this browser', DRAFT]);
});

test('the page says so when its server has stopped', async () => {
  const { page, stop } = await serve('game.yaml', PIT, { expectedErrors: /ERR_/ });
  stop();
  await append(page, '# mine');
  await expect.poll(() => page.getByRole('alert').innerText()).toContain('no longer running');
});
