/** The studio with its server, editing a file on disk. */
import { readdirSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../cli.js';
import { serveIn, startStudio } from '../studio-process.js';
import { downloaded, expectAccessible, openPage, press } from './browser.js';
import { append, asksBeforeLeaving, DRAFT, editorText, goToList, keeping, PIT, paste, verdict } from './studio.js';

async function serve(name, text, options) {
  const studio = await startStudio({ [name]: text }, name);
  const page = await openPage(studio.address.href, options);
  await verdict(page);
  return { ...studio, page };
}

const alert = (page) => page.getByRole('alert').innerText();
const undo = (page) => page.getByRole('textbox', { name: 'Text' }).press('ControlOrMeta+z');

/** Starts the command again on the same port, and opens the address that it prints in a new tab. */
async function restart(studio, page, name = 'game.yaml') {
  const { address } = await serveIn(studio, [name], { port: studio.address.port });
  const fresh = await page.context().newPage();
  await fresh.goto(address.href);
  await verdict(fresh);
  return fresh;
}

test('an edit is saved with the file’s own line ends, and an edit on disk is followed', async () => {
  const { page, read, write } = await serve('game.yaml', PIT.replaceAll('\n', '\r\n'));
  await append(page, '# mine\n');
  await expect.poll(() => read('game.yaml')).toBe(`${PIT}# mine\n`.replaceAll('\n', '\r\n'));
  write('game.yaml', `${PIT}# theirs`);
  await expect.poll(() => editorText(page)).toBe(`${PIT}# theirs`);
});

test('undo takes back typing and leaves an outside edit, which is announced and can be reverted', async () => {
  const { page, read, write } = await serve('game.yaml', PIT);
  await append(page, '# mine');
  await expect.poll(() => read('game.yaml')).toBe(`${PIT}# mine`);
  write('game.yaml', `# above\n${PIT}# mine\n# below`);
  await expect.poll(() => editorText(page)).toContain('# below');
  await undo(page);
  await undo(page);
  await expect.poll(() => read('game.yaml')).toBe(`# above\n${PIT}\n# below`);
  expect(await alert(page)).toContain('Another program or tab changed game.yaml');
  await press(page, 'Go back to the earlier text');
  await expect.poll(() => read('game.yaml')).toBe(`${PIT}# mine`);
});

test('the cursor stays with its words through an outside edit in two places', async () => {
  const { page, write } = await serve('game.yaml', PIT);
  await page.locator('.cm-line', { hasText: 'pit: {}' }).click();
  await page.keyboard.press('End');
  write('game.yaml', `# above\n${PIT}# below`);
  await expect.poll(() => editorText(page)).toContain('# below');
  await page.keyboard.type(' # here');
  expect(await editorText(page)).toBe(`# above\n${PIT.replace('pit: {}', 'pit: {} # here')}# below`);
});

test('a maze that is emptied is saved back by undo', async () => {
  const maze = 'Ada,9,9,9\r\nPit,Ooze,1,1,1,0,false\r\n';
  const { page, read } = await serve('game.txt', maze);
  for (const key of ['ControlOrMeta+a', 'Delete']) await page.getByRole('textbox', { name: 'Text' }).press(key);
  await expect.poll(() => read('game.txt')).toBe('');
  await undo(page);
  await expect.poll(() => read('game.txt')).toBe(maze);
});

test.each([
  ['Keep mine', '# mine', '# theirs'],
  ['Load the changed file', '# theirs', '# mine'],
])('when both have changed, the difference is shown, and "%s" loses neither', async (choice, chosen, other) => {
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
  expect(await alert(page)).toMatch(/Line 11\s+-# theirs\s+\+# mine/);
  await press(page, choice);
  await append(page, ' and more');
  await expect.poll(() => read('game.yaml')).toBe(`${PIT}${chosen} and more`);
  await goToList(page);
  await page.getByRole('link', { name: 'game.yaml (set aside)' }).click();
  await expect.poll(() => editorText(page)).toBe(PIT + other);
});

test('a game that is pasted over the file is saved, and the old one is set aside', async () => {
  const { page, read } = await serve('game.yaml', PIT);
  const cave = 'format: 1\nstart: cave\nrooms: { cave: {} }\n';
  await page.getByRole('textbox', { name: 'Text' }).press('ControlOrMeta+a');
  await paste(page, cave);
  await expect.poll(() => read('game.yaml')).toBe(cave);
  await goToList(page);
  await page.getByRole('link', { name: 'game.yaml (set aside)' }).click();
  await expect.poll(() => editorText(page)).toBe(PIT);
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

test('what is typed while the server is down is saved once it is started again, and both tabs go on', async () => {
  const studio = await serve('game.yaml', PIT, { expectedErrors: /ERR_|403|409/ });
  const { page, read } = studio;
  await studio.stop();
  await append(page, '# mine');
  await expect.poll(() => alert(page)).toMatch(new RegExp(`no longer running.*--port ${studio.address.port}`));
  const fresh = await restart(studio, page);
  await expect.poll(() => read('game.yaml')).toBe(`${PIT}# mine`);
  await expect.poll(() => keeping(page)).toBe('Saved');
  await append(page, ' and more');
  await expect.poll(() => editorText(fresh)).toBe(`${PIT}# mine and more`);
  await goToList(fresh);
  expect(await fresh.locator('.work-list a').allInnerTexts()).toEqual(['game.yaml']);
});

test('text that was left unsaved is written neither over a changed file nor into another of its name', async () => {
  const studio = await serve('game.yaml', PIT, { expectedErrors: /ERR_|403/ });
  const { page, read, write, address } = studio;
  await studio.stop();
  await append(page, '# mine');
  const namesake = await serveIn(workspace({ 'game.yaml': PIT }), ['game.yaml'], { port: address.port });
  const other = await page.context().newPage();
  await other.goto(namesake.address.href);
  await expect.poll(() => alert(page)).toContain('was started again');
  expect([await editorText(other), namesake.read('game.yaml')]).toEqual([PIT, PIT]);
  await page.close();
  await namesake.stop();
  write('game.yaml', `${PIT}# theirs`);
  const fresh = await restart(studio, other);
  expect(await alert(fresh)).toMatch(/-# theirs\s+\+# mine/);
  expect(read('game.yaml')).toBe(`${PIT}# theirs`);
});

test('on a full disk the page says so, the file is whole, and the text outlasts a reload', async () => {
  const studio = await serveIn(workspace({ 'game.yaml': PIT }), ['game.yaml'], { isDiskFull: true });
  const page = await openPage(studio.address.href, { expectedErrors: /422|ERR_|403|409/ });
  const long = `# ${'word '.repeat(300)}`;
  await append(page, long);
  await expect.poll(() => alert(page)).toMatch(/game.yaml is not saved.*EFBIG\)\. Free some space/);
  expect([await keeping(page), await asksBeforeLeaving(page)]).toEqual(['Not saved', true]);
  expect([studio.read('game.yaml'), readdirSync(studio.folder)]).toEqual([PIT, ['game.yaml']]);
  page.once('dialog', (dialog) => dialog.accept());
  await page.reload();
  await expect.poll(() => keeping(page)).toBe('Not saved');
  await studio.stop();
  await restart(studio, page);
  await expect.poll(() => studio.read('game.yaml')).toBe(PIT + long);
});

test('a file that is deleted leaves its text in the list of work', async () => {
  const { page, path } = await serve('game.yaml', PIT, { expectedErrors: /422/ });
  rmSync(path('game.yaml'));
  await expect.poll(() => keeping(page)).toBe('Not saved');
  await goToList(page);
  expect(await page.locator('.work-list').innerText()).toMatch(/game.yaml\s+Not saved to its file.*10 lines/);
});
