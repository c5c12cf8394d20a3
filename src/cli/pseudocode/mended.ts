/** Makes the text of `roomwright pseudocode --mended`. */
import { checkerOf } from '../../check/check-source.js';
import { checkWorld } from '../../check/check-world.js';
import { mendDraft } from '../../check/draft/mend.js';
import { mendsForFaults } from '../../draw/mends.js';
import { writePseudocode } from '../../draw/pseudocode.js';
import { whyNoGame } from '../../read/source.js';
import type { Corrections } from '../../world/draft.js';
import { type Finding, flatFindings } from '../../world/finding.js';
import { aboutFile, FileError, fileError } from '../failure.js';
import { type Loaded, titleOf } from '../load.js';
import { printAside } from '../output.js';
import { withinSeconds } from '../stopwatch.js';

/** A draft is small, so its proofs take a fraction of this. */
const SECONDS_TO_MEND = 30;

/** A draft as it should be, with each change marked. Any hole that is left is named on standard error. */
export async function mendedPseudocode(loaded: Loaded, corrections: Corrections): Promise<string> {
  if (loaded.kind === 'none') throw new FileError(loaded.name, [whyNoGame(loaded)]);
  if (loaded.kind !== 'draft') {
    const remedy =
      loaded.kind === 'game' ? 'mend it with "roomwright check --fix", and leave --mended out' : 'leave it out';
    throw fileError(loaded.name, `--mended is for a draft, and this is a ${loaded.kind} file`, remedy);
  }
  const draft = { ...loaded.draft, title: titleOf(loaded) };
  const check = loaded.program && (await checkerOf(loaded));
  const { world, mends, report, run } = aboutFile(loaded.name, loaded.text, () =>
    withinSeconds(SECONDS_TO_MEND, (limits) => {
      const mended = mendDraft(draft, corrections, limits);
      return { ...mended, report: checkWorld(mended.world, limits), run: check?.(corrections, limits, 0) };
    }),
  );
  // Of a program, a hole counts only if `check` reports it, since running it may show that the map was misread.
  const holes = flatFindings(run?.findings ?? draft.faults);
  const isReal = ({ code }: { code: string }): boolean => !run || holes.some((hole) => hole.code === code);
  const all = [...mends, ...mendsForFaults(holes, world)];
  const left = report.findings.filter((hole) => hole.severity !== 'note' && isReal(hole));
  const isTold = ({ code }: Finding): boolean => [...all, ...left].some((each) => each.code === code);
  const inCode = run?.findings.filter((hole) => hole.severity !== 'note' && !isTold(hole) && !hole.edit) ?? [];
  const notes = [
    ...inCode.map(({ message }) => `"roomwright check" says how to fix this hole in the program: ${message}`),
    run?.winnable &&
      mends.some((mend) => ['count-mismatch', 'no-win-condition'].includes(mend.code) && !isReal(mend)) &&
      'the program can be won as it is, by a rule that the map does not hold, so only the pseudocode needs a new win',
    ...left.map(({ message }) => `I have no sure fix for this hole: ${message}`),
    report.gaveUp && `the proof ran out of ${report.gaveUp}, so holes may be left`,
    !draft.mapIsComplete &&
      'the draft may have moves, locks or items that I did not understand, and those are left out',
    all.length + left.length + inCode.length === 0 && 'I found nothing to mend',
  ];
  for (const note of notes) if (note) printAside(`note: ${note}`);
  return writePseudocode(world, all);
}
