import { describe, expect, test } from 'vitest';
import { pdf } from '../../../../test/documents.js';
import { readDocument } from '../document.js';

/** Lines one under another. 65 letters fill the page between its margins. */
const down = (lines, top = 700) => lines.map((line, at) => [72, top - 14 * at, line]);
const read = async (...pages) => {
  const { text, doubts } = await readDocument(pdf(pages));
  const guesses = doubts.filter(({ isGuess }) => isGuess).map(({ kind, line }) => `${kind} ${line}`);
  return [...text.trimEnd().split('\n'), ...guesses];
};
const filled = (start, end) => `${start} ${'x'.repeat(62 - start.length - end.length)} ${end}`;
const SHORT = ['go on', 'go on', 'go on'];

describe('a full line', () => {
  test.each([
    ['a key', filled('"Loft": {', '"item":'), '"Lamp"},'],
    ['a string', filled('print("a', 'b'), 'IF you dare")'],
    ['a comment', filled('# look', 'in the'), 'while loop below'],
  ])('runs on after %s', async (_, line, next) => {
    expect(await read(down([line, next, ...SHORT]))).toEqual([`${line} ${next}`, ...SHORT]);
  });

  test.each([
    [filled('print(', ')'), 'main()'],
    [filled('# say', 'where'), 'room = 1'],
    [filled('SET', 'room'), 'ELSE'],
  ])('%s ends before %s', async (line, next) => {
    expect(await read(down([line, next, ...SHORT]))).toEqual([line, next, ...SHORT]);
  });

  const [line, next] = [filled('look', 'around'), 'leave'];

  test('is a guess where neither the page nor the words tell', async () => {
    expect(await read(down([line, next, ...SHORT]))).toEqual([`${line} ${next}`, ...SHORT, 'wrap 1']);
  });

  test('is a guess where a name may have been cut in the middle of a word', async () => {
    const page = [[518, 700, "'Ga"], [518, 686, 'rde'], [518, 672, "n',"], ...down(SHORT, 658)];
    expect(await read(page)).toContain('wrap 1');
  });

  test('has no room for a word and the stops after it', async () => {
    const start = `print("a ${'x'.repeat(48)}`;
    expect(await read(down([start, 'have ....")', ...SHORT]))).toEqual([`${start} have ....")`, ...SHORT]);
  });

  test('is told by its last space, where ended lines have none', async () => {
    expect(await read(down([`${line} `, next, ...SHORT]))).toEqual([`${line} ${next}`, ...SHORT]);
  });

  test('is told by the spacing, where paragraphs have more', async () => {
    const page = (gap) => [[72, 700, line], ...[next, ...SHORT].map((text, at) => [72, 700 - gap - 22 * at, text])];
    expect(await read(page(14))).toEqual([`${line} ${next}`, ...SHORT]);
  });

  test('runs on over a page’s end', async () => {
    expect(await read(down([...SHORT, `${line} `], 120), down([next]))).toEqual([...SHORT, `${line} ${next}`]);
  });
});

describe('headers and footers', () => {
  const around = (lines, number) => [
    [72, 740, 'Get Item, by student-a'],
    ...down(lines),
    [72, 50, `Set in type, ${number}`],
  ];

  test('go, on one page or on several', async () => {
    expect(await read(around(SHORT, 1))).toEqual(SHORT);
    expect(await read(around(['a', 'b'], 1), around(['c', 'd'], 2))).toEqual([...'abcd']);
  });

  test('are not confused with code at the edges of the pages', async () => {
    const page = [[72, 740, 'import sys'], ...down(['if a:', '    b()']), [72, 50, 'main()']];
    expect((await read(page)).filter(Boolean)).toEqual(['import sys', 'if a:', '    b()', 'main()']);
    expect(await read(down(['else:', 'a']), down(['else:', 'b']))).toEqual(['else:', 'a', 'else:', 'b']);
  });
});

describe('a table', () => {
  const cells = [
    [76, 686, 'Room'],
    [176, 686, 'North'],
    [276, 686, 'Item'],
    [76, 666, 'Old Grain'],
    [76, 652, 'Loft'],
    [276, 666, 'Rope'],
  ];
  const rows = ['| Room | North | Item |', '| Old Grain Loft |  | Rope |'];

  test('keeps its empty and its wrapped cells, with borders or without', async () => {
    const borders = [72, 172, 272].map((x) => `${x} 680 100 20 re ${x} 646 100 34 re S`);
    expect(await read([...borders, ...cells])).toEqual(rows);
    expect(await read(cells)).toEqual(rows);
  });

  test('whose cells stand under no heading is a guess', async () => {
    const lines = await read([
      ...cells.slice(0, 3),
      [76, 666, 'Loft'],
      [190, 666, 'a'],
      [290, 666, 'b'],
      [390, 666, 'c'],
    ]);
    expect(lines).toEqual(['Room\tNorth\tItem', 'Loft\ta\tb\tc', 'cells 1', 'cells 2']);
  });
});

test('shapes, their labels and pictures are marked where they stand', async () => {
  const drawing = [
    '200 600 m 250 630 l 300 600 l 250 570 l s',
    [230, 596, 'Won?'],
    '300 600 m 380 560 l S',
    [340, 590, 'yes'],
  ];
  const picture = 'q 200 0 0 120 72 400 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q';
  const lines = await read([[72, 700, 'before'], [72, 300, 'after'], ...drawing, picture]);
  expect(lines).toEqual(['before', '▢ Won?', '▢ yes', '[picture]', 'after']);
});

test('an editor’s line numbers go, and the indents stay', async () => {
  const code = ['if a:', '    b()', '    if c:', '        d()', 'e()'];
  expect(await read(down(code.map((line, at) => `${at + 1} ${line}`)))).toEqual(code);
});

test('a second column and text that was recognised in a scan are guesses', async () => {
  expect(await read([...down(['a', 'b']), [300, 700, 'c']])).toContain('order 3');
  expect(await read(['3 Tr', ...down(['a'])])).toEqual(['a', 'letters 1']);
});
