/** A class's rows for the terminal, for a spreadsheet and for a script. */
import { csvText, tableText, verdictTotals } from '../check/class-table.js';
import { oneLine, VERDICTS } from '../check/report-text.js';
import { shortened } from '../check/words.js';
import type { Paint, Style } from '../world/paint.js';
import { escapeUnprintable } from '../world/text.js';
import type { Assignment, RequirementKey } from './assignment.js';
import { type Status, titleOf } from './requirements.js';
import type { Row } from './row.js';

/** How each status is shown where there is no room for words. */
export const SIGNS: Record<Status, readonly [sign: string, colour: Style]> = {
  met: ['✓', 'green'],
  'not met': ['✗', 'red'],
  unknown: ['?', 'yellow'],
};

/** `rooms` and `items` are the columns of the counts themselves. */
function columnOf(key: RequirementKey): string {
  return key === 'rooms' || key === 'items' ? `${key}_required` : key;
}

/** The columns that CSV and JSON share. */
function recordOf(row: Row): Record<string, string | number | boolean | null | readonly string[]> {
  const { student, files, verdict, winnable, rooms, items, outcomes, score, firstHole, notes } = row;
  return {
    ...{ student, files, verdict, winnable, rooms, items },
    ...Object.fromEntries(outcomes.map(({ key, status }) => [columnOf(key), status])),
    points: score?.earned ?? null,
    first_hole: firstHole,
    points_unknown: score?.unknown ?? null,
    notes,
  };
}

/** "yes", "no" or "unknown", and nothing where the question does not arise. */
export function winnableText({ verdict, winnable }: Row, { goal }: Assignment): string {
  if (verdict === 'unreadable' || goal === 'move') return '';
  return winnable === null ? 'unknown' : winnable ? 'yes' : 'no';
}

/** "8/9", or "8/9 (2?)" if two of the eight are for requirements that are unknown. */
export function pointsText({ score }: Row): string {
  return score ? `${score.earned}/${score.possible}${score.unknown > 0 ? ` (${score.unknown}?)` : ''}` : '';
}

/** What heads the narrow column of a requirement. */
export function letterOf(index: number): string {
  return String.fromCharCode('A'.charCodeAt(0) + index);
}

/** There is at least one row. */
export function rowsCsv(rows: readonly Row[], assignment: Assignment): string {
  const records = rows.map((row) => ({ ...recordOf(row), winnable: winnableText(row, assignment) }));
  const cells = records.map((record) => Object.values(record).map((value) => [value ?? ''].flat().join('; ')));
  return csvText([Object.keys(records[0] ?? {}), ...cells]);
}

/** Each row also has its holes, and the evidence for each requirement. */
export function rowsJson(rows: readonly Row[], { title, goal, requirements }: Assignment): string {
  const students = rows.map((row) => ({ ...recordOf(row), holes: row.holes, requirements: row.outcomes }));
  return `${escapeUnprintable(JSON.stringify({ assignment: { title, goal, requirements }, students }, undefined, 2))}\n`;
}

const LONGEST_FILES = 28;
const LONGEST_HOLE = 70;

/** Each requirement is a narrow column with a letter, which a key explains. Notes follow the table. */
export function rowsText(rows: readonly Row[], assignment: Assignment, paint: Paint): string {
  const { requirements } = assignment;
  const letters = requirements.map((_, at) => letterOf(at));
  const judged = requirements.length > 0 ? [letters.join(' '), 'Points'] : [];
  const body = rows.map((row) => {
    const { student, files, verdict, rooms, items, outcomes, firstHole } = row;
    const signs = outcomes.map(({ status }) => paint(SIGNS[status][1], SIGNS[status][0])).join(' ');
    return [
      oneLine(student),
      oneLine(shortened(files[0] ?? '', LONGEST_FILES)) + (files.length > 1 ? ` +${files.length - 1}` : ''),
      paint(VERDICTS[verdict][1], verdict),
      winnableText(row, assignment),
      String(rooms ?? ''),
      String(items ?? ''),
      ...(judged.length > 0 ? [signs, pointsText(row)] : []),
      oneLine(shortened(firstHole, LONGEST_HOLE)),
    ];
  });
  const key = requirements.map((each, at) => `${letters[at]}  ${titleOf(each)} (${each.key})`);
  const notes = rows.flatMap((row) => (row.notes.length > 0 ? oneLine(`${row.student}: ${row.notes.join('; ')}`) : []));
  return [
    [tableText(['Student', 'Files', 'Verdict', 'Winnable', 'Rooms', 'Items', ...judged, 'First hole'], body, paint)],
    key.length > 0 ? [...key, '✓ met   ✗ not met   ? unknown, and left to you: it has cost no points'] : [],
    notes,
    [
      verdictTotals(
        rows.map(({ verdict }) => verdict),
        'student',
      ),
    ],
  ]
    .flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : []))
    .join('\n');
}
