/** Opens pages in Chromium. A test fails if its page throws, logs an error or asks the network for anything. */
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';
import { workspace } from '../cli.js';

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 700 };
export const SMALL_PHONES = [
  { width: 320, height: 568 },
  { width: 568, height: 320 },
];

const browser = await launchChromium();
afterAll(() => browser.close());

/**
 * Opens an address in a browser with empty storage. `before` runs in the page ahead of its own script.
 * `expectedErrors` matches what the test means to go wrong.
 */
export async function openPage(address, { before, expectedErrors = /^$/, ...options } = {}) {
  const context = await browser.newContext({ viewport: DESKTOP, ...options });
  const page = await context.newPage();
  const troubles = [];
  const { origin } = new URL(address);
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => message.type() === 'error' && troubles.push(message.text()));
  page.on('request', (request) => {
    if (/^https?:/.test(request.url()) && new URL(request.url()).origin !== origin) troubles.push(request.url());
  });
  onTestFinished(async () => {
    await context.close();
    expect(troubles.filter((trouble) => !expectedErrors.test(trouble))).toEqual([]);
  });
  if (before) await page.addInitScript(before);
  await page.goto(address);
  return page;
}

/** Runs a command that writes a page, among `files`, and opens that page from the disk. */
export async function openWritten(command, { files, ...options } = {}) {
  const space = workspace(files);
  const { status, stderr } = space.run([...command, '-o', 'page.html']);
  expect(status, stderr).toBe(0);
  return { ...space, page: await openPage(pathToFileURL(space.path('page.html')).href, options) };
}

/** Clicks the button that has exactly this name. */
export function press(scope, name) {
  return scope.getByRole('button', { name, exact: true }).click();
}

/** Types commands into the player, one after another. */
export async function typeCommands(page, ...commands) {
  for (const command of commands) {
    await page.getByRole('textbox', { name: 'Command' }).fill(command);
    await page.keyboard.press('Enter');
  }
}

/** The text of the player's transcript. */
export function story(page) {
  return page.getByRole('log', { name: 'Story' }).innerText();
}

/** The name and text of the file that `act` makes the page download. */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
}

/** Answers the dialog for a file that `act` opens. */
export async function chooseFile(page, act, name, content) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), act()]);
  await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
}

/** In both themes, axe must find nothing, and the page must not scroll sideways. */
export async function expectAccessible(page) {
  await page.evaluate(`window.axe ?? (() => { ${axe.source} })(); undefined`);
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    // The findings of an older text are faded on purpose, until the new ones come.
    await page.locator('[data-phase="waiting"]').waitFor({ state: 'detached', timeout: 60_000 });
    const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
    expect(found, colorScheme).toEqual([]);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
}

/** The text of each element that is off the screen, cut off by a pane, or covered, in whole or in part. */
export function outOfSight(elements) {
  return elements.evaluateAll((all) =>
    all
      .filter((each) => {
        const { left, right, top, bottom } = each.getBoundingClientRect();
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        const edges = [
          [left + 2, y],
          [right - 2, y],
          [x, top + 2],
          [x, bottom - 2],
        ];
        return !edges.every((point) => each.contains(document.elementFromPoint(...point)));
      })
      .map(({ textContent }) => textContent),
  );
}

/** Every control must be 44 px each way. */
export async function expectLargeTargets(page) {
  const sizes = await page
    .locator('button:visible, select, input')
    .evaluateAll((all) => all.map((each) => [each.outerHTML, Math.min(each.offsetWidth, each.offsetHeight)]));
  expect(sizes.length).toBeGreaterThan(3);
  expect(sizes.filter(([, size]) => size < 44)).toEqual([]);
}
