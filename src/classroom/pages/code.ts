/** A student's own text on a page: a few lines around a hole, the change that mends it, and the whole with its marks. */
import { shortened } from '../../check/words.js';
import { type Finding, patched, type Splice } from '../../world/finding.js';
import { splitLines } from '../../world/source.js';
import type { Sheet } from '../sources.js';
import { type Html, html, type Part, tag } from './html.js';

/** A remark at a place in a sheet. */
export interface Mark extends Pick<Finding, 'column' | 'length'> {
  readonly line: number;
  readonly remark: Part;
}

const AROUND = 2;
const LONGEST_LINE = 400;

/** A longer file is shown only around its marks. */
const MOST_LINES = 1500;

/** The lines around one mark, less the indent that they share, for which a phone has no room. */
export function excerpt({ text }: Sheet, mark: Mark): Html {
  const isShown = (line: number): boolean => Math.abs(line - mark.line) <= AROUND;
  const lines = splitLines(text.trimEnd());
  const indents = lines.flatMap((line, at) => (isShown(at + 1) && line.trim() !== '' ? line.search(/\S/) : []));
  const shared = indents.length > 0 ? Math.min(...indents) : 0;
  const moved = { ...mark, column: Math.max(1, (mark.column ?? 1) - shared) };
  return listing(
    lines.map((line) => line.slice(shared)),
    [moved],
    isShown,
    false,
  );
}

/** A whole file. */
export function markedSheet({ text }: Sheet, marks: readonly Mark[]): Html {
  const lines = splitLines(text.trimEnd());
  const isShown = (line: number): boolean =>
    lines.length <= MOST_LINES || line <= AROUND || marks.some((mark) => Math.abs(line - mark.line) <= AROUND);
  return listing(lines, marks, isShown, true);
}

function listing(
  lines: readonly string[],
  marks: readonly Mark[],
  isShown: (line: number) => boolean,
  showsGaps: boolean,
): Html {
  const rows = lines.map((whole, at): Part => {
    const line = at + 1;
    if (!isShown(line)) return showsGaps && isShown(line - 1) && row('', '', '…');
    const text = shortened(whole, LONGEST_LINE);
    const own = marks.filter((mark) => mark.line === line);
    const { column = 1, length = 0 } = own[0] ?? {};
    const [from, to] = [column - 1, column - 1 + length];
    const code = length > 0 ? [text.slice(0, from), tag('mark', text.slice(from, to)), text.slice(to)] : text;
    return [
      row(own.length > 0 ? 'marked' : '', line, code),
      own.map(({ remark }) => remark && tag('p', remark, 'remark')),
    ];
  });
  return tag('div', rows, 'code');
}

/** The lines that a fix takes out and puts in. Each splice is shown by itself. */
export function change({ text }: Sheet, patch: readonly Splice[]): Html {
  const rows = patch
    .toSorted((a, b) => a.from - b.from)
    .map((splice) => {
      const [before, after] = [splitLines(text), splitLines(patched(text, [splice]))];
      const shorter = Math.min(before.length, after.length);
      let [first, fromEnd] = [0, 0];
      while (first < shorter && before[first] === after[first]) first++;
      while (fromEnd < shorter - first && before.at(-1 - fromEnd) === after.at(-1 - fromEnd)) fromEnd++;
      const [removed = [], added = []] = [before, after].map((lines) => lines.slice(first, lines.length - fromEnd));
      return [
        removed.map((line) => row('removed', '−', tag('del', line))),
        added.map((line) => row('added', '+', tag('ins', line))),
        removed.length === 0 && first < before.length && row('', first + 1, before[first]),
      ];
    });
  return tag('div', rows, 'code');
}

/** The number is an attribute, so that it is not copied with the code. */
function row(kind: string, number: string | number, code: Part): Html {
  return html`<div class="${`line ${kind}`.trim()}" data-n="${number}"><code>${code}</code></div>`;
}
