/** The studio on a game in several files. */
import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { startStudio } from '../studio-process.js';
import { expectAccessible, openPage, openWritten, press } from './browser.js';
import { append, editorText, verdict } from './studio.js';

const GAME = 'format: 1\nstart: hall\ninclude: [parts/cellar.yaml]\nrooms:\n  hall:\n    exits: { down: cellar }\n';
const CELLAR = 'rooms:\n  cellar:\n    exits: { up: hal, east: vault }\n  vault:\n    enter: { do: { win: Gold. } }\n';
const FILES = { 'game.yaml': GAME, 'parts/cellar.yaml': CELLAR };
const MENDED = CELLAR.replace('hal,', 'hall,');

const tabs = (page) => page.getByRole('navigation', { name: 'Files' });
const show = (page, name) => tabs(page).getByRole('button', { name }).click();
const poll = (look) => expect.poll(look, { timeout: 15_000 });

async function serve() {
  const studio = await startStudio(FILES, 'game.yaml');
  const page = await openPage(studio.address.href, { expectedErrors: /^$|40[49]/ });
  await verdict(page);
  return { ...studio, page };
}

test('a finding is marked in its own file, and its fix is saved there', async () => {
  const { page, read } = await serve();
  expect(await tabs(page).getByRole('button').allInnerTexts()).toEqual(['game.yaml 1', 'parts/cellar.yaml 1']);
  expect(await page.locator('.cm-lintRange').allInnerTexts()).toEqual(['down']);
  await press(page, 'Go to line 3 of parts/cellar.yaml');
  await poll(() => page.locator('.cm-lintRange').allInnerTexts()).toEqual(['hal']);
  await expectAccessible(page);
  await press(page, 'Apply the fix');
  await poll(() => read('parts/cellar.yaml')).toBe(MENDED);
  expect(read('game.yaml')).toBe(GAME);
  await poll(() => verdict(page)).toMatch(/sound/i);
});

test('an outside edit of a file that is not shown is followed, and a newly included file opens', async () => {
  const { page, read, write } = await serve();
  write('parts/cellar.yaml', MENDED);
  await poll(() => verdict(page)).toMatch(/sound/i);
  expect(await page.getByRole('alert').innerText()).toContain('changed parts/cellar.yaml');
  write('attic.yaml', 'items:\n');
  await show(page, 'cellar');
  await append(page, 'include: attic.yaml\n');
  await show(page, 'attic');
  await append(page, '  lamp: { in: ');
  await page.keyboard.type('vau');
  await page.locator('.cm-completionLabel', { hasText: 'vault' }).click();
  await poll(() => read('attic.yaml')).toContain('lamp: { in: vault');
});

test('a copy keeps every file in the browser, and downloads them together', async () => {
  const { page } = await openWritten(['studio', 'game.yaml'], { files: FILES });
  await verdict(page);
  await show(page, 'cellar');
  await append(page, '# mine');
  await page.reload();
  await show(page, 'cellar');
  await poll(() => editorText(page)).toBe(`${CELLAR}# mine`);
  await press(page, 'Download');
  const [zip] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'All files' }).click(),
  ]);
  const entries = Object.entries(unzipSync(readFileSync(await zip.path()))).map(([name, bytes]) => [
    name,
    strFromU8(bytes),
  ]);
  expect(Object.fromEntries(entries)).toEqual({ ...FILES, 'parts/cellar.yaml': `${CELLAR}# mine` });
});
