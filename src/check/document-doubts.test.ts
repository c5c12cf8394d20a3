import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { docx, paragraph } from '../../test/documents.js';
import { standingDoubts } from '../read/documents/doubt.js';
import { readSource } from '../read/source.js';
import { flatFindings } from '../world/finding.js';
import { checkerOf, checkFile } from './check-source.js';

const fixture = (name) => readFileSync(new URL(`../../test/fixtures/${name}`, import.meta.url), 'utf8');
const GAME = fixture('documents/museum.py');
const outcomeOf = ({ verdict, findings, linesInDoubt }) => ({
  verdict,
  hasError: flatFindings(findings).some(({ severity }) => severity === 'error'),
  linesInDoubt,
});
async function doubting(text, line, kind, isGuess) {
  const check = await checkerOf(await readSource({ text, doubts: [{ line, text: '', kind, isGuess }] }));
  return outcomeOf(check({}, {}));
}
const asked = (line) => ({ verdict: 'undecided', hasError: false, linesInDoubt: [line] });
const TOLD = { verdict: 'has-holes', hasError: true };

test('a guess anywhere leaves no proof and no error', async () => {
  expect(await doubting(GAME, 2, 'wrap', false)).toEqual({ verdict: 'sound', hasError: false });
  expect(await doubting(GAME, 2, 'wrap', true)).toEqual(asked(2));
  const broken = fixture('drafts/ps03_per_room_flat_missing_room.txt');
  expect(await doubting(broken, 2, 'wrap', false)).toEqual(TOLD);
  expect(await doubting(broken, 2, 'wrap', true)).toEqual(asked(2));
});

test.each([
  ['a syntax error', 'inventory = [] x'],
  ['a crash', 'inventory = [](1)'],
])('%s is a question at a line that was rejoined, and an error elsewhere', async (_, line) => {
  const text = GAME.replace('inventory = []', line);
  expect(await doubting(text, 9, 'wrap', false)).toEqual(asked(9));
  expect(await doubting(text, 2, 'wrap', false)).toEqual(TOLD);
});

test('in Word, a title, a picture or a ruler’s indent is no error in the program, but a typed indent is', async () => {
  const lines = GAME.split('\n').map((line) => paragraph(line.replaceAll('<', '&lt;')));
  const withLine = async (added) => outcomeOf(await checkFile(docx(lines.toSpliced(8, 0, added).join(''))));
  expect(await withLine(paragraph('My game, second try'))).toEqual(asked(9));
  expect(await withLine('<w:p><a:blip/></w:p>')).toEqual(asked(9));
  expect(await withLine(paragraph('a = 1', '<w:ind w:left="200"/>'))).toEqual(asked(9));
  expect(await withLine(paragraph(' a = 1'))).toEqual(TOLD);
});

test('a doubt follows its line through an edit, and goes when the line is retyped', () => {
  const doubts = [{ line: 1, text: 'a b', kind: 'wrap', isGuess: true }];
  expect(standingDoubts('new\na b', doubts)).toMatchObject([{ line: 2 }]);
  expect(standingDoubts('a\nb', doubts)).toEqual([]);
});
