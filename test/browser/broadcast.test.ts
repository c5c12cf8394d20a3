/** The exported page of a maze, watched in Chromium from the disk. */
import { expect, test } from 'vitest';
import {
  DESKTOP,
  expectAccessible,
  expectLargeTargets,
  openWritten,
  outOfSight,
  PHONE,
  press,
  SMALL_PHONES,
} from './browser.js';

const lines = (page) => page.getByRole('log').locator('p').allInnerTexts();

test('the battle plays to its end, with the same lines as in the terminal', async () => {
  const { page, run } = await openWritten(['export', 'maze']);
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('16');
  await press(page, 'Play');
  await page.getByRole('button', { name: 'Replay' }).waitFor();
  expect(await lines(page)).toEqual(run(['battle', 'maze']).stdout.trimEnd().split('\n'));
  await press(page, 'Restart');
  expect(await lines(page)).toEqual(['Hero Beorn enters Hallway']);
});

test('speed sets the pace, and pause stops it', async () => {
  const { page } = await openWritten(['export', 'maze']);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('2');
  await press(page, 'Play');
  await page.clock.runFor(1000);
  expect(await lines(page)).toHaveLength(4);
  await press(page, 'Pause');
  await page.clock.runFor(5000);
  expect(await lines(page)).toHaveLength(4);
});

test('a step shows a blow, a roar and the health that is left, with no motion if none is wanted', async () => {
  const { page } = await openWritten(['export', 'maze'], { reducedMotion: 'reduce' });
  await press(page, 'Step');
  expect(await page.locator('.fighter').first().innerText()).toMatch(/Beorn\s+195 health\s+−5/);
  expect(await page.locator('.subtitle').innerText()).toMatch(/^[A-Z]+!$/);
  expect(await page.locator('.struck').evaluate((card) => getComputedStyle(card).animationName)).toBe('none');
});

test.each([DESKTOP, PHONE])('a clone gets its own card, and axe finds nothing at $width px', async (viewport) => {
  const files = { 'game.txt': 'Ada,50,80,9\nPit,<b>Ooze,100,1,1,0,true\n' };
  const { page } = await openWritten(['export', 'game.txt'], { files, viewport });
  for (let step = 0; step < 3; step++) await press(page, 'Step');
  expect(await page.getByRole('heading', { level: 3 }).allInnerTexts()).toEqual(['Ada', '<b>Ooze', '<b>Ooze clone']);
  await expectAccessible(page);
});

test.each(SMALL_PHONES)(
  'a fight with a clone fits $width by $height px, with controls for a finger',
  async (viewport) => {
    const files = { 'game.txt': 'Beorn,5000,80,9\nThe Long Gallery,Green Ooze,100,1,1,0,true\n' };
    const { page } = await openWritten(['export', 'game.txt'], { files, viewport, reducedMotion: 'reduce' });
    for (let step = 0; step < 3; step++) await press(page, 'Step');
    expect(await page.locator('.fighter').count()).toBe(3);
    expect(await outOfSight(page.locator('h2, .fighter, .subtitle, .commentary p:last-child, .remote > *'))).toEqual(
      [],
    );
    const linesOfLabels = await page.getByRole('button').evaluateAll((buttons) =>
      buttons.map((button) => {
        const label = new Range();
        label.selectNodeContents(button);
        return label.getClientRects().length;
      }),
    );
    expect(linesOfLabels).toEqual([1, 1, 1]);
    await expectLargeTargets(page);
    await expectAccessible(page);
  },
);
