/** Runs `check --fix` on one file: mends its text, saves it, and reports the changes and what is left. */
import { accessSync, constants } from 'node:fs';
import { sourceReportText } from '../../check/check-source.js';
import { type MendedGame, mendGame } from '../../check/fix/fix-game.js';
import { type Mended, mendPython } from '../../check/fix/python/mend.js';
import { type Report, tally } from '../../check/report.js';
import { decodeText, decodeWithEncoding, type Encoding } from '../../read/decode.js';
import { PROGRAM_NAME } from '../../read/source.js';
import type { Parts } from '../../read/yaml/files.js';
import { LIMITS } from '../../read/yaml/limits.js';
import { flatFindings } from '../../world/finding.js';
import { noPaint, type Paint } from '../../world/paint.js';
import { pathBeside, splitLines } from '../../world/source.js';
import { countOf, listOf, printable } from '../../world/text.js';
import { paintFor } from '../colour.js';
import { diffLines } from '../diff.js';
import { aboutFile, fileError } from '../failure.js';
import { readInput } from '../input.js';
import type { Loaded } from '../load.js';
import { writeAllAtomically } from '../output.js';
import { withinSeconds } from '../stopwatch.js';
import type { CheckCommandOptions, Checked } from './check-file.js';

type Check = (version: Loaded, seconds: number) => Promise<Checked>;

/** What mending came to, whatever the kind of file. */
interface Outcome {
  readonly text: string;
  readonly parts?: Parts;
  /** For the JSON report. */
  readonly edits: readonly object[];
  /** The same in words. */
  readonly changes: readonly string[];
  readonly gaveUp?: 'time' | 'memory' | undefined;
  /** The check of the file as it is left on disk, and the report on the mended text. */
  readonly reports: (written: boolean) => Promise<[checked: Checked, mended: Report]>;
}

/** A file that mending has changed. `part` is its path, if it is not the main one. */
interface Change {
  readonly part: string | undefined;
  readonly before: string;
  readonly after: string;
}

/** Mends a game file or a Python program. The report, and so the exit status, is always about the file as it is left on disk. */
export async function fixFile(loaded: Loaded, options: CheckCommandOptions, check: Check): Promise<Checked> {
  const { name, path } = loaded;
  // Python that was taken out of a document, or from between code fences, has no file of its own to go back to.
  const isOwnFile = path === '-' || PROGRAM_NAME.test(path);
  const program = loaded.kind === 'draft' && isOwnFile && loaded.prose === undefined ? loaded.program : undefined;
  if (loaded.kind !== 'game' && !program) {
    const checked = await check(loaded, options.timeLimit);
    const text = `${checked.text}\n--fix changes only game files in YAML and .py files, so this one was left as it is.`;
    return { ...checked, text };
  }
  if (path === '-' && !options.dryRun) {
    throw fileError(name, '--fix has no file to write to', 'name the file, or add --dry-run');
  }

  const { ending, fixRules: rules } = options;
  const parts = (loaded.kind === 'game' && loaded.parts) || {};
  const readFile = (part: string): string | undefined => parts[part];
  const fixed = aboutFile(name, loaded.text, () =>
    withinSeconds(options.timeLimit, (limits) =>
      loaded.kind === 'draft' && program
        ? pythonOutcome(name, mendPython({ ...loaded, program }, options, limits), loaded.text)
        : gameOutcome(loaded, mendGame(loaded.text, { ...limits, ending, rules, readFile }), options.timeLimit, check),
    ),
  );
  const written = !options.dryRun && fixed.edits.length > 0;
  const changed = [
    { part: undefined, before: loaded.text, after: fixed.text },
    ...Object.entries(parts).map(([part, before]) => ({ part, before, after: fixed.parts?.[part] ?? before })),
  ].filter(({ before, after }) => before !== after);
  if (written) await save(loaded, changed);
  const [checked, mended] = await fixed.reports(written);

  const changes = changesText(name, changed, fixed, written, paintFor(process.stdout));
  const left = `${tally(mended.findings) || 'no finding'}${mended.gaveUp ? `, as far as the ${mended.gaveUp} allowed a check` : ''}`;
  const isGuardLeft = !rules && flatFindings(mended.findings).some(({ guard, checked }) => guard && checked);
  const told = written
    ? `${changes}\n\n${checked.text}`
    : `${checked.text}\n\n${changes}${fixed.edits.length > 0 ? `\nNothing was written. These changes would leave ${left}.` : ''}`;
  const text = isGuardLeft ? `${told}\n--fix-rules would also add a condition that removes a soft lock.` : told;
  const diff = diffOf(name, changed, noPaint).join('\n');
  return { ...checked, text, extra: { fixes: { edits: fixed.edits, diff, written } } };
}

function gameOutcome(loaded: Loaded, fixed: MendedGame, timeLimit: number, check: Check): Outcome {
  const version: Loaded = { ...loaded, kind: 'game', text: fixed.text, world: fixed.world, parts: fixed.parts };
  const reports: Outcome['reports'] = async (written) => {
    const began = performance.now();
    const checked = await check(written ? version : loaded, timeLimit);
    // A dry run's second report gets only the time that its first has left.
    const secondsLeft = Math.max(0, Math.round(timeLimit * 1000 - (performance.now() - began)) / 1000);
    return [checked, (written || fixed.made.length === 0 ? checked : await check(version, secondsLeft)).report];
  };
  return {
    ...fixed,
    edits: fixed.made.map(({ data }) => data),
    changes: fixed.made.map(({ words }) => words),
    reports,
  };
}

/** Mending has checked each version already, so the time limit covers all of the work. */
function pythonOutcome(file: string, { program, edits, first, report, gaveUp }: Mended, original: string): Outcome {
  const reports: Outcome['reports'] = async (written) => {
    const [shown, source] = written ? [report, program.text] : [first, original];
    return [{ file, report: shown, text: sourceReportText(shown, file, source, paintFor(process.stdout)) }, report];
  };
  return { text: program.text, edits, changes: edits.map(({ summary }) => summary), gaveUp, reports };
}

function changesText(name: string, changed: readonly Change[], fixed: Outcome, written: boolean, paint: Paint): string {
  const cutShort = fixed.gaveUp ? [`The proof ran out of ${fixed.gaveUp} before every fix had been tried.`] : [];
  if (fixed.edits.length === 0) return cutShort[0] ?? '--fix found nothing that it can safely change.';
  const files = listOf(changed.map(({ part }) => pathBeside(name, part))) || name;
  return [
    paint(
      'bold',
      printable(`${written ? 'Made' : 'Would make'} ${countOf(fixed.edits.length, 'change')} to ${files}:`),
    ),
    ...fixed.changes.map((change) => `  ${printable(change)}`),
    ...diffOf(name, changed, paint),
    ...cutShort,
  ].join('\n');
}

/** Once an included file is among them, each file's lines stand under its name. */
function diffOf(name: string, changed: readonly Change[], paint: Paint): string[] {
  const withLineFeeds = (text: string): string => splitLines(text).join('\n');
  const isNamed = changed.some(({ part }) => part !== undefined);
  return changed.flatMap(({ part, before, after }) => [
    ...(isNamed ? ['---', '+++'].map((sign) => paint('bold', printable(`${sign} ${pathBeside(name, part)}`))) : []),
    ...diffLines(withLineFeeds(before), withLineFeeds(after), paint),
  ]);
}

/** No file is written unless all of them can be. */
async function save(loaded: Loaded, changed: readonly Change[]): Promise<void> {
  const files = new Map<string, Uint8Array>();
  for (const { part, before, after } of changed) {
    const [name, path] = [pathBeside(loaded.name, part), pathBeside(loaded.path, part)];
    // UTF-16 takes two bytes for each letter that the limit counts.
    const original = await readInput(path, 4 * LIMITS.fileBytes);
    if (decodeText(original) !== before)
      throw fileError(name, 'the file changed while it was being mended', 'run --fix again');
    try {
      // Saving by renaming would get round the file's own protection.
      accessSync(path, constants.W_OK);
    } catch {
      throw fileError(name, 'the file is read-only, so it was not mended', 'allow writing to it, or add --dry-run');
    }
    files.set(path, encodeLike(after, original));
  }
  await writeAllAtomically(files);
}

const BYTE_ORDER_MARKS: Record<Encoding, readonly number[]> = {
  'utf-8': [0xef, 0xbb, 0xbf],
  'utf-16le': [0xff, 0xfe],
  'utf-16be': [0xfe, 0xff],
  // A file that was UTF-8 until an older editor added to it still opens with that mark.
  'windows-1252': [0xef, 0xbb, 0xbf],
};

/** `text` with the encoding and byte-order mark of `original`. Any letter beyond ASCII must be in the original too. */
function encodeLike(text: string, original: Uint8Array): Uint8Array {
  const { text: decoded, encoding } = decodeWithEncoding(original);
  const mark = BYTE_ORDER_MARKS[encoding];
  const opening = original.subarray(0, mark.every((byte, at) => original[at] === byte) ? mark.length : 0);
  if (encoding === 'windows-1252') {
    const bytes = new Map([...decoded].map((letter, at) => [letter, original[opening.length + at] as number]));
    return Buffer.concat([opening, Buffer.from([...text].map((letter) => bytes.get(letter) ?? letter.charCodeAt(0)))]);
  }
  const body = Buffer.from(text, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return Buffer.concat([opening, encoding === 'utf-16be' ? body.swap16() : body]);
}
