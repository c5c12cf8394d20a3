/** The studio runs a student's own program. */
import { expect, test } from 'vitest';
import { CAVE, DICE } from '../programs.js';
import { expectAccessible, press, story, typeCommands } from './browser.js';
import { append, DRAFT, drop, editorText, openStudio, pane, verdict } from './studio.js';

async function opened(text) {
  const { page } = await openStudio();
  await drop(page, 'game.py', text);
  await verdict(page);
  return page;
}
const told = (page) => expect.poll(() => story(page), { timeout: 20_000 });

test('a game with no map is checked, and played with its own messages', async () => {
  const page = await opened(CAVE);
  expect(await pane(page, 'Findings').innerText()).not.toContain('on the map');
  await page.getByText('What I understood').click();
  expect(await pane(page, 'Findings').innerText()).toContain('win: "The door opens. You win!" (line 20)');
  await typeCommands(page, '<b>ada</b>', '', 'left', 'swim');
  await told(page).toContain('On line 18, the game crashed: nothing is called plase');
  expect(await story(page)).toContain('You are at the pool, <B>Ada</B>.');
  await expectAccessible(page);
  await press(page, 'Undo');
  await press(page, 'Hint');
  await told(page).toContain('Try: dig');
  await typeCommands(page, 'dig', 'door');
  await told(page).toMatch(/You win!\s+The program has ended/);
});

test('a replay gives the program its lines and its rolls', async () => {
  const page = await opened(DICE);
  await page.getByText('A way to win, in 1 line, with luck').click();
  await press(page.locator('details', { hasText: 'A way to win' }), 'Next');
  await told(page).toMatch(/It shows 6\s+The door opens/);
});

test('the line of the win can be corrected', async () => {
  const page = await opened(CAVE.replace('You win!', 'There is a meadow.'));
  await page.getByText('What I understood').click();
  await page.getByLabel('Win line').fill('20');
  await page.keyboard.press('Enter');
  await page.getByText('A way to win, in 5 lines').waitFor();
});

test('a turn that never ends leaves the page free, and an edit is played at once', async () => {
  const page = await opened("n = 0\ninput('You are in a room. Open the door? ')\nwhile n >= 0:\n    n += 1\n");
  await typeCommands(page, 'yes');
  await append(page, '    n = -1\nprint("Out at last")');
  expect(await editorText(page)).toContain('Out at last');
  await told(page).toMatch(/door\? yes\s+Out at last/);
});

test('a game with a map is played as itself, or on the map', async () => {
  const page = await opened(DRAFT);
  await typeCommands(page, 'n');
  await told(page).toContain('Type go and a direction');
  await press(page, 'On the map');
  await typeCommands(page, 'n');
  await expect.poll(() => page.locator('.map .here').textContent()).toContain('Stalls');
  await press(page, 'On the map');
  await expect.poll(() => page.locator('.map .here').count()).toBe(0);
});
