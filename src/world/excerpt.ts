/** Shows a place in a file as a compiler would: the line itself, with the spot underlined. */
import stringWidth from 'string-width';
import { type Position, type Problem, pathBeside } from './source.js';
import { printable } from './text.js';

/** A longer line is cut down to the part around the spot. */
const WIDEST_LINE = 110;

/** Two lines: `text` behind its number, and an underline followed by `label`, both in the `colour` given. */
export function excerpt(text: string, at: Position, label = '', colour = (marks: string) => marks): string[] {
  const spot = Math.min(at.column - 1, text.length);
  const from = text.length > WIDEST_LINE ? Math.max(0, spot - WIDEST_LINE / 2) : 0;
  const to = from + WIDEST_LINE;
  const show = (part: string): string => printable(part).replaceAll('\t', '    ');
  const before = (from > 0 ? '…' : '') + show(text.slice(from, spot));
  const rest = show(text.slice(spot, to)) + (to < text.length ? '…' : '');
  const marked = show(text.slice(spot, Math.min(to, spot + (at.length ?? 1))));
  const marks = `${'^'.repeat(Math.max(1, stringWidth(marked)))} ${printable(label)}`.trimEnd();
  const gutter = ' '.repeat(String(at.line).length);
  return [`${at.line} | ${before}${rest}`.trimEnd(), `${gutter} | ${' '.repeat(stringWidth(before))}${colour(marks)}`];
}

/** Words the problems of a file, each with its place, its line if `sourceOf` has the text of its `at.file`, and its remedy. */
export function describeProblems(
  problems: readonly Problem[],
  file?: string,
  sourceOf?: (included: string | undefined) => string | undefined,
): string {
  const wanted = new Set(problems.map(({ at }) => at?.line));
  const files = new Set(problems.map(({ at }) => at?.file));
  const lines = new Map([...files].map((each) => [each, pickLines(sourceOf?.(each), wanted)]));
  return problems
    .map(({ message, remedy, at }) => {
      const path = file === undefined ? at?.file : pathBeside(file, at?.file);
      const place = [path, at?.line, at?.column].filter((part) => part !== undefined).join(':');
      const line = at && lines.get(at.file)?.get(at.line);
      const details = [place, ...(at && line !== undefined ? excerpt(line, at) : []), `fix: ${remedy}`];
      return printable([`error: ${message}`, ...details.filter(Boolean).map((detail) => `  ${detail}`)].join('\n'));
    })
    .join('\n\n');
}

/** Some lines of a text, by number. The text may be huge, so the others are never made. */
function pickLines(source: string | undefined, wanted: ReadonlySet<number | undefined>): Map<number, string> {
  const lines = new Map<number, string>();
  const last = Math.max(0, ...[...wanted].map((line) => line ?? 0));
  const lineEnd = /\r\n?|\n|$/g;
  for (let line = 1, from = 0; source !== undefined && line <= last; line++, from = lineEnd.lastIndex) {
    const end = lineEnd.exec(source)?.index ?? source.length;
    if (wanted.has(line)) lines.set(line, source.slice(from, end));
    if (end === source.length) break;
  }
  return lines;
}
