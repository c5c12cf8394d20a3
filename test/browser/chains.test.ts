/** A line with several commands, typed into the exported page and into the studio. */
import { expect, test } from 'vitest';
import { downloaded, openWritten, press, typeCommands } from './browser.js';
import { append, openStudio, pane } from './studio.js';

const HOUSE = `format: 1
start: hall
rooms: { hall: { exits: { north: yard } }, yard: { exits: { north: pit } }, pit: {} }
`;

const lastRoom = (scope) => scope.locator('.transcript .room').last().innerText();

test('a chain is played a command at a time, goes on after a save, and is kept over a reload', async () => {
  const { page } = await openWritten(['export', 'game.yaml'], { files: { 'game.yaml': HOUSE } });
  const { text } = await downloaded(page, () => typeCommands(page, 'n then save then n. w. n'));
  expect(JSON.parse(text).room).toBe('yard');
  expect(await page.locator('.echo').allTextContents()).toEqual(['n', 'save', 'n', 'w']);
  await page.reload();
  expect(await lastRoom(page)).toBe('pit');
  await press(page, 'Undo');
  expect(await lastRoom(page)).toBe('yard');
});

test('the studio plays a chain again after an edit', async () => {
  const { page } = await openStudio(HOUSE);
  const play = pane(page, 'Play');
  await typeCommands(page, 'n. enter pit');
  await append(page, 'intro: Edited.\n');
  await play.getByText('Edited.').waitFor();
  expect(await play.locator('.echo').allTextContents()).toEqual(['n', 'enter pit']);
  expect(await lastRoom(play)).toBe('pit');
});
