/** Turns one text into another with small changes, so that the cursor and the undo history stay with their words. */
import { type Change, diffLines, diffWordsWithSpace } from 'diff';

/** Past this many changed lines or words, finding the smallest difference would hold up the page. */
const LIMIT = { maxEditLength: 1000 };

/** Puts `insert` in place of a range of the old text. */
export interface TextChange {
  readonly from: number;
  readonly to: number;
  readonly insert: string;
}

/** The changes in order: first the lines that differ, and then the words within them. */
export function changesBetween(old: string, text: string): TextChange[] {
  const whole = { from: 0, to: old.length, insert: text };
  return narrowed(whole, diffLines(old, text, LIMIT)).flatMap((lines) =>
    narrowed(lines, diffWordsWithSpace(old.slice(lines.from, lines.to), lines.insert, LIMIT)),
  );
}

/** A change as the smaller ones that its parts make. With no parts, it stays as it is. */
function narrowed(whole: TextChange, parts: readonly Change[] | undefined): TextChange[] {
  if (!parts) return [whole];
  const changes: TextChange[] = [];
  let at = whole.from;
  for (const { added, removed, value } of parts) {
    const to = added ? at : at + value.length;
    if (added || removed) {
      const before = changes.at(-1)?.to === at ? changes.pop() : undefined;
      changes.push({ from: before?.from ?? at, to, insert: (before?.insert ?? '') + (added ? value : '') });
    }
    at = to;
  }
  return changes;
}
