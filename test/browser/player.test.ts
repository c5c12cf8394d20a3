/** The exported page of an adventure, played in Chromium from the disk. */
import { expect, test } from 'vitest';
import {
  chooseFile,
  DESKTOP,
  downloaded,
  expectAccessible,
  openWritten,
  PHONE,
  press,
  story,
  typeCommands,
} from './browser.js';

/** The start room is drawn at random. These ways end at the sword, in the Ruined Forge. */
const TO_THE_FORGE = {
  'Village Green': ['east', 'east'],
  'Old Well': ['east'],
  Crossroads: ['north', 'east', 'east'],
  'Barley Field': ['north', 'east'],
};
const FORGE_TO_BAKER = ['north', 'west'];
const BAKER_TO_DRAGON = ['south', 'south', 'south', 'west'];

const openDragon = (options) => openWritten(['export', 'dragon'], options);
const wayToForge = async (page) => TO_THE_FORGE[await page.locator('.room').first().innerText()];
const roomsOnMap = (page) => page.locator('[data-room]').count();

async function pressAll(page, ...names) {
  for (const name of names) await press(page, name);
}

test('dragon is won by typing', async () => {
  const { page } = await openDragon();
  await typeCommands(page, ...(await wayToForge(page)), 'take the sword', ...FORGE_TO_BAKER, 'talk to baker');
  await typeCommands(page, 'eat bread', ...BAKER_TO_DRAGON, 'attack dragon', 'again', 'g');
  expect(await story(page)).toMatch(/You have defeated the dragon!\s+\*\*\* You win/);
  await expectAccessible(page);
});

test('dragon is won on a phone by buttons alone', async () => {
  const { page } = await openDragon({ viewport: PHONE, hasTouch: true, isMobile: true });
  await pressAll(page, ...(await wayToForge(page)), 'get sword', ...FORGE_TO_BAKER, 'talk to baker');
  await pressAll(page, 'bread', 'eat bread', ...BAKER_TO_DRAGON, 'attack dragon', 'attack dragon', 'attack dragon');
  expect(await story(page)).toContain('You win');
  await press(page, 'Play again');
  expect(await page.locator('.figures').innerText()).toBe('Health: 3');
});

test.each(['cloak', 'showcase', 'timeline'])('%s is won by buttons alone', async (game) => {
  const { page, run } = await openWritten(['export', game], { viewport: PHONE });
  const [{ walkthroughs }] = JSON.parse(run(['check', game, '--format', 'json']).stdout).reports;
  const missing = await page.evaluate((commands) => {
    const buttons = () => [...document.querySelectorAll('.controls button')];
    const buttonFor = (command) => buttons().find(({ name }) => name === command.replace(/^reply /, 'say '));
    return commands.filter((command) => {
      // As a player would, look under each thing in turn.
      for (const { name } of buttons().filter((button) => button.ariaExpanded === 'false')) {
        if (!buttonFor(command)) buttonFor(name).click();
      }
      const button = buttonFor(command);
      button?.click();
      return !button;
    });
  }, walkthroughs[0].commands);
  expect(missing).toEqual([]);
  expect(await story(page)).toContain('*** You win ***');
});

test('a reload brings back the story, the map and what can be undone', async () => {
  const { page } = await openDragon();
  expect(await roomsOnMap(page)).toBe(1);
  const way = await wayToForge(page);
  await typeCommands(page, ...way, 'get sword');
  const before = await story(page);
  await page.reload();
  expect(await story(page)).toBe(before);
  expect(await roomsOnMap(page)).toBe(way.length + 1);
  await press(page, 'Undo');
  expect(await story(page)).toContain('Undone: get sword');
});

test('a game that is exported again, with changes, goes on from the same place', async () => {
  const game = (way) => `format: 1\nstart: a\nrooms:\n  a: { exits: { ${way}: attic } }\n  attic: {}\n`;
  const { page, write, run } = await openWritten(['export', 'game.yaml'], { files: { 'game.yaml': game('up') } });
  await typeCommands(page, 'up');
  write('game.yaml', game('ladder'));
  run(['export', 'game.yaml', '-o', 'page.html', '--force']);
  await page.reload();
  expect(await page.locator('.room').last().innerText()).toBe('attic');
});

test('play goes on, and says so, when storage is blocked or full', async () => {
  const block = () => Object.defineProperty(window, 'localStorage', { get: () => JSON.parse('blocked') });
  const fill = () => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(String(size), 'x'.repeat(size));
      } catch {}
    }
  };
  for (const before of [block, fill]) {
    const { page } = await openDragon({ before });
    await typeCommands(page, ...(await wayToForge(page)));
    expect(await story(page)).toContain('Ruined Forge');
    expect(await page.getByRole('status').innerText()).toContain('not keeping your place');
  }
});

test('damaged storage starts a new game', async () => {
  const { page } = await openDragon();
  for (const damage of ['{"seed":1,"moves":[null]}', '{', 'null']) {
    await page.evaluate((text) => localStorage.setItem(localStorage.key(0), text), damage);
    await page.reload();
    expect(await story(page)).toContain('A dragon has settled');
  }
});

test('a save is downloaded and loaded, and a damaged one changes nothing', async () => {
  const { page } = await openDragon();
  await typeCommands(page, ...(await wayToForge(page)), 'get sword');
  const save = await downloaded(page, () => press(page, 'Save'));
  expect(save.name).toBe('the-baker-and-the-dragon-save.json');
  await press(page, 'Restart');
  await chooseFile(page, () => press(page, 'Load'), 'half.json', save.text.slice(0, 50));
  await expect.poll(() => story(page)).toContain('The save is damaged');
  const have = page.getByRole('group', { name: 'Have' });
  expect(await have.count()).toBe(0);
  await chooseFile(page, () => typeCommands(page, 'load'), save.name, save.text);
  expect(await have.innerText()).toContain('sword');
});

test('saves travel between the page and the terminal', async () => {
  const { page, run, read, write } = await openDragon();
  await typeCommands(page, ...(await wayToForge(page)), 'get sword');
  write('page.json', (await downloaded(page, () => press(page, 'Save'))).text);
  run(['play', 'dragon'], 'load page.json\nnorth\nsave terminal.json\n');
  await chooseFile(page, () => press(page, 'Load'), 'terminal.json', read('terminal.json'));
  await expect.poll(() => page.locator('.room').last().innerText()).toBe('Orchard');
  expect(await page.getByRole('group', { name: 'Have' }).innerText()).toContain('sword');
});

test('the command line has history and completion, and Tab is no trap', async () => {
  const { page } = await openDragon();
  const line = page.getByRole('textbox', { name: 'Command' });
  await typeCommands(page, ...(await wayToForge(page)), 'look');
  await page.keyboard.type('exa');
  await page.keyboard.press('Tab');
  await page.keyboard.type(' s');
  await page.keyboard.press('Tab');
  expect(await line.inputValue()).toBe('examine sword');
  await page.keyboard.press('ArrowUp');
  expect(await line.inputValue()).toBe('look');
  await page.keyboard.press('ArrowDown');
  expect(await line.inputValue()).toBe('examine sword');
  await page.keyboard.press('Tab');
  expect(await page.locator(':focus').innerText()).toBe('Enter');
});

test('the keyboard stays on a button from one turn to the next', async () => {
  const { page } = await openDragon();
  await typeCommands(page, ...(await wayToForge(page)));
  await page.getByRole('button', { name: 'examine sword' }).press('Enter');
  expect(await page.locator(':focus').innerText()).toBe('examine sword');
  await page.getByRole('button', { name: 'get sword' }).press('Enter');
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Actions');
});

test('a game’s text stays text', async () => {
  const text = '</script><!--<script><img src=x onerror=alert(1)> $& <!--data--> &amp;';
  const quoted = JSON.stringify(text);
  const game = `format: 1\ntitle: ${quoted}\nstart: a\nrooms:\n  a: { name: ${quoted}, description: ${quoted} }\n`;
  const files = { 'game.yaml': `${game}items:\n  b: { in: a, name: ${quoted} }\n` };
  const { page } = await openWritten(['export', 'game.yaml'], { files });
  expect(await page.title()).toBe(text);
  expect((await story(page)).split(text).length - 1).toBe(4);
  expect(await page.locator('img').count()).toBe(0);
});

test.each([DESKTOP, PHONE])('axe finds nothing at $width px', async (viewport) => {
  const { page } = await openDragon({ viewport });
  await typeCommands(page, ...(await wayToForge(page)), 'get sword', 'help', 'dance', 'map');
  await press(page, 'More…');
  await expectAccessible(page);
});
