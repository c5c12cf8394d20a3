import { expect, test } from 'vitest';
import { parseCsv } from '../../test/csv.js';
import { classCsv, classTable } from './class-table.js';

const report = { verdict: 'sound', winnable: true, states: '1', walkthroughs: [], findings: [], summary: 'Fine.' };
const fileCell = (file) => parseCsv(classCsv([{ file, report }]))[1][0];

test.each(['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '\t=1', '\r=1', '＝1'])('a cell %j is kept from running', (name) => {
  expect(fileCell(name)).toMatch(/^'/);
});

test('a formula after a semicolon is kept from running too, and other text is left alone', () => {
  expect(fileCell('a;=1')).toBe("a;'=1");
  expect(fileCell('a-b, "c".py')).toBe('a-b, "c".py');
});

test('plain ASCII has no byte-order mark, and every row is one line', () => {
  expect(classCsv([{ file: 'a\nb', report }]).split('\r\n')).toEqual([
    'file,verdict,winnable,errors,warnings,holes,start,villain,needed,checklist,first_hole,summary',
    'a b,sound,yes,0,0,,,,,,,Fine.',
    '',
  ]);
});

test('the table lines up wide letters, and shows why a file was unreadable', () => {
  const unreadable = { ...report, verdict: 'unreadable', summary: 'it is damaged' };
  const rows = [
    { file: '游戏.py', report },
    { file: 'b\u001b.docx', report: unreadable },
  ];
  expect(classTable(rows).split('\n')).toEqual([
    'File     Verdict     Winnable  Errors  Warnings  Holes',
    '游戏.py  sound       yes       0       0',
    'b\ufffd.docx  unreadable                              it is damaged',
    '',
    '2 files: 1 sound and 1 unreadable.',
  ]);
});
