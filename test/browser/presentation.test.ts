/** Markup, pictures, themes and buttons on a page, and that none of them lets a game run a script or make a request. */
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../cli.js';
import { startStudio } from '../studio-process.js';
import { downloaded, expectAccessible, openPage, openWritten, PHONE, press, story, typeCommands } from './browser.js';
import { verdict } from './studio.js';

const FOLDER = join(ROOT, 'test/fixtures/formats/game-1-page');
const FERRY = Object.fromEntries(
  readdirSync(FOLDER, { recursive: true })
    .filter((path) => /\.\w+$/.test(path))
    .map((path) => [path, readFileSync(join(FOLDER, path), 'utf8')]),
);
const ferry = (from = '', to = '') => ({ ...FERRY, 'game.yaml': FERRY['game.yaml'].replace(from, to) });
const exported = async (files, options) => (await openWritten(['export', 'game.yaml'], { files, ...options })).page;
const pictures = (page) =>
  page.locator('.transcript img').evaluateAll((all) => Promise.all(all.map((img) => img.decode().then(() => img.alt))));
const paperOf = (page) => page.locator('.command-line').evaluate((line) => getComputedStyle(line).backgroundColor);

async function expectTheFerry(page) {
  expect(await page.locator('.transcript p.text').first().innerHTML()).toBe('The <em>last</em> ferry has gone.');
  expect(await page.locator('.transcript strong').innerText()).toBe('not');
  expect(await story(page)).toContain('by The Ferry Company');
  expect(await pictures(page)).toEqual(['Grey water.']);
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await paperOf(page)).toBe('rgb(20, 17, 13)');
  await page.emulateMedia({ colorScheme: 'light' });
  expect(await paperOf(page)).toBe('rgb(244, 236, 216)');
  await expectAccessible(page);
}

test('a page has the game’s author, emphasis, pictures and theme, and has them again after a reload', async () => {
  const page = await exported(FERRY, { viewport: PHONE });
  await expectTheFerry(page);
  await typeCommands(page, 'e', 'x bell', 'x keeper');
  const before = await page.locator('.transcript').innerHTML();
  await page.reload();
  expect(await page.locator('.transcript').innerHTML()).toBe(before);
  expect(await pictures(page)).toEqual(['Grey water.', '']);
});

test('the studio’s Play pane shows the same, follows a picture on disk, and downloads the same page', async () => {
  const { address, write, run } = await startStudio(FERRY, 'game.yaml');
  const page = await openPage(address.href);
  await verdict(page);
  await expectTheFerry(page);
  await press(page, 'Download');
  const { text } = await downloaded(page, () => page.getByRole('button', { name: 'Page to play' }).click());
  expect(text).toBe(run(['export', 'game.yaml', '-o', '-']).stdout);
  write('pictures/water.svg', 'not a picture');
  await page.getByText('"pictures/water.svg" cannot be read: it is not a picture').waitFor();
});

test('a dark room shows no picture until there is a light', async () => {
  const page = await exported(ferry('    alt: Grey water.', '$&\n    dark: not has bell'));
  expect(await pictures(page)).toEqual([]);
  await typeCommands(page, 'look', 'e', 'get bell', 'w');
  expect(await pictures(page)).toEqual(['Grey water.']);
});

test('with no buttons, a menu’s choices are in the story', async () => {
  const menu = 'buttons: none\nmenus: { m: { with: keeper, choices: [{ text: Goodbye., ends: true }] } }';
  const page = await exported(ferry('buttons: plain', menu));
  await typeCommands(page, 'e', 'talk to keeper', 'hint');
  expect(await page.locator('.controls button').count()).toBe(0);
  expect(await page.locator('p.choice').innerText()).toBe('1. Goodbye.');
  expect(await story(page)).not.toContain('buttons');
});

test.each(['export', 'studio'])(
  'in the %s, hostile texts and pictures run nothing and fetch nothing',
  async (command) => {
    const heard = [];
    const server = createServer((request, response) => response.end(String(heard.push(request.url))));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close());
    const url = `http://127.0.0.1:${server.address().port}`;
    const run = `top.document.title='ran';fetch('${url}/script')`;
    const text = `</style></script><img src=${url}/a onerror="${run}"> *<script>${run}</script>* ![a](${url}/b) [c](javascript:${run}) <${url}/d> &lt; /*<never*/`;
    const svg = `<?xml-stylesheet href="${url}/sheet"?><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 3" onload="${run}">
    <script>${run}</script><script href="${url}/js"/><style>@import "${url}/css"; rect { fill: url(${url}/fill#a) }</style>
    <rect width="9" height="3"/><image href="${url}/image" width="9" height="3"/><use href="${url}/use#a"/>
    <foreignObject width="9" height="3"><iframe xmlns="http://www.w3.org/1999/xhtml" src="${url}/frame"/></foreignObject></svg>`;
    const game = {
      ...{ format: 1, start: 'hall', markup: true, title: text, author: text, intro: text },
      vars: { mood: { start: '_cross_', values: ['_cross_', 'calm'] } },
      rooms: { hall: { name: text, description: `${text} {mood}`, image: 'a.svg', alt: `"${text}` } },
      items: { coin: { in: 'hall', description: text, image: 'b.png', alt: text } },
    };
    // With the page's policy switched off, this shows that the policy is not the only guard.
    const files = { 'game.yaml': JSON.stringify(game), 'a.svg': svg, 'b.png': svg };
    const { page } = await openWritten([command, 'game.yaml'], { files, bypassCSP: true });
    await typeCommands(page, 'x coin', '*jump*', '\ufdd1zork');
    expect(await pictures(page)).toEqual([`"${text}`, text]);
    const tags = await page
      .locator('.transcript *')
      .evaluateAll((all) => [...new Set(all.map(({ localName }) => localName))]);
    expect(tags.sort()).toEqual(['div', 'em', 'img', 'p']);
    expect(await page.locator('.transcript em').allInnerTexts()).not.toContainEqual(
      expect.stringMatching(/cross|jump|zork/),
    );
    expect(await story(page)).toContain(`![a](${url}/b)`);
    expect(await story(page)).toContain('_cross_');
    await page.waitForTimeout(500);
    expect([heard, await page.title()]).toEqual([[], expect.not.stringMatching(/^ran$/)]);

    // The same file does run as a page of its own, so it is as hostile as it looks.
    const own = await page.context().newPage();
    await own.goto(await page.locator('.transcript img').first().getAttribute('src'));
    await expect.poll(() => own.evaluate(() => document.title)).toBe('ran');
  },
);
