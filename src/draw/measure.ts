/** Fits an author's words into a given width, for any way of measuring them. */
import { printable } from '../world/text.js';

/** A column and a row, or a point. Both count from the north-west. */
export type Point = readonly [x: number, y: number];

/** How wide a line of text is, in pixels or in a terminal's columns. */
export type Measure = (text: string) => number;

/** The size of the type in every SVG, in pixels. */
export const FONT_SIZE = 13;

/** Fonts that share Helvetica's widths, so that a picture looks the same on every system. */
export const FONT_FAMILY = "Helvetica,Arial,'Liberation Sans',sans-serif";

/** Widths in ems, rounded up to cover bold type. The first pattern that matches counts. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/^[ ijlftI.,:;'!|()[\]/]$/, 0.33],
  [/^[mwMW@%]$/, 0.96],
  [/^[A-Z&]$/, 0.76],
  [/^[!-~•›]$/, 0.6],
  [/\p{Extended_Pictographic}|\p{Regional_Indicator}|\u20e3/u, 1.4],
];
const OTHER_WIDTH = 1.05;

let segmenter: Intl.Segmenter | undefined;

/** The text as a reader counts its characters: an accented letter or a family of emoji is one. */
export function graphemes(text: string): string[] {
  // Segmenting is slow, and Latin letters and the map's own signs never combine.
  if (/^[ -\u02ff•›◦†…→]*$/.test(text)) return [...text];
  segmenter ??= new Intl.Segmenter('en');
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** A generous estimate of the width in pixels. There is no font here to ask. */
export function pixelWidth(text: string): number {
  let ems = 0;
  for (const each of graphemes(text)) ems += WIDTHS.find(([pattern]) => pattern.test(each))?.[1] ?? OTHER_WIDTH;
  return Math.ceil(ems * FONT_SIZE);
}

/** The text on one line, with nothing in it that a terminal would obey. */
export function oneLine(text: string): string {
  return printable(text.replace(/\s+/g, ' ').trim());
}

/**
 * Breaks text into lines no wider than `widest`: between words where it can, and inside one where
 * it must. What does not fit in `mostLines` gives way to an ellipsis.
 */
export function wrap(text: string, widest: number, measure: Measure, mostLines = Infinity): string[] {
  const lines: string[] = [];
  let line = '';
  for (const word of oneLine(text).split(' ')) {
    const joined = line ? `${line} ${word}` : word;
    if (word.length <= widest && measure(joined) <= widest) {
      line = joined;
      continue;
    }
    // A mark such as "•" stays with the word that it marks.
    if (line.length > 1) lines.push(line);
    line = line.length === 1 ? `${line} ` : '';
    for (const each of graphemes(word)) {
      if (line && measure(line + each) > widest) {
        lines.push(line);
        line = '';
      }
      if (lines.length >= mostLines) return [...lines.slice(0, mostLines - 1), `${lines[mostLines - 1]}…`];
      line += each;
    }
  }
  return [...lines, line];
}
