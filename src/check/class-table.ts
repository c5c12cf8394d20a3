/** A class's results with one row for each file: as a table for the terminal, and as CSV for a spreadsheet. */
import stringWidth from 'string-width';
import { flatFindings, type Severity } from '../world/finding.js';
import { noPaint, type Paint } from '../world/paint.js';
import { countOf, listOf } from '../world/text.js';
import { isDraftReport } from './draft/index.js';
import type { Report, Verdict } from './report.js';
import { oneLine, VERDICTS } from './report-text.js';
import { shortList } from './words.js';

/** One file, and what `check` said about it. */
export interface ClassRow {
  readonly file: string;
  readonly report: Report;
}

const TABLE_HEADINGS = ['File', 'Verdict', 'Winnable', 'Errors', 'Warnings', 'Holes'];
const CSV_HEADINGS = 'file verdict winnable errors warnings holes start villain needed checklist first_hole summary';

/** A longer path pushes its own row out of line, instead of widening every row. */
const WIDEST_COLUMN = 60;

/** The table, and under it how many files got each verdict. */
export function classTable(rows: readonly ClassRow[], paint: Paint = noPaint): string {
  const body = rows.map(({ file, report }) => {
    const causes = [...new Set(report.findings.filter(isHole).map(({ code }) => code))];
    const holes = report.verdict === 'unreadable' ? report.summary : shortList(causes);
    const [verdict = '', ...rest] = verdictCells(report);
    return [oneLine(file), paint(VERDICTS[report.verdict][1], verdict), ...rest, oneLine(holes)];
  });
  const verdicts = rows.map(({ report }) => report.verdict);
  return `${tableText(TABLE_HEADINGS, body, paint)}\n\n${verdictTotals(verdicts, 'file')}`;
}

/** Lines up cells that are ready to print, and may be coloured. */
export function tableText(headings: readonly string[], body: readonly (readonly string[])[], paint: Paint): string {
  const widths = headings.map((heading, column) =>
    body.reduce(
      (most, cells) => Math.max(most, Math.min(stringWidth(cells[column] ?? ''), WIDEST_COLUMN)),
      heading.length,
    ),
  );
  const align = (cells: readonly string[]): string =>
    cells
      .map((cell, column) => cell + ' '.repeat(Math.max(0, (widths[column] ?? 0) - stringWidth(cell))))
      .join('  ')
      .trimEnd();
  return [headings.map((heading) => paint('bold', heading)), ...body].map(align).join('\n');
}

/** The rows as CSV, with a row of headings. */
export function classCsv(rows: readonly ClassRow[]): string {
  return csvText([CSV_HEADINGS.split(' '), ...rows.map(csvCells)]);
}

/** Any cells as CSV, in which each stays text. */
export function csvText(rows: readonly (readonly string[])[]): string {
  const text = rows.map((cells) => `${cells.map(csvCell).join(',')}\r\n`).join('');
  // Excel reads UTF-8 only after a byte-order mark. Scripts trip over one, so plain ASCII goes without.
  return /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text;
}

function csvCells({ file, report }: ClassRow): string[] {
  const holes = flatFindings(report.findings).filter(isHole);
  const first = report.findings.find(isHole);
  const { assumed, draft } = isDraftReport(report) ? report : { assumed: undefined, draft: undefined };
  const answered = draft?.checklist.filter(({ line }) => line !== undefined).length;
  return [
    file,
    ...verdictCells(report),
    [...new Set(holes.map(({ code }) => code))].join(' '),
    ...[assumed?.start, assumed?.villain, assumed?.needed].map((fact) => String(fact ?? '')),
    // A spreadsheet would take "12/14" for a date.
    draft?.checklist.length ? `${answered} of ${draft.checklist.length}` : '',
    first
      ? `${first.line === undefined ? '' : `line ${first.line}${first.file ? ` of ${first.file}` : ''}: `}${first.message}`
      : '',
    report.summary,
  ];
}

/** Students choose the names of files and rooms, and a spreadsheet runs a cell that starts like a formula. */
function csvCell(value: string): string {
  // Where the comma is the decimal mark, a spreadsheet starts a new cell at each semicolon.
  const inert = oneLine(value)
    .replaceAll('\t', ' ')
    .replace(/(^|;)(?=[\s"]*[-=+@＝＋－＠])/g, "$1'");
  return /[",;]|^ | $/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

function verdictCells({ verdict, winnable, findings }: Report): string[] {
  if (verdict === 'unreadable') return [verdict, '', '', ''];
  const count = (severity: Severity): string => String(findings.filter((each) => each.severity === severity).length);
  return [verdict, winnable === null ? 'unknown' : winnable ? 'yes' : 'no', count('error'), count('warning')];
}

/** "3 files: 1 sound and 2 with holes." */
export function verdictTotals(verdicts: readonly Verdict[], noun: string): string {
  const counts = Object.keys(VERDICTS).flatMap((verdict) => {
    const count = verdicts.filter((each) => each === verdict).length;
    return count > 0 ? [`${count} ${verdict === 'has-holes' ? 'with holes' : verdict}`] : [];
  });
  return `${countOf(verdicts.length, noun)}: ${listOf(counts)}.`;
}

function isHole({ severity }: { readonly severity: Severity }): boolean {
  return severity !== 'note';
}
