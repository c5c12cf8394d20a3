/** The place that an exported page keeps in the browser. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../cli.js';
import { openWritten, press, story, typeCommands } from './browser.js';

const GAME = `format: 1
title: House
start: hall
rooms:
  hall: { exits: { up: attic } }
  attic: { exits: { down: hall, up: roof } }
  roof: { exits: { down: attic, out: sky } }
  sky: { enter: [{ do: [{ win: Away. }] }] }
items: { cup: { in: hall }, pen: { in: attic }, hat: { in: roof }, key: { in: roof } }
`;

const lastRoom = (page) => page.locator('.room').last().innerText();
const held = (page) => page.getByRole('group', { name: 'Have' }).locator('[aria-expanded]').allInnerTexts();
const fixture = (name) => readFileSync(join(ROOT, 'test/fixtures/formats', name), 'utf8');

/** Opens a game. `publish` exports another text, to the same file or another, and opens that. */
async function openGame(game = GAME, options = {}) {
  const space = await openWritten(['export', 'game.yaml'], { files: { 'game.yaml': game }, ...options });
  const publish = async (text, file = 'page.html') => {
    space.write('game.yaml', text);
    expect(space.run(['export', 'game.yaml', '-o', file, '--force']).status).toBe(0);
    await space.page.goto(pathToFileURL(space.path(file)).href);
  };
  return { page: space.page, publish };
}

/** Plays a command many times, faster than it could be typed. */
function repeat(page, command, times) {
  return page.locator('form').evaluate(
    ({ elements: [input, enter] }, [line, count]) => {
      for (let done = 0; done < count; done++) {
        input.value = line;
        enter.click();
      }
    },
    [command, times],
  );
}

test('a reload brings back the story, the map, the commands and what can be undone', async () => {
  const { page } = await openGame();
  await typeCommands(page, 'up', 'dance', 'get pen');
  const before = await story(page);
  await page.reload();
  expect(await story(page)).toBe(before);
  expect(await page.locator('[data-room]').count()).toBe(2);
  await page.keyboard.press('ArrowUp');
  expect(await page.getByRole('textbox').inputValue()).toBe('get pen');
  await press(page, 'Undo');
  expect(await story(page)).toContain('Undone: get pen');
});

test('an ending is still there after a reload, and can be undone', async () => {
  const { page } = await openGame();
  await typeCommands(page, 'up', 'up', 'out');
  await page.reload();
  await press(page, 'Undo the last move');
  expect(await lastRoom(page)).toBe('roof');
});

test('after the game is exported again, the story is the one that was played, and undo goes one step back', async () => {
  const { page, publish } = await openGame();
  await typeCommands(page, 'up', 'get pen', 'up');
  const before = await story(page);
  await publish(GAME.replaceAll(' up:', ' ladder:').replace('items: {', 'items: { mat: { in: hall },'));
  expect(await story(page)).toBe(before);
  await press(page, 'Undo');
  expect([await lastRoom(page), await held(page)]).toEqual(['attic', ['pen']]);
});

test('a place that no longer fits is kept as far as it does, and whole as a save', async () => {
  const { page, publish } = await openGame();
  await typeCommands(page, 'get cup', 'up', 'get pen', 'up');
  await publish(GAME.replace('cup:', 'mug:').replaceAll('roof', 'tiles'));
  expect(await story(page)).toContain('The game has changed');
  expect([await lastRoom(page), await held(page)]).toEqual(['attic', ['pen']]);
  await typeCommands(page, 'down');
  // Going back to the first version is a change too, which puts a second save in that slot.
  await publish(GAME);
  await typeCommands(page, 'load old version.previous');
  expect([await lastRoom(page), await held(page)]).toEqual(['roof', ['cup', 'pen']]);
});

test('a game that nothing of the place fits opens from its beginning', async () => {
  const { page, publish } = await openGame();
  await typeCommands(page, 'up');
  await publish('format: 1\ntitle: House\nintro: All new.\nstart: cave\nrooms: { cave: {} }');
  expect(await story(page)).toMatch(/The game has changed.*All new.\s+cave/s);
});

test('after more than 1,000 commands and a reload, undo goes one step back', async () => {
  const { page } = await openGame();
  await typeCommands(page, 'up');
  await repeat(page, 'wait', 1001);
  await typeCommands(page, 'get pen', 'up');
  const before = await story(page);
  await page.reload();
  expect(await story(page)).toBe(before);
  await press(page, 'Undo');
  expect([await lastRoom(page), await held(page)]).toEqual(['attic', ['pen']]);
});

describe('an older tab', () => {
  async function twoTabs(options) {
    const { page: older } = await openGame(GAME, options);
    const newer = await older.context().newPage();
    await newer.goto(older.url());
    await typeCommands(newer, 'up', 'get pen');
    return { older, newer };
  }

  test('follows the newer one, and plays on from there', async () => {
    const { older, newer } = await twoTabs();
    await expect.poll(() => held(older)).toEqual(['pen']);
    await typeCommands(older, 'up');
    await newer.reload();
    await expect.poll(() => lastRoom(newer)).toBe('roof');
    expect(await held(newer)).toEqual(['pen']);
  });

  test('that was not told of the newer one catches up instead of playing a command', async () => {
    const before = () => addEventListener('storage', (event) => event.stopImmediatePropagation());
    const { older } = await twoTabs({ before });
    await older.waitForFunction(() => Object.values(localStorage).join().includes('get pen'));
    await typeCommands(older, 'get cup');
    expect(await story(older)).toContain('in another tab');
    expect([await lastRoom(older), await held(older)]).toEqual(['attic', ['pen']]);
  });
});

test('the latest place follows a game to a new path, but not to another game of the same title', async () => {
  const { page, publish } = await openGame();
  await typeCommands(page, 'up', 'get pen', 'save');
  await publish(GAME, 'second.html');
  await typeCommands(page, 'restart', 'get cup');
  await publish(GAME.replace(', key: { in: roof }', ''), 'third.html');
  expect(await held(page)).toEqual(['cup']);
  await publish(
    'format: 1\ntitle: House\nstart: hall\nrooms: { hall: {} }\nitems: { cup: { in: hall } }',
    'other.html',
  );
  expect(await page.locator('.echo').count()).toBe(0);
  await publish(GAME, 'fourth.html');
  await typeCommands(page, 'load default');
  expect(await held(page)).toEqual(['pen']);
});

describe('a place that Roomwright 0.1 stored', () => {
  const [game, stored] = [fixture('game-1.yaml'), JSON.parse(fixture('place-1.json'))];

  async function openWith(place, text = game, file = undefined) {
    const { page, publish } = await openGame(game);
    await page.evaluate((json) => localStorage.setItem(localStorage.key(0), json), JSON.stringify(place));
    await publish(text, file);
    return page;
  }

  async function expectWhole(page) {
    await typeCommands(page, 'save');
    const { saves } = JSON.parse(await page.evaluate(() => localStorage[`roomwright ${location.pathname} Every Key`]));
    expect(saves[0][1]).toBe(stored.save);
  }

  test.each(['page.html', 'moved.html'])('opens whole as %s, with its story and its undo', async (file) => {
    const page = await openWith(stored, game, file);
    expect(await page.locator('.echo').allInnerTexts()).toEqual(stored.moves);
    await expectWhole(page);
    await press(page, 'Undo');
    expect(await story(page)).toContain(`Undone: ${stored.moves.at(-1)}`);
  });

  test.each([[[]], [['go astray']]])('opens whole, with no made-up story, if its moves are %j', async (moves) => {
    const page = await openWith({ ...stored, moves });
    expect([await page.locator('.echo').count(), await lastRoom(page)]).toEqual([0, 'cave']);
    await expectWhole(page);
  });
});

describe('storage', () => {
  const block = () => Object.defineProperty(window, 'localStorage', { get: () => JSON.parse('blocked') });
  const fill = () => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(String(size), 'x'.repeat(size));
      } catch {}
    }
  };

  test.each([block, fill])('that refuses (%#) is told of, and play goes on', async (before) => {
    const { page } = await openGame(GAME, { before });
    await typeCommands(page, 'up');
    expect(await lastRoom(page)).toBe('attic');
    expect(await page.getByRole('status').innerText()).toContain('not keeping your place');
  });

  test('that is nearly full keeps the place without its past', async () => {
    const { page } = await openGame();
    await repeat(page, 'wait', 5);
    await page.evaluate(fill);
    await typeCommands(page, 'up', 'get pen');
    await page.reload();
    expect([await lastRoom(page), await held(page)]).toEqual(['attic', ['pen']]);
  });

  test('that is damaged starts a new game', async () => {
    const { page } = await openGame();
    await typeCommands(page, 'up');
    const good = JSON.parse(await page.evaluate(() => Object.values(localStorage)[0]));
    const changes = [{ steps: [{}] }, { steps: [] }, { story: [[7]] }, { saves: [[1, 2]] }, { seed: 'x' }];
    const damaged = changes.map((change) => JSON.stringify({ ...good, ...change }));
    for (const damage of ['{"seed":1,"moves":[null]}', '{', 'null', ...damaged]) {
      await page.evaluate((text) => localStorage.setItem(localStorage.key(0), text), damage);
      await page.reload();
      expect(await lastRoom(page), damage).toBe('hall');
    }
  });
});
