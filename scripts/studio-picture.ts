/** Remakes the picture of the studio in the docs. Build first, then run `npx tsx scripts/studio-picture.ts`. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from './chromium.js';

const folder = mkdtempSync(join(tmpdir(), 'roomwright-'));
const browser = await launchChromium();
try {
  const studio = join(folder, 'studio.html');
  execFileSync(process.execPath, ['dist/cli/main.js', 'studio', '-o', studio]);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, colorScheme: 'light' });
  await page.goto(pathToFileURL(studio).href);
  await page.getByRole('button', { name: 'A game with holes' }).click();
  await page.locator('.heading').first().click();
  await page.getByRole('button', { name: 'Next' }).click();
  await page.getByText('Step 1 of').waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: 'docs/images/studio.png' });
} finally {
  await browser.close();
  rmSync(folder, { recursive: true, force: true });
}
