/** Work that is kept in the browser: other tabs, full storage, the list, and corrections. */
import { expect, test } from 'vitest';
import { downloaded, expectAccessible, outOfSight, press, story } from './browser.js';
import {
  append,
  asksBeforeLeaving,
  DRAFT,
  drop,
  editorText,
  goToList,
  keeping,
  openStudio,
  PIT,
  pane,
  paste,
  verdict,
} from './studio.js';

const MAP =
  "rooms = {'Hall': {'North': 'Attic'}, 'Attic': {'South': 'Hall', 'Up': 'Roof'}, 'Roof': {'Down': 'Attic'}}\nroom = 'Hall'\n";
const PSEUDOCODE = 'START in the Hall\nIF room is Hall THEN\n    IF move is north THEN SET room to Attic\n';

async function openDraft(text = MAP) {
  const { page } = await openStudio();
  await drop(page, 'draft.py', text);
  await verdict(page);
  return page;
}

async function secondTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await verdict(other);
  return other;
}

const gist = (page) => page.locator('summary', { hasText: 'What I understood' });

async function correct(page, label, room) {
  if (!(await page.getByRole('combobox', { name: label }).isVisible())) await gist(page).click();
  await page.getByRole('combobox', { name: label }).selectOption(room);
  await expect.poll(() => gist(page).innerText()).toContain(`in ${room}`);
}

test('work that the first release kept opens whole, and outlasts new work', async () => {
  const { page } = await openStudio();
  const kept = [
    { id: 'mj1abcd', name: 'draft.py', text: MAP, corrections: { start: 'Roof', needed: 2 }, changed: 2 },
    { id: 'mj0abcd', name: '', text: PIT, changed: 1 },
  ];
  await page.evaluate(
    (json) => localStorage.setItem(`roomwright ${location.pathname} work`, json),
    JSON.stringify(kept),
  );
  await page.reload();
  await page.getByRole('button', { name: 'A new game' }).click();
  await goToList(page);
  await page.getByRole('link', { name: 'draft.py' }).click();
  expect(await gist(page).innerText()).toMatch(/start in Roof.*2 items needed/);
  expect(await editorText(page)).toBe(MAP);
  await goToList(page);
  await page.getByRole('link', { name: 'Pasted text' }).click();
  await expect.poll(() => editorText(page)).toBe(PIT);
});

test('a tab follows another’s typing and corrections, and erases neither', async () => {
  const page = await openDraft();
  const other = await secondTab(page);
  await correct(page, 'Start room', 'Roof');
  await expect.poll(() => gist(other).innerText()).toContain('start in Roof');
  await append(other, '# theirs');
  await expect.poll(() => editorText(page)).toBe(`${MAP}# theirs`);
  await page.getByRole('textbox', { name: 'Text' }).press('ControlOrMeta+z');
  await page.reload();
  expect(await gist(page).innerText()).toContain('start in Roof');
  expect(await editorText(page)).toBe(`${MAP}# theirs`);
});

test('work that another tab deletes says so, and can be kept after all', async () => {
  const page = await openDraft();
  const other = await secondTab(page);
  await goToList(other);
  other.once('dialog', (dialog) => dialog.accept());
  await press(other, 'Delete draft.py');
  await expect.poll(() => keeping(page)).toBe('Deleted');
  await press(page, 'Keep it after all');
  await expect.poll(() => keeping(page)).toBe('Kept in this browser');
  await other.getByRole('link', { name: 'draft.py' }).click();
  await expect.poll(() => editorText(other)).toBe(MAP);
});

test.each([
  ['over all of it', []],
  ['after clearing it', ['Delete']],
])('pseudocode that is pasted on Python, %s, is new work', async (_, keys) => {
  const page = await openDraft();
  for (const key of ['ControlOrMeta+a', ...keys]) await page.getByRole('textbox', { name: 'Text' }).press(key);
  await paste(page, PSEUDOCODE);
  await page.getByRole('heading', { name: 'Pasted text' }).waitFor();
  await page.goBack();
  await expect.poll(() => editorText(page)).toBe(MAP);
});

test('with storage full, the list warns, and so does leaving, until room is made', async () => {
  const page = await openDraft();
  await page.evaluate(() => {
    let filler = '';
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem('filler', filler + 'x'.repeat(size));
        filler += 'x'.repeat(size);
      } catch {}
    }
  });
  await drop(page, 'small.py', 'room = 1');
  await expect.poll(() => keeping(page)).toBe('Not kept');
  await goToList(page);
  expect(await asksBeforeLeaving(page)).toBe(true);
  expect(await downloaded(page, () => press(page, 'Download it'))).toEqual({ name: 'small.py', text: 'room = 1' });
  await expectAccessible(page);
  page.once('dialog', (dialog) => dialog.accept());
  await press(page, 'Delete draft.py');
  await expect.poll(() => asksBeforeLeaving(page)).toBe(false);
  await page.reload();
  expect(await page.locator('.work-list a').allInnerTexts()).toEqual([expect.stringContaining('small.py')]);
});

test('pieces of work are told apart, and can be renamed', async () => {
  const { page } = await openStudio();
  for (const text of [MAP, PSEUDOCODE]) {
    await page.getByRole('textbox').focus();
    await paste(page, text);
    await goToList(page);
  }
  expect(await page.locator('.work-list a').allInnerTexts()).toEqual([
    expect.stringMatching(/^Pasted text \(2\)\n.*3 lines · START in the Hall$/),
    expect.stringMatching(/^Pasted text\n.*2 lines · rooms = /),
  ]);
  await press(page, 'Rename Pasted text');
  await expectAccessible(page);
  await page.keyboard.type('Week 2.yaml\n');
  await page.reload();
  await page.getByRole('link', { name: 'Week 2.yaml' }).click();
  await page.getByRole('heading', { name: 'Week 2.yaml' }).waitFor();
  expect(await gist(page).innerText()).toContain('3 rooms');
});

test('what is typed on the first screen outlasts a look at an example', async () => {
  const { page } = await openStudio();
  await page.getByRole('textbox').fill(PSEUDOCODE);
  await page.getByRole('button', { name: 'A new game' }).click();
  await goToList(page);
  expect(await page.getByRole('textbox').inputValue()).toBe(PSEUDOCODE);
});

test('a correction lapses alone when its room is renamed, says so, and can be taken back', async () => {
  const page = await openDraft();
  await correct(page, 'Start room', 'Attic');
  await correct(page, 'Villain’s room', 'Roof');
  await page.getByRole('textbox', { name: 'Text' }).press('ControlOrMeta+a');
  await page.keyboard.insertText(MAP.replaceAll('Roof', 'Tower'));
  await expect.poll(() => pane(page, 'Findings').innerText()).toMatch(/“Roof”.*has lapsed/);
  expect(await outOfSight(page.locator('.understood .banner'))).toEqual([]);
  expect(await gist(page).innerText()).toContain('start in Attic');
  await correct(page, 'Start room', 'Tower');
  await expectAccessible(page);
  await press(page, 'Take back my correction: Villain’s room');
  await press(page, 'Take back my correction: Start room');
  await press(page, 'On the map');
  await expect.poll(() => story(page)).toContain('Hall');
  expect(await pane(page, 'Findings').innerText()).not.toMatch(/lapsed|as you told me/);
});

test('what was understood of a draft is in view, above its findings', async () => {
  const page = await openDraft(DRAFT);
  const [summary, finding] = [await gist(page).boundingBox(), await page.locator('.heading').first().boundingBox()];
  expect(summary.y).toBeLessThan(finding.y);
  expect(finding.y + finding.height).toBeLessThan(page.viewportSize().height);
});
