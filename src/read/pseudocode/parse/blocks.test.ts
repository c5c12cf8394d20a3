import { expect, test } from 'vitest';
import { readSteps } from './blocks.js';
import { cleanLines } from './lines.js';
import { sortLines } from './sections.js';

/** The tree, with each block's steps in brackets and each action as its last word. */
function shape(...lines) {
  const show = ({ kind, text, children }) =>
    kind === 'action' ? text.split(' ').at(-1) : `${kind}(${children.filter(isShown).map(show).join(' ')})`;
  const isShown = ({ kind }) => kind !== 'end';
  const steps = readSteps(sortLines(cleanLines(lines.join('\n'))).sections);
  return steps
    .filter((step) => !step.parent && isShown(step))
    .map(show)
    .join(' ');
}

test('indentation gives the blocks', () => {
  expect(shape('WHILE on', '  IF x', '    PRINT a', '  ELSE', '    PRINT b', '  PRINT c', 'PRINT d')).toBe(
    'loop(if(a) else(b) c) d',
  );
});

test('END lines give the blocks, against any indentation', () => {
  expect(
    shape(
      '  WHILE on',
      'IF x',
      'IF y',
      '      PRINT a',
      'END IF',
      '   ELSE',
      'PRINT b',
      'ENDIF',
      'END WHILE',
      '  PRINT c',
    ),
  ).toBe('loop(if(if(a)) else(b)) c');
});

test('a ragged line belongs to whichever it is nearer, the header or the body', () => {
  expect(shape('IF x', '      PRINT a', '     PRINT b', ' PRINT c')).toBe('if(a b) c');
});

test('an ELSE IF about the room continues the test of the room, wherever it starts', () => {
  expect(shape('IF room is Hall', '  IF way is north', '    PRINT a', '  ELSE IF room is Loft', '    PRINT b')).toBe(
    'if(if(a)) elif(b)',
  );
});

test("with no indentation, a room's block lasts until the next room", () => {
  expect(shape('While place = Hall', 'Print a', 'If north print b', 'Print c', 'While place = Loft', 'Print d')).toBe(
    'loop(a if(b) c) loop(d)',
  );
});

test('one line may hold a whole decision', () => {
  expect(shape('IF x THEN PRINT a, and print b ELSE PRINT c', 'PRINT d')).toBe('if(a b) else(c) d');
});

test('a condition may run over several lines', () => {
  expect(shape('IF x OR', '   y', '   AND z', '    PRINT a')).toBe('if(a)');
});

test('SWITCH and braces read as IF and ELSE', () => {
  expect(
    shape('SET a TO b', 'SWITCH way', '  CASE "north": PRINT a', '  CASE "south": PRINT b', '  DEFAULT: PRINT c'),
  ).toBe('b if(a) elif(b) else(c)');
  expect(shape('if (x == 1) {', '  print a;', '} else {', '  print b;', '}')).toBe('if(a) else(b)');
});

test('statements that were pasted onto one line are parted', () => {
  expect(shape('IF x', '  PRINT a REMOVE b ELSE', '  PRINT c')).toBe('if(a b) else(c)');
});

test('"break loop" leaves a loop and does not start one', () => {
  expect(shape('WHILE on', '  Break loop', '  PRINT a')).toBe('loop(loop a)');
});

test('blocks that nest past the limit are refused, with the line', () => {
  const lines = Array.from({ length: 60 }, (_, depth) => `${' '.repeat(depth)}IF x`);
  expect(() => shape(...lines)).toThrow(/^51:51: blocks nest deeper than the limit of 50/);
});
