/** Remakes the picture of the studio in the docs. Build first, then run `npx tsx scripts/studio-picture.ts`. */
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from './chromium.js';

const PICTURE = 'docs/images/studio.png';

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
  await page.screenshot({ path: PICTURE });
  // Where pngquant is installed, it cuts the file to a third.
  spawnSync('pngquant', ['--force', '--strip', '--nofs', '--output', PICTURE, PICTURE]);
} finally {
  await browser.close();
  rmSync(folder, { recursive: true, force: true });
}
