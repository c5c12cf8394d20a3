/** The size of an exported page, and how soon the studio's findings follow the last key. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { findChromium, launchChromium } from '../../scripts/chromium.js';
import { MAIN, median, type Result, runNode, type Suite } from '../measure.js';
import { design, type Size } from '../proof/families.js';
import { toYaml } from '../proof/to-yaml.js';

const MOST_KILOBYTES = 40;
const MOST_MILLISECONDS = 500;
const EDITS = 9;

const GAMES: readonly (readonly [name: string, size: Size])[] = [
  ['30 rooms, 8 items', { rooms: 30, treasures: 8 }],
  ['30 rooms, 16 items', { rooms: 30, treasures: 16 }],
  ['30 rooms, 4 keys, 6 treasures, 2 one-way exits', { rooms: 30, keys: 4, treasures: 6, chutes: 2 }],
  ['30 rooms with locks, tolls, food and monsters', { rooms: 30, keys: 4, treasures: 4, chutes: 1, perils: 2 }],
];

/** Measures the pages. Without Chromium, it measures only their size. */
export const suite: Suite = async function* (folder) {
  const kilobytes = gzipSync(readFileSync(writePage(folder, ['export', 'dragon']))).length / 1000;
  yield {
    name: 'dragon, exported and gzipped',
    measured: `${kilobytes.toFixed(1)} KB`,
    target: `${MOST_KILOBYTES} KB`,
    met: kilobytes <= MOST_KILOBYTES,
  };
  if (!findChromium()) {
    yield { name: 'last key to findings', measured: 'not tried, as Chromium is not on PATH' };
    return;
  }
  const browser = await launchChromium();
  try {
    for (const [name, size] of GAMES) {
      writeFileSync(join(folder, 'game.yaml'), toYaml(design(size, 1)));
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      await page.goto(pathToFileURL(writePage(folder, ['studio', 'game.yaml'])).href);
      yield await timeEdits(name, page);
      await page.close();
    }
  } finally {
    await browser.close();
  }
};

function writePage(folder: string, args: readonly string[]): string {
  const { status } = runNode(folder, [MAIN, ...args, '-o', 'page.html', '--force']);
  if (status !== 0) throw new Error(`roomwright ${args.join(' ')} ended with status ${status}`);
  return join(folder, 'page.html');
}

/** Types at the end of the title, so that each key changes the game. Nothing is kept from one check to the next. */
async function timeEdits(name: string, page: Page): Promise<Result> {
  await page.waitForSelector('[data-phase=done]');
  await page.locator('.cm-line', { hasText: /^title:/ }).click();
  await page.keyboard.press('End');
  const times: number[] = [];
  for (let edit = 0; edit < EDITS; edit++) {
    const stopwatch = await page.evaluateHandle<{ time: Promise<number> }>(STOPWATCH);
    await page.keyboard.press('x');
    times.push(await stopwatch.evaluate(({ time }) => time));
  }
  const verdict = await page.locator('.verdict b').innerText();
  if (!/sound|holes/.test(verdict)) throw new Error(`The studio did not prove the game: ${verdict}`);
  return {
    name: `last key to findings, ${name}`,
    measured: `${median(times).toFixed(0)} ms, slowest ${Math.max(...times).toFixed(0)} ms; "${verdict}"`,
    target: `${MOST_MILLISECONDS} ms`,
    met: median(times) <= MOST_MILLISECONDS,
  };
}

/** Runs in the page: from the next key going down to the frame that shows its findings. */
const STOPWATCH = `({
  time: new Promise((resolve) => {
    const findings = document.querySelector('[data-phase]');
    addEventListener('keydown', ({ timeStamp }) => {
      const observer = new MutationObserver(() => {
        if (findings.dataset.phase !== 'done') return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - timeStamp));
      });
      observer.observe(findings, { attributeFilter: ['data-phase'] });
    }, { once: true, capture: true });
  }),
})`;
