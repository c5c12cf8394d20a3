/** A draft's report as text: what was understood, the holes, the checklist, and the verdict. */
import { type DraftGoal, goalOf, itemsOf } from '../../read/draft/goal.js';
import { guessesOf } from '../../read/draft/guesses.js';
import type { ChecklistAnswer, Draft, DraftExit, DraftItem, Reading } from '../../world/draft.js';
import { flatFindings } from '../../world/finding.js';
import { noPaint, type Paint } from '../../world/paint.js';
import { lineName, splitLines, type Whereabouts } from '../../world/source.js';
import { countOf, listOf, withCommas } from '../../world/text.js';
import type { Walkthrough } from '../report.js';
import { findingsText, oneLine, typedText, verdictText } from '../report-text.js';
import { shortened } from '../words.js';
import type { DraftReport } from './index.js';

/** A heading, and its text in one line or more. */
export type FactRow = readonly [heading: string, lines: readonly string[]];

type Located = { readonly name: string; readonly at: Whereabouts };

/** How wide a list grows before it goes on in the next line. */
const LIST_WIDTH = 96;

const MOST_LISTED = 60;
const MOST_ENDINGS = 10;
const MOST_QUOTED = 5;
const LONGEST_QUOTE = 70;
const NOT_FOUND = 'not found';

const PARTS = [
  ['move', 'moving'],
  ['get', 'getting'],
] as const;

/** The whole report. `source` is the text that the draft was read from. */
export function draftText(report: DraftReport, file: string, source: string, paint: Paint = noPaint): string {
  const { draft } = report;
  const name = oneLine(file);
  const isMapless = draft.rooms.length === 0 && report.method !== undefined;
  const flags = [
    ...(isMapless ? [] : ['--start ROOM', '--villain ROOM', '--needed COUNT']),
    ...(report.method ? ['--win-line LINE'] : []),
  ];
  const understood = [
    paint('bold', `What I understood of ${name}`),
    ...table([...(isMapless ? [] : understoodRows(draft, LIST_WIDTH, source)), ...runRows(report)]),
    paint('dim', `  If I misread it, correct me with ${listOf(flags, 'or')}.`),
  ];
  return [
    ...(isCleanButMapless(report)
      ? [
          `No holes found${draft.pictures ? ` in the text of ${name}; its pictures were not read` : `; there is no map to prove in ${name}`}.`,
        ]
      : []),
    understood.join('\n'),
    ...findingsText(report, file, source, paint, draft.files),
    ...(draft.checklist.length > 0 ? [checklistLines(draft, paint).join('\n')] : []),
    verdictText(report, file, paint),
  ].join('\n\n');
}

/** Whether pseudocode with no map was understood, and has at most notes, so that it may be told that no holes were found. */
function isCleanButMapless({ draft, findings, method }: DraftReport): boolean {
  const { rooms, checklist, files = [] } = draft;
  if ([draft, ...files].some(({ linesNotUnderstood }) => linesNotUnderstood.length > 0)) return false;
  const answered = checklist.filter(({ line }) => line !== undefined);
  // A half that is there at all must say what a valid command does, and how it is checked.
  const isUnderstood = (part: string): boolean =>
    ['check', 'result'].every((topic) => answered.some((each) => each.part === part && each.topic === topic));
  const isClean = flatFindings(findings).every(({ severity }) => severity === 'note');
  return (
    rooms.length === 0 && !method && isClean && answered.length > 0 && answered.every(({ part }) => isUnderstood(part))
  );
}

/** The endings that running a program has found, and a way to win it. */
export function runRows({
  endings = [],
  walkthroughs: [{ typed, rolls } = {} as Walkthrough],
}: DraftReport): FactRow[] {
  const told = endings
    .filter(({ line }) => line !== undefined)
    .sort((a, b) => Number(b.kind === 'win') - Number(a.kind === 'win'));
  const lines = told.slice(0, MOST_ENDINGS).map(({ kind, text, line, file, reachable }) => {
    const reach = reachable ? '' : reachable === false ? ', never reached' : ', not reached so far';
    return `${kind}: "${shortened(text, LONGEST_QUOTE)}" (line ${line}${file ? ` of ${file}` : ''}${reach})`;
  });
  const more = told.length > MOST_ENDINGS ? [`and ${told.length - MOST_ENDINGS} more`] : [];
  const rows: FactRow[] = [
    ['endings', [...lines, ...more]],
    ['a win', typed ? [typedText(typed, rolls)] : []],
  ];
  return rows.filter(([, own]) => own.length > 0);
}

/** The questions are set for the design, so pseudocode gets each in full. A program gets those it answers in brief. */
function checklistLines({ checklist, notation }: Draft, paint: Paint): string[] {
  const answered = checklist.filter(({ line }) => line !== undefined);
  const heading = paint('bold', `Checklist: ${answered.length} of ${checklist.length} questions answered`);
  if (notation === 'pseudocode') return [heading, ...checklist.flatMap((each) => questionLines(each, paint))];
  const topicsOf = (part: string): Located[] =>
    answered.flatMap((each) => (each.part === part ? { name: each.topic, at: each } : []));
  const brief = PARTS.map(([part, title]): FactRow => [title, withLines(topicsOf(part), LIST_WIDTH)]);
  const open = checklist.filter(({ line }) => line === undefined);
  return [heading, ...table(brief), ...open.flatMap((each) => questionLines(each, paint))];
}

function questionLines({ part, question, line, file, answer, add = [] }: ChecklistAnswer, paint: Paint): string[] {
  const asked = `${part}: ${question}`;
  if (line !== undefined)
    return [`  ${paint('green', '[x]')} ${asked} ${paint('dim', oneLine(`Line ${lineName({ line, file })}.`))}`];
  return [
    `  ${paint('yellow', '[ ]')} ${asked}`,
    `      ${oneLine(answer)}${add.length > 0 ? ' You could add:' : ''}`,
    ...add.map((text) => `          ${oneLine(text)}`),
  ];
}

function table(rows: readonly FactRow[]): string[] {
  const width = Math.max(...rows.map(([heading]) => heading.length)) + 2;
  return rows.flatMap(([heading, lines]) =>
    lines.map((text, index) => `  ${(index === 0 ? `${heading}:` : '').padEnd(width)}${oneLine(text)}`),
  );
}

/**
 * What was understood, each fact with its line, so that a misreading shows. Lists go on in the next line past
 * `width`. With `source`, the first lines not understood are quoted.
 */
export function understoodRows(draft: Draft, width = Infinity, source?: string): FactRow[] {
  const { rooms, listed, files = [], start, villain, linesNotUnderstood } = draft;
  const lock = (what: string, { needs = [], at }: DraftExit | DraftItem): string[] =>
    needs.length > 0 ? [`${what} takes ${listOf(needs)} (line ${lineName(at)})`] : [];
  const locks = rooms.flatMap((room) => [
    ...room.exits.flatMap((exit) => lock(`${exit.direction} from ${room.name}`, exit)),
    ...room.items.flatMap((item) => lock(`getting ${item.name}`, item)),
  ]);
  const named = (things: readonly Located[]) => (things.length > 0 ? withLines(things, width) : ['none found']);
  const items = itemsOf(draft);
  const rows: FactRow[] = [
    ['rooms', named(rooms.length > 0 ? rooms : (listed?.rooms ?? []))],
    ['items', named(items.length > 0 ? items : (listed?.items ?? []))],
    ['exits', listed && rooms.length === 0 ? ['none found'] : []],
    ['locks', locks.slice(0, MOST_LISTED)],
    ['start', [start ? `${start.value} (${sourceOf(start)})` : NOT_FOUND]],
    ['villain', [villain ? `in ${villain.value} (${sourceOf(villain)})` : NOT_FOUND]],
    ['to win', [winText(draft)]],
    ['assumed', guessesOf(draft)],
    ['not read', unreadPictures(draft)],
    [
      'not understood',
      [
        ...notUnderstood(linesNotUnderstood, width, source),
        ...files.flatMap((file) =>
          notUnderstood(file.linesNotUnderstood, width, file.text).map((it) => `${file.name}, ${it}`),
        ),
      ],
    ],
  ];
  return rows.filter(([, lines]) => lines.length > 0);
}

function unreadPictures({ pictures = [], rooms }: Draft): string[] {
  const places = listOf(pictures.slice(0, MOST_QUOTED).map(lineName));
  const what =
    pictures.length > 1 ? `the pictures or drawings at lines ${places}` : `the picture or drawing at line ${places}`;
  const remedy = rooms.length > 0 ? [] : ['If one is the map, give its draw.io file too, or type out its exits.'];
  return pictures.length > 0 ? [what, ...remedy] : [];
}

/** The entries with commas between them, in as few lines as fit. */
function fill(entries: readonly string[], width: number): string[] {
  const hidden = entries.length - MOST_LISTED;
  const shown = hidden > 0 ? [...entries.slice(0, MOST_LISTED), `and ${withCommas(hidden)} more`] : entries;
  const lines: string[] = [];
  for (const entry of shown) {
    const last = lines.pop();
    if (last === undefined) lines.push(entry);
    else if (`${last}, ${entry},`.length <= width) lines.push(`${last}, ${entry}`);
    else lines.push(`${last},`, entry);
  }
  return lines;
}

/** "Hall (line 3), Attic (4)". The first says what the numbers are. */
function withLines(things: readonly Located[], width: number): string[] {
  const entries = things.map(({ name, at }, index) => {
    const isFirst = index === 0 || at.file !== things[index - 1]?.at.file;
    return `${name} (${isFirst ? `line ${lineName(at)}` : at.line})`;
  });
  return fill(entries, width);
}

function sourceOf({ at, sure }: Reading<unknown>): string {
  if (!at) return sure ? 'as you told me' : 'a guess';
  return sure ? `line ${lineName(at)}` : `a guess, from line ${lineName(at)}`;
}

function winText(draft: Draft): string {
  const { win, needed } = draft;
  const goal = goalOf(draft);
  if (!goal || !win) {
    return needed
      ? `not found, but it seems to take ${countOf(needed.value, 'item')} (${sourceOf(needed)})`
      : NOT_FOUND;
  }
  const demand = demandText(goal);
  const text =
    goal.room === undefined ? `collect ${demand || 'nothing'}` : `reach ${goal.room}${demand && ` with ${demand}`}`;
  // The count is what a reader most often gets wrong, so its line is the one to show.
  const shown = needed && goal.count !== undefined ? { ...needed, sure: needed.sure && (win.sure || !needed.at) } : win;
  return `${text} (${sourceOf(shown)})`;
}

function demandText({ items, count, exactly }: DraftGoal): string {
  if (count === undefined) return items.length > 0 ? listOf(items) : 'every item';
  if (count === 0 && !exactly) return '';
  const counted = `${exactly ? 'exactly ' : ''}${countOf(count, 'item')}`;
  return items.length > 0 ? `${counted}, including ${listOf(items)}` : counted;
}

/** A number alone is of no use in a Word document, which shows none. */
function notUnderstood(numbers: readonly number[], width: number, source: string | undefined): string[] {
  const sorted = [...new Set(numbers)].sort((a, b) => a - b);
  const lines = source === undefined || sorted.length === 0 ? [] : splitLines(source);
  const quoted = sorted.slice(0, source === undefined ? 0 : MOST_QUOTED);
  const quotes = quoted.map((line) => `line ${line}: ${shortened((lines[line - 1] ?? '').trim(), LONGEST_QUOTE)}`);
  return [...quotes, ...fill(lineRanges(sorted.slice(quoted.length)), width)];
}

/** Lines 3, 4, 5 and 9 become "lines 3-5" and "9". */
function lineRanges(lines: readonly number[]): string[] {
  const ranges: [from: number, to: number][] = [];
  for (const line of lines) {
    const last = ranges.at(-1);
    if (last?.[1] === line - 1) last[1] = line;
    else ranges.push([line, line]);
  }
  const word = lines.length === 1 ? 'line ' : 'lines ';
  return ranges.map(([from, to], index) => `${index === 0 ? word : ''}${from === to ? from : `${from}-${to}`}`);
}
