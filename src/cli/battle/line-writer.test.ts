import { Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { LineWriter } from './line-writer.js';

test('lines go out in one write, and a flush waits until the reader has taken it', async () => {
  const writes = [];
  const writer = new LineWriter(new Writable({ write: (chunk, _, take) => writes.push({ text: `${chunk}`, take }) }));
  writer.add('one');
  writer.add('two');
  const flushed = writer.flush().then(() => 'flushed');
  expect(await Promise.race([flushed, nextTurn('waiting')])).toBe('waiting');
  expect(writes.map(({ text }) => text)).toEqual(['one\ntwo\n']);
  writes[0].take();
  expect(await flushed).toBe('flushed');
});
