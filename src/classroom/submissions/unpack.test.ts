import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GAME, PNG, zipOf } from '../../../test/classroom.js';
import { workspace } from '../../../test/cli.js';
import { InputError } from '../../world/source.js';
import { onlineText } from './online-text.js';
import { unpack } from './unpack.js';
import { inMemory, listZip } from './zip.js';

/** Each file's text, or why it has none. */
async function contentsOf(zip) {
  const files = await unpack(await listZip(inMemory(zip)));
  return Object.fromEntries(
    files.map(({ name, content, problem }) => [name, problem?.message ?? new TextDecoder().decode(content)]),
  );
}

const hasZip = spawnSync('zip', ['-v']).status === 0;

test.skipIf(!hasZip).each([['-0'], ['-9'], ['-fz'], ['-fd']])(
  'a zip that Info-ZIP makes with %s is read',
  async (flag) => {
    const { folder, path } = workspace({ 'jeu é.py': GAME, 'empty.txt': '' });
    spawnSync('zip', ['-q', flag, 'a.zip', 'jeu é.py', 'empty.txt'], { cwd: folder });
    expect(await contentsOf(readFileSync(path('a.zip')))).toEqual({ 'jeu é.py': GAME, 'empty.txt': '' });
  },
);

test.skipIf(!hasZip)('a password is named', async () => {
  const { folder, path } = workspace({ 'game.py': GAME, 'open.txt': 'open' });
  spawnSync('zip', ['-q', '-P', 'word', 'a.zip', 'game.py'], { cwd: folder });
  await expect(contentsOf(readFileSync(path('a.zip')))).rejects.toThrow('the zip is protected by a password');
  spawnSync('zip', ['-q', 'a.zip', 'open.txt'], { cwd: folder });
  expect(await contentsOf(readFileSync(path('a.zip')))).toEqual({
    'game.py': 'the zip is protected by a password',
    'open.txt': 'open',
  });
});

test('a name is read in Windows’ old code page, or from the field that has it in Unicode', async () => {
  const old = Buffer.from(zipOf({ 'caf# ni$o.py': 'one' }))
    .toString('latin1')
    .replaceAll('caf# ni$o', 'caf\x82 ni\xa4o');
  expect(await contentsOf(Buffer.from(old, 'latin1'))).toEqual({ 'café niño.py': 'one' });
  const field = Buffer.concat([Buffer.from([1]), Buffer.from('686031a8', 'hex'), Buffer.from('игра.py')]);
  expect(await contentsOf(zipOf({ '____.py': 'two' }, { extra: { 28789: field } }))).toEqual({ 'игра.py': 'two' });
});

test('a student’s zips are opened to the limit, and what is not read is named', async () => {
  const nested = (depth) => zipOf(depth === 0 ? { 'a.py': 'deep' } : { 'in.zip': nested(depth - 1) });
  const zip = zipOf({
    'work.zip': zipOf({ 'src\\a.py': 'one', '../b.py': 'two', '__MACOSX/._a.py': '' }),
    'three.zip': nested(2),
    'four.zip': nested(3),
    'cut.zip': zipOf({ 'a.py': GAME }).subarray(0, 100),
    'map.png': PNG,
    'work.rar': 'Rar!',
    'work.ipynb': '{}',
  });
  expect(await contentsOf(zip)).toEqual({
    'work.zip/src/a.py': 'one',
    'work.zip/b.py': 'two',
    'three.zip/in.zip/in.zip/a.py': 'deep',
    'four.zip/in.zip/in.zip/in.zip': 'this is past the limit of 3 zips inside one another',
    'cut.zip': 'the zip is damaged',
    'map.png': 'this is a picture',
    'work.rar': 'only a .zip archive can be opened',
    'work.ipynb': 'this is a Jupyter notebook',
  });
});

test('no damaged byte gives a changed text, or an error of another kind', async () => {
  for (const level of [0, 6]) {
    const zip = zipOf({ 'a.py': 'print("hello, hello, hello")\n' }, { level });
    for (let at = 0; at < zip.length; at++) {
      const result = await contentsOf(zip.with(at, zip[at] ^ 0xff)).catch((error) => error);
      if (result instanceof Error) expect(result).toBeInstanceOf(InputError);
      else
        for (const text of Object.values(result))
          expect(text).toMatch(/^(print\("hello, hello, hello"\)\n|th(is|e zip) is .*)$/);
    }
  }
});

test('a file that is too large is not unpacked, whether or not it says so', async () => {
  const zip = zipOf({ 'a.txt': new Uint8Array(21 * 2 ** 20) }, { level: 1 });
  expect(await contentsOf(zip)).toEqual({ 'a.txt': 'this is past the limit of 20 MB for a file' });
  const view = Buffer.from(zip.buffer, zip.byteOffset, zip.length);
  view.writeUInt32LE(100_000, view.lastIndexOf('PK\x01\x02', undefined, 'latin1') + 24);
  expect(await contentsOf(zip)).toEqual({ 'a.txt': 'this is damaged inside the zip' });
});

test('a submission with too many files, or too much in them, is refused', async () => {
  const entries = (count, size) =>
    Array.from({ length: count }, (_, at) => ({ path: `${at}.txt`, size, read: async () => new Uint8Array() }));
  expect(await unpack(entries(500, 1))).toHaveLength(500);
  await expect(unpack(entries(501, 1))).rejects.toThrow('500 files for one student');
  await expect(unpack(entries(6, 20 * 2 ** 20))).rejects.toThrow('100 MB for one student');
});

test.each([
  ['<p>if a &lt; 2:</p>\n<p>&nbsp; &nbsp; b = &#39;&#x41;&quot;</p>', 'if a < 2:\n    b = \'A"\n'],
  ['<html><head><title>T</title><style>p{}</style></head><body>a<br />\n  b<br><br>c</body>', 'a\n  b\n\nc\n'],
  ['<pre><code>a:\n    <span class="k">b</span>\n</code></pre>', 'a:\n    b\n'],
  ['<p>IF x</p><p style="padding-left: 40px;">SET y</p><p>END</p>', 'IF x\n    SET y\nEND\n'],
  ['<ul><li>a<ul><li>b</li></ul></li></ul><table><tr><td><p>c</p></td><td></td></tr></table>', 'a\n    b\n| c |  |\n'],
])('online text: %s', (html, text) => {
  expect(onlineText(html)).toBe(text);
});
