/** A draft's report as text: what was understood, the holes, the checklist, and the verdict. */
import type { ChecklistAnswer, Draft } from '../../world/draft.js';
import { noPaint, type Paint } from '../../world/paint.js';
import { findingsText, oneLine, verdictText } from '../report-text.js';
import type { DraftReport } from './index.js';
import { fill, type Row, understoodRows } from './understood.js';

const PARTS = [
  ['move', 'moving'],
  ['get', 'getting'],
] as const;

/** The whole report. `source` is the text that the draft was read from. */
export function draftText(report: DraftReport, file: string, source: string, paint: Paint = noPaint): string {
  const { draft, verdict } = report;
  const name = oneLine(file);
  const isUnprovable = draft.rooms.length === 0 && verdict === 'undecided';
  const understood = [
    paint('bold', `What I understood of ${name}`),
    ...table(understoodRows(draft, source)),
    paint('dim', '  If I misread it, correct me with --start ROOM, --villain ROOM or --needed COUNT.'),
  ];
  return [
    ...(isUnprovable ? [`No holes found; there is no map to prove in ${name}.`] : []),
    understood.join('\n'),
    ...findingsText(report, file, source, paint),
    ...(draft.checklist.length > 0 ? [checklistLines(draft, paint).join('\n')] : []),
    verdictText(report, file, paint),
  ].join('\n\n');
}

/** The questions are set for the design, so pseudocode gets each in full. A program gets those it answers in brief. */
function checklistLines({ checklist, notation }: Draft, paint: Paint): string[] {
  const answered = checklist.filter(({ line }) => line !== undefined);
  const heading = paint('bold', `Checklist: ${answered.length} of ${checklist.length} questions answered`);
  if (notation === 'pseudocode') return [heading, ...checklist.flatMap((each) => questionLines(each, paint))];
  const brief = PARTS.map(([part, title]): Row => {
    const answers = answered.filter((each) => each.part === part);
    return [title, fill(answers.map(({ topic, line }, index) => `${topic} (${index === 0 ? 'line ' : ''}${line})`))];
  });
  const open = checklist.filter(({ line }) => line === undefined);
  return [heading, ...table(brief), ...open.flatMap((each) => questionLines(each, paint))];
}

function questionLines({ part, question, line, answer, add = [] }: ChecklistAnswer, paint: Paint): string[] {
  const asked = `${part}: ${question}`;
  if (line !== undefined) return [`  ${paint('green', '[x]')} ${asked} ${paint('dim', `Line ${line}.`)}`];
  return [
    `  ${paint('yellow', '[ ]')} ${asked}`,
    `      ${oneLine(answer)}${add.length > 0 ? ' You could add:' : ''}`,
    ...add.map((text) => `          ${oneLine(text)}`),
  ];
}

function table(rows: readonly Row[]): string[] {
  const width = Math.max(...rows.map(([heading]) => heading.length)) + 2;
  return rows.flatMap(([heading, lines]) =>
    lines.map((text, index) => `  ${(index === 0 ? `${heading}:` : '').padEnd(width)}${oneLine(text)}`),
  );
}
