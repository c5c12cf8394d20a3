/** Bringing work into the static studio, and taking files out of it. */
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { escapeMarkup } from '../../src/world/text.js';
import { both, box, drawio, HARBOUR, png } from '../diagrams.js';
import { pdf as drawnPdf } from '../documents.js';
import { downloaded, openPage, press, story, typeCommands } from './browser.js';
import { append, DRAFT, drop, editorText, openStudio, PIT, pane, paste, verdict } from './studio.js';

const DESIGN = [
  'START in the Hall',
  'IF room is Hall THEN',
  '    IF move is north THEN SET room to Attic',
  '    IF move is down THEN SET room to Cellar',
  'IF room is Attic THEN',
  '    IF move is south THEN SET room to Hall',
  'IF room is Cellar THEN',
  '    PRINT "It is dark"',
];

function docx(lines) {
  const body = lines.map((line) => `<w:p><w:r><w:t xml:space="preserve">${escapeMarkup(line)}</w:t></w:r></w:p>`);
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  const xml = `<w:document xmlns:w="${namespace}"><w:body>${body.join('')}</w:body></w:document>`;
  return zipSync({ 'word/document.xml': strToU8(xml) });
}

async function pdf(lines) {
  const page = await openPage('about:blank');
  await page.setContent(`<pre>${escapeMarkup(lines.join('\n'))}</pre>`);
  return page.pdf();
}

test('a flawed draft is pasted, converted, fixed and won', async () => {
  const { page } = await openStudio();
  await page.getByRole('textbox').focus();
  await paste(page, DRAFT);
  expect(await verdict(page)).toContain('It has holes');
  expect(await pane(page, 'Findings').innerText()).toContain("add 'East': 'Stalls' to rooms['Orchestra Pit']");
  await press(page, 'Convert to a game');
  await press(page, 'Apply the fix');
  await expect.poll(() => verdict(page)).toBe('It is sound');
  await typeCommands(page, 'e', 'get cape', 'w', 'n', 'get script', 'w', 'get baton', 'e', 'n', 'w', 'get mask');
  await typeCommands(page, 'e', 'e');
  expect(await story(page)).toContain('You win');
  await page.goBack();
  await expect.poll(() => editorText(page)).toContain("'Orchestra Pit': {'item': 'Baton'},");
});

test('a download and a conversion say what they had to supply', async () => {
  const { page } = await openStudio();
  await drop(page, 'design.txt', [...DESIGN, '    IF move is east THEN SET room to Vault'].join('\n'));
  await verdict(page);
  const messages = page.getByRole('complementary', { name: 'Messages' });
  await press(page, 'Download');
  await page.getByRole('button', { name: /^Pseudocode/ }).click();
  await expect.poll(() => messages.innerText()).toMatch(/design-pseudocode\.txt is downloaded\..*Vault.*I supplied/);
  await press(page, 'Convert to a game');
  await expect.poll(() => messages.innerText()).toMatch(/design\.yaml is made of your draft\..*Vault.*I supplied/);
});

test.each([
  ['design.docx', () => docx(DESIGN)],
  ['design.pdf', () => pdf(DESIGN)],
  ['design.out-of-order.pdf', () => drawnPdf([DESIGN.map((line, at) => [72, at ? 700 - 14 * at : 400, line])])],
  ['map.drawio.png', () => png(drawio([...HARBOUR, box('Cove', 400, 0), both('Reef', 'Cove')]))],
  ['draft.py', () => Buffer.from(`\ufeff${DRAFT.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['game.txt', () => 'Ada,1,1,1\nPit,Ooze,9,9,9,0,false\n'],
])('%s, when dropped, gets the same report as from check', async (name, make) => {
  const { page, write, run } = await openStudio();
  const content = await make();
  write(name, content);
  const [{ findings, summary }] = JSON.parse(run(['check', name, '--format', 'json']).stdout).reports;
  await drop(page, name, content);
  await verdict(page);
  const shown = await page.locator('.heading').allTextContents();
  expect(findings.length).toBeGreaterThan(0);
  expect(shown.map((text) => text.toLowerCase())).toEqual(
    findings.map(({ message }) => expect.stringContaining(message.toLowerCase())),
  );
  expect(await page.locator('.verdict p').textContent()).toBe(summary);
});

test('a file that cannot be read is explained, and the work stays', async () => {
  const { page } = await openStudio(PIT);
  await drop(page, 'chart.png', Buffer.from('\x89PNG\r\n', 'latin1'));
  await expect.poll(() => page.getByRole('complementary').innerText()).toContain('This is a picture.');
  expect(await editorText(page)).toBe(PIT);
});

test('a misread draft can be corrected', async () => {
  const { page } = await openStudio();
  await drop(page, 'draft.py', DRAFT);
  await page.getByText('What I understood').click();
  await page.getByLabel('Start room').selectOption('Wings');
  await press(page, 'On the map');
  await expect.poll(() => story(page)).toContain('Wings');
  await page.reload();
  await press(page, 'On the map');
  expect(await story(page)).toContain('Wings');
});

test('a draft that is pasted over a game opens beside it', async () => {
  const { page } = await openStudio(PIT);
  await page.getByRole('textbox', { name: 'Text' }).press('ControlOrMeta+a');
  await paste(page, DRAFT);
  await page.getByRole('heading', { name: 'Pasted text' }).waitFor();
  await page.goBack();
  await expect.poll(() => editorText(page)).toBe(PIT);
});

test('each download is what the command writes', async () => {
  const { page, run } = await openStudio(PIT);
  const printed = (...args) => run([...args, 'game.yaml']).stdout;
  for (const [label, expected] of [
    ['This text', { name: 'game.yaml', text: PIT }],
    ['Map', { name: 'game-map.svg', text: printed('map', '--format', 'svg') }],
    ['Flowcharts', { name: 'game-flowcharts.svg', text: printed('flowchart', '--format', 'svg') }],
    ['Pseudocode', { name: 'game-pseudocode.txt', text: printed('pseudocode') }],
    ['Page to play', { name: 'game.html', text: printed('export', '-o', '-') }],
  ]) {
    await press(page, 'Download');
    expect(await downloaded(page, () => press(page, `${label} ${expected.name}`))).toEqual(expected);
  }
  expect(await page.getByRole('complementary').innerText()).toContain('still has holes');
});

test('work outlasts a reload, follows another tab, and can be deleted', async () => {
  const { page } = await openStudio(PIT);
  await append(page, '# one');
  await page.reload();
  expect(await editorText(page)).toBe(`${PIT}# one`);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await append(other, ' two');
  await expect.poll(() => editorText(page)).toBe(`${PIT}# one two`);
  await page.getByRole('link', { name: 'Roomwright' }).click();
  page.once('dialog', (dialog) => dialog.accept());
  await press(page, 'Delete game.yaml');
  await page.getByRole('link', { name: 'game.yaml' }).click();
  await expect.poll(() => editorText(page)).toBe(PIT);
});

test('work goes on, and says so, when storage is blocked', async () => {
  const before = () => Object.defineProperty(window, 'localStorage', { get: () => JSON.parse('blocked') });
  const { page } = await openStudio(undefined, { before });
  await page.getByRole('button', { name: 'A new game' }).click();
  expect(await verdict(page)).toBe('It is sound');
  expect(await page.getByRole('alert').innerText()).toContain('storage is blocked or full');
});

test('every example opens and is checked', async () => {
  const { page } = await openStudio();
  const verdicts = [];
  // Its verdict takes so long that a busy machine runs out of time, so it has a test of its own.
  for (const example of await page.locator('.examples button', { hasNotText: 'Little Fibbing' }).all()) {
    await example.click();
    verdicts.push(/sound|holes/.exec(await verdict(page))?.[0]);
    await page.goBack();
  }
  expect(verdicts.join(' ')).toBe('sound holes holes sound sound sound sound sound');
});

test('the example in several files opens, and a win is found', async () => {
  const { page } = await openStudio();
  await page.locator('.examples button', { hasText: 'Little Fibbing' }).click();
  await page.locator('.verdict', { hasText: /can be won/i }).waitFor({ timeout: 120_000 });
});
