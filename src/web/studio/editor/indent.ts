/** How deep a new line starts. Like completion, it goes by the lines themselves, since they rarely parse yet. */
import { INDENT } from './context.js';

const OPENS_TEXT = /(?:^|: +)[|>][-+\d]*$/;

/** The step by which a text indents its blocks, or `usual` if it has none yet. */
export function indentStep(text: string, usual: string): string {
  return /^[^\s#-].*:\n+( +|\t)[^\s-]/m.exec(text)?.[1] ?? usual;
}

/** The column for a new line of a game file, after `before`, whose last line is not blank. */
export function indentAfter(before: string, step: number): number {
  const lines = before.split('\n').filter((line) => line.trim() !== '');
  const last = lines.pop() ?? '';
  const margin = last.search(/\S/);
  // In a block of prose, a colon or a dash is only punctuation.
  let inner = margin;
  for (const line of lines.reverse()) {
    if (line.search(/\S/) >= inner) continue;
    const { column, content } = partsOf(line);
    if (OPENS_TEXT.test(content) && (inner > column || !content.includes(':'))) return margin;
    inner = line.search(/\S/);
  }
  const { column, content } = partsOf(last);
  if (/(?::|(?:^|: +)[[{])$/.test(content) || OPENS_TEXT.test(content)) return column + step;
  // After "- command: x" come more keys of that entry. After "- lamp" comes the next dash.
  return /^[^{["']+: /.test(content) ? column : margin;
}

/** Where a line's content starts, past any dashes, and that content without a comment. */
function partsOf(line: string): { column: number; content: string } {
  const column = INDENT.exec(line)?.[0].length ?? 0;
  return {
    column,
    content: line
      .slice(column)
      .replace(/(?:^| )#.*/, '')
      .trimEnd(),
  };
}
