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

const MOST_KILOBYTES = 45;
const MOST_MILLISECONDS = 500;
const EDITS = 9;

const generated = (size: Size): string => toYaml(design(size, 1)).replace('  room0:\n', '$&    name: Room\n');
const SHOWCASE = readFileSync(join(import.meta.dirname, '../../games/showcase.yaml'), 'utf8');

/** Typing in a name has the game proved afresh at each key. Typing in its prose need not. */
const NAME = /^ +name:/;
const PROSE = /^title:/;

/** What is waited for, as a test of the findings pane. The last has no target. */
const UNTIL = {
  findings: "phase === 'done'",
  'a first result': "phase !== 'waiting'",
  'a win': "phase !== 'waiting' && text.includes('can be won')",
  'the whole proof': "phase === 'done'",
};
type Until = keyof typeof UNTIL;

const CASES: readonly (readonly [name: string, text: string, line: RegExp, until: Until])[] = [
  ['30 rooms, 16 items', generated({ rooms: 30, treasures: 16 }), NAME, 'findings'],
  ['30 rooms, 4 keys, 6 treasures', generated({ rooms: 30, keys: 4, treasures: 6, chutes: 2 }), NAME, 'findings'],
  ['30 rooms, rpg', generated({ rooms: 30, keys: 4, treasures: 4, chutes: 1, perils: 2 }), NAME, 'findings'],
  ['showcase, editing prose', SHOWCASE, PROSE, 'findings'],
  ['showcase, editing a name', SHOWCASE, NAME, 'a first result'],
  ['showcase, editing a name', SHOWCASE, NAME, 'a win'],
  ['showcase, editing a name', SHOWCASE, NAME, 'the whole proof'],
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
  yield* studio(folder);
};

/** Times the cases that are wanted, each over so many edits. */
export async function* studio(
  folder: string,
  isWanted = (_: { name: string; until: Until }) => true,
  edits = EDITS,
): AsyncGenerator<Result> {
  if (!findChromium()) {
    yield { name: 'last key to findings', measured: 'not tried, as Chromium is not on PATH' };
    return;
  }
  const browser = await launchChromium();
  try {
    for (const [name, text, line, until] of CASES) {
      if (!isWanted({ name, until })) continue;
      const hasTarget = until !== 'the whole proof';
      writeFileSync(join(folder, 'game.yaml'), text);
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      await page.goto(pathToFileURL(writePage(folder, ['studio', 'game.yaml'])).href);
      const times = await timeEdits(page, line, until, edits);
      yield {
        name: `last key to ${until}, ${name}`,
        measured: `${median(times).toFixed(0)} ms, slowest ${Math.max(...times).toFixed(0)} ms`,
        ...(hasTarget && { target: `${MOST_MILLISECONDS} ms`, met: median(times) <= MOST_MILLISECONDS }),
      };
      await page.close();
    }
  } finally {
    await browser.close();
  }
}

function writePage(folder: string, args: readonly string[]): string {
  const { status } = runNode(folder, [MAIN, ...args, '-o', 'page.html', '--force']);
  if (status !== 0) throw new Error(`roomwright ${args.join(' ')} ended with status ${status}`);
  return join(folder, 'page.html');
}

/** Types at the end of the first line that matches, one key at a time, and times each. */
async function timeEdits(page: Page, line: RegExp, until: Until, edits: number): Promise<number[]> {
  await page.waitForSelector('[data-phase=done]', { timeout: 60_000 });
  await page.locator('.cm-line', { hasText: line }).first().click();
  await page.keyboard.press('End');
  const times: number[] = [];
  for (let edit = 0; edit < edits; edit++) {
    const stopwatch = await page.evaluateHandle<{ time: Promise<number> }>(stopwatchFor(until));
    await page.keyboard.press('x');
    times.push(await stopwatch.evaluate(({ time }) => time));
    await page.waitForSelector('[data-phase=done]', { timeout: 60_000 });
  }
  const verdict = await page.locator('.verdict b').innerText();
  if (!/sound|holes/.test(verdict)) throw new Error(`The studio did not prove the game: ${verdict}`);
  return times;
}

/** Runs in the page: from the next key going down to the frame that shows what is waited for. */
const stopwatchFor = (until: Until): string => `({
  time: new Promise((resolve) => {
    const findings = document.querySelector('[data-phase]');
    addEventListener('keydown', ({ timeStamp }) => {
      const observer = new MutationObserver(() => {
        const [phase, text] = [findings.dataset.phase, findings.querySelector('.verdict').textContent];
        if (!(${UNTIL[until]})) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - timeStamp));
      });
      observer.observe(findings, { attributeFilter: ['data-phase'], subtree: true, childList: true, characterData: true });
    }, { once: true, capture: true });
  }),
})`;
