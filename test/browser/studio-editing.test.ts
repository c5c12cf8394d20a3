/** Editing a game in the studio: the ties between the text, the findings, the map and the play pane. */
import { expect, test } from 'vitest';
import { design } from '../../bench/proof/families.js';
import { toYaml } from '../../bench/proof/to-yaml.js';
import { DESKTOP, expectAccessible, openWritten, PHONE, press, story, typeCommands } from './browser.js';
import { append, editorText, openStudio, PIT, pane, paste, verdict } from './studio.js';

const activeLine = (page) => page.locator('.cm-activeLine').textContent();
/** A list of suggestions takes no key in the first moment after it opens. */
const settle = (page) => page.waitForTimeout(300);
const roomWith = (page, mark) => page.locator(`.map .${mark}`).getAttribute('data-room');

test('a finding leads to its line, its room and its replay', async () => {
  const { page } = await openStudio(PIT);
  expect(await page.locator('.cm-lintRange-error').allTextContents()).toContain('pit');
  await page.locator('.heading').click();
  expect([await activeLine(page), await roomWith(page, 'spotlight')]).toEqual(['  pit: {}', 'pit']);
  await press(page, 'Next');
  await expect.poll(() => roomWith(page, 'here')).toBe('pit');
  expect(await story(page)).toContain('go down');
  await press(page, 'Back');
  await expect.poll(() => roomWith(page, 'here')).toBe('hall');
});

test('one click applies a fix, and undo takes it back', async () => {
  const { page } = await openStudio(PIT);
  await press(page, 'Apply the fix');
  await expect.poll(() => verdict(page)).toBe('It is sound');
  expect(await editorText(page)).toContain('up: hall');
  expect(await page.locator('.cm-lintRange').count()).toBe(0);
  await press(page, 'Undo the fix');
  await expect.poll(() => verdict(page)).toContain('It has holes');
  expect(await editorText(page)).toBe(PIT);
});

test('a room leads to its text, by mouse and by keyboard', async () => {
  const { page } = await openStudio(PIT);
  await page.locator('[data-room=porch]').click();
  await expect.poll(() => activeLine(page)).toBe('  porch:');
  await page.getByLabel('Go to a room').selectOption('roof');
  await expect.poll(() => activeLine(page)).toBe('  roof:');
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Text');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  expect([await page.locator('.cm-content:focus').count(), await editorText(page)]).toEqual([0, PIT]);
});

test('the play pane keeps its place through an edit, and through a slip', async () => {
  const { page } = await openStudio(PIT);
  await typeCommands(page, 'east');
  await append(page, 'items:\n  lamp: { in: porch');
  await expect.poll(() => verdict(page)).toBe('This cannot be read yet');
  expect(await roomWith(page, 'here')).toBe('porch');
  await append(page, ' }');
  await press(page, 'lamp');
  await press(page, 'get lamp');
  expect(await story(page)).toMatch(/east\s+porch\s+You see: lamp/);
});

test('keys and ids are completed', async () => {
  const { page } = await openStudio(PIT);
  const complete = async (typed, label) => {
    await page.keyboard.type(typed);
    await page.getByRole('listbox').getByRole('option', { name: label }).click();
  };
  await append(page, 'items:\n  lamp:\n    ');
  await complete('weara', 'wearable');
  await page.keyboard.type('true\n');
  await complete('in: po', 'porch');
  expect(await editorText(page)).toBe(`${PIT}items:\n  lamp:\n    wearable: true\n    in: porch`);
});

test('ids and a variable’s values are completed in a file that has never been readable', async () => {
  const { page } = await openStudio(`${PIT}vars:\n  mood: { start: calm, values: [calm, cross] }\ncolour: red\n`);
  expect(await verdict(page)).toBe('This cannot be read yet');
  await append(page, 'rules:\n  - if: ');
  for (const [typed, label] of [
    ['at por', 'porch'],
    [' and mood = cr', 'cross'],
  ]) {
    await page.keyboard.type(typed);
    await page.getByRole('listbox').getByRole('option', { name: label }).waitFor();
    await settle(page);
    await page.keyboard.press('Tab');
  }
  expect(await activeLine(page)).toBe('  - if: at porch and mood = cross');
});

test('Enter starts a new line at the right depth, and leaves a new id as it was typed', async () => {
  const game = PIT.replaceAll('porch', 'garden');
  const { page } = await openStudio(game);
  await append(page, '  cellar:');
  await page.keyboard.type('\nexits:\neast: den');
  await page.getByRole('listbox').getByRole('option', { name: 'garden' }).waitFor();
  await settle(page);
  await page.keyboard.type('\nup: hall');
  expect(await editorText(page)).toBe(`${game}  cellar:\n    exits:\n      east: den\n      up: hall`);
});

test('typing in the list of rooms finds one, and leaves the text alone', async () => {
  const game = PIT.replace('pit: {}', 'pit: { name: The Pit }');
  const { page } = await openStudio(game);
  await page.getByLabel('Go to a room').focus();
  await page.keyboard.type('Pi', { delay: 100 });
  expect([await editorText(page), await roomWith(page, 'spotlight')]).toEqual([game, 'pit']);
  await page.keyboard.press('Enter');
  await page.locator('.cm-content:focus').waitFor();
  expect([await editorText(page), await activeLine(page)]).toEqual([game, '  pit: { name: The Pit }']);
});

test('undo in the play pane’s box leaves the text alone', async () => {
  const { page } = await openStudio(PIT);
  await append(page, '#');
  await page.keyboard.type(' mine');
  const box = page.getByRole('textbox', { name: 'Command' });
  await box.click();
  await page.keyboard.type('lo');
  for (let times = 0; times < 4; times++) await page.keyboard.press('ControlOrMeta+z');
  expect([await editorText(page), await box.inputValue()]).toEqual([`${PIT}# mine`, '']);
});

test('the play pane says when an edit has moved the player, until the next command', async () => {
  const { page } = await openStudio(PIT);
  const said = () => pane(page, 'Play').innerText();
  await typeCommands(page, 'east');
  await page.getByRole('textbox', { name: 'Text' }).press('ControlOrMeta+a');
  await page.keyboard.insertText(PIT.replace('east: porch', 'east: pit'));
  await expect.poll(said).toContain('An edit has moved the player from porch to pit');
  await typeCommands(page, 'look');
  await expect.poll(said).not.toContain('An edit');
});

test('on a phone, everything that can be pressed is 44 px each way', async () => {
  const { page } = await openStudio(undefined, { viewport: PHONE, hasTouch: true, isMobile: true });
  const expectLargeTargets = async () => {
    const small = await page
      .locator('button, a, select, input, summary')
      .evaluateAll((targets) =>
        targets
          .filter((target) => target.checkVisibility() && Math.min(target.offsetWidth, target.offsetHeight) < 44)
          .map((target) => target.outerHTML),
      );
    expect(small).toEqual([]);
  };
  for (const name of ['A Python draft', 'A game with holes', 'A maze']) {
    await page.getByRole('button', { name }).click();
    await verdict(page);
    for (const summary of await page.locator('.findings summary').all()) await summary.click();
    for (const button of ['', 'Write', 'Play', 'Download']) {
      if (button) await press(page.locator('.tabs, .top-bar'), button);
      await expectLargeTargets();
    }
    await page.goBack();
    await page.getByText('Your work').waitFor();
    await expectLargeTargets();
  }
});

test('a slow proof shows the map’s holes and no old ones, lets typing go on, and can be cancelled', async () => {
  const { page } = await openStudio(PIT);
  const text = page.getByRole('textbox', { name: 'Text' });
  // The first line stays, since a text that is pasted over everything would open as new work.
  const change = async (game) => {
    for (const key of ['ControlOrMeta+Home', 'ArrowDown', 'ControlOrMeta+Shift+End']) await text.press(key);
    await paste(page, game.replace('format: 1\n', ''));
  };
  const large = toYaml(design({ rooms: 200, keys: 30, treasures: 30, chutes: 4, perils: 14 }, 1));
  await change(large.replace('exits:\n', 'exits:\n      up: atlantis\n'));
  await page.getByRole('button', { name: 'Cancel' }).waitFor();
  const early = await pane(page, 'Findings').innerText();
  expect([early.includes('atlantis'), /\bpit\b/.test(early)]).toEqual([true, false]);
  await page.keyboard.type('# still typing');
  expect(await activeLine(page)).toBe('# still typing');
  await press(page, 'Cancel');
  expect(await pane(page, 'Findings').innerText()).toContain('The check was cancelled');
  await press(page, 'Check again');
  await page.getByRole('button', { name: 'Cancel' }).waitFor();
  await change(PIT);
  expect(await verdict(page)).toBe('It has holes: 1 error');
});

test('a game’s text stays text in every pane', async () => {
  const name = '</script><img src=x onerror=alert(1)>';
  const { page } = await openStudio(PIT.replace('pit: {}', `pit: { name: "${name}" }`));
  await press(page, 'Next');
  for (const title of ['Editor', 'Map', 'Findings', 'Play']) {
    await expect.poll(() => pane(page, title).textContent()).toContain(name);
  }
  expect(await page.locator('img[onerror]').count()).toBe(0);
});

test.each([DESKTOP, { width: 900, height: 700 }, PHONE])('axe finds nothing at $width px', async (viewport) => {
  const { page } = await openWritten(['studio'], { viewport });
  const openExample = async (name) => {
    await page.getByRole('button', { name }).click();
    await verdict(page);
  };
  await openExample('A Python draft');
  for (const summary of await page.locator('summary').all()) await summary.click();
  await expectAccessible(page);
  for (const tab of viewport === DESKTOP ? [] : ['Write', 'Play']) {
    await press(page, tab);
    await expectAccessible(page);
  }
  await page.goBack();
  await page.getByText('Your work').waitFor();
  await expectAccessible(page);
  await openExample('A game with holes');
  await press(page, 'Next');
  await expectAccessible(page);
  await press(page, 'Enlarge');
  await press(page, 'Key');
  await expectAccessible(page);
  await page.goBack();
  await openExample('A maze');
  await press(page, 'Download');
  await expectAccessible(page);
});

test('a checked condition is applied as an exit is', async () => {
  const game = (condition) => `format: 1
start: hall
rooms: { hall: {}, pit: {} }
items: { key: { in: hall } }
rules:
  - { command: jump, if: at hall${condition}, do: { move: { player: pit } } } # whee
  - { command: leave, if: at pit and has key, do: win }
`;
  const { page } = await openStudio(game(''));
  await press(page, 'Apply the fix');
  await expect.poll(() => verdict(page)).toBe('It is sound');
  expect(await editorText(page)).toBe(game(' and has key'));
});
