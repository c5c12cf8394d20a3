/** Mending a student's Python in the static studio. */
import { expect, test } from 'vitest';
import { press } from './browser.js';
import { DRAFT, editorText, openStudio, paste, verdict } from './studio.js';

test('a fix is made in the Python itself, and can be undone', async () => {
  const { page } = await openStudio();
  await page.getByRole('textbox').focus();
  await paste(page, DRAFT);
  expect(await verdict(page)).toContain('It has holes');
  await press(page, 'Apply the fix');
  await expect.poll(() => editorText(page)).toContain("'Orchestra Pit': {'East': 'Stalls', 'item': 'Baton'},");
  await expect.poll(() => verdict(page)).toBe('It is sound');
  await press(page, 'Undo the fix');
  await expect.poll(() => editorText(page)).toContain("'Orchestra Pit': {'item': 'Baton'},");
});
