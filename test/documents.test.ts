import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, workspace } from './cli.js';
import { docx, paragraph, pdf } from './documents.js';

const LINES = readFileSync(join(ROOT, 'examples/space-station.txt'), 'utf8').split('\n');
const indentOf = (line) => line.length - line.trimStart().length;

test.each([
  ['design.docx', docx(LINES.map((line) => paragraph(line)).join(''))],
  ['design.pdf', pdf([LINES.map((line, at) => [20 + 7.2 * indentOf(line), 770 - 14 * at, line.trim()])])],
])('the command finds the same holes in %s as in the plain text', (name, bytes) => {
  const { stdout, stderr } = workspace({ [name]: bytes }).run(['check', name, '--format', 'json']);
  const codes = JSON.parse(stdout).reports[0].findings.map(({ code }) => code);
  expect([codes, stderr]).toEqual([['undefined-room', 'count-mismatch', 'wrong-return-direction'], '']);
});
