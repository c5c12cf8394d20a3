import { expect, test } from 'vitest';
import { CRASHING, GAME } from '../../../test/classroom.js';
import { checkFile } from '../../check/check-source.js';
import { findPieces } from '../../classroom/sources.js';
import { readSource } from '../source.js';

const fenced = (code, tag = 'python', fence = '```') => `${fence}${tag}\n${code}${fence}\n`;
const CHAT = "Sure! Here's your game:\n\n";
const AFTER = `\nIf the player types go north, they move. Run it with:\n\n${fenced('python game.py\n', 'bash')}`;
const [TABLE, LOOP] = GAME.split(/(?=while True)/);
const withoutPatches = (report) => ({ ...report, findings: report.findings.map(({ patch: _, ...rest }) => rest) });

test.each([
  ['alone', 1, (code) => fenced(code)],
  ['with no tag', 1, (code) => fenced(code, '')],
  ['of tildes', 1, (code) => fenced(code, 'py', '~~~~')],
  ['in a chat', 3, (code) => CHAT + fenced(code) + AFTER],
  ['with CRLF', 3, (code) => (CHAT + fenced(code) + AFTER).replaceAll('\n', '\r\n')],
  ['never closed', 3, (code) => `${CHAT}\`\`\`python\n${code}`],
  ['never opened', 0, (code) => `${code}\`\`\`\nHave fun!\n`],
  ['beside its output', 1, (code) => fenced(code) + fenced('You are in the Porch\n> go north\n', '')],
  ['beside a quotation', 1, (code) => `${fenced(code)}This starts it:\n${fenced("room = 'Hall'\n")}`],
])('a program in a fence %s gets the report of the clean one', async (_, lines, wrap) => {
  for (const code of [GAME, CRASHING]) {
    const clean = await checkFile('\n'.repeat(lines) + code, { fileName: 'game.py' });
    expect(await checkFile(wrap(code), { fileName: 'game.md' })).toEqual(withoutPatches(clean));
  }
});

test('a program may be in parts, or indented under a list', async () => {
  const parts = `${fenced(TABLE)}Then the loop:\n${fenced(`bag = []\n${LOOP}`)}`;
  const listed = `1. Save this:\n${fenced(GAME).replace(/^/gm, '   ')}`;
  for (const text of [parts, listed]) expect(await checkFile(text)).toMatchObject({ verdict: 'sound', method: 'run' });
});

test('a crash in a lesser block, which may be an example, is a question', async () => {
  const report = await checkFile(`${fenced(GAME)}You could add:\n${fenced('print(score)\n')}`);
  expect(report).toMatchObject({ verdict: 'undecided', linesInDoubt: [GAME.split('\n').length + 4] });
});

test('a real slip is still found, and a .py file cannot have a fence', async () => {
  const [slip] = (await checkFile(CHAT + fenced(GAME.replace('while True:', 'while True')))).findings;
  expect(slip).toMatchObject({ code: 'syntax-error', line: 13 });
  const [fence] = (await checkFile(fenced(GAME), { fileName: 'game.py' })).findings;
  expect(fence).toMatchObject({ code: 'syntax-error', line: 1 });
});

test('a fenced table is no program', async () => {
  expect(
    (await readSource(`My map, with a few words about it.\nIt is small.\n${fenced(TABLE)}`)).prose,
  ).toBeUndefined();
});

test('a storyboard with the program in it is both', async () => {
  const text = `# Storyboard\nRooms: Porch, Hall, Study, Crypt\nItems: lamp, book\n${fenced(GAME)}`;
  const { programs, design } = await findPieces([{ name: 'work.md', content: Buffer.from(text) }]);
  expect(programs).toHaveLength(1);
  expect(design.source.draft.listed.rooms).toHaveLength(4);
});
