/** What the studio's tests do again and again. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../cli.js';
import { openWritten } from './browser.js';

export const DRAFT = readFileSync(join(ROOT, 'examples/draft.py'), 'utf8');

/** Its pit cannot be left. */
export const PIT = `format: 1
start: hall
rooms:
  hall:
    exits: { down: pit, east: porch }
  porch:
    exits: { west: hall, up: roof }
  pit: {}
  roof:
    enter: [{ do: [{ win: Out. }] }]
`;

export const pane = (page, name) => page.getByRole('region', { name, includeHidden: true });

/** Opens the static studio: on a game's text, or else on its first screen. */
export async function openStudio(game, options = {}) {
  if (game === undefined) return openWritten(['studio'], options);
  const studio = await openWritten(['studio', 'game.yaml'], { files: { 'game.yaml': game }, ...options });
  await verdict(studio.page);
  return studio;
}

/** The verdict, once the text as it now stands has been checked. */
export function verdict(page) {
  return page.locator('[data-phase=done] .verdict b').textContent();
}

/** The text in the editor, which must be short enough to be all on the page. */
export async function editorText(page) {
  return (await page.locator('.cm-line').allTextContents()).join('\n');
}

/** What the top bar says of how the work is kept. */
export function keeping(page) {
  return page.locator('[data-keeping]').innerText();
}

/** Whether the browser would ask before the page is closed or reloaded. */
export function asksBeforeLeaving(page) {
  return page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
}

/** Goes to the first screen. */
export async function goToList(page) {
  await page.getByRole('link', { name: 'Roomwright' }).click();
  await page.getByText('Or start from an example').waitFor();
}

/** Adds to the end of the text. */
export async function append(page, text) {
  await page.getByRole('textbox', { name: 'Text' }).press('ControlOrMeta+End');
  await page.keyboard.insertText(text);
}

/** Pastes text where the keyboard is. */
export function paste(page, text) {
  return page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.activeElement.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);
}

/** Drops a file on the page. */
export function drop(page, name, content) {
  return page.evaluate(
    ([fileName, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], fileName));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...Buffer.from(content)]],
  );
}
