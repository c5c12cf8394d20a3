import { expect, it } from 'vitest';
import { graphemes, oneLine, pixelWidth, wrap } from './measure.js';

const letters = (text) => graphemes(text).length;

it('wraps between words, and inside a word only when it must', () => {
  expect(wrap('the great hall', 9, letters)).toEqual(['the great', 'hall']);
  expect(wrap('an antechamber', 6, letters)).toEqual(['an', 'antech', 'amber']);
});

it('keeps a sign on the line of the word that it marks', () => {
  expect(wrap('• candlestick', 8, letters)).toEqual(['• candle', 'stick']);
});

it('never cuts an emoji or an accented letter in two', () => {
  expect(wrap('👨‍👩‍👧e\u0301🐉', 1, letters)).toEqual(['👨‍👩‍👧', 'e\u0301', '🐉']);
});

it('ends with an ellipsis when the lines run out', () => {
  expect(wrap('one two three four', 5, letters, 2)).toEqual(['one', 'two…']);
  expect(wrap('one two', 5, letters, 2)).toEqual(['one', 'two']);
});

it('allows more room for wide letters, CJK and emoji', () => {
  const widths = ['iii', 'aaa', 'WWW', '台所台', '🐉🐉🐉'].map(pixelWidth);
  expect(widths).toEqual([...new Set(widths)].sort((a, b) => a - b));
});

it('disarms line breaks and terminal escapes', () => {
  expect(oneLine(' a\n\tb\u001b[2J ')).toBe('a b\ufffd[2J');
});
