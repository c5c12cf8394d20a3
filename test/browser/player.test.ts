/** The exported page of an adventure, played in Chromium from the disk. */
import { expect, test } from 'vitest';
import {
  chooseFile,
  DESKTOP,
  downloaded,
  expectAccessible,
  expectLargeTargets,
  openWritten,
  outOfSight,
  PHONE,
  press,
  SMALL_PHONES,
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
const openGame = (text, options) =>
  openWritten(['export', 'game.yaml'], { files: { 'game.yaml': `format: 1\nstart: hall\n${text}` }, ...options });
const lastRoom = (page) => page.locator('.room').last().innerText();

const HOUSE = 'rooms: { hall: { exits: { north: yard } }, yard: { exits: { north: pit } }, pit: {} }\n';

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

test('a save is downloaded and loaded, and a damaged one changes nothing', async () => {
  const { page } = await openDragon();
  await typeCommands(page, ...(await wayToForge(page)), 'get sword');
  const save = await downloaded(page, () => press(page, 'Save'));
  expect(save.name).toBe('the-baker-and-the-dragon-save.json');
  await press(page, 'Restart');
  await chooseFile(page, () => pressAll(page, 'Load', 'A file…'), 'half.json', save.text.slice(0, 50));
  await expect.poll(() => story(page)).toContain('The save is damaged');
  const have = page.getByRole('group', { name: 'Have' });
  expect(await have.count()).toBe(0);
  await typeCommands(page, 'load');
  await chooseFile(page, () => press(page, 'A file…'), save.name, save.text);
  expect(await have.innerText()).toContain('sword');
});

test('saves travel between the page and the terminal', async () => {
  const { page, run, read, write } = await openDragon();
  await typeCommands(page, ...(await wayToForge(page)), 'get sword');
  write('page.json', (await downloaded(page, () => press(page, 'Save'))).text);
  run(['play', 'dragon'], 'load page.json\nnorth\nsave terminal.json\n');
  await chooseFile(page, () => pressAll(page, 'Load', 'A file…'), 'terminal.json', read('terminal.json'));
  await expect.poll(() => lastRoom(page)).toBe('Orchard');
  expect(await page.getByRole('group', { name: 'Have' }).innerText()).toContain('sword');
});

test('the save that another replaces is kept, and is there after a reload', async () => {
  const { page } = await openGame(HOUSE);
  await typeCommands(page, 'north', 'save', 'north', 'save', 'save', 'save Deep');
  await page.reload();
  await pressAll(page, 'Load', 'default.previous');
  expect(await lastRoom(page)).toBe('yard');
  await typeCommands(page, 'load deep');
  expect(await lastRoom(page)).toBe('pit');
});

test('another game’s save is named, and loaded only if it fits and the player insists', async () => {
  const { page, run, read, write } = await openGame(`title: Mine\n${HOUSE}`);
  write('yours.yaml', 'format: 1\ntitle: Yours\nstart: pit\nrooms: { pit: {} }\n');
  for (const game of ['dragon', 'yours.yaml']) run(['play', game], `save ${game}.json\n`);
  const load = (file) => chooseFile(page, () => press(page, 'Load'), file, read(file));
  await load('dragon.json');
  await expect.poll(() => story(page)).toContain('from another game, "The Baker and the Dragon"');
  await load('yours.yaml.json');
  await expect.poll(() => story(page)).toContain('from another game, "Yours"');
  expect(await lastRoom(page)).toBe('hall');
  await press(page, 'Load it all the same');
  expect(await lastRoom(page)).toBe('pit');
});

test('the toolbar does its own work in a game that has rules for its words', async () => {
  const rules = ['undo', 'restart', 'save'].map((command) => ({ command, say: 'A rule ran.' }));
  const { page } = await openGame(`${HOUSE}rules: ${JSON.stringify(rules)}`);
  await pressAll(page, 'north', 'Save', 'Restart');
  expect(await lastRoom(page)).toBe('hall');
  await press(page, 'Undo');
  expect(await lastRoom(page)).toBe('yard');
  expect(await story(page)).not.toContain('A rule ran.');
  await typeCommands(page, 'restart');
  expect(await story(page)).toContain('A rule ran.');
});

test.each([
  ['Undo is clicked', (page) => press(page, 'Undo'), ' go north'],
  ['Undo is pressed with a key', (page) => page.getByRole('button', { name: 'Undo' }).press('Space'), 'go north'],
  ['an exit is clicked', (page) => pressAll(page, 'Restart', 'north'), ' n'],
  ['the title is clicked', (page) => press(page, 'Undo').then(() => page.locator('h1').click()), 'go north'],
])('a command that is typed after %s is played', async (_, act, typed) => {
  const { page } = await openGame(HOUSE);
  await typeCommands(page, 'north', 'north');
  await act(page);
  await page.keyboard.type(`${typed}\n`);
  expect([await page.locator('.echo').last().innerText(), await lastRoom(page)]).toEqual([typed.trim(), 'pit']);
});

test.each(SMALL_PHONES)('new buttons are in view and fit a finger at $width by $height px', async (viewport) => {
  const pebbles = Array.from({ length: 20 }, (_, index) => `pebble${index}: { in: player }`);
  const { page } = await openGame(
    `${HOUSE}items: { ${pebbles}, cup: { in: yard }, radio: { in: player } }
rules: [{ command: tune radio, do: [{ menu: call }] }]
characters: { cook: { in: yard } }
menus: { call: { with: cook, choices: [{ text: Who is it, say: Me. }, { text: Where are you, say: Here. }, { text: Bye, say: Bye. }] } }`,
    { viewport, hasTouch: true, isMobile: true },
  );
  await pressAll(page, 'radio', 'north');
  const here = page.getByRole('group', { name: 'Here' }).getByRole('button');
  expect(await here.allInnerTexts()).toEqual(['cup', 'cook', 'get cup', 'examine cup']);
  expect(await outOfSight(here)).toEqual([]);
  await pressAll(page, 'radio', 'tune radio');
  expect(await page.locator('.choice').count()).toBe(3);
  expect(await outOfSight(page.locator('.choice, .toolbar button, input'))).toEqual([]);
  expect(await page.locator('input:focus').count()).toBe(0);
  await pressAll(page, 'Save', 'Load', 'Map');
  await expectLargeTargets(page);
  await expectAccessible(page);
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
