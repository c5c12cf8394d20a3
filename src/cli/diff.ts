/** Shows how a text has changed. */
import { structuredPatch } from 'diff';
import type { Paint } from '../world/paint.js';
import { printable } from '../world/text.js';

/** Past this many changed lines, finding the smallest difference is slow and of no use to a reader. */
const MOST_EDITS = 2000;

/** The changed lines with some around them, as in a unified diff. */
export function diffLines(before: string, after: string, paint: Paint): string[] {
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MOST_EDITS });
  if (!patch) return ['(too many lines differ to show)'];
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    paint('cyan', `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`),
    ...lines
      .map(printable)
      .map((line) => (line.startsWith(' ') ? line : paint(line.startsWith('+') ? 'green' : 'red', line))),
  ]);
}
