/** A report as text, laid out as a compiler's messages are: what, where, why, how to see it, and how to mend it. */
import type { Parts } from '../read/yaml/files.js';
import { excerpt } from '../world/excerpt.js';
import { type Finding, flatFindings, type Severity } from '../world/finding.js';
import { noPaint, type Paint, type Style } from '../world/paint.js';
import { lineName, pathBeside, splitLines } from '../world/source.js';
import { printable, withCommas } from '../world/text.js';
import { type Report, tally, type Verdict } from './report.js';

/** The file that a finding is about. Without its `lines`, no excerpt is shown. With several starts, a replay names its own. */
type TextSetting = {
  file: string;
  lines: readonly string[] | undefined;
  /** The other files that findings may name, each with the path to show for it. */
  others: ReadonlyMap<string, Pick<TextSetting, 'file' | 'lines'>>;
  paint: Paint;
  showStart: boolean;
};

const COLOURS: Record<Severity, Style> = { error: 'red', warning: 'yellow', note: 'cyan' };

/** How each verdict reads after the name of a file. */
export const VERDICTS: Record<Verdict, readonly [words: string, colour: Style]> = {
  sound: ['is sound', 'green'],
  'has-holes': ['has holes', 'red'],
  undecided: ['is undecided', 'yellow'],
  unreadable: ['could not be read', 'red'],
};

/** The JSON report has the rest. */
const MOST_CONSEQUENCES = 8;
const MOST_FINDINGS = 50;

/** A whole report: its findings, and then its verdict. `source` is the text of the file, and `parts` are those that it includes. */
export function reportText(
  report: Report,
  file: string,
  source?: string,
  paint: Paint = noPaint,
  parts: Parts = {},
): string {
  const files = Object.entries(parts).map(([name, text]) => ({ name, text, path: pathBeside(file, name) }));
  return [...findingsText(report, file, source, paint, files), verdictText(report, file, paint)].join('\n\n');
}

/** A paragraph for each finding of a report, and then one with a line for each that is allowed. */
export function findingsText(
  report: Report,
  file: string,
  source?: string,
  paint: Paint = noPaint,
  files: readonly { name: string; text: string; path?: string }[] = [],
): string[] {
  const starts = [...report.walkthroughs, ...flatFindings(report.findings)].flatMap(({ start }) => start ?? []);
  const lines = source === undefined || report.findings.length === 0 ? undefined : splitLines(source);
  const others = new Map(files.map(({ name, text, path = name }) => [name, { file: path, lines: splitLines(text) }]));
  const setting = { file, lines, others, paint, showStart: new Set(starts).size > 1 };
  const shown = report.findings.slice(0, MOST_FINDINGS);
  const hidden = report.findings.length - shown.length;
  const allowed = shown.filter((finding) => finding.allowed).map((finding) => briefText(finding, paint));
  return [
    ...shown.filter((finding) => !finding.allowed).map((finding) => findingText(finding, setting)),
    ...(allowed.length > 0 ? [allowed.join('\n')] : []),
    ...(hidden > 0 ? [`… and ${withCommas(hidden)} more, which --format json lists.`] : []),
  ];
}

/** The last lines of a report: "dragon.yaml is sound, with 1 note." and the summary. */
export function verdictText({ verdict, findings, summary }: Report, file: string, paint: Paint = noPaint): string {
  const [words, colour] = VERDICTS[verdict];
  const counts = findings.length === 0 ? '' : `${verdict === 'has-holes' ? ':' : ', with'} ${tally(findings)}`;
  return `${paint('bold', printable(file))} ${paint(colour, words)}${counts}.\n${printable(summary)}`;
}

/** One finding, with its consequences under it. */
function findingText(finding: Finding, setting: TextSetting): string {
  const { paint, showStart } = setting;
  const { severity, code, message, reasons = [], typed, rolls, replay = [], start, seed, fix, why } = finding;
  const field = (name: string, texts: readonly string[], style: Style = 'bold'): string[] =>
    texts.map(
      (text, index) => `${index === 0 ? paint(style, `${name}:`) : ' '.repeat(name.length + 1)} ${oneLine(text)}`,
    );
  const details = [
    ...placeLines(finding, setting),
    ...field('because', reasons),
    ...field(
      `replay${showStart && start !== undefined ? ` from ${oneLine(start)}` : ''}${seed === undefined ? '' : ` with --seed ${seed}`}`,
      replay.length > 0 && !typed ? [replay.join(', ')] : [],
    ),
    ...field('type', typed?.length ? [typedText(typed, rolls)] : []),
    ...field('fix', fix?.split('\n') ?? [], 'green'),
    ...field('why', why === undefined ? [] : [why]),
    ...consequenceLines(flatFindings(finding.consequences), paint, finding.file !== undefined),
  ];
  const heading = `${paint(COLOURS[severity], `${severity}[${code}]`)}: ${paint('bold', oneLine(message))}`;
  return [heading, ...details.map((detail) => `  ${detail}`)].join('\n');
}

/** Lines to type, each in quotes, since one may be empty or hold a comma. */
export function typedText(typed: readonly string[], rolls?: readonly number[]): string {
  return `${typed.map((line) => `"${line}"`).join(', ')}${rolls ? ' (it also takes luck)' : ''}`;
}

function placeLines(finding: Finding, setting: TextSetting): string[] {
  const { line, column = 1, length = 1, label = '', severity } = finding;
  const { file, lines, paint } =
    finding.file === undefined
      ? setting
      : { ...setting, file: finding.file, lines: undefined, ...setting.others.get(finding.file) };
  const place = paint('dim', printable(line === undefined ? file : `${file}:${line}:${column}`));
  const text = line === undefined ? undefined : lines?.[line - 1];
  if (line === undefined || text === undefined) return label ? [place, oneLine(label)] : [place];
  return [
    place,
    ...excerpt(text, { line, column, length }, oneLine(label), (marks) => paint(COLOURS[severity], marks)),
  ];
}

function briefText(
  { severity, code, message, line, file, allowed }: Finding,
  paint: Paint,
  isUnderOtherFile = false,
): string {
  const place = isUnderOtherFile && file === undefined ? ({ line, isInMain: true } as const) : { line, file };
  const asides = [
    ...(line === undefined ? [] : [printable(`line ${lineName(place)}`)]),
    ...(allowed ? ['allowed'] : []),
  ];
  const aside = asides.length > 0 ? paint('dim', ` (${asides.join(', ')})`) : '';
  return `${paint(COLOURS[severity], `${severity}[${code}]`)}: ${oneLine(message)}${aside}`;
}

function consequenceLines(consequences: readonly Finding[], paint: Paint, isUnderOtherFile: boolean): string[] {
  if (consequences.length === 0) return [];
  const hidden = consequences.length - MOST_CONSEQUENCES;
  const lines = consequences
    .slice(0, MOST_CONSEQUENCES)
    .map((finding) => `  ${briefText(finding, paint, isUnderOtherFile)}`);
  return [
    paint('bold', 'for the same reason:'),
    ...lines,
    ...(hidden > 0 ? [`  … and ${withCommas(hidden)} more`] : []),
  ];
}

/** An author's name for something may hold line ends, which would let it pass for a line of the report. */
export function oneLine(text: string): string {
  return printable(text.replace(/\s*[\r\n]\s*/g, ' '));
}
