import { expect, test } from 'vitest';
import { decodedLines } from './decoded-lines.js';

const TEXT = 'get café\r\nn\rlook\nwait';
const utf16 = (text) => Buffer.from(text, 'utf16le');

async function linesOf(bytes, chunkSize) {
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunkSize) chunks.push(bytes.subarray(at, at + chunkSize));
  const lines = [];
  for await (const line of decodedLines(chunks)) lines.push(line);
  return lines;
}

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['Windows-1252', Buffer.from(TEXT, 'latin1')],
  ['UTF-16LE', utf16(TEXT)],
  ['UTF-16LE with a mark', utf16(`\ufeff${TEXT}`)],
  ['UTF-16BE', utf16(TEXT).swap16()],
  ['UTF-16BE with a mark', utf16(`\ufeff${TEXT}`).swap16()],
])('reads %s, wherever the pipe cuts it', async (_, bytes) => {
  for (const size of [1, 2, 3, 1000]) expect(await linesOf(bytes, size)).toEqual(['get café', 'n', 'look', 'wait']);
});

test('an empty line counts, and the end of the last line adds none', async () => {
  for (const size of [1, 2, 1000])
    expect(await linesOf(Buffer.from('a\r\n\r\n\nb\n'), size)).toEqual(['a', '', '', 'b']);
  expect(await linesOf(Buffer.from('\n'), 1)).toEqual(['']);
  expect(await linesOf(Buffer.alloc(0), 1)).toEqual([]);
});

test('reads a single letter', async () => {
  expect(await linesOf(Buffer.from('n'), 1)).toEqual(['n']);
});

test('yields a line without waiting for more', async () => {
  async function* open() {
    yield Buffer.from('n\n');
    await new Promise(() => {});
  }
  expect((await decodedLines(open()).next()).value).toBe('n');
});
