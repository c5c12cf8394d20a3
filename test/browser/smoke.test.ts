/**
 * Each of the three pages does its main job in Firefox and in Chromium: from the disk, and in a frame
 * on another site. Puppeteer drives them, since Playwright cannot drive a stock Firefox.
 */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import puppeteer from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { CHROMIUM_FLAGS, findChromium, findOnPath } from '../../scripts/chromium.js';
import { workspace } from '../cli.js';

const GAME = `format: 1
start: hall
rooms:
  hall: { exits: { down: pit, up: attic } }
  attic: { exits: { up: roof } }
  pit: {}
  roof: { enter: [{ do: [{ win: Out. }] }] }
`;

const BROWSERS = [
  {
    browser: 'firefox',
    executablePath: process.env.FIREFOX || findOnPath(['firefox-esr', 'firefox']),
    // It then reaches nothing but the tests' own servers.
    extraPrefsFirefox: { 'network.dns.disabled': true, 'network.proxy.type': 0 },
  },
  { browser: 'chrome', executablePath: findChromium(), args: [...CHROMIUM_FLAGS, '--no-sandbox'] },
];

const SETTINGS = [
  { name: 'from the disk', hasStorage: true },
  {
    name: 'in a frame on another site, as on itch.io',
    sandbox: 'allow-scripts allow-same-origin allow-forms allow-downloads',
    hasStorage: true,
  },
  { name: 'in a frame that allows scripts alone, and so refuses storage', sandbox: 'allow-scripts', hasStorage: false },
];

/** Serves one page at every path until the test ends, and returns its address. */
async function serve(html) {
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const textOf = (frame, selector) => frame.$eval(selector, ({ textContent }) => textContent);
const expectText = (frame, selector, text) => expect.poll(() => textOf(frame, selector)).toContain(text);

describe.each(BROWSERS)('in $browser', (options) => {
  let browser = null;
  beforeAll(async () => {
    if (!options.executablePath) throw new Error(`${options.browser} is not on PATH: see docs/architecture.md`);
    browser = await puppeteer.launch({ ...options, defaultViewport: { width: 1300, height: 850 }, timeout: 100_000 });
  });
  afterAll(() => browser?.close());

  describe.each(SETTINGS)('$name', ({ sandbox, hasStorage }) => {
    /** Writes a page with a command. Each call of the result opens it: if it is framed, at a new path. */
    async function publish(...command) {
      const space = workspace({ 'game.yaml': GAME });
      expect(space.run([...command, '-o', 'page.html']).status).toBe(0);
      const page = await browser.newPage();
      const errors = [];
      page.on('pageerror', ({ message }) => errors.push(message));
      onTestFinished(async () => {
        await page.close();
        expect(errors).toEqual([]);
      });
      const uploads = sandbox && (await serve(space.read('page.html')));
      let upload = 0;
      return async () => {
        if (!sandbox) {
          await page.goto(pathToFileURL(space.path('page.html')).href);
          return page.mainFrame();
        }
        const source = `${uploads}/html/${++upload}/index.html`;
        await page.goto(await serve(`<iframe sandbox="${sandbox}" src="${source}" width=1280 height=800></iframe>`));
        return page.waitForFrame(source);
      };
    }

    async function type(frame, command) {
      await frame.click('[aria-label=Command]');
      await frame.page().keyboard.type(command);
      await frame.page().keyboard.press('Enter');
    }

    test('the player is won by typing and clicking, and keeps its place or says that it cannot', async () => {
      const open = await publish('export', 'game.yaml');
      const frame = await open();
      await type(frame, 'go up');
      await expectText(frame, '.map', 'attic');
      await frame.click('[name="go up"]');
      await expectText(frame, '.transcript', 'You win');
      expect((await textOf(frame, '.warning')) === '').toBe(hasStorage);
      expect((await textOf(await open(), '.transcript')).includes('You win')).toBe(hasStorage);
    });

    test('the broadcast plays to its end', async () => {
      const frame = await (await publish('export', 'maze'))();
      await frame.select('select', '16');
      await frame.click('.remote .primary');
      await expectText(frame, '.remote .primary', 'Replay');
      await expectText(frame, '.subtitle', 'Beorn wins');
    });

    test('the studio finds a hole, and plays the game', async () => {
      const frame = await (await publish('studio', 'game.yaml'))();
      await expectText(frame, '[data-phase=done] .verdict', 'holes');
      await expectText(frame, '.cm-content', 'start: hall');
      await type(frame, 'go up');
      await expectText(frame, '.transcript', 'attic');
    });
  });
});
