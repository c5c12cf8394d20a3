/** Runs `check --fix` on one file: mends its text, saves it, and reports the changes and what is left. */
import { accessSync, constants } from 'node:fs';
import { describeEdit } from '../../check/edit.js';
import { type Fixed, fixGame } from '../../check/fix/fix-game.js';
import { tally } from '../../check/report.js';
import { decodeText, decodeWithEncoding, type Encoding } from '../../read/decode.js';
import { LIMITS } from '../../read/yaml/limits.js';
import { noPaint, type Paint } from '../../world/paint.js';
import { splitLines } from '../../world/source.js';
import { countOf, printable } from '../../world/text.js';
import { paintFor } from '../colour.js';
import { diffLines } from '../diff.js';
import { aboutFile, fileError } from '../failure.js';
import { readInput } from '../input.js';
import type { Loaded } from '../load.js';
import { writeAtomically } from '../output.js';
import { withinSeconds } from '../stopwatch.js';
import type { CheckCommandOptions, Checked } from './check-file.js';

/** Mends a game file. The report, and so the exit status, is always about the file as it is left on disk. */
export async function fixFile(
  loaded: Loaded,
  { dryRun, timeLimit }: CheckCommandOptions,
  check: (version: Loaded, seconds: number) => Promise<Checked>,
): Promise<Checked> {
  const { name } = loaded;
  if (loaded.kind !== 'game') {
    const checked = await check(loaded, timeLimit);
    return {
      ...checked,
      text: `${checked.text}\n--fix changes only game files in YAML, so this one was left as it is.`,
    };
  }
  if (loaded.path === '-' && !dryRun) {
    throw fileError(name, '--fix has no file to write to', 'name the file, or add --dry-run');
  }

  const fixed = aboutFile(name, loaded.text, () => withinSeconds(timeLimit, (limits) => fixGame(loaded.text, limits)));
  const written = !dryRun && fixed.edits.length > 0;
  if (written) await save(loaded, fixed.text);
  const version = { ...loaded, text: fixed.text, world: fixed.world };
  const began = performance.now();
  const checked = await check(written ? version : loaded, timeLimit);
  // A dry run's second report gets only the time that its first has left.
  const secondsLeft = Math.max(0, Math.round(timeLimit * 1000 - (performance.now() - began)) / 1000);
  const { report: mended } = written || fixed.edits.length === 0 ? checked : await check(version, secondsLeft);

  const changes = changesText(loaded, fixed, written, paintFor(process.stdout));
  const left = `${tally(mended.findings) || 'no finding'}${mended.gaveUp ? `, as far as the ${mended.gaveUp} allowed a check` : ''}`;
  const text = written
    ? `${changes}\n\n${checked.text}`
    : `${checked.text}\n\n${changes}${fixed.edits.length > 0 ? `\nNothing was written. These changes would leave ${left}.` : ''}`;
  const diff = diffOf(loaded.text, fixed.text, noPaint).join('\n');
  return { ...checked, text, extra: { fixes: { edits: fixed.edits, diff, written } } };
}

function changesText({ name, text }: Loaded, fixed: Fixed, written: boolean, paint: Paint): string {
  const cutShort = fixed.gaveUp ? [`The proof ran out of ${fixed.gaveUp} before every fix had been tried.`] : [];
  if (fixed.edits.length === 0) return cutShort[0] ?? '--fix found nothing that it can safely change.';
  return [
    paint('bold', printable(`${written ? 'Made' : 'Would make'} ${countOf(fixed.edits.length, 'change')} to ${name}:`)),
    ...fixed.edits.map((edit) => `  ${printable(describeEdit(edit))}`),
    ...diffOf(text, fixed.text, paint),
    ...cutShort,
  ].join('\n');
}

function diffOf(before: string, after: string, paint: Paint): string[] {
  const withLineFeeds = (text: string): string => splitLines(text).join('\n');
  return diffLines(withLineFeeds(before), withLineFeeds(after), paint);
}

async function save({ name, path, text }: Loaded, mended: string): Promise<void> {
  // UTF-16 takes two bytes for each letter that the limit counts.
  const original = await readInput(path, 4 * LIMITS.fileBytes);
  if (decodeText(original) !== text)
    throw fileError(name, 'the file changed while it was being mended', 'run --fix again');
  try {
    // Saving by renaming would get round the file's own protection.
    accessSync(path, constants.W_OK);
  } catch {
    throw fileError(name, 'the file is read-only, so it was not mended', 'allow writing to it, or add --dry-run');
  }
  await writeAtomically(path, encodeLike(mended, original));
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
