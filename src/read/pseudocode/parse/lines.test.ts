import { expect, test } from 'vitest';
import { cleanLines } from './lines.js';

const texts = (source) => cleanLines(source).flatMap(({ text, isComment }) => (isComment ? [] : text));

test('curly quotes, odd spaces and Markdown read as plain text', () => {
  expect(texts('**IF**\u00a0`way`  \\== “North”\u200b\n&emsp;PRINT ‘it’s’')).toEqual([
    'IF way == "North"',
    "PRINT 'it's'",
  ]);
});

test.each(['• ', '\uf0b7\t', '- ', '* [x] ', '1. ', '7\t', '12) ', '3.2 ', 'a. ', '(iv) ', 'Step 4: ', '> '])(
  'the marker %j goes',
  (marker) => {
    expect(texts(`${marker}PRINT it`)).toEqual(['PRINT it']);
  },
);

test('each line keeps its number, whatever ends it', () => {
  expect(cleanLines('a\r\n\r\n  b\rc\n').map(({ at }) => [at.line, at.column])).toEqual([
    [1, 1],
    [3, 3],
    [4, 1],
  ]);
});

test('a tab reaches the next multiple of four, and "10." indents no further than "9."', () => {
  expect(cleanLines('  \ta\n9. b\n10. c').map(({ indent }) => indent)).toEqual([4, 3, 3]);
});

test('comments of every kind go, but not a # inside a message', () => {
  const source = '# a\n// b\nTODO 1: c\n"""\nd\n"""\n/* e\nf */\n<!-- g -->\n```text\nPRINT "no # 1" # h';
  expect(texts(source)).toEqual(['PRINT "no # 1"']);
});
